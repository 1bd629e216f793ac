#include "grid/flood.h"

#include "core/team.h"

/* With fewer patches than this each, threads spend more on meeting than they save. */
enum { PATCHES_A_THREAD = 16, SAMPLE_PATCHES = 16 };

/* The windows that can be visited within the flood's levels. */
static bool prepare_marks(flood *flood, breadth_rectangle starts) {
    const flood_setup *setup = &flood->setup;
    const uint64_t reach = least_of(setup->end_level, 2 * BREADTH_MAX_GRID_SIDE);
    const breadth_cell first = {starts.first.row - least_of(starts.first.row, reach),
                                starts.first.col - least_of(starts.first.col, reach)};
    const breadth_cell last = {least_of(starts.last.row + reach, setup->grid->rows - 1),
                               least_of(starts.last.col + reach, setup->grid->cols - 1)};
    return marks_prepare(setup->run, &flood->marks, patch_holding(first), patch_holding(last),
                         setup->planes);
}

bool flood_begin(flood *flood, const flood_setup *setup, const end_cells *starts) {
    const bool one_colour = setup->moves == BREADTH_MOVES_STRAIGHT && starts->colours != 3;
    flood->setup = *setup;
    flood->setup.marks = &flood->marks;
    flood->setup.start_colour = one_colour ? colour_of(starts->first) : BOTH_COLOURS;
    flood->next_stride = flood->visits = 0;
    flood->visits_a_stride = starts->patches.list.count;

    for (size_t i = 0; i < flood->worker_count; i++) worker_reset(&flood->workers[i]);
    flood->frontier.count = 0;
    return prepare_marks(flood, starts->bounds) &&
           frontier_resize(setup->run, &flood->frontier, 1) &&
           block_list_append(setup->run, &flood->frontier.parts->patches, &starts->patches.list);
}

void flood_free(run *run, flood *flood) {
    for (size_t i = 0; i < flood->worker_count; i++) worker_free(run, &flood->workers[i]);
    memory_free(run, flood->workers);
    memory_free(run, flood->barrier.nodes);
    bands_free(run, &flood->bands);
    frontier_free(run, &flood->frontier);
    marks_free(run, &flood->marks);
    memset(flood, 0, sizeof *flood);
}

uint64_t flood_memory(const flood *flood) {
    uint64_t bytes = marks_memory(&flood->marks) + frontier_memory(&flood->frontier) +
                     bands_memory(&flood->bands) + memory_size(flood->workers) +
                     memory_size(flood->barrier.nodes);
    for (size_t i = 0; i < flood->worker_count; i++) bytes += worker_memory(&flood->workers[i]);
    return bytes;
}

unsigned flood_useful_width(const flood *flood) {
    run *run = flood->setup.run;
    const unsigned width = team_width(run, flood->visits_a_stride, PATCHES_A_THREAD);
    if (width == 1 || run->options.stress) return width;
    return (unsigned)least_of(width, most_of(1, bands_most_members(&flood->frontier)));
}

/* How many of the next strides are alike, and so can be planned together. */
static uint64_t like_strides(const flood *flood) {
    const uint64_t levels = flood->setup.end_level - flood_level(flood);
    return flood->next_stride && levels >= STRIDE_LEVELS ? levels / STRIDE_LEVELS : levels > 0;
}

/* Sets the next strides, or ends the round. */
static void plan(flood *flood) {
    if (flood->next_stride == flood->round.plan_end) {
        const uint64_t spent = flood->round.visits, budget = flood->round.budget;
        const uint64_t affordable =
            most_of((budget - least_of(spent, budget)) / flood->visits_a_stride, spent == 0);
        const uint64_t strides =
            least_of(least_of(affordable, like_strides(flood)), MOST_STRIDES_AT_ONCE);
        flood->round.plan_begin = flood->next_stride;
        flood->round.plan_end = flood->next_stride + strides;
        flood->round.visits_before_plan = spent;
        flood->round.plan_is_last = strides == affordable || flood->setup.count_levels;
        flood->round.ended = strides == 0;
    }
    if (flood->round.width > 1 && !flood->round.ended)
        flood->round.ended = !bands_plan(&flood->bands, flood->setup.run, &flood->frontier,
                                         flood->workers, flood->round.width, flood->next_stride,
                                         (unsigned)(flood->round.plan_end - flood->next_stride));
}

