#include "grid/engine/flood.h"

#include "core/team.h"

/* With fewer windows than this each, threads spend more on meeting than they save. */
enum { WINDOWS_A_THREAD = 16 };

static bool any_bits(const uint64_t *words, size_t count) {
    uint64_t any = 0;
    for (size_t i = 0; i < count; i++) any |= words[i];
    return any != 0;
}

static bool list_if_new(flood *flood, place window) {
    uint64_t marked[MOST_BLOCK_WORDS];
    marks_in_middle(&flood->marks, window, marked);
    marks_touch(flood->marks.axes, &flood->marks, window);
    return any_bits(marked, block_words(flood->marks.axes)) ||
           word_list_push(flood->setup.run, &flood->frontier.parts->windows, window);
}

/* These cells of a row lie in one block, and in one window's middle. */
static bool mark_some_starts(flood *flood, point first, uint64_t cells) {
    const unsigned axes = flood->marks.axes;
    const place window = place_of(axes, window_holding(axes, first));
    const point stored = with_margin(axes, first);
    const place holder = place_of(axes, window_holding(axes, stored));
    uint64_t *words = marks_plane(&flood->marks, holder, 0).words;
    const unsigned word = word_holding(axes, stored), bit = bit_holding(axes, stored);
    const uint64_t same_middle = UINT64_C(0x0f0f0f0f) << (bit & 0x24);
    if (!(words[word] & same_middle) && !list_if_new(flood, window)) return false;
    if (axes == FLAT) cells = bits_by_colour(cells);
    for (unsigned half = 0; half < 2; half++, cells >>= 8) {
        uint64_t *marked = &words[axes == FLAT ? word ^ 2 * half : word];
        flood->cells += (uint64_t)__builtin_popcountll((cells & UINT8_MAX) << bit & ~*marked);
        *marked |= (cells & UINT8_MAX) << bit;
    }
    return true;
}

static bool mark_starts(void *context, point first, uint64_t cells) {
    flood *flood = context;
    const distance_field field = flood->setup.distances;
    const size_t index = point_index(first, flood->setup.grid->size);
    for (uint64_t rest = field.values ? cells : 0; rest; rest &= rest - 1)
        distances_set(field, index + (size_t)__builtin_ctzll(rest), 0);
    const unsigned at_once = stride_levels(flood->marks.axes);
    for (; cells; cells >>= at_once, first.col += at_once)
        if (cells % (1U << at_once) && !mark_some_starts(flood, first, cells % (1U << at_once)))
            return false;
    return true;
}

static bool add_workers(flood *flood, unsigned width) {
    return memory_extend(flood->setup.run, &flood->workers, &flood->worker_count, width,
                         sizeof(flood_worker));
}

/* Turns the starts' frontier into one for exact visits. */
static bool look_ahead(flood *flood) {
    word_list *windows = &flood->frontier.parts->windows;
    flood->setup.first_of_leg = 1;
    if (!worker_begin_leg(&flood->setup, flood->workers, 1)) return false;
    worker_take(&flood->setup, flood->workers, windows->words, windows->count);
    worker_look_ahead(&flood->setup, flood->workers);
    worker_end_turn(&flood->setup, flood->workers, windows);
    return run_ok(flood->setup.run);
}

bool flood_begin(flood *flood, const flood_setup *setup, const grid_ends *starts) {
    const breadth_grid *grid = setup->grid;
    const bool one_colour = setup->moves == BREADTH_MOVES_STRAIGHT && starts->colours != 3;
    flood->setup = *setup;
    flood->setup.marks = &flood->marks;
    flood->setup.colour = one_colour ? colour_of(starts->first) : BOTH_COLOURS;
    flood->strides = flood->visits = flood->cells = flood->leg.strides =
        flood->regions.earlier.stride = 0;
    for (size_t i = 0; i < flood->worker_count; i++) flood->workers[i].of_flood.stride = 0;
    const point reach = along_axes(grid->axes, least_of(setup->last_level, BREADTH_MAX_GRID_SIDE) +
                                                   stride_levels(grid->axes));
    const box within_reach = {
        point_minus(starts->bounds.first, reach),
        point_least(point_plus(starts->bounds.last, reach), box_of_size(grid->size).last)};
    if (!marks_prepare(setup->run, &flood->marks, grid->axes, within_reach, setup->planes))
        return false;
    if (!setup->distances.values)
        pending_free(setup->run, &flood->pending);
    else if (!pending_prepare(setup->run, &flood->pending, &flood->marks))
        return false;
    flood->setup.pending = flood->pending;
    return frontier_reset(setup->run, &flood->frontier, 1) && add_workers(flood, 1) &&
           ends_visit(setup->run, grid, starts->given, mark_starts, flood) &&
           (setup->keeps != KEEP_LEVELS || look_ahead(flood));
}

