#include "grid/tree.h"

#include "core/team.h"

enum {
    BLOCKS_A_THREAD = 1 << 14, /* of the survey */
    FLOODS_A_ROUND = 1 << 14,  /* for each member: a millisecond or two */
    FLOODS_A_POLL = 256,
    BRANCHES_A_THREAD = 2,
    MOST_EXITS = 4 * TILE_SIDE
};

/* Its row and column include the margin, so that tiles begin at multiples of their side. */
typedef struct branch {
    uint32_t row, col;
    uint64_t level : 56, back : 8; /* the move out through its entrance, or ALL_MOVES at the root */
} branch;

typedef struct branch_list {
    branch *items;
    size_t count, capacity;
} branch_list;

typedef struct tree_worker {
    tile_flood flood;
    branch_list waiting; /* a stack, since the newest are the nearest in memory */
    uint64_t floods, cells, depth;
} tree_worker;

typedef struct tree {
    gate news; /* of shared branches, or of the round's end */
    /* Relaxed: outside the lock these two are only hints, which the next look corrects. */
    atomic_bool work_wanted, round_over;
    grid_search *search;
    uint64_t open_cells, end_level, floods_a_round;
    tree_worker *workers;
    size_t worker_count;
    /* With levels: the cells of each. They are added up on one thread. */
    uint64_t *counts;
    size_t count_room, counts_zeroed;

    pthread_mutex_t lock; /* guards what follows, and changes to the two flags */
    branch_list shared;
    unsigned idle, announcements;
} tree;

typedef struct survey {
    const grid_search *search;
    /* Relaxed: sums that are read after the team has joined, and a hint to stop early. */
    _Atomic uint64_t cells, steps;
    atomic_bool has_loop;
} survey;

static bool survey_row(survey *survey, size_t tile_row) {
    const tile_survey row =
        survey->search->kernel->survey_tiles(survey->search->grid, 2 * tile_row);
    atomic_fetch_add_explicit(&survey->cells, row.cells, memory_order_relaxed);
    atomic_fetch_add_explicit(&survey->steps, row.steps, memory_order_relaxed);
    if (row.has_loop) atomic_store_explicit(&survey->has_loop, true, memory_order_relaxed);
    return !atomic_load_explicit(&survey->has_loop, memory_order_relaxed);
}

static void survey_share(void *context, unsigned member, unsigned members) {
    survey *survey = context;
    const size_t rows = divide_up(survey->search->grid->block_rows, 2);
    const size_t end = team_share(rows, member + 1, members);
    for (size_t row = team_share(rows, member, members); row < end; row++)
        if (row != rows / 2 && !(survey_row(survey, row) && team_poll(survey->search->run, member)))
            return;
}

/* A forest has more cells than steps between them. Most other grids show a loop in any one row of
 * tiles, so that comes first. Returns the open cells, or 0 if there is a loop. */
static uint64_t cells_of_forest(const grid_search *search) {
    const breadth_grid *grid = search->grid;
    survey survey = {.search = search};
    if (survey_row(&survey, divide_up(grid->block_rows, 2) / 2))
        team_run(search->run,
                 team_width(search->run, grid->block_rows * grid->pitch, BLOCKS_A_THREAD),
                 survey_share, &survey);
    return survey.has_loop || survey.cells <= survey.steps ? 0 : survey.cells;
}

static bool push(run *run, branch_list *list, const branch *branches, size_t count) {
    if (!memory_reserve(run, &list->items, &list->capacity, list->count + count, sizeof(branch)))
        return false;
    memcpy(list->items + list->count, branches, count * sizeof(branch));
    list->count += count;
    return true;
}

/* Moves the oldest branches of one list to another: they tend to have the most behind them. */
static void move_oldest(run *run, branch_list *from, branch_list *to, size_t count) {
    if (count == 0 || !push(run, to, from->items, count)) return;
    from->count -= count;
    memmove(from->items, from->items + count, from->count * sizeof(branch));
}

/* The steps to a cell of the flood: the first of the layers of its colour that has it. */
static unsigned steps_to(const tile_flood *flood, unsigned row, unsigned col) {
    const unsigned parity = (row + col + flood->colour) % 2, index = tile_row_index(row);
    size_t first = parity;
    for (size_t count = (flood->depth - parity) / 2 + 1; count > 1; count -= count / 2) {
        const size_t has = flood->within[first + count / 2 * 2 - 2].rows[index] >> col / 2 & 1;
        first += (has - 1) & count / 2 * 2;
    }
    return (unsigned)first;
}

