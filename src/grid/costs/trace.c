#include "grid/costs/trace.h"

#include "core/team.h"
#include "grid/costs/end_set.h"
#include "grid/fields/derive.h"

enum { CELLS_A_THREAD = 1 << 15, CELLS_A_POLL = 1 << 16 };

typedef struct tracer {
    grid_search *search;
    tile_store *store;
    end_set starts; /* only if a step can cost nothing */
    uint8_t *moves; /* of a path, from its goal */
    size_t move_count, move_capacity;
    size_t *queue; /* of cells on a plateau */
    size_t queue_count, queue_capacity;
} tracer;

/* Bits for the steps of the metric, by which a cell's way back might begin. */
typedef struct tight_steps {
    neighbours near;
    uint32_t lower, level;
} tight_steps;

/* Stops at the first that is lower. */
INLINE void find_tight(unsigned axes, tile_store *store, point cell, double sum,
                       tight_steps *tight) {
    find_neighbours(axes, store, cell, sum_of(axes, store, cell), &tight->near);
    const metric *metric = store->metric;
    const size_t index = point_index(cell, store->grid->size);
    tight->lower = tight->level = 0;
    for (unsigned i = 0; i < metric->step_count && !tight->lower; i++) {
        const metric_step *step = &metric->steps[i];
        const double from = *tight->near.sums[i];
        if (from >= 0 && from <= sum &&
            from + metric_cost(metric, step->length, index + step->offset, index) == sum &&
            is_clear(&tight->near, step))
            *(from < sum ? &tight->lower : &tight->level) |= UINT32_C(1) << i;
    }
}

static void tight_at(tile_store *store, point cell, double sum, tight_steps *tight) {
    if (store->grid->axes == 3)
        find_tight(3, store, cell, sum, tight);
    else
        find_tight(FLAT, store, cell, sum, tight);
}

static unsigned first_move(const tracer *tracer, uint32_t steps) {
    return tracer->store->metric->steps[__builtin_ctz(steps)].move;
}

static bool is_start(const tracer *tracer, point cell, double sum) {
    return sum == 0 &&
           (tracer->store->metric->least_step > 0 || end_set_has(&tracer->starts, cell));
}

static bool tracer_begin(tracer *tracer, grid_search *search, tile_store *store) {
    *tracer = (struct tracer){.search = search, .store = store};
    return store->metric->least_step > 0 ||
           end_set_make(search->run, search->grid, &search->starts, &tracer->starts);
}

static bool tracer_end(tracer *tracer) {
    run *run = tracer->search->run;
    end_set_free(run, &tracer->starts);
    memory_free(run, tracer->moves);
    memory_free(run, tracer->queue);
    return run_ok(run);
}

static bool enqueue(tracer *tracer, size_t item) {
    if (!memory_reserve(tracer->search->run, &tracer->queue, &tracer->queue_capacity,
                        tracer->queue_count + 1, sizeof item))
        return false;
    tracer->queue[tracer->queue_count++] = item;
    return true;
}

/* Takes the queue's next, and drops those before it once they are half of it. */
static bool dequeue(tracer *tracer, size_t *taken, size_t *item) {
    if (*taken >= CELLS_A_POLL && *taken >= tracer->queue_count / 2) {
        tracer->queue_count -= *taken;
        memmove(tracer->queue, tracer->queue + *taken, tracer->queue_count * sizeof *item);
        *taken = 0;
    }
    if (*taken == tracer->queue_count || !run_poll_every(tracer->search->run, *taken, CELLS_A_POLL))
        return false;
    *item = tracer->queue[(*taken)++];
    return true;
}

static bool add_move(tracer *tracer, unsigned move) {
    run *run = tracer->search->run;
    if (!memory_reserve(run, &tracer->moves, &tracer->move_capacity, tracer->move_count + 1, 1))
        return false;
    tracer->moves[tracer->move_count] = (uint8_t)move;
    return run_poll_every(run, tracer->move_count++, CELLS_A_POLL);
}

/* A cell of a plateau that has been seen holds the move that led there, as a negative sum. */
static double mark_of(unsigned move) { return -1.0 - move; }

