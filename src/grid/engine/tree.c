#include "grid/engine/tree.h"

#include "core/cpu.h"
#include "core/team.h"
#include "grid/engine/subtrees.h"

#include <stdlib.h>

enum {
    TILES_A_THREAD = 256,
    TILES_A_JOB = 64,
    STRESS_BRANCHES = 24,
    LIKELY_BRANCHES_A_TILE = 24,
    /* A branch for each exit of a tile on two sides, and as much again while lists grow. */
    BYTES_A_TILE = 2 * TILE_SIDE * sizeof(branch)
};

typedef struct tree {
    tile_maze maze;
    grid_search *search;
    grower *growers;
    unsigned width;
    subtree **reached; /* each after the one that leads to it */
    size_t reached_count;
    /* Relaxed: `next` only picks who does a job, and the sums are read after the team has joined.
     */
    _Atomic uint64_t next, cells, steps;
    atomic_bool has_loop;
} tree;

static uint64_t take_job(tree *tree) {
    return atomic_fetch_add_explicit(&tree->next, 1, memory_order_relaxed);
}

static void run_jobs(tree *tree, team_task *task) {
    atomic_init(&tree->next, 0);
    team_run(tree->maze.run, tree->width, task, tree);
}

static void survey_rows(void *context, unsigned member, unsigned members) {
    tree *tree = context;
    const tile_maze *maze = &tree->maze;
    const size_t end = team_share(maze->rows, member + 1, members);
    uint64_t cells = 0, steps = 0;
    for (size_t row = team_share(maze->rows, member, members);
         row < end && team_poll(maze->run, member); row++) {
        const tile_survey found = maze->kernel->survey_tiles(maze->grid, 2 * row);
        if (found.has_loop) atomic_store_explicit(&tree->has_loop, true, memory_order_relaxed);
        if (atomic_load_explicit(&tree->has_loop, memory_order_relaxed)) return;
        cells += found.cells;
        steps += found.steps;
        for (size_t col = 0; col < maze->cols; col++)
            maze->kernel->open_sides(maze->grid, row, col, maze_tile(maze, row, col)->open);
    }
    atomic_fetch_add_explicit(&tree->cells, cells, memory_order_relaxed);
    atomic_fetch_add_explicit(&tree->steps, steps, memory_order_relaxed);
}

/* A forest has more cells than steps between them. Most other grids show a loop in any one row of
 * tiles, so that comes first. */
static bool may_be_forest(tree *tree) {
    tile_maze *maze = &tree->maze;
    const uint64_t tiles = (maze->rows + 2) * (maze->cols + 2);
    if (maze->kernel->survey_tiles(maze->grid, maze->rows / 2 * 2).has_loop ||
        memory_room(maze->run) < tiles * BYTES_A_TILE + tree->width * (sizeof(grower) + (64 << 10)))
        return false;
    maze->sides = memory_zeroed(maze->run, tiles, sizeof *maze->sides);
    if (maze->sides) run_jobs(tree, survey_rows);
    return run_ok(maze->run) && !tree->has_loop && tree->cells > tree->steps;
}

/* Seeds that are far apart give few subtrees, and large ones. */
static void grow_subtrees(void *context, unsigned member, unsigned members) {
    tree *tree = context;
    const tile_maze *maze = &tree->maze;
    grower *grower = &tree->growers[member];
    const point start = with_margin(FLAT, tree->search->starts.first);
    const uint64_t tiles = maze->rows * maze->cols;
    uint64_t jobs = 1;
    while (jobs * TILES_A_JOB < tiles) jobs *= 2;
    grower->member = member;
    /* One early mapping gets huge pages, where growth by steps faults in small ones. */
    bool ok =
        memory_reserve(maze->run, &grower->branches, &grower->branch_room,
                       tiles * LIKELY_BRANCHES_A_TILE / members, sizeof(branch)) &&
        (member > 0 || subtree_grow(maze, grower, (uint32_t)start.row, (uint32_t)start.col, true));
    for (uint64_t job; ok && team_poll(maze->run, member) && (job = take_job(tree)) < jobs;) {
        const uint64_t first = (job + 1) * (jobs * 618 / 1000 | 1) % jobs * TILES_A_JOB;
        for (uint64_t tile = first; ok && tile < least_of(first + TILES_A_JOB, tiles); tile++)
            ok = subtrees_cover(maze, grower, tile / maze->cols, tile % maze->cols);
    }
    grower_finish(grower);
}

/* Pairs the links of each edge, through a hash table. */
static bool match_links(tree *tree) {
    size_t count = 0;
    unsigned bits = 1;
    for (unsigned i = 0; i < tree->width; i++) count += tree->growers[i].link_count;
    while (count >> (bits - 1)) bits++;
    subtree_link **slots = memory_zeroed(tree->maze.run, (size_t)1 << bits, sizeof(subtree_link *));
    for (const grower *grower = tree->growers; slots && grower < tree->growers + tree->width;
         grower++)
        for (size_t i = 0; i < grower->link_count; i++) {
            subtree_link *link = &grower->links[i];
            size_t slot = link->edge * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits);
            while (slots[slot] && slots[slot]->edge != link->edge)
                slot = (slot + 1) % ((size_t)1 << bits);
            link->twin = slots[slot];
            if (slots[slot]) slots[slot]->twin = link;
            slots[slot] = link;
        }
    memory_free(tree->maze.run, slots);
    return slots != NULL;
}

