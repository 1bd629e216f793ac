#include "grid/flood.h"

#include "core/team.h"
#include "grid/distances.h"

/* Fewer visits than this take less time than a barrier and the cache misses behind it. */
enum { PATCHES_A_THREAD = 40, SAMPLE_PATCHES = 16 };

static void exchange_clear(exchange *exchange) {
    table_clear(&exchange->own);
    for (int i = 0; i < 2; i++) table_clear(&exchange->borders[i].table);
}

static void exchange_free(run *run, exchange *exchange) {
    table_free(run, &exchange->own);
    for (int i = 0; i < 2; i++) table_free(run, &exchange->borders[i].table);
}

static bool add_lanes(flood *flood, unsigned count) {
    if (count <= flood->lane_count) return true;
    lane *lanes = memory_resize(flood->setup.run, flood->lanes, count, sizeof *lanes);
    if (!lanes) return false;
    memset(lanes + flood->lane_count, 0, (count - flood->lane_count) * sizeof *lanes);
    flood->lanes = lanes;
    flood->lane_count = count;
    return true;
}

/* The lists go round, so nothing is copied. */
static void take_next_frontier(lane *lane, uint64_t level_left) {
    list next = lane->next.own.list;
    table_clear(&lane->next.own);
    lane->next.own.list = lane->previous;
    lane->next.own.list.count = 0;
    lane->previous = lane->frontier;
    lane->previous_level = level_left;
    lane->frontier = next;
}

static colour colour_of_levels(breadth_moves moves, const breadth_cell *starts, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (colour_of(starts[i]) != colour_of(starts[0])) return BOTH_COLOURS;
    return moves == BREADTH_MOVES_STRAIGHT ? colour_of(starts[0]) : BOTH_COLOURS;
}

static colour colour_after(colour colour, unsigned levels) {
    return colour == BOTH_COLOURS ? colour : (colour + levels) % 2;
}

bool flood_begin(flood *flood, const flood_setup *setup, const breadth_cell *starts, size_t count) {
    run *run = setup->run;
    const colour colour = colour_of_levels(setup->moves, starts, count);
    const bool depth_changes = survey_depth(colour) != survey_depth(flood->next.colour);
    flood->setup = *setup;
    flood->width = 1;
    flood->visits = 0;
    flood->next = (stride){.run = run,
                           .grid = setup->grid,
                           .marks = &flood->marks,
                           .moves = setup->moves,
                           .colour = colour,
                           .levels = 1,
                           .read_plane = setup->planes - 1};
    barrier_init(&flood->barrier);
    if (!add_lanes(flood, 1)) return false;
    for (lane *lane = flood->lanes; lane < flood->lanes + flood->lane_count; lane++) {
        lane->frontier.count = lane->previous.count = lane->trail.count = 0;
        exchange_clear(&lane->next);
        exchange_clear(&lane->surveyed);
        if (depth_changes) exchange_free(run, &lane->surveyed);
    }
    if (!marks_prepare(run, &flood->marks, setup->grid, setup->planes)) return false;
    for (size_t i = 0; i < count; i++) {
        block cell = block_of_cell(starts[i]);
        if (!table_merge(run, &flood->lanes->next.own, patch_holding(starts[i]), &cell, 1))
            return false;
    }
    take_next_frontier(flood->lanes, 0);
    return true;
}

void flood_free(run *run, flood *flood) {
    for (unsigned i = 0; i < flood->lane_count; i++) {
        lane *lane = &flood->lanes[i];
        list_free(run, &lane->frontier);
        list_free(run, &lane->previous);
        memory_free(run, lane->trail.prints);
        exchange_free(run, &lane->next);
        exchange_free(run, &lane->surveyed);
    }
    memory_free(run, flood->lanes);
    marks_free(run, &flood->marks);
    memset(flood, 0, sizeof *flood);
}

static uint64_t exchange_memory(const exchange *exchange) {
    return table_memory(&exchange->own) + table_memory(&exchange->borders[0].table) +
           table_memory(&exchange->borders[1].table);
}

