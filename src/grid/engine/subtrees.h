/* The parts of a maze that threads claim, before any knows which way the start lies. A branch is
 * what one flood of a tile reaches, and a subtree is the branches that grow from one, breadth
 * first. */
#ifndef BREADTH_GRID_ENGINE_SUBTREES_H
#define BREADTH_GRID_ENGINE_SUBTREES_H

#include "core/memory.h"
#include "grid/engine/tile.h"

enum { BRANCH_BITS = 20, NO_PARENT = 0 };

typedef struct branch {
    uint32_t row, col; /* where it is entered */
    /* To there, from where its parent is entered. Once its subtree is rooted: from the root. */
    uint32_t steps;
    uint32_t parent : BRANCH_BITS, depth : 10, back : 2; /* the move to its parent */
} branch;

/* A branch that another subtree has claimed, or will. That one has a link across the same edge. */
typedef struct subtree_link {
    uint64_t edge;
    uint32_t branch;
    struct subtree *owner;
    const struct subtree_link *twin;
    uint64_t steps; /* from the owner's root, once that is known */
} subtree_link;

typedef struct subtree {
    branch *branches; /* from 1; they are its thread's, and until that is done only `first` holds */
    size_t first, count, first_link, link_count;
    subtree_link *links;
    uint64_t cells;
    /* Set once it is known to be joined to the start. */
    const subtree_link *entrance; /* NULL for the start's own */
    uint64_t level, depth;        /* of its root, and beyond that */
    bool reached;
} subtree;

/* Each side's open cells, and those whose branches are claimed. */
typedef struct tile_sides {
    uint32_t open[TILE_SIDES];
    _Atomic uint64_t claimed; /* a bit for each two cells, which no two branches can share */
} tile_sides;

/* What all threads share. The tiles have a border of empty ones, so that each has neighbours. */
typedef struct tile_maze {
    run *run;
    const breadth_grid *grid;
    const tree_kernel *kernel;
    size_t rows, cols;
    tile_sides *sides;
    size_t most_branches; /* of a subtree */
} tile_maze;

static inline tile_sides *maze_tile(const tile_maze *maze, size_t row, size_t col) {
    return maze->sides + (row + 1) * (maze->cols + 2) + col + 1;
}

/* One thread's subtrees. It starts zeroed. */
typedef struct grower {
    tile_flood floods[TILES_AT_ONCE];
    unsigned member;
    branch *branches;
    subtree_link *links;
    subtree *subtrees;
    size_t branch_count, branch_room, link_count, link_room, subtree_count, subtree_room;
    uint64_t cells;
} grower;

/* Claims the branch at a cell, before any other thread may. */
void subtree_reserve(const tile_maze *maze, grower *grower, uint32_t row, uint32_t col);

/* Grows a subtree from a cell, unless another has its branch. */
bool subtree_grow(const tile_maze *maze, grower *grower, uint32_t row, uint32_t col, bool reserved);

/* Grows subtrees until every branch that leaves a tile is claimed. */
bool subtrees_cover(const tile_maze *maze, grower *grower, size_t tile_row, size_t tile_col);

/* When it has grown all that it will: points its subtrees and links to one another. */
void grower_finish(grower *grower);
void grower_free(run *run, grower *grower);

/* Counts the subtree's steps from its entrance, and finds its depth. */
void subtree_root(const tile_maze *maze, subtree *subtree, tile_flood *flood);

/* Of a rooted subtree. */
static inline bool branch_is_link(branch branch) { return branch.parent != NO_PARENT; }

#endif