/* False if some subtree can be entered in two ways. */
static bool find_entrances(tree *tree) {
    size_t subtrees = 0;
    for (unsigned i = 0; i < tree->width; i++) subtrees += tree->growers[i].subtree_count;
    tree->reached = memory_alloc(tree->maze.run, subtrees, sizeof(subtree *));
    if (!tree->reached) return false;
    tree->reached[tree->reached_count++] = tree->growers->subtrees;
    tree->growers->subtrees->reached = true;
    for (size_t next = 0; next < tree->reached_count; next++) {
        const subtree *own = tree->reached[next];
        for (size_t i = 0; i < own->link_count; i++) {
            const subtree_link *far = own->links[i].twin;
            if (&own->links[i] == own->entrance) continue;
            if (!far || far->owner->reached) return false;
            far->owner->reached = true;
            far->owner->entrance = far;
            tree->reached[tree->reached_count++] = far->owner;
        }
    }
    return true;
}

static void root_subtrees(void *context, unsigned member, unsigned members) {
    (void)members;
    tree *tree = context;
    for (uint64_t job;
         team_poll(tree->maze.run, member) && (job = take_job(tree)) < tree->reached_count;)
        subtree_root(&tree->maze, tree->reached[job], tree->growers[member].floods);
}

static void write_branch(const tree *tree, tile_flood *flood, branch from, uint64_t level) {
    const distance_field field = tree->search->answer->distances;
    const size_t cols = tree->maze.grid->size.col;
    tile_cell cells[TILE_CELLS];
    tree->maze.kernel->flood_tile(tree->maze.grid, from.row, from.col, flood);
    tree->maze.kernel->list_tile_cells(flood, cells);
    /* In the margin this wraps below zero, and the offset of any real cell wraps it back. */
    const size_t corner = ((size_t)from.row / TILE_SIDE * TILE_SIDE - MARGIN) * cols +
                          (size_t)from.col / TILE_SIDE * TILE_SIDE - MARGIN;
    for (unsigned i = 0, count = flood->cells; i < count; i++)
        distances_set(field, corner + cells[i].row * cols + cells[i].col,
                      level + from.steps + cells[i].steps);
}

/* Each member takes an even share of all the branches. */
static void write_distances(void *context, unsigned member, unsigned members) {
    tree *tree = context;
    uint64_t total = 0, before = 0;
    for (size_t i = 0; i < tree->reached_count; i++) total += tree->reached[i]->count;
    const uint64_t first = team_share(total, member, members),
                   end = team_share(total, member + 1, members);
    for (size_t i = 0; i < tree->reached_count && before < end;
         before += tree->reached[i++]->count) {
        const subtree *own = tree->reached[i];
        for (uint64_t k = most_of(first, before + 1) - before;
             k < least_of(own->count, end - before); k++) {
            if (k % 256 == 0 && !team_poll(tree->maze.run, member)) return;
            if (!branch_is_link(own->branches[k]))
                write_branch(tree, tree->growers[member].floods, own->branches[k], own->level);
        }
    }
}

static bool add_up(tree *tree) {
    uint64_t cells = 0, depth = 0;
    for (size_t i = 0; i < tree->reached_count; i++) {
        subtree *own = tree->reached[i];
        const subtree_link *from = own->entrance ? own->entrance->twin : NULL;
        own->level = from ? from->owner->level + from->steps : 0;
        depth = most_of(depth, own->level + own->depth);
        cells += own->cells;
    }
    if (depth > search_deepest_distance(tree->search)) return false;
    if (tree->search->answer->distances.values) run_jobs(tree, write_distances);
    if (!run_ok(tree->maze.run)) return false;
    tree->search->answer->method = BY_TREE;
    levels_reach(&tree->search->loop, depth + 1, cells);
    levels_exhausted(&tree->search->loop);
    return true;
}

static void explore_tree(void *context) {
    tree *tree = context;
    run *run = tree->maze.run;
    const point start = with_margin(FLAT, tree->search->starts.first);
    tree->width = team_width(run, tree->maze.rows * tree->maze.cols, TILES_A_THREAD);
    if (!may_be_forest(tree) || !(tree->growers = memory_zeroed(run, tree->width, sizeof(grower))))
        return;
    subtree_reserve(&tree->maze, tree->growers, (uint32_t)start.row, (uint32_t)start.col);
    run_jobs(tree, grow_subtrees);
    if (!run_ok(run) || !match_links(tree) || !find_entrances(tree)) return;
    run_jobs(tree, root_subtrees);
    if (run_ok(run)) add_up(tree);
}

bool tree_search(grid_search *search) {
    run *run = search->run;
    const point blocks = search->grid->blocks;
    tree tree = {
        {run, search->grid, KERNEL_FOR(tree_kernel, search->kernel), divide_up(blocks.row, 2),
         divide_up(blocks.col, 2),
         .most_branches = run->options.stress ? STRESS_BRANCHES : (1 << BRANCH_BITS) - TILE_CELLS},
        .search = search};
    team_hold(run, explore_tree, &tree);
    for (unsigned i = 0; tree.growers && i < tree.width; i++) grower_free(run, &tree.growers[i]);
    memory_free(run, tree.growers);
    memory_free(run, tree.reached);
    memory_free(run, tree.maze.sides);
    return search->loop.ended || !run_ok(run);
}