void flood_free(run *run, flood *flood) {
    for (size_t i = 0; i < flood->worker_count; i++) worker_free(run, &flood->workers[i]);
    memory_free(run, flood->workers);
    regions_free(run, &flood->regions);
    frontier_free(run, &flood->frontier);
    pending_free(run, &flood->pending);
    marks_free(run, &flood->marks);
    memset(flood, 0, sizeof *flood);
}

uint64_t flood_memory(const flood *flood) {
    uint64_t bytes = marks_memory(&flood->marks) + pending_memory(&flood->pending) +
                     frontier_memory(&flood->frontier) + regions_memory(&flood->regions) +
                     memory_size(flood->workers);
    for (size_t i = 0; i < flood->worker_count; i++) bytes += worker_memory(&flood->workers[i]);
    return bytes;
}

unsigned flood_useful_width(const flood *flood) {
    run *run = flood->setup.run;
    const unsigned width = team_width(run, frontier_windows(&flood->frontier), WINDOWS_A_THREAD);
    if (width == 1 || run->options.stress) return width;
    return (unsigned)least_of(
        width, most_of(1, regions_most_members(flood->marks.axes, &flood->frontier)));
}

/* A flood that has come some way is likely to touch most of a small grid's marks, and so of a large
 * one's if it has no other flood to meet. */
bool flood_populate(flood *flood, unsigned width) {
    enum { LEAST_VISITS = 1024, SMALL_GRID_BLOCKS = 1 << 16, BLOCKS_A_VISIT = 32 };
    const uint64_t blocks = point_count(flood->marks.blocks);
    /* A team faults pages in side by side here, but one at a time as its frontier comes to them. */
    const uint64_t threads = width > 1 ? team_limit(flood->setup.run) : 1;
    const bool is_due =
        !flood->marks.populated &&
        flood->visits >= most_of(LEAST_VISITS, blocks / BLOCKS_A_VISIT / threads) &&
        (blocks <= SMALL_GRID_BLOCKS || (width > 1 && flood->setup.keeps != KEEP_LOG));
    if (is_due) marks_populate(flood->setup.run, &flood->marks);
    return is_due;
}

void flood_begin_round(flood *flood) {
    flood->setup.first_of_round = flood->strides + 1;
    for (size_t i = 0; i < flood->worker_count; i++)
        flood->workers[i].logs[0].count = flood->workers[i].logs[1].count = 0;
}

bool flood_plan_leg(flood *flood, unsigned width, uint64_t strides) {
    const unsigned levels = stride_levels(flood->marks.axes);
    const uint64_t levels_left = flood->setup.last_level - flood_level(flood);
    if (levels_left == 0 || !frontier_windows(&flood->frontier) || !add_workers(flood, width))
        return false;
    flood->leg.width = width;
    flood->leg.strides = least_of(strides, (levels_left - 1) / levels + 1);
    flood->setup.first_of_leg = flood->strides + 1;
    for (unsigned i = 0; i < width; i++)
        if (!worker_begin_leg(&flood->setup, &flood->workers[i], flood->leg.strides)) return false;
    return width == 1 || regions_plan(&flood->regions, &flood->setup, &flood->frontier, width,
                                      flood->leg.strides);
}

static void run_alone(flood *flood) {
    const flood_setup *setup = &flood->setup;
    frontier *frontier = &flood->frontier;
    for (const frontier_part *part = frontier->parts; part < frontier->parts + frontier->count;
         part++)
        worker_take(setup, flood->workers, part->windows.words, part->windows.count);
    worker_run(setup, flood->workers, setup->first_of_leg,
               setup->first_of_leg + flood->leg.strides);
    frontier->count = 1;
    worker_end_turn(setup, flood->workers, &frontier->parts->windows);
}

void flood_run_leg(flood *flood, unsigned team_member, unsigned first_member) {
    flood_worker *worker = &flood->workers[team_member - first_member];
    worker->team_member = team_member;
    if (flood->leg.width == 1)
        run_alone(flood);
    else
        regions_run(&flood->regions, &flood->setup, &flood->frontier, worker,
                    team_member - first_member);
}

