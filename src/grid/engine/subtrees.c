#include "grid/engine/subtrees.h"

#include "core/team.h"

enum { BRANCHES_A_POLL = 256, MOST_EXITS = TILE_SIDES * TILE_SIDE };

/* The moves that leave a tile from some cells of its sides: a word for each axis. */
typedef struct exits {
    uint64_t along[2];
} exits;

static exits exits_of(const tile_maze *maze, const tile_sides *tile,
                      const uint32_t sides[TILE_SIDES]) {
    const size_t pitch = maze->cols + 2;
    return (exits){{(sides[MOVE_DOWN] & tile[pitch].open[MOVE_UP]) |
                        (uint64_t)(sides[MOVE_UP] & (tile - pitch)->open[MOVE_DOWN]) << 32,
                    (sides[MOVE_RIGHT] & tile[1].open[MOVE_LEFT]) |
                        (uint64_t)(sides[MOVE_LEFT] & tile[-1].open[MOVE_RIGHT]) << 32}};
}

typedef struct exit_cell {
    uint32_t row, col;
    unsigned move;
} exit_cell;

static exit_cell exit_of_bit(uint32_t top, uint32_t left, unsigned axis, unsigned bit) {
    const unsigned along = tile_along(bit % TILE_SIDE),
                   across = bit / TILE_SIDE ? 0 : TILE_SIDE - 1;
    return (exit_cell){top + (axis ? along : across), left + (axis ? across : along),
                       2 * axis + bit / TILE_SIDE};
}

static exit_cell exit_crossed(exit_cell exit) {
    const point to = point_after((point){0, exit.row, exit.col}, exit.move);
    return (exit_cell){(uint32_t)to.row, (uint32_t)to.col, exit.move ^ 1};
}

static exit_cell entrance_of(branch branch) {
    return (exit_cell){branch.row, branch.col, branch.back};
}

static const uint64_t EVEN_CELLS = 0x0000ffff0000ffff;

/* All who flood a branch find the same exits. Relaxed: this only picks a thread, and what that
 * finds is read after the team has joined. */
static bool claim(tile_sides *tile, exits exits) {
    const uint64_t pairs = ((exits.along[0] | exits.along[0] >> BLOCK_SIDE) & EVEN_CELLS) |
                           ((exits.along[1] | exits.along[1] << BLOCK_SIDE) & ~EVEN_CELLS);
    return !(atomic_fetch_or_explicit(&tile->claimed, pairs, memory_order_relaxed) & pairs);
}

static uint64_t claimed_along(const tile_sides *tile, unsigned axis) {
    const uint64_t even =
        atomic_load_explicit(&tile->claimed, memory_order_relaxed) >> axis * BLOCK_SIDE &
        EVEN_CELLS;
    return even | even << BLOCK_SIDE;
}

void subtree_reserve(const tile_maze *maze, grower *grower, uint32_t row, uint32_t col) {
    tile_sides *tile = maze_tile(maze, row / TILE_SIDE, col / TILE_SIDE);
    maze->kernel->flood_tile(maze->grid, row, col, grower->floods);
    claim(tile, exits_of(maze, tile, grower->floods->sides));
}

