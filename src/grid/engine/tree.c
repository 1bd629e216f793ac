#include "grid/engine/tree.h"

#include "core/cpu.h"
#include "core/team.h"
#include "grid/engine/subtrees.h"

enum {
    TILES_A_THREAD = 256,
    LIKELY_BRANCHES_A_TILE = 20,
    /* A branch for each port of a tile on two sides, and as much again while lists grow. */
    BYTES_A_TILE = TILE_PORTS * sizeof(branch),
    BYTES_A_GROWER = (TILES_AT_ONCE + 2) * sizeof(tile_flood)
};

/* The first grower's subtrees of the two ends. */
enum { OF_START = NO_SUBTREE + 1, OF_GOAL };

typedef struct tree {
    tile_maze maze;
    grid_search *search;
    grower *growers;
    unsigned width;
    subtree **reached; /* each after the one that leads to it */
    size_t reached_count;
    uint64_t farthest; /* the level at which the last branch is entered */
    uint64_t
        *sizes; /* of the levels, if they are wanted: at first, how much each exceeds the last */
    /* Relaxed: these are read after the team has joined. */
    _Atomic uint64_t cells, steps, depth;
    atomic_bool given_up;
} tree;

static void give_up(tree *tree) {
    atomic_store_explicit(&tree->given_up, true, memory_order_relaxed);
}

/* Relaxed: within a task this only saves work. */
static bool has_given_up(const tree *tree) {
    return atomic_load_explicit(&tree->given_up, memory_order_relaxed);
}

static bool run_task(tree *tree, team_task *task) {
    team_run(tree->maze.run, tree->width, task, tree);
    return run_ok(tree->maze.run) && !has_given_up(tree);
}

static tile_ports open_ports(const tile_maze *maze, size_t row, size_t col) {
    return row < maze->rows && col < maze->cols ? maze->kernel->open_ports(maze->grid, row, col)
                                                : (tile_ports){0};
}

/* Takes from each neighbour the side that faces the tile, as the tile's own side. */
static uint64_t facing(uint64_t below, uint64_t above, uint64_t right, uint64_t left) {
    const uint64_t side = UINT16_MAX;
    return (below >> PORTS_A_SIDE & side << MOVE_DOWN * PORTS_A_SIDE) |
           (above << PORTS_A_SIDE & side << MOVE_UP * PORTS_A_SIDE) |
           (right >> PORTS_A_SIDE & side << MOVE_RIGHT * PORTS_A_SIDE) |
           (left << PORTS_A_SIDE & side << MOVE_LEFT * PORTS_A_SIDE);
}

static void find_exits(const tile_maze *maze, size_t row) {
    tile_ports left = {0}, own = open_ports(maze, row, 0);
    for (size_t col = 0; col < maze->cols; col++) {
        const tile_ports below = open_ports(maze, row + 1, col),
                         above = open_ports(maze, row - 1, col),
                         right = open_ports(maze, row, col + 1);
        maze->tiles[row * maze->cols + col].exits =
            (tile_ports){own.even & facing(below.even, above.even, right.even, left.even),
                         own.odd & facing(below.odd, above.odd, right.odd, left.odd)};
        left = own;
        own = right;
    }
}

static void survey_rows(void *context, unsigned member, unsigned members) {
    tree *tree = context;
    const tile_maze *maze = &tree->maze;
    const size_t end = team_share(maze->rows, member + 1, members);
    uint64_t cells = 0, steps = 0;
    for (size_t row = team_share(maze->rows, member, members);
         row < end && team_poll(maze->run, member); row++) {
        const tile_survey found = maze->kernel->survey_tiles(maze->grid, 2 * row);
        if (found.has_loop) give_up(tree);
        if (has_given_up(tree)) return;
        cells += found.cells;
        steps += found.steps;
        find_exits(maze, row);
    }
    atomic_fetch_add_explicit(&tree->cells, cells, memory_order_relaxed);
    atomic_fetch_add_explicit(&tree->steps, steps, memory_order_relaxed);
}

/* A forest has more cells than steps between them. Most other grids show a loop in any one row of
 * tiles, so that comes first. */