void flood_collect_leg(flood *flood) {
    if (!run_ok(flood->setup.run)) return;
    const size_t levels = flood->setup.keeps == KEEP_LEVELS
                              ? flood->leg.strides * stride_levels(flood->marks.axes)
                              : 0;
    uint64_t *sizes = flood->workers->counts.words;
    flood->leg.cells = flood->leg.visits = 0;
    for (unsigned i = 0; i < flood->leg.width; i++) {
        const flood_worker *worker = &flood->workers[i];
        flood->leg.cells += worker->cells;
        flood->leg.visits += worker->visits;
        for (size_t level = 0; i && level < levels; level++)
            sizes[level] += worker->counts.words[level];
    }
    for (size_t level = 0; level < levels; level++) flood->leg.cells += sizes[level];
    flood->strides += flood->leg.strides;
    flood->cells += flood->leg.cells;
    flood->visits += flood->leg.visits;
}

void flood_finish_distances(flood *flood, bool write) {
    enum { MOST_KEPT = 4 << 20 };
    const flood_setup *setup = &flood->setup;
    if (write)
        pending_write(setup->run, &flood->pending, &flood->marks, setup->kernel->write_middles,
                      setup->grid->size, setup->distances);
    /* What is derived from the field may need the room. */
    if (setup->run->options.max_memory || pending_memory(&flood->pending) > MOST_KEPT)
        pending_free(setup->run, &flood->pending);
}

static bool would_gain(const flood *flood, place window) {
    const unsigned axes = flood->marks.axes;
    const block_view seeds = marks_plane(&flood->marks, window, flood->strides);
    window_levels levels;
    levels.steps = 1;
    flood->setup.kernel->spread(flood->setup.grid, flood->setup.moves, window, &seeds, &levels);
    const uint64_t *reached = levels.words + window_words(axes);
    uint64_t marked[MOST_BLOCK_WORDS], gained = 0;
    for (unsigned part = 0; !gained && part < window_blocks(axes); part++) {
        marks_in_any_plane(&flood->marks, window_part(axes, window, part), marked);
        for (unsigned word = 0; word < block_words(axes); word++)
            gained |= *reached++ & ~marked[word];
    }
    return gained != 0;
}

bool flood_is_live(const flood *flood) {
    const frontier *frontier = &flood->frontier;
    for (const frontier_part *part = frontier->parts; part < frontier->parts + frontier->count;
         part++)
        for (size_t i = 0; i < part->windows.count; i++)
            if (would_gain(flood, part->windows.words[i])) return true;
    return false;
}

/* Takes back the marks in one block, and lists the windows whose middles held them. */
static bool undo_block(flood *flood, place at, uint64_t stride, const uint64_t *cells) {
    const unsigned axes = flood->marks.axes;
    uint64_t *marked = marks_plane(&flood->marks, at, stride).words;
    for (unsigned word = 0; word < block_words(axes); word++) marked[word] &= ~cells[word];
    for (unsigned part = 0; part < window_blocks(axes); part++) {
        uint64_t held = 0;
        for (unsigned word = 0; word < block_words(axes); word++)
            held |= cells[word] & middle_bits(axes, part, word);
        if (held && !word_list_push(flood->setup.run, &flood->frontier.parts->windows,
                                    at - window_part(axes, 0, part)))
            return false;
    }
    return true;
}

/* Leaves a frontier for exact visits. The windows that were visited would not do for that: a cell
 * is marked by whichever comes first, even from behind the frontier. */
static bool undo_gains(flood *flood, const stride_gains *gains) {
    const unsigned axes = flood->marks.axes;
    const uint64_t *cells = gains->cells.words;
    for (size_t i = 0; i < gains->windows.count; i++)
        for (unsigned part = 0; part < window_blocks(axes); part++, cells += block_words(axes))
            if (any_bits(cells, block_words(axes)) &&
                !undo_block(flood, window_part(axes, gains->windows.words[i], part), gains->stride,
                            cells))
                return false;
    return true;
}

/* No quick visit knows a level, so the last stride that marked anything is run again, exactly. */
bool flood_last_level(flood *flood, uint64_t *level) {
    uint64_t last = *level = 0;
    for (size_t i = 0; i < flood->worker_count; i++)
        last = most_of(last, flood->workers[i].of_flood.stride);
    if (last == 0) return true;
    frontier_reset(flood->setup.run, &flood->frontier, 1);
    for (size_t i = 0; i < flood->worker_count; i++)
        if (flood->workers[i].of_flood.stride == last &&
            !undo_gains(flood, &flood->workers[i].of_flood))
            return false;
    flood->setup.keeps = KEEP_LEVELS;
    flood->strides = last - 1;
    if (!flood_plan_leg(flood, 1, 1)) return false;
    run_alone(flood);
    *level = flood_level(flood);
    for (unsigned i = 0; i < stride_levels(flood->marks.axes); i++)
        *level += flood_level_sizes(flood)[i] > 0;
    return run_ok(flood->setup.run);
}
