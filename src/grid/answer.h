/* The part of a result that is particular to grids: ends, path and fields. */
#ifndef BREADTH_GRID_ANSWER_H
#define BREADTH_GRID_ANSWER_H

#include "core/memory.h"
#include "core/result.h"
#include "grid/distances.h"
#include "grid/table_pool.h"

#include <breadth/grid.h>

/* The straight moves come first, and move ^ 1 is the opposite of move. */
enum { MOVE_DOWN, MOVE_UP, MOVE_RIGHT, MOVE_LEFT, STRAIGHT_MOVES, ALL_MOVES = 8 };

static const int8_t MOVE_STEPS[ALL_MOVES][2] = {{1, 0}, {-1, 0},  {0, 1},  {0, -1},
                                                {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};

/* Moves away from one cell, packed. */
typedef struct walk {
    uint8_t *moves;
    uint64_t steps;
    unsigned move_bits;
} walk;

enum { TO_START, TO_GOAL };

typedef struct grid_answer {
    uint64_t rows, cols;
    breadth_cell from, to;
    /* A path is two walks from a cell on it, which threads can trace at once. */
    bool has_path;
    walk walks[2];
    distance_field distances, nearest;
    bool owns_distances;
    table_pool *lender; /* of the distances, or NULL */
    int8_t *directions;
} grid_answer;

grid_answer *answer_attach(run *run, breadth_result *result, const breadth_grid *grid);
uint64_t answer_memory(const grid_answer *answer);

bool answer_begin_path(run *run, grid_answer *answer, uint64_t to_start, uint64_t to_goal,
                       breadth_moves moves);

/* Gives the answer the caller's room for distances or, with NULL, its own, and fills that with -1.
 */
bool answer_begin_distances(run *run, grid_answer *answer, void *room, size_t bytes_each);
bool answer_borrow_distances(run *run, grid_answer *answer, table_pool *pool, size_t bytes_each);
void answer_drop_distances(run *run, grid_answer *answer);

/* Each step is set once, in any order. */
static inline void walk_set(walk *walk, uint64_t step, unsigned move) {
    const uint64_t bit = step * walk->move_bits;
    walk->moves[bit / 8] |= (uint8_t)(move << bit % 8);
}

/* Off the top or left edge, a coordinate wraps to one that no grid has. */
static inline breadth_cell cell_after(breadth_cell cell, unsigned move) {
    return (breadth_cell){cell.row + (uint64_t)MOVE_STEPS[move][0],
                          cell.col + (uint64_t)MOVE_STEPS[move][1]};
}

#endif