static bool may_be_forest(tree *tree) {
    tile_maze *maze = &tree->maze;
    const uint64_t tiles = maze->rows * maze->cols;
    if (maze->kernel->survey_tiles(maze->grid, maze->rows / 2 * 2).has_loop ||
        memory_room(maze->run) < tiles * BYTES_A_TILE + (uint64_t)tree->width * BYTES_A_GROWER)
        return false;
    maze->tiles = memory_zeroed(maze->run, tiles, sizeof *maze->tiles);
    return maze->tiles && run_task(tree, survey_rows) && tree->cells > tree->steps;
}

static bool begin_grower(tree *tree, unsigned member) {
    const tile_maze *maze = &tree->maze;
    tree->growers[member].member = member;
    return grower_begin(maze, &tree->growers[member],
                        maze->rows * maze->cols * LIKELY_BRANCHES_A_TILE / tree->width);
}

/* False too if the two are in one branch. */
static bool plant_ends(tree *tree) {
    const grid_search *search = tree->search;
    const point ends[] = {search->starts.first, search->goals.first};
    const size_t count = search->loop.exploring ? 1 : 2;
    tree->growers = memory_zeroed(search->run, tree->width, sizeof(grower));
    if (!tree->growers || !begin_grower(tree, 0) ||
        !grower_plant(&tree->maze, tree->growers, ends, count))
        return false;
    /* One with no way out of its tile is claimed by nobody, and is no job for a tree. */
    return tree->growers->branch_count > OF_START + count &&
           tree->growers->subtrees[count].cells > 0;
}