/* After all workers have run the strides below `end`, or as many as had any cells. */
static void sum_up(flood *flood, uint64_t end) {
    uint64_t visits = 0;
    for (unsigned i = 0; i < flood->round.width; i++) {
        visits += flood->workers[i].live_visits;
        flood->next_stride = most_of(flood->next_stride, flood->workers[i].of_flood.end_stride);
    }
    flood->visits += visits - flood->round.visits;
    flood->round.visits = visits;
    const bool plan_done = flood->next_stride == flood->round.plan_end;
    if (plan_done)
        flood->visits_a_stride =
            (visits - flood->round.visits_before_plan) / (end - flood->round.plan_begin);
    flood->round.ended = flood->next_stride < end || (plan_done && flood->round.plan_is_last) ||
                         !run_ok(flood->setup.run);
}

/* Leaves the frontier in one part, with each patch once. */
static bool gather_frontier(flood *flood) {
    frontier *frontier = &flood->frontier;
    if (frontier->count == 1) return true;
    block_map *all = &flood->workers->next;
    for (const frontier_part *part = frontier->parts; part < frontier->parts + frontier->count;
         part++)
        for (size_t i = 0; i < part->patches.count; i++)
            if (!block_map_merge(flood->setup.run, all, part->patches.places[i],
                                 &part->patches.blocks[i], 1))
                return false;
    block_map_take(all, &frontier->parts->patches);
    frontier->count = 1;
    return true;
}

static bool prepare_barrier(flood *flood, unsigned width) {
    if (width <= flood->barrier.capacity) return true;
    barrier *nodes =
        memory_resize(flood->setup.run, flood->barrier.nodes, width - 1, sizeof *nodes);
    if (nodes) barrier_tree_init(&flood->barrier, nodes, width);
    return nodes != NULL;
}

/* A flood that has come some way is likely to touch most of a small grid's marks, and so of a large
 * one's if it has no other flood to meet. */
static bool marks_worth_populating(const flood *flood, unsigned width) {
    enum { LEAST_VISITS = 1024, SMALL_GRID_BLOCKS = 1 << 16, BLOCKS_A_VISIT = 32 };
    const uint64_t blocks = flood->marks.rows * flood->marks.cols;
    if (flood->visits < most_of(LEAST_VISITS, blocks / BLOCKS_A_VISIT)) return false;
    return blocks <= SMALL_GRID_BLOCKS || (width > 1 && !flood->setup.keep_log);
}

bool flood_begin_round(flood *flood, unsigned width, uint64_t visits) {
    if (!memory_extend(flood->setup.run, &flood->workers, &flood->worker_count, width,
                       sizeof(flood_worker)) ||
        !(width == 1 ? gather_frontier(flood) : prepare_barrier(flood, width)))
        return false;
    if (marks_worth_populating(flood, width)) marks_populate(flood->setup.run, &flood->marks);
    memset(&flood->round, 0, sizeof flood->round);
    flood->round.width = width;
    flood->round.budget = visits;
    flood->round.first_stride = flood->round.plan_end = flood->next_stride;
    plan(flood);
    return run_ok(flood->setup.run);
}

static void run_alone(flood *flood) {
    const flood_setup setup = flood->setup;
    flood_worker *worker = flood->workers;
    block_list_swap(&worker->frontier, &flood->frontier.parts->patches);
    while (!flood->round.ended) {
        stride stride = stride_numbered(&setup, flood->next_stride);
        for (uint64_t number = flood->next_stride;
             number < flood->round.plan_end && worker->frontier.count && run_ok(setup.run);
             number++, stride_step(&stride, &setup)) {
            worker_visit(worker, &setup, &stride, number);
            if (setup.count_levels) worker_record(worker, &setup, &stride, number);
            block_map_take(&worker->next, &worker->frontier);
        }
        worker_end_strides(worker, &setup);
        sum_up(flood, flood->round.plan_end);
        if (!flood->round.ended) plan(flood);
    }
    block_list_swap(&worker->frontier, &flood->frontier.parts->patches);
}

