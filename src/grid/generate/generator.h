/* A grid is generated a row at a time, in any order. A maze is first carved, as a byte a room.
 * docs/generators.md defines each kind. */
#ifndef BREADTH_GRID_GENERATE_GENERATOR_H
#define BREADTH_GRID_GENERATE_GENERATOR_H

#include "core/run.h"

/* Rooms are the cells at even coordinates, in reading order. Each owns the walls to its east and
 * south, and walls are numbered 2 * room and 2 * room + 1. */
typedef struct maze_plan {
    uint64_t rows, cols;
    uint8_t *rooms; /* these flags; a carver may use the other bits */
} maze_plan;

enum { OPENS_EAST = 1, OPENS_SOUTH = 2 };

typedef struct generator generator;

typedef struct grid_kind {
    const char *name;
    /* Opens the walls of a spanning tree. NULL unless the kind is a maze. */
    bool (*carve)(const generator *generator);
    /* Fills words_for(cols) words, on any thread. Bits past the last column do not matter. */
    void (*make_row)(const generator *generator, uint64_t row, uint64_t *bits);
    bool takes_density;
} grid_kind;

struct generator {
    run *run;
    const grid_kind *kind;
    uint64_t rows, cols;
    uint64_t density; /* as odds */
    uint64_t key, second_key;
    maze_plan maze;
};

/* Sets the kind, size and density. */
bool generator_read_spec(generator *generator, const char *spec);

void generate_open_row(const generator *generator, uint64_t row, uint64_t *bits);
void generate_sites_row(const generator *generator, uint64_t row, uint64_t *bits);
void generate_noise_row(const generator *generator, uint64_t row, uint64_t *bits);
void generate_rooms_row(const generator *generator, uint64_t row, uint64_t *bits);
void generate_snake_row(const generator *generator, uint64_t row, uint64_t *bits);
void generate_maze_row(const generator *generator, uint64_t row, uint64_t *bits);
void generate_braid_row(const generator *generator, uint64_t row, uint64_t *bits);

bool carve_backtracker(const generator *generator);
bool carve_eller(const generator *generator);
bool carve_kruskal(const generator *generator);

/* Serial loops poll once in this many steps. */
enum { STEPS_A_POLL = 1 << 16 };

/* False if the work must stop. Member 0 takes its own progress for that of the team. */
static inline bool generator_poll(run *run, unsigned member, uint64_t done, uint64_t total) {
    if (member != 0) return run_ok(run);
    run->progress.share_done = (double)done / (double)total;
    return run_poll(run);
}

static inline void row_open_cell(uint64_t *bits, uint64_t col) {
    bits[col / 64] |= UINT64_C(1) << col % 64;
}

#endif
