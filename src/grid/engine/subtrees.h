/* The parts of a maze that threads claim, before any knows which way the start lies. A branch is
 * what one flood of a tile reaches, and a subtree is the branches that grow from one seed. A thread
 * grows several at once, so that it always has a whole batch of floods. */
#ifndef BREADTH_GRID_ENGINE_SUBTREES_H
#define BREADTH_GRID_ENGINE_SUBTREES_H

#include "core/memory.h"
#include "grid/engine/tile.h"

typedef struct branch {
    uint32_t row, col; /* where it is entered */
    /* To there, from where its parent is entered, or once rooted, from its subtree's entrance. */
    uint32_t steps;
    uint32_t parent;                 /* an earlier branch of its grower */
    uint32_t subtree : 30, back : 2; /* the move to its parent */
} branch;

/* A grower's first branch and first subtree stand for none. */
enum { NO_PARENT = 0, NO_SUBTREE = 0 };

/* A branch that was claimed from elsewhere. The subtree that has it has a link across the same
 * edge. */
typedef struct subtree_link {
    uint64_t edge;
    uint32_t branch, steps; /* as the branch has them */
    struct subtree *owner;
    const struct subtree_link *twin, *next; /* the owner's next */
} subtree_link;

typedef struct subtree {
    uint64_t cells;
    const subtree_link *links;
    /* Set once it is known to be joined to the start. */
    bool reached;
    const subtree_link *entrance;  /* NULL for the start's own */
    uint32_t to_seed, to_farthest; /* steps from there, to its seed and into a branch */
    uint64_t level;                /* of the entrance */
} subtree;

typedef struct maze_tile {
    tile_ports exits;
    _Atomic uint64_t claimed; /* the ports of the branches that are */
} maze_tile;

/* What all threads share. */
typedef struct tile_maze {
    run *run;
    const breadth_grid *grid;
    const tree_kernel *kernel;
    size_t rows, cols;
    maze_tile *tiles;
} tile_maze;

/* One thread's subtrees. It starts zeroed. */
typedef struct grower {
    _Alignas(CACHE_LINE) tile_flood *floods;
    unsigned member;
    branch *branches;
    subtree_link *links;
    subtree *subtrees;
    size_t branch_count, branch_room, link_count, link_room, subtree_count, subtree_room;
    size_t grown;   /* the branches that have been flooded */
    size_t fetched; /* and those whose tiles are in the cache */
} grower;

/* With room for about so many branches. */
bool grower_begin(const tile_maze *maze, grower *grower, size_t branches);
void grower_free(run *run, grower *grower);

/* Begins the first subtrees at these few cells, and claims their branches before any other thread
 * may. A subtree whose branch an earlier one has taken stays empty. */
bool grower_plant(const tile_maze *maze, grower *grower, const point *cells, size_t count);

/* Grows subtrees from a member's share of the tiles, and from what was planted, until each ends
 * only at links. False if there are too many to number. */
bool grower_grow(const tile_maze *maze, grower *grower, unsigned members);

/* Counts the steps of each subtree that is reached from its entrance. False if they overflow. */
bool grower_root(const tile_maze *maze, grower *grower);

/* Floods again each rooted branch that is entered at this level or beyond. */
typedef void branch_visitor(void *context, const tile_flood *flood, uint64_t level);
void grower_revisit(const tile_maze *maze, grower *grower, uint64_t least_level,
                    branch_visitor *visit, void *context);

#endif
