/* A grid is generated a few rows at a time, in any order. A maze is first carved, as a plan.
 * docs/generators.md defines each kind. */
#ifndef BREADTH_GRID_GENERATE_GENERATOR_H
#define BREADTH_GRID_GENERATE_GENERATOR_H

#include "core/run.h"
#include "grid/generate/kernel.h"
#include "grid/storage/point.h"

/* Consecutive rows of cells, counted through all layers, with a word to spare before them and a
 * vector after. Bits past the last column do not matter. */
typedef struct row_batch {
    uint64_t first_row, end_row;
    size_t words; /* in a row */
    uint64_t *bits;
} row_batch;

static inline uint64_t *batch_row(row_batch batch, uint64_t row) {
    return batch.bits + (row - batch.first_row) * batch.words;
}

static inline size_t batch_words(row_batch batch) {
    return (batch.end_row - batch.first_row) * batch.words;
}

typedef struct generator generator;

typedef struct grid_kind {
    const char *name;
    /* Makes the plan of a spanning tree. NULL unless the kind is a maze. */
    bool (*carve)(generator *generator);
    /* On any thread. */
    void (*make_rows)(const generator *generator, row_batch batch);
    bool takes_density;
    const struct grid_kind *in_a_volume; /* NULL if there is none */
} grid_kind;

struct generator {
    run *run;
    const grid_kind *kind;
    const generator_kernel *kernel;
    breadth_shape shape;
    uint64_t layers, rows, cols; /* as the grid is stored */
    uint64_t density;            /* as odds */
    uint64_t key, second_key;
    maze_plan maze;
    _Atomic uint8_t *room_walls; /* a volume's plan: for each room, a bit for each open wall */
};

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
