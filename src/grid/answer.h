/* The part of a result that is particular to grids: ends, path and distances. */
#ifndef BREADTH_GRID_ANSWER_H
#define BREADTH_GRID_ANSWER_H

#include "core/result.h"
#include "grid/flood.h"

/* The straight moves come first, and move ^ 1 is the opposite of move. */
enum { MOVE_DOWN, MOVE_UP, MOVE_RIGHT, MOVE_LEFT, STRAIGHT_MOVES, ALL_MOVES = 8 };

typedef struct grid_answer {
    uint64_t rows, cols;
    breadth_cell from, to;
    uint8_t *moves; /* packed; NULL unless the path is wanted */
    unsigned move_bits;
    distance_field distances;
} grid_answer;

grid_answer *answer_attach(run *run, breadth_result *result, const breadth_grid *grid);

bool answer_begin_path(run *run, grid_answer *answer, uint64_t steps, breadth_moves moves);

/* Each step is set once, in any order. */
static inline void answer_set_move(grid_answer *answer, uint64_t step, unsigned move) {
    uint64_t bit = step * answer->move_bits;
    answer->moves[bit / 8] |= (uint8_t)(move << bit % 8);
}

static inline unsigned answer_move(const grid_answer *answer, uint64_t step) {
    uint64_t bit = step * answer->move_bits;
    return ((unsigned)answer->moves[bit / 8] >> bit % 8) % (1U << answer->move_bits);
}

/* Off the top or left edge, a coordinate wraps to one that no grid has. */
static inline breadth_cell cell_after(breadth_cell cell, unsigned move) {
    static const int rows[ALL_MOVES] = {1, -1, 0, 0, 1, -1, 1, -1};
    static const int cols[ALL_MOVES] = {0, 0, 1, -1, 1, -1, -1, 1};
    return (breadth_cell){cell.row + (uint64_t)rows[move], cell.col + (uint64_t)cols[move]};
}

#endif
