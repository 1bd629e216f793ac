#include "grid/engine/subtrees.h"

#include "core/team.h"

enum { BATCHES_A_POLL = 64, MOST_CHILDREN = TILES_AT_ONCE * TILE_PORTS, MOST_BRANCHES = 1 << 30 };

static maze_tile *tile_holding(const tile_maze *maze, uint32_t row, uint32_t col) {
    return maze->tiles + row / TILE_SIDE * maze->cols + col / TILE_SIDE;
}

/* A cell on a side of its tile, and the move that leaves by that side. */
typedef struct exit_cell {
    uint32_t row, col;
    unsigned move;
} exit_cell;

/* Of the tile that holds the given cell. Which side is a coin toss, so nothing branches on it. */
static exit_cell exit_at_port(uint32_t row, uint32_t col, tile_ports exits, unsigned port) {
    const unsigned move = port / PORTS_A_SIDE, sideways = -(move / 2);
    const unsigned along = port % PORTS_A_SIDE * 2 + (exits.odd >> port & 1);
    const unsigned across = (move % 2 - 1) % TILE_SIDE, differing = along ^ across;
    return (exit_cell){row - row % TILE_SIDE + (across ^ (differing & sideways)),
                       col - col % TILE_SIDE + (along ^ (differing & sideways)), move};
}

static exit_cell exit_crossed(exit_cell exit) {
    const point to = point_after((point){0, exit.row, exit.col}, exit.move);
    return (exit_cell){(uint32_t)to.row, (uint32_t)to.col, exit.move ^ 1};
}

static exit_cell entrance_of(branch branch) {
    return (exit_cell){branch.row, branch.col, branch.back};
}

/* The bit of its port, or none for a seed. */
static uint64_t port_to_parent(branch branch) {
    const uint32_t along = branch.back / 2 ? branch.row : branch.col;
    return (uint64_t)(branch.parent != NO_PARENT)
           << (branch.back * PORTS_A_SIDE + along % TILE_SIDE / 2);
}

bool grower_begin(const tile_maze *maze, grower *grower, size_t branches) {
    run *run = maze->run;
    /* One early mapping gets huge pages, where growth by steps faults in small ones. */
    if (!(grower->floods = memory_alloc(run, TILES_AT_ONCE, sizeof(tile_flood))) ||
        !memory_reserve(run, &grower->branches, &grower->branch_room, branches + 1,
                        sizeof(branch)) ||
        !memory_reserve(run, &grower->subtrees, &grower->subtree_room, 1, sizeof(subtree)))
        return false;
    grower->branches[NO_PARENT] = (branch){0};
    grower->subtrees[NO_SUBTREE] = (subtree){0};
    grower->branch_count = grower->grown = grower->subtree_count = 1;
    return true;
}

void grower_free(run *run, grower *grower) {
    memory_free(run, grower->floods);
    memory_free(run, grower->branches);
    memory_free(run, grower->links);
    memory_free(run, grower->subtrees);
}

static bool add_seed(const tile_maze *maze, grower *grower, uint32_t row, uint32_t col) {
    if (!memory_reserve(maze->run, &grower->branches, &grower->branch_room,
                        grower->branch_count + 1, sizeof(branch)) ||
        !memory_reserve(maze->run, &grower->subtrees, &grower->subtree_room,
                        grower->subtree_count + 1, sizeof(subtree)))
        return false;
    grower->branches[grower->branch_count++] =
        (branch){row, col, .subtree = grower->subtree_count % MOST_BRANCHES};
    grower->subtrees[grower->subtree_count++] = (subtree){0};
    return true;
}

static bool add_link(const tile_maze *maze, grower *grower, size_t number) {
    if (!memory_reserve(maze->run, &grower->links, &grower->link_room, grower->link_count + 1,
                        sizeof(subtree_link)))
        return false;
    /* An edge is named after the cell above it or to its left, whose own axis is odd. */
    const branch to = grower->branches[number];
    const exit_cell near = to.back % 2 ? exit_crossed(entrance_of(to)) : entrance_of(to);
    const uint64_t cell = (uint64_t)near.row * maze->cols * TILE_SIDE + near.col;
    grower->links[grower->link_count++] =
        (subtree_link){.edge = 2 * cell + to.back / 2, .branch = (uint32_t)number};
    return true;
}

