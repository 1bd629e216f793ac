#include "grid/engine/regions.h"

#include "core/barrier.h"
#include "core/team.h"

enum {
    MOST_SWING = 15,
    /* Only every other region can run at once. With room to spare a member has two such pairs, and
     * need not wait when a neighbour is late. */
    AMPLE_SWING = 8,
    TURN = 4 /* see `state` */
};
enum { BEFORE, AFTER, SIDES };

static const int64_t FAR = INT64_MAX / 4;

/* The windows that a region has given to one neighbour, stride after stride. */
typedef struct handover {
    word_list windows;
    size_t ends[MOST_SWING + 1];
} handover;

typedef struct region {
    /* TURN times the number of its next turn, plus the neighbours that this waits for. Turn n spans
     * swings n - 1 and n, and belongs to the regions whose own numbers have n's parity. */
    _Alignas(CACHE_LINE) atomic_uint state;
    _Alignas(CACHE_LINE) int64_t first; /* its slants in mid swing */
    int64_t end;
    size_t first_input, end_input; /* the parts that may have some of its windows */
    handover to[SIDES];
} region;

static int64_t slant_of(unsigned axes, place window) {
    const point at = place_point(axes, window);
    return axes == 3 ? (int64_t)(at.layer - at.row) : (int64_t)(2 * at.row - at.col);
}

/* The most by which the slants of neighbouring windows differ. */
static int64_t slant_reach(unsigned axes) { return axes == 3 ? 2 : 3; }

static void find_slants(unsigned axes, frontier_part *part) {
    int64_t least = FAR, greatest = -FAR;
    for (size_t i = 0; i < part->windows.count; i++) {
        const int64_t slant = slant_of(axes, part->windows.words[i]);
        least = slant < least ? slant : least;
        greatest = slant > greatest ? slant : greatest;
    }
    part->least_slant = least;
    part->greatest_slant = greatest;
}

typedef struct turn {
    const regions *regions;
    const flood_setup *setup;
    flood_worker *worker;
    region *region;
    uint64_t middle; /* its first stride that shrinks, counted within the leg */
    int64_t least_growth;
} turn;

/* How far beyond its slants in mid swing the region extends at a stride. */
static int64_t growth_at(const turn *turn, uint64_t stride) {
    const uint64_t from_widest =
        stride < turn->middle ? turn->middle - 1 - stride : stride - turn->middle;
    const uint64_t from_narrowest =
        turn->regions->swing - 1 - least_of(from_widest, turn->regions->swing - 1);
    return turn->least_growth + slant_reach(turn->setup->grid->axes) * (int64_t)from_narrowest;
}

static void take_input(const turn *turn) {
    const region *region = turn->region;
    const int64_t growth = growth_at(turn, 0);
    for (size_t part = region->first_input; part < region->end_input; part++) {
        const word_list input = turn->regions->input.parts[part].windows;
        for (size_t i = 0; i < input.count; i++) {
            const place *at = &input.words[i];
            const int64_t slant = slant_of(turn->setup->grid->axes, *at);
            if (slant >= region->first - growth && slant < region->end + growth)
                worker_take(turn->setup, turn->worker, at, 1);
        }
    }
}

static void take_over(const turn *turn, const handover *from, size_t number) {
    const size_t first = number ? from->ends[number - 1] : 0;
    if (from->ends[number] > first)
        worker_take(turn->setup, turn->worker, from->windows.words + first,
                    from->ends[number] - first);
}

static inline void hand_over(unsigned axes, const turn *turn, uint64_t stride) {
    region *region = turn->region;
    word_list *frontier = &turn->worker->frontier;
    const int64_t growth = growth_at(turn, stride), first = region->first - growth;
    const uint64_t width = (uint64_t)(region->end + growth - first);
    place *windows = frontier->words;
    size_t kept = 0;
    for (size_t i = 0, count = frontier->count; i < count; i++) {
        const place at = windows[kept] = windows[i];
        const int64_t inner = slant_of(axes, at) - first;
        if ((uint64_t)inner < width) {
            kept++;
            continue;
        }
        filter_forget(turn->worker->listed, at);
        word_list_push(turn->setup->run, &region->to[inner >= 0].windows, at);
    }
    frontier->count = kept;
    for (int side = BEFORE; side < SIDES; side++)
        region->to[side].ends[stride - turn->middle] = region->to[side].windows.count;
}

