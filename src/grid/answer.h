/* The part of a result that is particular to grids: ends, path and fields. */
#ifndef BREADTH_GRID_ANSWER_H
#define BREADTH_GRID_ANSWER_H

#include "core/memory.h"
#include "core/result.h"
#include "grid/fields/distances.h"
#include "grid/fields/pool.h"
#include "grid/storage/grid.h"

/* Moves away from one cell, packed. */
typedef struct walk {
    uint8_t *moves;
    uint64_t steps;
    unsigned move_bits;
} walk;

enum { TO_START, TO_GOAL };

typedef enum grid_method {
    BY_FLOOD,
    BY_LINE,
    BY_TREE,
    BY_DIRECT_WALK,
    BY_GROUP,
    BY_BANDS
} grid_method;

typedef struct grid_answer {
    breadth_shape shape;
    grid_method method; /* for tests to see */
    point from, to;
    /* A path is two walks from a cell on it, which threads can trace at once. */
    bool has_path;
    walk walks[2];
    distance_field distances, nearest;
    bool owns_distances;
    field_pool *pool; /* that the distances go back to, or NULL */
    int8_t *directions;
    /* By lengths or costs. The distances are then doubles. */
    bool weighted, has_tortuosity;
    double cost;
    breadth_tortuosity tortuosity;
} grid_answer;

grid_answer *answer_attach(run *run, breadth_result *result, const breadth_grid *grid);
uint64_t answer_memory(const grid_answer *answer);

static inline uint64_t answer_cells(const grid_answer *answer) {
    return answer->shape.layers * answer->shape.rows * answer->shape.cols;
}

/* `moves` has a bit for each that may be on it. */
bool answer_begin_path(run *run, grid_answer *answer, uint64_t to_start, uint64_t to_goal,
                       uint32_t moves);

/* Gives the answer the caller's room for distances or, with NULL, its own. It is not filled. */
bool answer_begin_distances(run *run, grid_answer *answer, void *room, size_t bytes_each);
void answer_drop_distances(run *run, grid_answer *answer);

/* Each step is set once, in any order. */
static inline void walk_set(walk *walk, uint64_t step, unsigned move) {
    const uint64_t bit = step * walk->move_bits;
    walk->moves[bit / 8] |= (uint8_t)(move << bit % 8);
}

/* The same move for eight steps, in a flat grid. */
static inline void walk_set_eight(walk *walk, uint64_t step, unsigned move) {
    const uint64_t bit = step * walk->move_bits,
                   moves = move * (uint64_t)(walk->move_bits == 2 ? 0x5555 : 0x11111111);
    /* Nothing beyond the first byte has been set yet. */
    const uint64_t word = walk->moves[bit / 8] | moves << bit % 8;
    memcpy(&walk->moves[bit / 8], &word, sizeof word);
}

#endif