/* The exits of a batch that lead to children: for each, its flood's number and its port. */
typedef struct exit_list {
    size_t count;
    uint16_t codes[MOST_CHILDREN + TILE_PORTS];
} exit_list;

/* Few branches have more than three, and a fixed loop is never mispredicted. */
static void list_exits(exit_list *list, size_t flood, uint64_t ports) {
    const uint64_t last_port = UINT64_C(1) << (TILE_PORTS - 1);
    size_t count = list->count;
    do {
#pragma GCC unroll 3
        for (unsigned i = 0; i < 3; i++, ports &= ports - 1) {
            list->codes[count] =
                (uint16_t)(flood * TILE_PORTS + (unsigned)__builtin_ctzll(ports | last_port));
            count += ports != 0;
        }
    } while (ports);
    list->count = count;
}

/* All who flood a branch find the same ports. Relaxed: this only picks a thread, and what that
 * finds is read after the team has joined. */
static bool claim_branches(const tile_maze *maze, grower *grower, size_t count, exit_list *exits) {
    for (size_t i = 0; i < count; i++) {
        const tile_flood *flood = &grower->floods[i];
        const branch own = grower->branches[grower->grown + i];
        maze_tile *tile = tile_holding(maze, own.row, own.col);
        const uint64_t ports =
            (flood->reached.even & tile->exits.even) | (flood->reached.odd & tile->exits.odd);
        if (!(atomic_fetch_or_explicit(&tile->claimed, ports, memory_order_relaxed) & ports)) {
            grower->subtrees[own.subtree].cells += flood->cells;
            list_exits(exits, i, ports & ~port_to_parent(own));
        } else if (own.parent != NO_PARENT && !add_link(maze, grower, grower->grown + i)) {
            return false;
        }
    }
    return true;
}

static void add_children(const tile_maze *maze, grower *grower, const exit_list *exits) {
    branch *children = grower->branches + grower->branch_count;
    tile_probe probes[MOST_CHILDREN];
    for (size_t i = 0; i < exits->count; i++) {
        const size_t number = exits->codes[i] / TILE_PORTS, parent = grower->grown + number;
        const tile_flood *flood = &grower->floods[number];
        const exit_cell exit =
            exit_at_port(flood->row, flood->col, tile_holding(maze, flood->row, flood->col)->exits,
                         exits->codes[i] % TILE_PORTS);
        const exit_cell to = exit_crossed(exit);

        children[i] = (branch){
            to.row, to.col, 0, (uint32_t)parent, grower->branches[parent].subtree, to.move % 4};
        probes[i] = (tile_probe){flood, exit.row, exit.col, 0};
    }
    maze->kernel->find_steps(probes, exits->count);
    for (size_t i = 0; i < exits->count; i++) children[i].steps = probes[i].steps + 1;
    grower->branch_count += exits->count;
}

/* The tiles of the batch after next, and of any before that have only just been found. */
static void fetch_tiles(const tile_maze *maze, grower *grower) {
    const breadth_grid *grid = maze->grid;
    const size_t end = least_of(grower->grown + 2 * (size_t)TILES_AT_ONCE, grower->branch_count);
    for (const branch *next = grower->branches + grower->fetched; next < grower->branches + end;
         next++) {
        const block *first =
            grid_block(grid, (size_t)next->row / TILE_SIDE * 2, (size_t)next->col / TILE_SIDE * 2);
        __builtin_prefetch(first);
        __builtin_prefetch(first + grid->blocks.col);
        __builtin_prefetch(first + grid->blocks.col + 1);
        __builtin_prefetch(tile_holding(maze, next->row, next->col), 1);
    }
    grower->fetched = end;
}

/* Floods the next few branches. */
static bool grow_batch(const tile_maze *maze, grower *grower) {
    if (grower->branch_count + MOST_CHILDREN + TILES_AT_ONCE > MOST_BRANCHES ||
        !memory_reserve(maze->run, &grower->branches, &grower->branch_room,
                        grower->branch_count + MOST_CHILDREN, sizeof(branch)))
        return false;
    const size_t count = least_of(grower->branch_count - grower->grown, TILES_AT_ONCE);
    for (size_t i = 0; i < count; i++) {
        grower->floods[i].row = grower->branches[grower->grown + i].row;
        grower->floods[i].col = grower->branches[grower->grown + i].col;
    }
    maze->kernel->flood_tiles(maze->grid, grower->floods, count);
    exit_list exits;
    exits.count = 0;
    if (!claim_branches(maze, grower, count, &exits)) return false;
    add_children(maze, grower, &exits);
    grower->grown += count;
    fetch_tiles(maze, grower);
    return true;
}