static uint64_t end_of_bands(const flood *flood) {
    return flood->bands.first_stride + flood->bands.strides;
}

void flood_run_round(flood *flood, unsigned team_member, unsigned first_member) {
    const unsigned width = flood->round.width, member = team_member - first_member;
    flood->workers[member].team_member = team_member;
    worker_begin_round(&flood->workers[member], &flood->setup, flood->round.first_stride);
    if (width == 1) run_alone(flood);
    while (!flood->round.ended) {
        bands_run(&flood->bands, &flood->setup, &flood->frontier, &flood->workers[member], member);
        /* The team's own barrier serves for the last. */
        if (flood->round.plan_is_last && end_of_bands(flood) == flood->round.plan_end) return;
        barrier_tree_wait(&flood->barrier, member, width);
        if (member == 0) sum_up(flood, end_of_bands(flood));
        if (member == 0 && !flood->round.ended) plan(flood);
        barrier_tree_wait(&flood->barrier, member, width);
    }
}

void flood_end_round(flood *flood) {
    if (!flood->round.ended) sum_up(flood, end_of_bands(flood));
}

static uint64_t true_cells_in(const flood *flood, const block_list *patches, size_t entry) {
    const size_t plane = (flood->next_stride + flood->marks.planes - 1) % flood->marks.planes;
    block cells[WINDOW_BLOCKS];
    for (unsigned part = 0; part < WINDOW_BLOCKS; part++)
        cells[part] = block_without(
            patch_part(patches->blocks[entry], part),
            marks_at(&flood->marks, window_part(patches->places[entry], part))[plane]);
    return flood->setup.kernel->count(cells, WINDOW_BLOCKS);
}

bool flood_is_live(const flood *flood) {
    for (size_t i = 0; i < flood->frontier.count; i++)
        for (size_t entry = 0; entry < flood->frontier.parts[i].patches.count; entry++)
            if (true_cells_in(flood, &flood->frontier.parts[i].patches, entry)) return true;
    return false;
}

uint64_t flood_estimate_frontier(const flood *flood) {
    const block_list *patches = &flood->frontier.parts->patches;
    uint64_t cells = 0, sampled = 0, all = 0;
    for (size_t i = 0; i < patches->count; i += patches->count / SAMPLE_PATCHES + 1, sampled++)
        cells += true_cells_in(flood, patches, i);
    for (size_t i = 0; i < flood->frontier.count; i++)
        all += flood->frontier.parts[i].patches.count;
    return sampled ? cells * all / sampled : 0;
}

/* A visit cannot tell whether another reaches its cells sooner, so the last stride is run again,
 * with level sets. That changes no marks. */
bool flood_last_level(flood *flood, uint64_t *level) {
    const flood_setup *setup = &flood->setup;
    const stride last = stride_numbered(setup, flood->next_stride - 1);
    flood_worker *worker = flood->workers;
    for (size_t i = 0; i < flood->worker_count; i++)
        if (worker[i].of_flood.end_stride == flood->next_stride)
            setup->kernel->advance(&last, &worker[i].of_flood.patches,
                                   &(stride_output){&worker->next, &worker->level_sets, NULL});
    uint64_t within[STRIDE_LEVELS] = {0};
    setup->kernel->tally(&worker->level_sets.list, last.colour, within);
    *level = last.first_level;
    for (unsigned i = 1; i < STRIDE_LEVELS; i++) *level += within[i] > within[i - 1];
    return run_ok(setup->run);
}

uint64_t flood_count_marked(const flood *flood) {
    return marks_count(flood->setup.run, &flood->marks, flood->setup.kernel->count);
}
