#include "grid/bands.h"

#include "core/barrier.h"
#include "core/team.h"

enum {
    REACH = 3, /* the most by which the slants of neighbouring places differ */
    BANDS_A_MEMBER = 2,
    /* Rather than run fewer strides at once than this, a member makes do with one band. */
    FEW_STRIDES = 12
};

enum { BEFORE, AFTER, EDGES };
enum { TRAPEZOID, TRIANGLE, TASKS };

static const int64_t FAR = INT64_MAX / 2;
static const double KEPT_OF_THE_PAST = 0.85; /* at each task, of a member's record of speed */

/* Entries that a trapezoid has left to a triangle, stride after stride. */
typedef struct deferred {
    block_list list;
    size_t ends[MOST_STRIDES_AT_ONCE];
} deferred;

typedef struct band {
    gate finished;

    int64_t first, end;            /* its slants */
    size_t first_input, end_input; /* the parts that may have some */
    atomic_bool claimed[TASKS];    /* the triangle is the one after it */
    deferred patches[EDGES], level_sets[EDGES];
} band;

static int64_t slant_of(place at) { return 2 * (int64_t)place_row(at) - (int64_t)place_col(at); }

/* How far inside its band a trapezoid keeps at a stride. Even at the first, that keeps its
 * windows clear of its neighbour's. */
static int64_t inset(unsigned stride) { return (REACH + 1) / 2 + REACH * (int64_t)stride; }

/* Narrower, and the triangles on its two sides would touch. */
static int64_t least_width(unsigned strides) { return 2 * inset(strides - 1) + REACH; }

static void find_slants(frontier_part *part) {
    int64_t least = FAR, greatest = -FAR;
    for (size_t i = 0; i < part->patches.count; i++) {
        const int64_t slant = slant_of(part->patches.places[i]);
        least = slant < least ? slant : least;
        greatest = slant > greatest ? slant : greatest;
    }
    part->least_slant = least;
    part->greatest_slant = greatest;
}

/* Moves the entries whose slants are outside a range to the lists for its two edges. */
static void defer(run *run, block_list *list, unsigned depth, int64_t first, int64_t end,
                  deferred edges[EDGES], unsigned stride) {
    for (size_t i = list->count; i--;) {
        const int64_t slant = slant_of(list->places[i]);
        if (slant >= first && slant < end) continue;
        block_list_push(run, &edges[slant >= end].list, list->places[i], list->blocks + i * depth,
                        depth);
        block_list_remove(list, i, depth);
    }
    for (int edge = BEFORE; edge < EDGES; edge++) edges[edge].ends[stride] = edges[edge].list.count;
}

static void take_up(run *run, block_map *map, unsigned depth, const deferred *from,
                    unsigned stride) {
    for (size_t i = stride ? from->ends[stride - 1] : 0; i < from->ends[stride]; i++)
        block_map_merge(run, map, from->list.places[i], from->list.blocks + i * depth, depth);
}

static void run_trapezoid(const bands *bands, band *band, const flood_setup *setup,
                          flood_worker *worker) {
    run *run = setup->run;
    for (size_t part = band->first_input; part < band->end_input; part++) {
        const block_list input = bands->input.parts[part].patches;
        for (size_t i = 0; i < input.count; i++)
            if (slant_of(input.places[i]) >= band->first && slant_of(input.places[i]) < band->end)
                block_map_merge(run, &worker->next, input.places[i], &input.blocks[i], 1);
    }
    for (int edge = BEFORE; edge < EDGES; edge++)
        band->patches[edge].list.count = band->level_sets[edge].list.count = 0;
    for (unsigned i = 0; i < bands->strides; i++) {
        const stride stride = stride_numbered(setup, bands->first_stride + i);
        const int64_t first = band->first + inset(i), end = band->end - inset(i);
        block_map_take(&worker->next, &worker->frontier);
        defer(run, &worker->frontier, 1, first, end, band->patches, i);
        worker_visit(worker, setup, &stride, bands->first_stride + i);
        if (!setup->count_levels) continue;
        /* A block is in the windows of four patches, with slants from 2 below its own to 1 above.
         */
        block_list sets = worker->level_sets.list;
        defer(run, &sets, level_set_count(stride.colour), first + 2, end - 1, band->level_sets, i);
        block_map_shrink(&worker->level_sets, sets.count);
        worker_record(worker, setup, &stride, bands->first_stride + i);
    }
}