bool grower_plant(const tile_maze *maze, grower *grower, const point *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const point seed = with_margin(FLAT, cells[i]);
        if (!add_seed(maze, grower, (uint32_t)seed.row, (uint32_t)seed.col)) return false;
    }
    return grow_batch(maze, grower);
}

/* Seeds that are far apart give few subtrees, and large ones, so the tiles are taken in steps of
 * the golden section. Seeds only share out the work: any subtree would grow over all the rest. */
typedef struct sowing {
    uint64_t next, end, step;
    unsigned members;
} sowing;

static sowing sowing_for(const tile_maze *maze, unsigned member, unsigned members) {
    uint64_t end = 1;
    while (end < maze->rows * maze->cols) end *= 2;
    return (sowing){member, end, end * 618 / 1000 | 1, members};
}

/* Relaxed: a claim that is missed here only wastes a seed. */
static bool sow(const tile_maze *maze, grower *grower, sowing *sowing) {
    for (; grower->branch_count - grower->grown < TILES_AT_ONCE && sowing->next < sowing->end;
         sowing->next += sowing->members) {
        const uint64_t number = sowing->next * sowing->step & (sowing->end - 1);
        if (number >= maze->rows * maze->cols) continue;
        const maze_tile *tile = &maze->tiles[number];
        const uint64_t free = (tile->exits.even | tile->exits.odd) &
                              ~atomic_load_explicit(&tile->claimed, memory_order_relaxed);
        if (!free) continue;
        const exit_cell seed = exit_at_port((uint32_t)(number / maze->cols * TILE_SIDE),
                                            (uint32_t)(number % maze->cols * TILE_SIDE),
                                            tile->exits, (unsigned)__builtin_ctzll(free));
        if (!add_seed(maze, grower, seed.row, seed.col)) return false;
    }
    return true;
}

/* Once nothing moves any more. */
static void give_links_owners(grower *grower) {
    for (size_t i = 0; i < grower->link_count; i++) {
        subtree_link *link = &grower->links[i];
        branch *beyond = &grower->branches[link->branch];
        link->owner = &grower->subtrees[beyond->subtree];
        link->next = link->owner->links;
        link->owner->links = link;
        beyond->subtree = NO_SUBTREE;
    }
}

bool grower_grow(const tile_maze *maze, grower *grower, unsigned members) {
    sowing sowing = sowing_for(maze, grower->member, members);
    for (size_t batch = 1; sow(maze, grower, &sowing) && grower->grown < grower->branch_count;
         batch++)
        if (!grow_batch(maze, grower) ||
            (batch % BATCHES_A_POLL == 0 && !team_poll(maze->run, grower->member)))
            return false;
    give_links_owners(grower);
    return run_ok(maze->run);
}

/* Branches that have been turned round, with their floods, and one child of each. */
typedef struct turned_branches {
    size_t count;
    struct {
        uint32_t parent, child;
    } all[TILES_AT_ONCE];
} turned_branches;

/* Gives their other children, which are consecutive, the steps from their new entrances. */
static void measure_turned(const tile_maze *maze, grower *grower, turned_branches *turned) {
    branch *all = grower->branches, *children[MOST_CHILDREN];
    tile_probe probes[MOST_CHILDREN];
    size_t count = 0;
    maze->kernel->flood_tiles(maze->grid, grower->floods, turned->count);
    for (size_t i = 0; i < turned->count; i++)
        for (int way = -1; way <= 1; way += 2)
            for (size_t other = turned->all[i].child + (size_t)way;
                 other < grower->branch_count && all[other].parent == turned->all[i].parent;
                 other += (size_t)way) {
                const exit_cell exit = exit_crossed(entrance_of(all[other]));
                children[count] = &all[other];
                probes[count++] = (tile_probe){&grower->floods[i], exit.row, exit.col, 0};
            }
    maze->kernel->find_steps(probes, count);
    while (count--) children[count]->steps = probes[count].steps + 1;
    turned->count = 0;
}