static void grow_subtrees(void *context, unsigned member, unsigned members) {
    tree *tree = context;
    if ((member > 0 && !begin_grower(tree, member)) ||
        !grower_grow(&tree->maze, &tree->growers[member], members))
        give_up(tree);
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
    tree->reached[tree->reached_count++] = &tree->growers->subtrees[OF_START];
    tree->reached[0]->reached = true;
    for (size_t next = 0; next < tree->reached_count; next++) {
        const subtree *own = tree->reached[next];
        for (const subtree_link *link = own->links; link; link = link->next) {
            const subtree_link *far = link->twin;
            if (link == own->entrance) continue;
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
    if (!grower_root(&tree->maze, &tree->growers[member])) give_up(tree);
}

/* Gives the cells of all the subtrees that are reached. */
static uint64_t add_up_levels(tree *tree) {
    uint64_t cells = 0;
    for (size_t i = 0; i < tree->reached_count; i++) {
        subtree *own = tree->reached[i];
        const subtree_link *from = own->entrance ? own->entrance->twin : NULL;
        own->level = from ? from->owner->level + from->steps : 0;
        tree->farthest = most_of(tree->farthest, own->level + own->to_farthest);
        cells += own->cells;
    }
    return cells;
}

static void note_depth(void *context, const tile_flood *flood, uint64_t level) {
    tree *tree = context;
    tile_cell cells[TILE_CELLS];
    tree->maze.kernel->list_tile_cells(flood, cells);
    const uint64_t depth = level + cells[flood->cells - 1].steps;
    uint64_t known = 0;
    while (known < depth &&
           !atomic_compare_exchange_weak_explicit(&tree->depth, &known, depth, memory_order_relaxed,
                                                  memory_order_relaxed))
        continue;
}

/* No branch is as deep as a tile has cells, so only the last few can hold the farthest cell. */
static void find_depth(void *context, unsigned member, unsigned members) {
    (void)members;
    tree *tree = context;
    grower_revisit(&tree->maze, &tree->growers[member],
                   tree->farthest - least_of(tree->farthest, TILE_CELLS), note_depth, tree);
}

static void write_distances(const tree *tree, const tile_flood *flood, const tile_cell *cells,
                            uint64_t level) {
    const distance_field field = tree->search->answer->distances;
    const size_t cols = tree->maze.grid->size.col;
    /* In the margin this wraps below zero, and the offset of any real cell wraps it back. */
    const size_t corner = ((size_t)flood->row / TILE_SIDE * TILE_SIDE - MARGIN) * cols +
                          (size_t)flood->col / TILE_SIDE * TILE_SIDE - MARGIN;
    for (unsigned i = 0, count = flood->cells; i < count; i++)
        distances_set(field, corner + cells[i].row * cols + cells[i].col, level + cells[i].steps);
}

/* A branch's levels seldom differ in size, so it adds only where they do. Relaxed: the sums are
 * read after the team has joined. */
static void add_sizes(const tree *tree, const tile_flood *flood, const tile_cell *cells,
                      uint64_t level) {
    uint64_t before = 0;
    for (unsigned steps = 0, next = 0; steps == 0 || before; steps++) {
        uint64_t size = 0;
        for (; next < flood->cells && cells[next].steps == steps; next++) size++;
        if (size != before)
            __atomic_fetch_add(&tree->sizes[level + steps], size - before, __ATOMIC_RELAXED);
        before = size;
    }
}

static void record_branch(void *context, const tile_flood *flood, uint64_t level) {
    const tree *tree = context;
    for (uint64_t steps = 0;
         tree->sizes && steps <= least_of(flood->cells, tree->depth + 1 - level);
         steps += CACHE_LINE / sizeof *tree->sizes)
        __builtin_prefetch(&tree->sizes[level + steps], 1);
    tile_cell cells[TILE_CELLS];
    tree->maze.kernel->list_tile_cells(flood, cells);
    if (tree->search->answer->distances.values) write_distances(tree, flood, cells, level);
    if (tree->sizes) add_sizes(tree, flood, cells, level);
}

static void record_levels(void *context, unsigned member, unsigned members) {
    (void)members;
    tree *tree = context;
    grower_revisit(&tree->maze, &tree->growers[member], 0, record_branch, tree);
}

static void conclude_exploration(tree *tree, uint64_t cells) {
    grid_search *search = tree->search;
    if (!run_task(tree, find_depth) || tree->depth > search_deepest_distance(search)) return;
    const uint64_t levels = tree->depth + 1;
    if (search->loop.keep_levels &&
        !(memory_is_ample(search->run, (levels + 1) * sizeof *tree->sizes + (1 << 20)) &&
          (tree->sizes = memory_zeroed(search->run, levels + 1, sizeof *tree->sizes))))
        return;
    if ((tree->sizes || search->answer->distances.values) && !run_task(tree, record_levels)) return;
    for (uint64_t level = 1; tree->sizes && level < levels; level++)
        tree->sizes[level] += tree->sizes[level - 1];
    if (tree->sizes)
        levels_count_all(&search->loop, tree->sizes, levels, cells);
    else
        levels_reach(&search->loop, levels, cells);
    tree->sizes = NULL;
    levels_exhausted(&search->loop);
}

static void conclude_pair(const tree *tree) {
    grid_search *search = tree->search;
    const subtree *goal = &tree->growers->subtrees[OF_GOAL];
    search->answer->from = search->starts.first;
    search->answer->to = search->goals.first;
    if (goal->reached)
        levels_found(&search->loop, goal->level + goal->to_seed);
    else
        levels_exhausted(&search->loop);
}

static void search_tree(void *context) {
    tree *tree = context;
    tree->width = team_width(tree->maze.run, tree->maze.rows * tree->maze.cols, TILES_A_THREAD);
    if (!may_be_forest(tree) || !plant_ends(tree) || !run_task(tree, grow_subtrees) ||
        !match_links(tree) || !find_entrances(tree) || !run_task(tree, root_subtrees))
        return;
    const uint64_t cells = add_up_levels(tree);
    if (tree->search->loop.exploring)
        conclude_exploration(tree, cells);
    else
        conclude_pair(tree);
}

void tree_search(grid_search *search) {
    run *run = search->run;
    const point blocks = search->grid->blocks;
    tree tree = {{run, search->grid, KERNEL_FOR(tree_kernel, search->kernel),
                  divide_up(blocks.row, 2), divide_up(blocks.col, 2), NULL},
                 .search = search};
    team_hold(run, search_tree, &tree);
    for (unsigned i = 0; tree.growers && i < tree.width; i++) grower_free(run, &tree.growers[i]);
    memory_free(run, tree.growers);
    memory_free(run, tree.sizes);
    memory_free(run, tree.reached);
    memory_free(run, tree.maze.tiles);
    if (search->loop.ended) search->answer->method = BY_TREE;
}