static void run_triangle(const bands *bands, const band *before, const flood_setup *setup,
                         flood_worker *worker) {
    run *run = setup->run;
    const band *after = before + 1;
    for (unsigned i = 0; i < bands->strides; i++) {
        const stride stride = stride_numbered(setup, bands->first_stride + i);
        take_up(run, &worker->next, 1, &before->patches[AFTER], i);
        take_up(run, &worker->next, 1, &after->patches[BEFORE], i);
        block_map_take(&worker->next, &worker->frontier);
        worker_visit(worker, setup, &stride, bands->first_stride + i);
        if (!setup->count_levels) continue;
        const unsigned depth = level_set_count(stride.colour);
        take_up(run, &worker->level_sets, depth, &before->level_sets[AFTER], i);
        take_up(run, &worker->level_sets, depth, &after->level_sets[BEFORE], i);
        worker_record(worker, setup, &stride, bands->first_stride + i);
    }
}

static void run_task(bands *bands, size_t number, int task, const flood_setup *setup,
                     frontier *output, flood_worker *worker) {
    const uint64_t visits_before = worker->live_visits;
    const double began = clock_seconds();
    if (task == TRAPEZOID)
        run_trapezoid(bands, &bands->all[number], setup, worker);
    else
        run_triangle(bands, &bands->all[number], setup, worker);
    worker_end_strides(worker, setup);
    frontier_part *part = &output->parts[TASKS * number + (size_t)task];
    block_map_take(&worker->next, &part->patches);
    find_slants(part);
    worker->recent_visits =
        worker->recent_visits * KEPT_OF_THE_PAST + (double)(worker->live_visits - visits_before);
    worker->recent_seconds = worker->recent_seconds * KEPT_OF_THE_PAST + clock_seconds() - began;
}

/* Relaxed: this only picks who runs the task. Gates and barriers publish what it makes. */
static bool claim(const flood_setup *setup, const flood_worker *worker, band *band, int task) {
    team_poll(setup->run, worker->team_member); /* even after a stop, as others wait on the task */
    return !atomic_load_explicit(&band->claimed[task], memory_order_relaxed) &&
           !atomic_exchange_explicit(&band->claimed[task], true, memory_order_relaxed);
}

/* Runs whichever tasks of some bands no one has begun. The trapezoids come first, so the one that
 * the previous member's last triangle needs is long done by then. */
static void run_unclaimed(bands *bands, size_t first, const flood_setup *setup, frontier *output,
                          flood_worker *worker) {
    for (size_t i = first; i < first + bands->each; i++) {
        band *band = &bands->all[i];
        if (!claim(setup, worker, band, TRAPEZOID)) continue;
        run_task(bands, i, TRAPEZOID, setup, output, worker);
        gate_advance(&band->finished);
    }
    for (size_t i = first; i < first + bands->each && i + 1 < bands->count; i++) {
        band *band = &bands->all[i];
        if (!claim(setup, worker, band, TRIANGLE)) continue;
        gate_wait(&band[0].finished, 0);
        gate_wait(&band[1].finished, 0);
        run_task(bands, i, TRIANGLE, setup, output, worker);
    }
}

/* Shares never take quite equal time, so a member that is done helps its two neighbours. */
void bands_run(bands *bands, const flood_setup *setup, frontier *output, flood_worker *worker,
               unsigned member) {
    const size_t own = member * bands->each;
    run_unclaimed(bands, own, setup, output, worker);
    if (own > 0) run_unclaimed(bands, own - bands->each, setup, output, worker);
    if (own + bands->each < bands->count)
        run_unclaimed(bands, own + bands->each, setup, output, worker);
}

/* The slants that the parts cover, but for the gaps between them. */
static int64_t slants_covered(const frontier *frontier) {
    int64_t covered = 0, end = -FAR;
    for (const frontier_part *part = frontier->parts; part < frontier->parts + frontier->count;
         part++) {
        if (part->greatest_slant < end || part->patches.count == 0) continue;
        covered += part->greatest_slant + 1 - (part->least_slant > end ? part->least_slant : end);
        end = part->greatest_slant + 1;
    }
    return covered;
}

uint64_t bands_most_members(const frontier *frontier) {
    /* A lone thread does not keep the slants. */
    if (frontier->count == 1) find_slants(frontier->parts);
    return (uint64_t)(slants_covered(frontier) / least_width(FEW_STRIDES / 2));
}

/* The strides that bands of this mean width can run, with some room for those that are denser. */
static unsigned strides_for(int64_t width, unsigned wanted) {
    unsigned most = 1;
    while (most < wanted && least_width(most + 1) <= width * 3 / 4) most++;
    return (unsigned)divide_up(wanted, divide_up(wanted, most));
}

static double mean_speed(const flood_worker *workers, size_t members) {
    double visits = 0, seconds = 0;
    for (size_t i = 0; i < members; i++) {
        visits += workers[i].recent_visits;
        seconds += workers[i].recent_seconds;
    }
    return visits > 0 && seconds > 0 ? visits / seconds : 1;
}