static void run_turn(const regions *regions, const flood_setup *setup, size_t number,
                     unsigned turn_number, frontier_part *part, flood_worker *worker) {
    const unsigned axes = setup->grid->axes;
    const int64_t range = slant_reach(axes) * (regions->swing - 1);
    region *region = &regions->all[number];
    const turn turn = {regions,
                       setup,
                       worker,
                       region,
                       (uint64_t)turn_number * regions->swing,
                       number % 2 ? range / 2 - range : -(range / 2)};
    const uint64_t first = turn_number ? turn.middle - regions->swing : 0;
    const uint64_t end = least_of(turn.middle + regions->swing, regions->strides);
    if (first == 0) take_input(&turn);
    worker_take(setup, worker, part->windows.words, part->windows.count);
    for (int side = BEFORE; side < SIDES; side++)
        region->to[side].ends[0] = region->to[side].windows.count = 0;
    for (uint64_t stride = first; stride < end; stride++) {
        const bool takes = turn_number && stride <= turn.middle;
        if (takes && number > 0) take_over(&turn, &region[-1].to[AFTER], stride - first);
        if (takes && number + 1 < regions->count)
            take_over(&turn, &region[1].to[BEFORE], stride - first);
        worker_run(setup, worker, setup->first_of_leg + stride, setup->first_of_leg + stride + 1);
        if (stride + 1 < turn.middle || stride + 1 == regions->strides) continue;
        if (axes == 3)
            hand_over(3, &turn, stride + 1);
        else
            hand_over(FLAT, &turn, stride + 1);
    }
    worker_end_turn(setup, worker, &part->windows);
    if (turn.middle + regions->swing >= regions->strides) find_slants(axes, part);
}

static unsigned neighbours_of(const regions *regions, size_t number) {
    return (unsigned)(number > 0) + (number + 1 < regions->count);
}

/* A member runs its own regions and, when none of those is ready, those of the members beside it.
 * With one pair each it keeps to its own: turns are then short, and never two ready in a pair. */
static bool members_help(const regions *regions) {
    return regions->count > 2 * (size_t)regions->members;
}

/* It prefers the turn that is furthest behind. */
typedef struct choice {
    size_t number; /* or SIZE_MAX */
    unsigned state;
    bool all_begun;
} choice;

static choice choose_region(const regions *regions, unsigned member) {
    const size_t each = regions->count / regions->members, own = member * each;
    const uint64_t turns = divide_up(regions->strides, regions->swing) + 1;
    choice best = {SIZE_MAX, 0, true};
    uint64_t best_rank = UINT64_MAX;
    const size_t beyond = members_help(regions) ? each : 0;
    for (size_t i = own - least_of(own, beyond); i < least_of(own + each + beyond, regions->count);
         i++) {
        /* Relaxed: the claim that follows is what orders a turn after those before it. */
        const unsigned state = atomic_load_explicit(&regions->all[i].state, memory_order_relaxed);
        if (state / TURN >= turns) continue;
        best.all_begun = false;
        const uint64_t rank = (uint64_t)(i - own >= each) << 32 | state;
        if (state % TURN || rank >= best_rank) continue;
        best = (choice){i, state, false};
        best_rank = rank;
    }
    return best;
}

/* Acquire: sees all that the neighbours' turns did, and through those, the region's own last. */
static bool claim(const regions *regions, choice chosen) {
    return atomic_compare_exchange_strong_explicit(
        &regions->all[chosen.number].state, &chosen.state,
        chosen.state + 2 * TURN + neighbours_of(regions, chosen.number), memory_order_acquire,
        memory_order_relaxed);
}