uint64_t flood_memory(const flood *flood) {
    uint64_t bytes = marks_memory(&flood->marks) + memory_size(flood->lanes);
    for (unsigned i = 0; i < flood->lane_count; i++) {
        const lane *lane = &flood->lanes[i];
        bytes += list_memory(&lane->frontier) + list_memory(&lane->previous) +
                 memory_size(lane->trail.prints) + exchange_memory(&lane->next) +
                 exchange_memory(&lane->surveyed);
    }
    return bytes;
}

size_t flood_patches(const flood *flood) {
    size_t patches = 0;
    for (unsigned i = 0; i < flood->width; i++) patches += flood->lanes[i].frontier.count;
    return patches;
}

unsigned flood_useful_width(const flood *flood) {
    return team_width(flood->setup.run, flood_patches(flood), PATCHES_A_THREAD);
}

bool flood_plan(flood *flood, unsigned width, uint64_t visits, uint64_t end_level) {
    if (!add_lanes(flood, width) || !flood_deal(flood, width)) return false;
    for (unsigned i = 0; i < flood->lane_count; i++) flood->lanes[i].trail.count = 0;
    flood->round.visits = visits;
    flood->round.level = end_level;
    flood->round.strides = flood->setup.count_levels ? MOST_STRIDES_A_ROUND : UINT32_MAX;
    return true;
}

static outputs open_outputs(exchange *exchange, unsigned turn) {
    table_clear(&exchange->borders[turn].table);
    return (outputs){&exchange->own, &exchange->borders[turn].table};
}

static void collect_from(run *run, const list *border, band band, table *own, unsigned depth) {
    for (size_t i = 0; i < border->count; i++)
        if (band_holds(band, border->places[i]))
            table_merge(run, own, border->places[i], border->blocks + i * depth, depth);
}

/* Waits for the other lanes, and takes what they found in this one's band. Returns the live visits
 * of all; `failed` becomes the same for all. */
static size_t synchronise(flood *flood, unsigned index, unsigned turn, size_t live, bool *failed) {
    run *run = flood->setup.run;
    lane *self = &flood->lanes[index];
    const unsigned depth = survey_depth(flood->next.colour); /* before lane 0 may move it on */
    self->reports[turn].live = live;
    self->reports[turn].failed = *failed;
    barrier_wait(&flood->barrier, flood->width);
    for (unsigned i = index - (index > 0); i <= index + 1 && i < flood->width; i++) {
        const lane *near = &flood->lanes[i];
        collect_from(run, &near->next.borders[turn].table.list, self->band, &self->next.own, 1);
        if (flood->setup.count_levels)
            collect_from(run, &near->surveyed.borders[turn].table.list, self->band,
                         &self->surveyed.own, depth);
    }
    live = 0;
    for (unsigned i = 0; i < flood->width; i++) {
        live += flood->lanes[i].reports[turn].live;
        *failed |= flood->lanes[i].reports[turn].failed;
    }
    return live;
}

static size_t visit_frontier(const flood_setup *setup, lane *lane, const stride *stride,
                             unsigned turn) {
    trail *trail = &lane->trail;
    if (!setup->keep_trail ||
        !memory_reserve(setup->run, &trail->prints, &trail->capacity,
                        trail->count + lane->frontier.count, sizeof *trail->prints))
        trail = NULL;
    size_t live =
        setup->kernel->advance(stride, &lane->frontier, open_outputs(&lane->next, turn), trail);
    if (setup->count_levels)
        setup->kernel->survey(stride, &lane->frontier, open_outputs(&lane->surveyed, turn));
    return live;
}

static void record_survey(const flood_setup *setup, lane *lane, const stride *stride,
                          unsigned number) {
    const list *reached = &lane->surveyed.own.list;
    setup->kernel->tally(reached, stride->colour, lane->within[number]);
    if (setup->distances.values) distances_record(setup->distances, stride, reached);
    table_clear(&lane->surveyed.own);
}