/* Cores differ, by design or by what shares them, so a member's share follows its recent speed. */
static double share_of(const flood_worker *worker, double mean) {
    if (worker->recent_seconds <= 0) return 1;
    const double share = worker->recent_visits / worker->recent_seconds / mean;
    return share < 0.5 ? 0.5 : share > 2 ? 2 : share;
}

/* Takes each part's patches to be spread evenly over its slants. Parts are the last plan's tasks,
 * so they are narrow where that matters. */
static void draw_borders(bands *bands, const flood_worker *workers) {
    const frontier_part *part = bands->input.parts, *last = part + bands->input.count - 1;
    uint64_t total = 0, before = 0;
    for (size_t i = 0; i < bands->input.count; i++) total += part[i].patches.count;
    const double mean = mean_speed(workers, bands->count / bands->each);
    double all_shares = 0, shares = 0;
    for (size_t i = 0; i < bands->count; i++)
        all_shares += share_of(&workers[i / bands->each], mean);
    bands->all->first = -FAR;
    for (size_t i = 1; i < bands->count; i++) {
        shares += share_of(&workers[(i - 1) / bands->each], mean);
        const uint64_t wanted = (uint64_t)((double)total * shares / all_shares);
        for (; part < last && before + part->patches.count <= wanted; part++)
            before += part->patches.count;
        int64_t slant = total ? part->least_slant + (part->greatest_slant - part->least_slant) *
                                                        (int64_t)(wanted - before) /
                                                        (int64_t)part->patches.count
                              : 0;
        /* Half of each triangle comes out of the next band, and the last has no triangle. */
        slant -= inset(bands->strides / 2);
        const int64_t least = bands->all[i - 1].first + least_width(bands->strides);
        bands->all[i - 1].end = bands->all[i].first = slant > least ? slant : least;
    }
    bands->all[bands->count - 1].end = FAR;
}

/* Parts are nearly in order of slant. A band needs those from the first that reaches up to it, to
 * the last that reaches down to it. */
static void assign_inputs(bands *bands) {
    const frontier *input = &bands->input;
    size_t first = 0, end = input->count;
    for (size_t i = 0; i < bands->count; i++) {
        band *rising = &bands->all[i], *falling = &bands->all[bands->count - 1 - i];
        while (first < input->count && input->parts[first].greatest_slant < rising->first) first++;
        while (end > 0 && input->parts[end - 1].least_slant >= falling->end) end--;
        rising->first_input = first;
        falling->end_input = end;
    }
}

bool bands_plan(bands *bands, run *run, frontier *frontier, const flood_worker *workers,
                unsigned members, uint64_t first_stride, unsigned strides) {
    if (frontier->count == 1) find_slants(frontier->parts);
    /* Under stress the bands are as narrow as they can be, however few the slants. */
    const int64_t width = run->options.stress
                              ? least_width(1 + (unsigned)(first_stride % 5)) * 4 / 3 + 1
                              : slants_covered(frontier) / members;
    const bool roomy =
        strides_for(width / BANDS_A_MEMBER, strides) >= least_of(strides, FEW_STRIDES);
    const size_t each = roomy ? BANDS_A_MEMBER : 1, count = each * members;
    if (!memory_extend(run, &bands->all, &bands->room, count, sizeof(band)) ||
        !frontier_resize(run, &bands->input, TASKS * count - 1))
        return false;
    const struct frontier spare = bands->input;
    *bands = (struct bands){bands->all,
                            count,
                            bands->room,
                            each,
                            *frontier,
                            first_stride,
                            strides_for(width / (int64_t)each, strides)};
    *frontier = spare;
    draw_borders(bands, workers);
    assign_inputs(bands);
    for (band *band = bands->all; band < bands->all + count; band++) {
        for (int task = 0; task < TASKS; task++) atomic_init(&band->claimed[task], false);
        gate_init(&band->finished);
    }
    return true;
}

void bands_free(run *run, bands *bands) {
    for (size_t i = 0; i < bands->room; i++)
        for (int edge = BEFORE; edge < EDGES; edge++) {
            block_list_free(run, &bands->all[i].patches[edge].list);
            block_list_free(run, &bands->all[i].level_sets[edge].list);
        }
    memory_free(run, bands->all);
    frontier_free(run, &bands->input);
}

uint64_t bands_memory(const bands *bands) {
    uint64_t bytes = memory_size(bands->all) + frontier_memory(&bands->input);
    for (size_t i = 0; i < bands->room; i++)
        for (int edge = BEFORE; edge < EDGES; edge++)
            bytes += block_list_memory(&bands->all[i].patches[edge].list) +
                     block_list_memory(&bands->all[i].level_sets[edge].list);
    return bytes;
}