/* Release: for claim(). Calls those who may run a region that this has made ready. */
static void finish_turn(const regions *regions, size_t number, unsigned member) {
    const size_t each = regions->count / regions->members;
    const bool help = members_help(regions);
    size_t least = SIZE_MAX, most = 0;
    for (size_t beside = number ? number - 1 : 1; beside <= number + 1 && beside < regions->count;
         beside += 2) {
        if (atomic_fetch_sub_explicit(&regions->all[beside].state, 1, memory_order_release) %
                TURN !=
            1)
            continue;
        least = least_of(least, beside / each - (help && beside >= each));
        most = least_of(beside / each + help, regions->members - 1);
    }
    for (size_t other = least; other <= most; other++)
        if (other != member) gate_advance(&regions->calls[other]);
}

void regions_run(regions *regions, const flood_setup *setup, frontier *output, flood_worker *worker,
                 unsigned member) {
    for (;;) {
        const unsigned heard = gate_ticket(&regions->calls[member]);
        const choice chosen = choose_region(regions, member);
        if (chosen.all_begun) return;
        if (chosen.number == SIZE_MAX) gate_wait(&regions->calls[member], heard);
        if (chosen.number == SIZE_MAX || !claim(regions, chosen)) continue;
        if (run_ok(setup->run))
            run_turn(regions, setup, chosen.number, chosen.state / TURN,
                     &output->parts[chosen.number], worker);
        team_poll(setup->run, worker->team_member); /* even after a stop, others wait on the turn */
        finish_turn(regions, chosen.number, member);
    }
}

/* Consecutive parts with no gap between, whose windows are taken to be spread evenly. How few
 * windows lie is mostly chance, so a span takes parts until it has enough. */
typedef struct span {
    int64_t first, end;
    uint64_t windows;
    size_t next_part;
} span;

#define BEFORE_SPANS ((span){-FAR, -FAR, 0, 0})

/* After the last comes one with no windows. */
static span span_after(const frontier *frontier, span last) {
    enum { LEAST_GAP = 24, ENOUGH_WINDOWS = 128 };
    span next = {last.end, last.end, 0, last.next_part};
    for (; next.next_part < frontier->count && next.windows < ENOUGH_WINDOWS; next.next_part++) {
        const frontier_part *part = &frontier->parts[next.next_part];
        if (part->windows.count == 0) continue;
        if (part->least_slant >= next.end + LEAST_GAP) {
            if (next.windows) break;
            next.first = part->least_slant;
        }
        if (part->greatest_slant >= next.end) next.end = part->greatest_slant + 1;
        next.windows += part->windows.count;
    }
    return next;
}

/* The slants that the parts cover, but for the gaps between them. */
static int64_t slants_covered(unsigned axes, const frontier *frontier) {
    int64_t covered = 0;
    if (frontier->count == 1) find_slants(axes, frontier->parts); /* a lone thread keeps none */
    for (span each = BEFORE_SPANS; (each = span_after(frontier, each)).windows;)
        covered += each.end - each.first;
    return covered;
}

uint64_t regions_most_members(unsigned axes, const frontier *frontier) {
    const int64_t least_swing = axes == 3 ? 1 : 4;
    return (uint64_t)(slants_covered(axes, frontier) / (2 * least_swing * slant_reach(axes)));
}

static struct slant_range slants_of(const frontier *frontier, uint64_t stride) {
    struct slant_range all = {FAR, -FAR, stride};
    for (const frontier_part *part = frontier->parts; part < frontier->parts + frontier->count;
         part++) {
        all.least = part->least_slant < all.least ? part->least_slant : all.least;
        all.greatest = part->greatest_slant > all.greatest ? part->greatest_slant : all.greatest;
    }
    return all;
}

/* Stretches the slants to all that the frontier will cover, if its ends keep moving outwards. A
 * region with too little for part of a leg idles one member, but one with too much holds up all. */
static int64_t stretched(const regions *regions, struct slant_range now, int64_t slant) {
    const struct slant_range then = regions->earlier;
    if (!then.stride || then.stride >= now.stride || now.greatest <= now.least) return slant;
    const double along = (double)(slant - now.least) / (double)(now.greatest - now.least);
    const double below = now.least < then.least ? (double)(now.least - then.least) : 0;
    const double above = now.greatest > then.greatest ? (double)(now.greatest - then.greatest) : 0;
    const uint64_t since = now.stride - then.stride;
    return slant + (int64_t)(((1 - along) * below + along * above) *
                             (double)least_of(regions->strides, 2 * since) / (double)since);
}

