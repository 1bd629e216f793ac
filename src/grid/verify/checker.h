/* What the plain searches that check a result have in common. They go a cell at a time, in the
 * caller's coordinates, and share no code with the methods that they check. */
#ifndef BREADTH_GRID_VERIFY_CHECKER_H
#define BREADTH_GRID_VERIFY_CHECKER_H

#include "core/memory.h"
#include "grid/query.h"

enum { CELLS_A_POLL = 1 << 16 };

typedef struct voxel_queue {
    breadth_voxel *cells;
    size_t count, capacity;
} voxel_queue;

typedef struct checker {
    run *run;
    const breadth_grid *grid;
    const breadth_grid_query *query;
    const breadth_result *result;
    breadth_shape shape;
    uint64_t cells;
    breadth_voxel moves[26]; /* that the query allows, as differences that wrap */
    unsigned move_count;
    /* A bit a cell. The second holds some ends or, in an exploration, the cells expanded. */
    uint8_t *seen, *chosen;
    voxel_queue level, next;
} checker;

bool checker_begin(checker *checker);
void checker_end(checker *checker);

/* Each fails the run: the first always, giving false, and the others if they give true. */
bool wrong(checker *checker, const char *what);
bool differs(checker *checker, const char *what, uint64_t given, uint64_t right);
bool sum_differs(checker *checker, const char *what, double given, double right);

static inline uint64_t index_of(const checker *checker, breadth_voxel cell) {
    return (cell.layer * checker->shape.rows + cell.row) * checker->shape.cols + cell.col;
}

static inline breadth_voxel voxel_at(const checker *checker, uint64_t index) {
    const uint64_t cols = checker->shape.cols;
    return breadth_voxel_of(checker->shape, (breadth_cell){index / cols, index % cols});
}

static inline breadth_voxel moved_by(breadth_voxel cell, breadth_voxel move) {
    return (breadth_voxel){cell.layer + move.layer, cell.row + move.row, cell.col + move.col};
}

static inline bool bit_at(const uint8_t *bits, uint64_t index) {
    return bits[index / 8] >> index % 8 & 1;
}
static inline void set_bit(uint8_t *bits, uint64_t index) {
    bits[index / 8] |= (uint8_t)(1 << index % 8);
}
void clear_bits(const checker *checker, uint8_t *bits);

bool is_open(const checker *checker, breadth_voxel cell);

/* From an open cell. */
bool is_step(const checker *checker, breadth_voxel from, breadth_voxel to);

/* Makes the open ones among the ends the chosen cells. */
void choose_ends(checker *checker, query_ends ends);

/* A breadth-first search. start_from() leaves its starts chosen, and waiting. take_level() makes
 * the waiting cells the present level, and is false if there are none. */
void start_from(checker *checker, query_ends starts);
void enqueue_unseen(checker *checker, breadth_voxel cell);
bool take_level(checker *checker);
void expand_level(checker *checker);

/* Counts a cell's work, and polls now and then. */
static inline bool keep_going(checker *checker) {
    return run_poll_every(checker->run, checker->run->progress.states++, CELLS_A_POLL);
}

#endif