static void add_branches(tree_worker *worker, branch from) {
    const uint32_t top = from.row - from.row % TILE_SIDE, left = from.col - from.col % TILE_SIDE;
    branch *next = worker->waiting.items + worker->waiting.count;
    uint64_t exits[2] = {worker->flood.exits[0], worker->flood.exits[1]};
    if (from.back != ALL_MOVES)
        exits[from.back / 2] &= ~(
            UINT64_C(1) << tile_exit_bit((tile_exit){from.row - top, from.col - left, from.back}));
    while (exits[0] | exits[1]) {
        const unsigned word = !exits[0];
        const tile_exit exit = tile_exit_of(word, (unsigned)__builtin_ctzll(exits[word]));
        exits[word] &= exits[word] - 1;
        const breadth_cell to =
            cell_after((breadth_cell){top + exit.row, left + exit.col}, exit.move);
        *next++ = (branch){(uint32_t)to.row, (uint32_t)to.col,
                           (from.level + steps_to(&worker->flood, exit.row, exit.col) + 1) &
                               UINT64_MAX >> 8,
                           (exit.move ^ 1) & UINT8_MAX};
    }
    worker->waiting.count = (size_t)(next - worker->waiting.items);
}

static void count_levels(tree *tree, const tile_flood *flood, uint64_t level) {
    const size_t needed = level + flood->depth + 1;
    if (!memory_reserve(tree->search->run, &tree->counts, &tree->count_room, needed,
                        sizeof *tree->counts))
        return;
    while (tree->counts_zeroed < needed) tree->counts[tree->counts_zeroed++] = 0;
    tree->search->kernel->count_tile_levels(flood, tree->counts + level);
}

static void write_distances(const tree *tree, const tile_flood *flood, branch from) {
    const grid_search *search = tree->search;
    const distance_field field = search->answer->distances;
    const size_t cols = search->grid->cols;
    tile_cell cells[TILE_CELLS];
    search->kernel->list_tile_cells(flood, cells);

    /* In the margin this wraps below zero, and the offset of any real cell wraps it back. */
    const size_t corner = ((size_t)from.row / TILE_SIDE * TILE_SIDE - MARGIN) * cols +
                          (size_t)from.col / TILE_SIDE * TILE_SIDE - MARGIN;
    /* Threads write to the same cell only if there is a loop, and then all of this is dropped. */
    for (unsigned i = 0, count = flood->cells; i < count; i++)
        distances_set_shared(field, corner + cells[i].row * cols + cells[i].col,
                             from.level + cells[i].steps);
}

static void follow_branch(tree *tree, tree_worker *worker) {
    const grid_search *search = tree->search;
    branch_list *waiting = &worker->waiting;
    if (!memory_reserve(search->run, &waiting->items, &waiting->capacity,
                        waiting->count + MOST_EXITS, sizeof(branch)))
        return;
    const branch from = waiting->items[--waiting->count];
    search->kernel->flood_tile(
        search->grid,
        place_at((uint64_t)from.row / TILE_SIDE * 2, (uint64_t)from.col / TILE_SIDE * 2),
        from.row % TILE_SIDE, from.col % TILE_SIDE, &worker->flood);
    worker->cells += worker->flood.cells;
    worker->depth = most_of(worker->depth, from.level + worker->flood.depth);
    add_branches(worker, from);
    if (search->loop.keep_levels) count_levels(tree, &worker->flood, from.level);
    if (search->answer->distances.values) write_distances(tree, &worker->flood, from);
}

static bool is_set(const atomic_bool *flag) {
    return atomic_load_explicit(flag, memory_order_relaxed);
}

/* With the lock held: sets a flag, and has the idle members look again. */
static void announce(tree *tree, atomic_bool *flag, bool value) {
    atomic_store_explicit(flag, value, memory_order_relaxed);
    tree->announcements++;
    gate_advance(&tree->news);
}

/* Waits for some of the shared branches. False if the round ends first. */
static bool take_branches(tree *tree, tree_worker *worker, unsigned members) {
    pthread_mutex_lock(&tree->lock);
    while (!tree->shared.count && !is_set(&tree->round_over) && tree->idle + 1 < members) {
        const unsigned heard = tree->announcements;
        tree->idle++;
        atomic_store_explicit(&tree->work_wanted, true, memory_order_relaxed);
        pthread_mutex_unlock(&tree->lock);
        gate_wait(&tree->news, heard);
        pthread_mutex_lock(&tree->lock);
        tree->idle--;
    }
    move_oldest(tree->search->run, &tree->shared, &worker->waiting,
                divide_up(tree->shared.count, tree->idle + 1));
    pthread_mutex_unlock(&tree->lock);
    return worker->waiting.count > 0;
}