static bool add_way_across(tracer *tracer, point exit) {
    const size_t first = tracer->move_count;
    for (unsigned move; (move = (unsigned)(-1 - tiles_read(tracer->store, exit))) != NO_MOVE;
         exit = point_after(exit, move ^ 1))
        if (!add_move(tracer, move)) return false;
    for (size_t i = first, j = tracer->move_count; i + 1 < j; i++, j--) {
        const uint8_t move = tracer->moves[i];
        tracer->moves[i] = tracer->moves[j - 1];
        tracer->moves[j - 1] = move;
    }
    return true;
}

/* Moves `at` to the nearest cell of its plateau that is a start, or has a step from a lower sum. */
static bool cross_plateau(tracer *tracer, point *at, double sum, tight_steps *tight) {
    tile_store *store = tracer->store;
    const point size = store->grid->size;
    size_t taken = 0, index;
    tracer->queue_count = 0;
    *sum_of(store->grid->axes, store, *at) = mark_of(NO_MOVE);
    enqueue(tracer, point_index(*at, size));
    while (dequeue(tracer, &taken, &index)) {
        *at = point_at_index(index, size);
        tight_at(store, *at, sum, tight);
        if (tight->lower || is_start(tracer, *at, sum)) return add_way_across(tracer, *at);
        for (uint32_t left = tight->level; left; left &= left - 1) {
            const unsigned i = (unsigned)__builtin_ctz(left);
            *tight->near.sums[i] = mark_of(store->metric->steps[i].move);
            if (!enqueue(tracer, index + store->metric->steps[i].offset)) return false;
        }
    }
    assert(!run_ok(store->run));
    return false;
}

static bool walk_back(tracer *tracer, point *at) {
    for (double sum = tiles_read(tracer->store, *at); !is_start(tracer, *at, sum);) {
        tight_steps tight;
        tight_at(tracer->store, *at, sum, &tight);
        if (!tight.lower && !cross_plateau(tracer, at, sum, &tight)) return false;
        if (!tight.lower) break;
        if (!add_move(tracer, first_move(tracer, tight.lower))) return false;
        *at = point_after(*at, first_move(tracer, tight.lower));
        sum = *tight.near.sums[__builtin_ctz(tight.lower)];
    }
    return run_ok(tracer->search->run);
}

bool trace_cheapest(grid_search *search, tile_store *store, point goal, uint64_t *steps) {
    grid_answer *answer = search->answer;
    tracer tracer;
    answer->from = answer->to = goal;
    if (tracer_begin(&tracer, search, store) && walk_back(&tracer, &answer->from) &&
        search->query.want & BREADTH_WANT_PATH &&
        answer_begin_path(search->run, answer, tracer.move_count, 0,
                          moves_allowed(search->grid->axes, search->query.moves)))
        for (size_t i = 0; i < tracer.move_count; i++)
            walk_set(&answer->walks[TO_START], i, tracer.moves[i]);
    *steps = tracer.move_count;
    return tracer_end(&tracer);
}

/* In the place of a direction, for a cell of a plateau that has none yet. */
enum { UNDECIDED = 2 };

typedef struct pointing {
    tracer tracer;
    uint32_t bytes[ALL_MOVES + 1]; /* of each move's direction */
    atomic_bool has_plateaus;      /* relaxed: read once the task has ended */
} pointing;

static int8_t *direction_at(const pointing *job, size_t index) {
    const grid_answer *answer = job->tracer.search->answer;
    return answer->directions + answer->shape.axes * index;
}

static void set_direction(const pointing *job, size_t index, uint32_t bytes) {
    if (job->tracer.search->answer->shape.axes == 3)
        memcpy(direction_at(job, index), &bytes, 3);
    else
        memcpy(direction_at(job, index), &bytes, 2);
}

static void point_cell(pointing *job, point at, size_t index) {
    tile_store *store = job->tracer.store;
    const double sum = store->field[index];
    uint32_t bytes = 0;
    if (sum <= store->metric->limit && !is_start(&job->tracer, at, sum)) {
        tight_steps tight;
        tight_at(store, at, sum, &tight);
        bytes = tight.lower ? job->bytes[first_move(&job->tracer, tight.lower)] : UNDECIDED;
        if (!tight.lower && !atomic_load_explicit(&job->has_plateaus, memory_order_relaxed))
            atomic_store_explicit(&job->has_plateaus, true, memory_order_relaxed);
    }
    set_direction(job, index, bytes);
}