static void add_children(const tile_maze *maze, grower *grower, uint32_t number, branch from,
                         const tile_flood *flood, exits exits) {
    const uint32_t top = from.row - from.row % TILE_SIDE, left = from.col - from.col % TILE_SIDE;
    branch *next = grower->branches + grower->branch_count;
    if (from.parent != NO_PARENT)
        exits.along[from.back / 2] &=
            ~(UINT64_C(1) << (from.back % 2U * TILE_SIDE +
                              tile_index(from.back / 2 ? from.row : from.col)));
    while (exits.along[0] | exits.along[1]) {
        const unsigned axis = !exits.along[0];
        const exit_cell exit =
            exit_of_bit(top, left, axis, (unsigned)__builtin_ctzll(exits.along[axis]));
        exits.along[axis] &= exits.along[axis] - 1;
        const exit_cell to = exit_crossed(exit);
        const block *beyond =
            grid_block(maze->grid, (size_t)to.row / TILE_SIDE * 2, (size_t)to.col / TILE_SIDE * 2);
        const tile_sides *sides = maze_tile(maze, to.row / TILE_SIDE, to.col / TILE_SIDE);
        __builtin_prefetch(beyond);
        __builtin_prefetch(beyond + maze->grid->blocks.col);
        __builtin_prefetch(beyond + maze->grid->blocks.col + 1);
        __builtin_prefetch(sides - (maze->cols + 2));
        __builtin_prefetch(sides);
        __builtin_prefetch(sides + (maze->cols + 2));
        *next++ = (branch){to.row,
                           to.col,
                           tile_steps_to(flood, exit.row, exit.col) + 1,
                           number % (1U << BRANCH_BITS),
                           0,
                           to.move % 4};
    }
    grower->branch_count = (size_t)(next - grower->branches);
}

static bool add_link(const tile_maze *maze, grower *grower, uint32_t number, branch to) {
    if (!memory_reserve(maze->run, &grower->links, &grower->link_room, grower->link_count + 1,
                        sizeof(subtree_link)))
        return false;
    /* An edge is named after the cell above it or to its left, whose own axis is odd. */
    const exit_cell near = to.back % 2 ? exit_crossed(entrance_of(to)) : entrance_of(to);
    const uint64_t cell = (uint64_t)near.row * maze->cols * TILE_SIDE + near.col;
    grower->links[grower->link_count++] =
        (subtree_link){.edge = 2 * cell + to.back / 2, .branch = number};
    return true;
}

static bool make_room(const tile_maze *maze, grower *grower) {
    return memory_reserve(maze->run, &grower->branches, &grower->branch_room,
                          grower->branch_count + MOST_EXITS, sizeof(branch));
}

/* Floods the next few of these branches, and gives how many. */
static size_t flood_branches(const tile_maze *maze, grower *grower, size_t first) {
    const branch *next = &grower->branches[first];
    const size_t count = least_of(grower->branch_count - first, TILES_AT_ONCE);
    tile_seed seeds[TILES_AT_ONCE];
    for (size_t i = 0; i < TILES_AT_ONCE; i++)
        seeds[i] = (tile_seed){next[least_of(i, count - 1)].row, next[least_of(i, count - 1)].col};
    if (count == 1)
        maze->kernel->flood_tile(maze->grid, next->row, next->col, grower->floods);
    else
        maze->kernel->flood_tiles(maze->grid, seeds, grower->floods);
    return count;
}

bool subtree_grow(const tile_maze *maze, grower *grower, uint32_t row, uint32_t col,
                  bool reserved) {
    subtree grown = {.first = grower->branch_count, .first_link = grower->link_count};
    if (!make_room(maze, grower) ||
        !memory_reserve(maze->run, &grower->subtrees, &grower->subtree_room,
                        grower->subtree_count + 1, sizeof grown))
        return false;
    grower->branches[grower->branch_count++] = (branch){0};
    grower->branches[grower->branch_count++] = (branch){.row = row, .col = col};
    const tile_flood *flood = NULL, *end = NULL;
    for (uint32_t number = 1; grown.first + number < grower->branch_count; number++, flood++) {
        if (!make_room(maze, grower) ||
            (number % BRANCHES_A_POLL == 0 && !team_poll(maze->run, grower->member)))
            return false;
        branch *own = &grower->branches[grown.first + number];
        if (flood == end) {
            flood = grower->floods;
            end = flood + flood_branches(maze, grower, grown.first + number);
        }
        tile_sides *tile = maze_tile(maze, own->row / TILE_SIDE, own->col / TILE_SIDE);
        const exits exits = exits_of(maze, tile, flood->sides);
        const bool has_room = grower->branch_count - grown.first < maze->most_branches;
        if (has_room && (claim(tile, exits) || (reserved && number == 1))) {
            own->depth = flood->depth % 1024;
            grown.cells += flood->cells;
            add_children(maze, grower, number, *own, flood, exits);
        } else if (number == 1) {
            grower->branch_count = grown.first;
            return true;
        } else if (!add_link(maze, grower, number, *own)) {
            return false;
        }
    }
    grown.count = grower->branch_count - grown.first;
    grown.link_count = grower->link_count - grown.first_link;
    grower->subtrees[grower->subtree_count++] = grown;
    grower->cells += grown.cells;
    return true;
}

