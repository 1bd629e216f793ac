/* Cells by their coordinates as a grid is stored, and the moves between them. */
#ifndef BREADTH_GRID_STORAGE_POINT_H
#define BREADTH_GRID_STORAGE_POINT_H

#include "core/numbers.h"

#include <breadth/grid.h>

/* In a flat grid the layer is 0. A grid's size is a point too. */
typedef breadth_voxel point;

/* Both corners included. */
typedef struct box {
    point first, last;
} box;

static inline bool same_point(point a, point b) {
    return a.layer == b.layer && a.row == b.row && a.col == b.col;
}

static inline bool point_within(point at, point size) {
    return at.layer < size.layer && at.row < size.row && at.col < size.col;
}

static inline uint64_t point_count(point size) { return size.layer * size.row * size.col; }

/* In reading order. */
static inline uint64_t point_index(point at, point size) {
    return (at.layer * size.row + at.row) * size.col + at.col;
}

static inline point point_at_index(uint64_t index, point size) {
    return (point){index / size.col / size.row, index / size.col % size.row, index % size.col};
}

static inline point point_least(point a, point b) {
    return (point){least_of(a.layer, b.layer), least_of(a.row, b.row), least_of(a.col, b.col)};
}

static inline point point_most(point a, point b) {
    return (point){most_of(a.layer, b.layer), most_of(a.row, b.row), most_of(a.col, b.col)};
}

static inline point point_plus(point a, point b) {
    return (point){a.layer + b.layer, a.row + b.row, a.col + b.col};
}

/* Stops at 0 on each axis. */
static inline point point_minus(point a, point b) {
    b = point_least(a, b);
    return (point){a.layer - b.layer, a.row - b.row, a.col - b.col};
}

static inline box box_of_size(point size) {
    return (box){{0, 0, 0}, point_minus(size, (point){1, 1, 1})};
}

static inline box box_around(box a, box b) {
    return (box){point_least(a.first, b.first), point_most(a.last, b.last)};
}

/* How far apart two boxes' nearest cells are, along each axis. */
static inline point gap_between(box a, box b) {
    return point_minus(point_most(a.first, b.first), point_least(a.last, b.last));
}

/* Goes on to a box's next row. False after the last. */
static inline bool box_next_row(box box, point *at) {
    if (at->row++ < box.last.row) return true;
    at->row = box.first.row;
    return at->layer++ < box.last.layer;
}

/* Goes on to a box's next cell. False after the last. */
static inline bool box_next(box box, point *at) {
    if (at->col++ < box.last.col) return true;
    at->col = box.first.col;
    return box_next_row(box, at);
}

/* Moves along fewer axes come first, and move ^ 1 is the opposite of move. */
enum { MOVE_DOWN, MOVE_UP, MOVE_RIGHT, MOVE_LEFT, MOVE_BACK, MOVE_FRONT };
enum { STRAIGHT_MOVES = 6, EDGE_MOVES = 18, ALL_MOVES = 26, NO_MOVE = ALL_MOVES };

static const struct move_step {
    int8_t layer, row, col;
} MOVE_STEPS[ALL_MOVES + 1] = {
    {0, 1, 0},   {0, -1, 0},  {0, 0, 1},   {0, 0, -1},  {1, 0, 0},   {-1, 0, 0},   {0, 1, 1},
    {0, -1, -1}, {0, 1, -1},  {0, -1, 1},  {1, 1, 0},   {-1, -1, 0}, {1, -1, 0},   {-1, 1, 0},
    {1, 0, 1},   {-1, 0, -1}, {1, 0, -1},  {-1, 0, 1},  {1, 1, 1},   {-1, -1, -1}, {1, 1, -1},
    {-1, -1, 1}, {1, -1, 1},  {-1, 1, -1}, {1, -1, -1}, {-1, 1, 1},  {0, 0, 0}};

/* A bit for each move that is allowed. */
static inline uint32_t moves_allowed(unsigned axes, breadth_moves moves) {
    const uint32_t in_a_layer = 0x3cf;
    const unsigned count = moves == BREADTH_MOVES_STRAIGHT    ? STRAIGHT_MOVES
                           : moves == BREADTH_MOVES_EDGES_CUT ? EDGE_MOVES
                                                              : ALL_MOVES;
    return ((UINT32_C(1) << count) - 1) & (axes == 3 ? UINT32_MAX : in_a_layer);
}

/* Past a first edge, a coordinate wraps to one that no grid has. */
static inline point point_ahead(point from, unsigned move, uint64_t steps) {
    const struct move_step step = MOVE_STEPS[move];
    return (point){from.layer + steps * (uint64_t)step.layer, from.row + steps * (uint64_t)step.row,
                   from.col + steps * (uint64_t)step.col};
}

static inline point point_after(point from, unsigned move) { return point_ahead(from, move, 1); }

/* A corner of the box that a move spans: it has moved along the axes whose bits are set. */
static inline point point_part_way(point from, unsigned move, unsigned axes_moved) {
    const point to = point_after(from, move);
    return (point){axes_moved & 4 ? to.layer : from.layer, axes_moved & 2 ? to.row : from.row,
                   axes_moved & 1 ? to.col : from.col};
}

/* The least steps between cells so far apart, if there were no walls. */
static inline uint64_t steps_unwalled(breadth_moves moves, point gap) {
    const uint64_t sum = gap.layer + gap.row + gap.col;
    const uint64_t longest = most_of(gap.layer, most_of(gap.row, gap.col));
    if (moves == BREADTH_MOVES_STRAIGHT) return sum;
    return moves == BREADTH_MOVES_EDGES_CUT ? most_of(longest, divide_up(sum, 2)) : longest;
}

#endif