static void give_branches(tree *tree, tree_worker *worker) {
    if (pthread_mutex_trylock(&tree->lock) != 0) return;
    move_oldest(tree->search->run, &worker->waiting, &tree->shared, worker->waiting.count / 2);
    announce(tree, &tree->work_wanted, false);
    pthread_mutex_unlock(&tree->lock);
}

/* The first member to use up its floods, or to find that no one has a branch, ends the round. */
static void run_member(void *context, unsigned member, unsigned members) {
    tree *tree = context;
    tree_worker *worker = &tree->workers[member];
    for (worker->floods = 0; worker->floods < tree->floods_a_round && !is_set(&tree->round_over);
         worker->floods++) {
        if (!worker->waiting.count && !take_branches(tree, worker, members)) break;
        if (worker->floods % FLOODS_A_POLL == 0 && !team_poll(tree->search->run, member)) break;
        follow_branch(tree, worker);
        if (is_set(&tree->work_wanted) && worker->waiting.count >= 2 * BRANCHES_A_THREAD)
            give_branches(tree, worker);
    }
    pthread_mutex_lock(&tree->lock);
    if (!is_set(&tree->round_over)) announce(tree, &tree->round_over, true);
    pthread_mutex_unlock(&tree->lock);
}

static size_t branches_waiting(const tree *tree) {
    size_t count = tree->shared.count;
    for (size_t i = 0; i < tree->worker_count; i++) count += tree->workers[i].waiting.count;
    return count;
}

static unsigned width_wanted(void *state) {
    const tree *tree = state;
    if (tree->search->loop.keep_levels) return 1;
    return team_width(tree->search->run, branches_waiting(tree), BRANCHES_A_THREAD);
}

static void report(tree *tree, level_loop *loop, uint64_t cells, uint64_t depth) {
    if (loop->keep_levels) levels_take_counts(loop, tree->counts, depth + 1, tree->count_room);
    tree->counts = NULL;
    levels_reach(loop, depth + 1, cells);
    levels_exhausted(loop);
}

static void run_round(void *state, level_loop *loop, unsigned width) {
    tree *tree = state;
    if (!memory_extend(loop->run, &tree->workers, &tree->worker_count, width, sizeof(tree_worker)))
        return;
    for (size_t i = width; i < tree->worker_count; i++)
        move_oldest(loop->run, &tree->workers[i].waiting, &tree->shared,
                    tree->workers[i].waiting.count);
    atomic_init(&tree->work_wanted, false);
    atomic_init(&tree->round_over, false);
    team_run(loop->run, width, run_member, tree);
    uint64_t cells = 0, depth = 0;
    for (size_t i = 0; i < tree->worker_count; i++) {
        cells += tree->workers[i].cells;
        depth = most_of(depth, tree->workers[i].depth);
        if (i < width) loop->work += tree->workers[i].floods;
    }
    loop->run->progress.states = most_of(cells, loop->result->states);
    if (cells > tree->open_cells || depth >= tree->end_level)
        levels_pause(loop);
    else if (run_ok(loop->run) && !branches_waiting(tree))
        report(tree, loop, cells, depth);
}

tree_outcome tree_search(grid_search *search) {
    static const level_engine engine = {width_wanted, run_round, NULL};
    run *run = search->run;
    tree tree = {.search = search,
                 .open_cells = cells_of_forest(search),
                 .end_level = search_distances_end(search),
                 .floods_a_round = run->options.stress ? 50 : FLOODS_A_ROUND,
                 .lock = PTHREAD_MUTEX_INITIALIZER};
    if (tree.open_cells == 0) return NOT_A_TREE;
    gate_init(&tree.news);
    const breadth_cell start = search->starts->first;
    const branch root = {(uint32_t)(start.row + MARGIN), (uint32_t)(start.col + MARGIN), 0,
                         ALL_MOVES};
    if (push(run, &tree.shared, &root, 1)) levels_search(&search->loop, &engine, &tree);
    for (size_t i = 0; i < tree.worker_count; i++) memory_free(run, tree.workers[i].waiting.items);
    memory_free(run, tree.workers);
    memory_free(run, tree.shared.items);
    memory_free(run, tree.counts);
    if (search->loop.ended || !run_ok(run)) return TREE_DONE;
    return search->answer->distances.values ? TREE_SPOILT : NOT_A_TREE;
}