bool subtrees_cover(const tile_maze *maze, grower *grower, size_t tile_row, size_t tile_col) {
    tile_sides *tile = maze_tile(maze, tile_row, tile_col);
    exits left = exits_of(maze, tile, tile->open);
    for (unsigned axis = 0; axis < 2; axis++)
        for (uint64_t *bits = &left.along[axis]; (*bits &= ~claimed_along(tile, axis));
             *bits &= *bits - 1) {
            const exit_cell seed =
                exit_of_bit((uint32_t)tile_row * TILE_SIDE, (uint32_t)tile_col * TILE_SIDE, axis,
                            (unsigned)__builtin_ctzll(*bits));
            if (!subtree_grow(maze, grower, seed.row, seed.col, false)) return false;
        }
    return true;
}

void grower_finish(grower *grower) {
    for (size_t k = 0; k < grower->subtree_count; k++) {
        subtree *each = &grower->subtrees[k];
        each->branches = grower->branches + each->first;
        each->links = each->link_count ? grower->links + each->first_link : NULL;
        for (size_t i = 0; i < each->link_count; i++) each->links[i].owner = each;
    }
}

void grower_free(run *run, grower *grower) {
    memory_free(run, grower->branches);
    memory_free(run, grower->links);
    memory_free(run, grower->subtrees);
}

/* Only the way from the entrance to the first branch was flooded in the wrong direction. Those
 * branches are flooded again, and they and their children get their steps from the new root. */
static void turn_round(const tile_maze *maze, subtree *subtree, tile_flood *flood) {
    branch *all = subtree->branches;
    uint32_t child = subtree->entrance->branch, number = all[child].parent, steps = 0;
    for (exit_cell entrance = exit_crossed(entrance_of(all[child])); number != NO_PARENT;) {
        maze->kernel->flood_tile(maze->grid, entrance.row, entrance.col, flood);
        /* Children are consecutive. */
        for (int way = -1; way <= 1; way += 2)
            for (uint32_t other = child + (uint32_t)way;
                 other < subtree->count && all[other].parent == number; other += (uint32_t)way) {
                const exit_cell exit = exit_crossed(entrance_of(all[other]));
                all[other].steps = steps + tile_steps_to(flood, exit.row, exit.col) + 1;
                all[other].parent = NO_PARENT;
            }
        const branch old = all[number];
        all[number] =
            (branch){entrance.row, entrance.col, steps, NO_PARENT, flood->depth % 1024, 0};
        steps += tile_steps_to(flood, old.row, old.col) + 1;
        entrance = exit_crossed(entrance_of(old));
        child = number;
        number = old.parent;
    }
}

void subtree_root(const tile_maze *maze, subtree *subtree, tile_flood *flood) {
    branch *all = subtree->branches;
    if (subtree->entrance) turn_round(maze, subtree, flood);
    for (size_t i = 1; i < subtree->count; i++) {
        all[i].steps += all[all[i].parent].steps;
        all[i].parent = NO_PARENT;
    }
    for (size_t i = 0; i < subtree->link_count; i++) {
        branch *beyond = &all[subtree->links[i].branch];
        subtree->links[i].steps = beyond->steps;
        *beyond = (branch){.parent = 1};
    }
    for (size_t i = 1; i < subtree->count; i++)
        subtree->depth = most_of(subtree->depth, all[i].steps + all[i].depth);
}