/* Gives the regions equal shares of the windows. Parts are the last plan's regions, so they are
 * narrow where that matters. */
static void draw_borders(regions *regions, const flood_setup *setup) {
    const struct slant_range now = slants_of(&regions->input, setup->first_of_leg);
    const uint64_t total = frontier_windows(&regions->input);
    span own = BEFORE_SPANS;
    uint64_t before = 0;
    regions->all->first = -FAR;
    for (size_t i = 1; i < regions->count; i++) {
        const uint64_t wanted = total * i / regions->count;
        for (; before + own.windows <= wanted; own = span_after(&regions->input, own))
            before += own.windows;
        const int64_t slant = stretched(
            regions, now,
            own.first + (own.end - own.first) * (int64_t)(wanted - before) / (int64_t)own.windows);
        /* Any narrower, and the turns on its two sides could touch. */
        const int64_t least =
            regions->all[i - 1].first + slant_reach(setup->grid->axes) * regions->swing + 1;
        regions->all[i - 1].end = regions->all[i].first = slant > least ? slant : least;
    }
    regions->all[regions->count - 1].end = FAR;
    regions->earlier = now;
}

/* Parts are nearly in order of slant. A region needs those from the first that reaches up to it, to
 * the last that reaches down to it. */
static void assign_inputs(regions *regions, int64_t growth) {
    const frontier *input = &regions->input;
    size_t first = 0, end = input->count;
    for (size_t i = 0; i < regions->count; i++) {
        region *rising = &regions->all[i], *falling = &regions->all[regions->count - 1 - i];
        while (first < input->count && input->parts[first].greatest_slant < rising->first - growth)
            first++;
        while (end > 0 && input->parts[end - 1].least_slant >= falling->end + growth) end--;
        rising->first_input = first;
        falling->end_input = end;
    }
}

bool regions_plan(regions *regions, const flood_setup *setup, frontier *frontier, unsigned members,
                  uint64_t strides) {
    run *run = setup->run;
    const unsigned axes = setup->grid->axes;
    const int64_t covered = slants_covered(axes, frontier);
    /* With some room for the regions that are denser than most. */
    uint64_t swing = (uint64_t)(covered * 3 / 4 / slant_reach(axes)) / (2 * (uint64_t)members);
    const size_t pairs = swing >= 2 * AMPLE_SWING / (axes == 3 ? 4 : 1) ? 2 : 1,
                 count = 2 * pairs * members;
    if (run->options.stress) swing = 1 + setup->first_of_leg % 5;
    if (!memory_extend(run, &regions->all, &regions->room, count, sizeof(region)) ||
        !memory_extend(run, &regions->calls, &regions->call_room, members, sizeof(gate)) ||
        !frontier_reset(run, &regions->input, count))
        return false;
    const struct frontier emptied = regions->input;
    regions->input = *frontier;
    *frontier = emptied;
    regions->count = count;
    regions->members = members;
    regions->strides = strides;
    regions->swing = (unsigned)least_of(most_of(swing / pairs, 1), least_of(MOST_SWING, strides));
    draw_borders(regions, setup);
    assign_inputs(regions, slant_reach(axes) * regions->swing / 2);
    for (size_t i = 0; i < count; i++)
        atomic_init(&regions->all[i].state, i % 2 ? TURN + neighbours_of(regions, i) : 0);
    for (unsigned i = 0; i < members; i++) gate_init(&regions->calls[i], team_patience(run));
    return true;
}

void regions_free(run *run, regions *regions) {
    for (size_t i = 0; i < regions->room; i++)
        for (int side = BEFORE; side < SIDES; side++)
            word_list_free(run, &regions->all[i].to[side].windows);
    memory_free(run, regions->all);
    memory_free(run, regions->calls);
    frontier_free(run, &regions->input);
}

uint64_t regions_memory(const regions *regions) {
    uint64_t bytes =
        memory_size(regions->all) + memory_size(regions->calls) + frontier_memory(&regions->input);
    for (size_t i = 0; i < regions->room; i++)
        for (int side = BEFORE; side < SIDES; side++)
            bytes += memory_size(regions->all[i].to[side].windows.words);
    return bytes;
}