/* The kernel takes the cells that are off the grid's edges, and leaves the few with no descent. */
static void point_row(pointing *job, point at) {
    const tile_store *store = job->tracer.store;
    const metric *metric = store->metric;
    const point size = store->grid->size;
    const bool inner = at.row > 0 && at.row + 1 < size.row &&
                       (size.layer == 1 || (at.layer > 0 && at.layer + 1 < size.layer));
    for (size_t index = point_index(at, size); at.col < size.col;) {
        double steps[MOST_LANES] = {-1};
        const unsigned count = inner && at.col > 0 && at.col + store->kernel->lanes < size.col
                                   ? store->kernel->lanes
                                   : 1;
        if (count > 1) store->kernel->find_descents(metric, store->field, index, steps);
        for (unsigned i = 0; i < count; i++, index++, at.col++)
            if (steps[i] >= 0 && store->field[index] <= metric->limit)
                set_direction(job, index, job->bytes[metric->steps[(int)steps[i]].move]);
            else
                point_cell(job, at, index);
    }
}

static void point_share(void *context, unsigned member, unsigned members) {
    pointing *job = context;
    const breadth_grid *grid = job->tracer.store->grid;
    const uint64_t rows = grid->size.layer * grid->size.row,
                   period = divide_up(CELLS_A_POLL, grid->size.col);
    for (uint64_t row = team_share(rows, member, members),
                  end = team_share(rows, member + 1, members);
         row < end && ((row + 1) % period || team_poll(job->tracer.search->run, member)); row++)
        point_row(job, grid_row_start(grid, row));
}

/* The first of the cell's tight steps from a cell that has its direction, or NO_MOVE. */
static unsigned move_to_decided(const pointing *job, size_t index) {
    tile_store *store = job->tracer.store;
    tight_steps tight;
    tight_at(store, point_at_index(index, store->grid->size), store->field[index], &tight);
    for (uint32_t left = tight.level; left; left &= left - 1)
        if (*direction_at(job, index + store->metric->steps[__builtin_ctz(left)].offset) !=
            UNDECIDED)
            return first_move(&job->tracer, left);
    return NO_MOVE;
}

static void spread_from(pointing *job, size_t index) {
    tile_store *store = job->tracer.store;
    const metric *metric = store->metric;
    const double sum = store->field[index];
    neighbours near;
    find_neighbours_at_edge(store, point_at_index(index, store->grid->size), &near);
    for (unsigned i = 0; i < metric->step_count; i++) {
        const metric_step *step = &metric->steps[i];
        const size_t to = index + step->offset;
        if (*near.sums[i] == sum && *direction_at(job, to) == UNDECIDED && is_clear(&near, step) &&
            sum + metric_cost(metric, step->length, index, to) == sum && enqueue(&job->tracer, to))
            set_direction(job, to, job->bytes[step->move ^ 1]);
    }
}

/* Breadth first, from the cells next to those that have their directions. Until all of those are
 * known, each waits in the queue with its move. */
static void point_across_plateaus(pointing *job) {
    enum { MOVE_BITS = 5 };
    tracer *tracer = &job->tracer;
    for (size_t index = 0; index < point_count(tracer->store->grid->size); index++) {
        const unsigned move =
            *direction_at(job, index) == UNDECIDED ? move_to_decided(job, index) : NO_MOVE;
        if (!run_poll_every(tracer->search->run, index, CELLS_A_POLL) ||
            (move != NO_MOVE && !enqueue(tracer, index << MOVE_BITS | move)))
            return;
    }
    for (size_t i = 0; i < tracer->queue_count; i++) {
        const size_t item = tracer->queue[i];
        set_direction(job, tracer->queue[i] = item >> MOVE_BITS,
                      job->bytes[item % (1 << MOVE_BITS)]);
    }
    for (size_t taken = 0, index; dequeue(tracer, &taken, &index);) spread_from(job, index);
}

bool trace_directions(grid_search *search, tile_store *store) {
    run *run = search->run;
    grid_answer *answer = search->answer;
    pointing job = {.has_plateaus = false};
    for (unsigned move = 0; move < ALL_MOVES; move++)
        job.bytes[move] = direction_bytes(answer->shape, move);
    if (tracer_begin(&job.tracer, search, store))
        answer->directions = memory_alloc(run, answer_cells(answer), answer->shape.axes);
    if (answer->directions)
        team_run(run, team_width(run, answer_cells(answer), CELLS_A_THREAD), point_share, &job);
    if (run_ok(run) && atomic_load_explicit(&job.has_plateaus, memory_order_relaxed))
        point_across_plateaus(&job);
    return tracer_end(&job.tracer);
}