static void move_on(stride *stride, unsigned planes) {
    stride->first_level += stride->levels;
    stride->colour = colour_after(stride->colour, stride->levels);
    stride->levels = STRIDE_LEVELS;
    stride->read_plane = stride->write_plane;
    stride->write_plane = stride->write_plane + 1 == planes ? 0 : stride->write_plane + 1;
}

void flood_advance(flood *flood, unsigned index) {
    const flood_setup setup = flood->setup;
    const uint64_t end_level = flood->round.level, most_visits = flood->round.visits;
    const unsigned most_strides = flood->round.strides;
    lane *lane = &flood->lanes[index];
    stride next = flood->next;
    uint64_t visits = 0;
    unsigned strides = 0;
    next.interior = band_interior(lane->band);
    for (bool more = true; more;) {
        if (end_level - next.first_level < next.levels)
            next.levels = (unsigned)(end_level - next.first_level);
        size_t live = visit_frontier(&setup, lane, &next, strides % 2);
        bool failed = !run_ok(setup.run);
        if (flood->width > 1) live = synchronise(flood, index, strides % 2, live, &failed);
        if (live == 0) break;
        if (setup.count_levels) record_survey(&setup, lane, &next, strides);
        take_next_frontier(lane, next.first_level);
        move_on(&next, setup.planes);
        visits += live;
        strides++;
        more = !failed && visits < most_visits && strides < most_strides &&
               next.first_level < end_level;
    }
    if (index > 0) return;
    /* The others read all these before their first barrier. */
    flood->next = next;
    flood->visits += visits;
    flood->round.visits = visits;
    flood->round.strides = strides;
}

static uint64_t true_cells_in(const flood *flood, const list *frontier, size_t entry) {
    block cells[WINDOW_BLOCKS];
    for (unsigned part = 0; part < WINDOW_BLOCKS; part++) {
        const block *planes = marks_at(&flood->marks, window_part(frontier->places[entry], part));
        cells[part] = block_without(patch_part(frontier->blocks[entry], part),
                                    planes[flood->next.read_plane]);
    }
    return flood->setup.kernel->count(cells, WINDOW_BLOCKS);
}

bool flood_is_live(const flood *flood) {
    for (unsigned i = 0; i < flood->width; i++)
        for (size_t entry = 0; entry < flood->lanes[i].frontier.count; entry++)
            if (true_cells_in(flood, &flood->lanes[i].frontier, entry)) return true;
    return false;
}

uint64_t flood_estimate_frontier(const flood *flood) {
    const list *frontier = &flood->lanes->frontier;
    uint64_t cells = 0, sampled = 0;
    for (size_t i = 0; i < frontier->count; i += frontier->count / SAMPLE_PATCHES + 1, sampled++)
        cells += true_cells_in(flood, frontier, i);
    return sampled ? cells * flood_patches(flood) / sampled : 0;
}

/* A visit cannot tell whether another reaches its cells sooner, so the last stride is surveyed. */
bool flood_last_level(flood *flood, uint64_t *level) {
    table *reached = &flood->lanes->surveyed.own;
    stride last = flood->next;
    last.first_level = flood->lanes->previous_level;
    last.levels = (unsigned)(flood_level(flood) - last.first_level);
    last.colour = colour_after(last.colour, last.levels);
    last.read_plane = (last.read_plane + flood->setup.planes - 1) % flood->setup.planes;
    for (unsigned i = 0; i < flood->lane_count; i++)
        if (flood->lanes[i].previous_level == last.first_level)
            flood->setup.kernel->survey(&last, &flood->lanes[i].previous,
                                        (outputs){reached, reached});
    uint64_t within[STRIDE_LEVELS];
    flood->setup.kernel->tally(&reached->list, last.colour, within);
    *level = last.first_level;
    for (unsigned i = 1; i < STRIDE_LEVELS; i++) *level += within[i] > within[i - 1];
    return run_ok(flood->setup.run);
}

uint64_t flood_count_marked(const flood *flood) {
    return marks_count(flood->setup.run, &flood->marks, flood->setup.kernel->count);
}