/* A walk from a subtree's entrance to its seed. Only that way was flooded in the wrong direction.
 */
typedef struct way_back {
    subtree *subtree;
    uint32_t child;
    branch was; /* that child, as it was grown */
    uint64_t steps;
} way_back;

/* The way through a branch is as long in either direction, so only one that forks needs flooding.
 */
static void turn_branch(grower *grower, way_back *way, turned_branches *turned) {
    branch *all = grower->branches;
    const uint32_t child = way->child, number = way->was.parent;
    const exit_cell entrance = exit_crossed(entrance_of(way->was));
    grower->floods[turned->count].row = entrance.row;
    grower->floods[turned->count].col = entrance.col;
    turned->all[turned->count].parent = number;
    turned->all[turned->count].child = child;
    turned->count += (all[child - 1].parent == number) |
                     (child + 1 < grower->branch_count && all[child + 1].parent == number);
    const uint64_t steps = way->steps;
    *way = (way_back){way->subtree, number, all[number], steps + way->was.steps};
    all[number] =
        (branch){entrance.row, entrance.col, (uint32_t)steps, NO_PARENT, way->was.subtree, 0};
    __builtin_prefetch(&all[way->was.parent]);
}

/* Several subtrees take turns, so that none waits for memory. False if their steps overflow. */
static bool turn_round(const tile_maze *maze, grower *grower) {
    enum { WAYS_AT_ONCE = 8 };
    way_back ways[WAYS_AT_ONCE];
    turned_branches turned = {0};
    subtree *next = grower->subtrees, *end = next + grower->subtree_count;
    for (size_t count = 0, rounds = 1; count || next < end; rounds++) {
        for (; count < WAYS_AT_ONCE && next < end; next++)
            if (next->entrance)
                ways[count++] = (way_back){next, next->entrance->branch,
                                           grower->branches[next->entrance->branch], 0};
        for (size_t i = count; i--;) {
            turn_branch(grower, &ways[i], &turned);
            if (turned.count == TILES_AT_ONCE) measure_turned(maze, grower, &turned);
            if (ways[i].was.parent != NO_PARENT) continue;
            if (ways[i].steps > UINT32_MAX) return false;
            ways[i].subtree->to_seed = (uint32_t)ways[i].steps - 1;
            ways[i] = ways[--count];
        }
        if (rounds % 1024 == 0 && !team_poll(maze->run, grower->member)) return false;
    }
    measure_turned(maze, grower, &turned);
    return true;
}

bool grower_root(const tile_maze *maze, grower *grower) {
    if (!turn_round(maze, grower)) return false;
    uint64_t all_steps = 0;
    for (branch *all = grower->branches, *own = all; own < all + grower->branch_count; own++) {
        const uint64_t steps = (uint64_t)own->steps + all[own->parent].steps;
        subtree *subtree = &grower->subtrees[own->subtree];
        own->steps = (uint32_t)steps;
        subtree->to_farthest = (uint32_t)most_of(subtree->to_farthest, steps);
        all_steps |= steps;
    }
    for (size_t i = 0; i < grower->link_count; i++)
        grower->links[i].steps = grower->branches[grower->links[i].branch].steps;
    return all_steps <= UINT32_MAX;
}

void grower_revisit(const tile_maze *maze, grower *grower, uint64_t least_level,
                    branch_visitor *visit, void *context) {
    bool any = false;
    for (const subtree *own = grower->subtrees; own < grower->subtrees + grower->subtree_count;
         own++)
        any |= own->reached && own->level + own->to_farthest >= least_level;
    for (size_t next = 0;
         any && next < grower->branch_count && team_poll(maze->run, grower->member);) {
        uint64_t levels[TILES_AT_ONCE];
        size_t count = 0;
        for (; count < TILES_AT_ONCE && next < grower->branch_count; next++) {
            const branch *own = &grower->branches[next];
            const subtree *subtree = &grower->subtrees[own->subtree];
            if (subtree->level + own->steps < least_level || !subtree->reached) continue;
            levels[count] = subtree->level + own->steps;
            grower->floods[count].row = own->row;
            grower->floods[count++].col = own->col;
        }
        maze->kernel->flood_tiles(maze->grid, grower->floods, count);
        for (size_t i = 0; i < count; i++) visit(context, &grower->floods[i], levels[i]);
    }
}
