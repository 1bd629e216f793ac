/* Each member takes tiles from its own heap, a vector's worth at a time, and keeps those that they
 * wake. So it follows its own stretch of the frontier. When one runs out, the band is shared anew.
 */
#include "grid/costs/bands.h"

#include "core/team.h"

#include <stdlib.h>

enum {
    MOST_HELD = 32,
    BATCHES_A_THREAD = 3,
    ROUNDS_A_BAND = 2, /* in a wider one, members run ahead of sums that others have yet to lower */
    LEAST_BATCHES = 4,
    MOST_BATCHES = 64
};

typedef struct worker {
    bands *bands;
    cost_frontier *frontier;
    unsigned member;
    bool alone;
    unsigned first_near, end_near; /* of the tiles around one, those that the grid's axes have */
    ptrdiff_t around[TILES_AROUND];
    heap_entry held[MOST_HELD]; /* taken from the heap, but not yet free to run */
    unsigned held_count;
    /* One is relaxed while the other, which is being filled, is fetched from memory. */
    tile_batch batches[2], *filling;
} worker;

/* A tile is relaxed only while none that touches it is. Sequentially consistent: of two members
 * that claim neighbours at once, at least one sees the other. A load that finds a claim given up
 * also sees the sums that were written under it. */
static bool claim(worker *worker, size_t index) {
    tile *own = &worker->frontier->store.tiles[index];
    if (atomic_exchange(&own->claimed, true)) return false;
    for (unsigned near = worker->first_near; near < worker->end_near; near++)
        if (near != OWN_TILE && atomic_load(&own[worker->around[near]].claimed)) {
            atomic_store_explicit(&own->claimed, false, memory_order_release);
            return false;
        }
    return true;
}

/* Whether a neighbour is claimed, or is more urgent and so likely to improve the tile. Relaxed:
 * claim() looks again. */
INLINE bool must_wait_among(unsigned first, unsigned end, const worker *worker, size_t index,
                            uint64_t urgency) {
    const tile *own = &worker->frontier->store.tiles[index];
    bool wait = false;
#pragma GCC unroll 27
    for (unsigned near = first; near < end; near++) {
        const tile *other = own + worker->around[near / 3 * 3] + near % 3;
        wait |= atomic_load_explicit(&other->claimed, memory_order_relaxed);
        wait |= atomic_load_explicit(&other->urgency, memory_order_relaxed) > urgency;
    }
    return wait;
}

static bool must_wait(const worker *worker, size_t index, uint64_t urgency) {
    return must_wait_among(9, 18, worker, index, urgency) ||
           (worker->first_near == 0 && (must_wait_among(0, 9, worker, index, urgency) ||
                                        must_wait_among(18, 27, worker, index, urgency)));
}

/* Adds the tile to the batch, or holds it for a later one. */
static void consider(worker *worker, heap_entry entry, bool in_order) {
    cost_frontier *frontier = worker->frontier;
    tile_batch *batch = worker->filling;
    if (is_stale(frontier, entry) || entry.key > frontier->shares[worker->member].bound) return;
    if (batch->count == frontier->store.kernel->lanes ||
        must_wait(worker, entry.item, in_order ? urgency_of(entry.key) : UINT64_MAX) ||
        !claim(worker, entry.item)) {
        worker->held[worker->held_count++] = entry;
        return;
    }
    tile_stops_waiting(frontier, entry.item);
    tile_visit *visit = &batch->visits[batch->count++];
    visit->first = tile_first_cell(&frontier->store, entry.item);
    for (unsigned near = worker->first_near; near < worker->end_near; near++)
        visit->sums[near] =
            tile_sums(&frontier->store, worker->member, entry.item + (size_t)worker->around[near]);
}

static void put_back_held(worker *worker) {
    while (worker->held_count)
        heap_push(worker->frontier->store.run, &worker->frontier->shares[worker->member].waiting,
                  worker->held[--worker->held_count]);
}

static void reconsider_held(worker *worker, bool in_order) {
    const unsigned held = worker->held_count;
    worker->held_count = 0;
    for (unsigned i = 0; i < held; i++) consider(worker, worker->held[i], in_order);
}

/* False if it stays empty. */
static bool fill_batch(worker *worker) {
    heap *waiting = &worker->frontier->shares[worker->member].waiting;
    const unsigned lanes = worker->frontier->store.kernel->lanes;
    if (worker->filling->count == lanes) return true;
    reconsider_held(worker, true);
    while (worker->filling->count < lanes && worker->held_count < MOST_HELD && waiting->count &&
           (worker->alone || heap_least(waiting) <= worker->bands->end))
        consider(worker, heap_pop(waiting), true);
    if (worker->held_count == MOST_HELD) {
        /* Tiles may wait for one another in a long chain, or for some that are in the heap. */
        reconsider_held(worker, false);
        put_back_held(worker);
    }
    return worker->filling->count > 0;
}

static void note_goals(worker *worker, const tile_visit *visit) {
    cost_frontier *frontier = worker->frontier;
    const tile_store *store = &frontier->store;
    const box cells = tile_cells(store, visit->first), goals = frontier->goals.bounds;
    if (!same_point(gap_between(cells, goals), (point){0})) return;
    const box both = {point_most(cells.first, goals.first), point_least(cells.last, goals.last)};
    point at = both.first;
    do {
        const double sum = visit->sums[OWN_TILE][offset_in_tile(store->grid->axes, store, at)];
        if (sum <= frontier->shares[worker->member].bound && end_set_has(&frontier->goals, at))
            frontier_note_goal(frontier, worker->member,
                               (goal_reached){sum, point_index(at, store->grid->size)});
    } while (box_next(both, &at));
}

INLINE void finish_visit(unsigned axes, worker *worker, const tile_visit *visit) {
    cost_frontier *frontier = worker->frontier;
    const size_t own = tile_holding(axes, &frontier->store, visit->first);
    const uint64_t side = block_side(axes);
    if (frontier->has_goals) note_goals(worker, visit);
    const unsigned first = axes == 3 ? 0 : 9, end = TILES_AROUND - first;
    uint32_t offered = 0;
#pragma GCC unroll 27
    for (unsigned near = first; near < end; near++)
        offered |= (uint32_t)(visit->offers[near] < INFINITY) << near;
    for (; offered; offered &= offered - 1) {
        const uint64_t near = (uint64_t)__builtin_ctz(offered);
        const point by = {(near / 9 - 1) * side, (near / 3 % 3 - 1) * side, (near % 3 - 1) * side};
        frontier_wake_as(axes, frontier, worker->member, point_plus(visit->first, by),
                         visit->offers[near]);
    }
    /* Release: see claim(). */
    atomic_store_explicit(&frontier->store.tiles[own].claimed, false, memory_order_release);
}

static int by_tile(const void *a, const void *b) {
    const uint64_t first = ((const heap_entry *)a)->item, second = ((const heap_entry *)b)->item;
    return (first > second) - (first < second);
}

/* Members offer their tiles of the band in reading order, and take even runs of all the offers.
 * Most get their own back, and the rest are next to those. */
static void share_band(bands *bands, unsigned member, unsigned members) {
    cost_frontier *frontier = bands->frontier;
    run *run = frontier->store.run;
    frontier_share *own = &frontier->shares[member];
    own->offered_count = 0;
    while (own->waiting.count && heap_least(&own->waiting) <= bands->end &&
           memory_reserve(run, &own->offered, &own->offered_capacity, own->offered_count + 1,
                          sizeof *own->offered)) {
        own->offered[own->offered_count] = heap_pop(&own->waiting);
        own->offered_count += !is_stale(frontier, own->offered[own->offered_count]);
    }
    if (own->offered_count) qsort(own->offered, own->offered_count, sizeof *own->offered, by_tile);
    team_barrier(run, members);
    uint64_t all = 0, passed = 0;
    for (unsigned i = 0; i < members; i++) all += frontier->shares[i].offered_count;
    const uint64_t first = team_share(all, member, members),
                   end = team_share(all, member + 1, members);
    for (const frontier_share *other = frontier->shares; passed < end;
         passed += other++->offered_count)
        for (uint64_t i = most_of(first, passed); i < least_of(end, passed + other->offered_count);
             i++)
            heap_push(run, &own->waiting, other->offered[i - passed]);
}

static bool begin_work(worker *worker, bands *bands, unsigned member, unsigned members) {
    cost_frontier *frontier = bands->frontier;
    const tile_store *store = &frontier->store;
    const unsigned axes = store->grid->axes;
    frontier_share *share = &frontier->shares[member];
    if (memory_size(share->stage) < stage_bytes(axes)) {
        memory_free(store->run, share->stage);
        share->stage = memory_alloc(store->run, 1, stage_bytes(axes));
    }
    *worker = (struct worker){bands,
                              frontier,
                              member,
                              members == 1,
                              .first_near = axes == 3 ? 0 : 9,
                              .end_near = axes == 3 ? 27 : 18,
                              .filling = worker->batches};
    for (unsigned i = 0; i < 2; i++)
        worker->batches[i] = (tile_batch){store->grid, store->metric, store->down,
                                          store->back, share->stage,  .next = &worker->batches[!i]};
    for (uint64_t near = 0; near < TILES_AROUND; near++)
        worker->around[near] = (ptrdiff_t)point_index(
            (point){near / 9 - 1, near / 3 % 3 - 1, near % 3 - 1}, store->count);
    share->batches = share->visits = 0;
    return share->stage != NULL;
}

static void relax_batch(worker *worker, tile_batch *batch) {
    frontier_share *share = &worker->frontier->shares[worker->member];
    worker->frontier->store.kernel->relax(batch);
    for (unsigned lane = 0; lane < batch->count; lane++)
        if (batch->grid->axes == 3)
            finish_visit(3, worker, &batch->visits[lane]);
        else
            finish_visit(FLAT, worker, &batch->visits[lane]);
    share->batches++;
    share->visits += batch->count;
    batch->count = 0;
}

/* False if no tile is free to run. */
static bool top_up_batch(worker *worker) {
    if (fill_batch(worker)) return true;
    put_back_held(worker);
    return fill_batch(worker);
}

static void count_among(bands *bands, atomic_uint *counter, unsigned enough) {
    if (atomic_fetch_add_explicit(counter, 1, memory_order_relaxed) + 1 >= enough)
        atomic_store_explicit(&bands->is_over, true, memory_order_relaxed);
}

/* The round ends when half have done their quota, or a quarter have nothing to do. Until then the
 * early ones work on, so a member that is slow to wake keeps nobody waiting. */
static void relax_share(void *context, unsigned member, unsigned members) {
    bands *bands = context;
    const tile_store *store = &bands->frontier->store;
    frontier_share *share = &bands->frontier->shares[member];
    if (members > 1 && bands->is_uneven) share_band(bands, member, members);
    worker worker;
    if (!begin_work(&worker, bands, member, members)) return;
    for (bool last = false; !last;) {
        if (!top_up_batch(&worker)) {
            count_among(bands, &bands->idle, (members + 3) / 4);
            if (share->batches < bands->quota)
                count_among(bands, &bands->finished, (members + 1) / 2);
            break;
        }
        if (share->batches + 1 == bands->quota)
            count_among(bands, &bands->finished, (members + 1) / 2);
        last = atomic_load_explicit(&bands->is_over, memory_order_relaxed);
        tile_batch *batch = worker.filling;
        worker.filling = &worker.batches[batch == worker.batches];
        if (!last && batch->count == store->kernel->lanes) fill_batch(&worker);
        if (!team_poll(store->run, member)) return;
        relax_batch(&worker, batch);
    }
    put_back_held(&worker);
    if (bands->frontier->share_count > 1)
        share->in_band =
            heap_count_within(&share->waiting, heap_least(&share->waiting) + bands->reach);
}

unsigned bands_width(const bands *bands) {
    const tile_store *store = &bands->frontier->store;
    /* A round ends when some have run out, which in a larger team comes sooner. */
    const uint64_t batches = bands->in_band / store->kernel->lanes;
    return team_width(store->run, batches,
                      most_of(BATCHES_A_THREAD, (uint64_t)sqrt((double)batches / 2)));
}

band_work bands_round(bands *bands, unsigned width, uint64_t most_batches) {
    cost_frontier *frontier = bands->frontier;
    const double least = heap_least(frontier_nearest_tile(frontier));
    const uint64_t band_batches = bands->in_band / width / frontier->store.kernel->lanes;
    bands->is_uneven |= width != frontier->members;
    bands->end = least + bands->reach;
    bands->quota =
        least_of(most_batches, width == 1 ? MOST_BATCHES / 2
                                          : least_of(band_batches + LEAST_BATCHES, MOST_BATCHES));
    atomic_init(&bands->is_over, false);
    atomic_init(&bands->idle, 0);
    atomic_init(&bands->finished, 0);
    frontier_set_members(frontier, width);
    team_run(frontier->store.run, width, relax_share, bands);
    frontier_share_goal(frontier);

    band_work work = {0};
    bands->in_band = 0;
    for (unsigned member = 0; member < width; member++) {
        work.batches += frontier->shares[member].batches;
        work.visits += frontier->shares[member].visits;
        bands->in_band += frontier->shares[member].in_band;
    }
    bands->is_uneven = atomic_load_explicit(&bands->idle, memory_order_relaxed) > 0;
    const double advance = heap_least(frontier_nearest_tile(frontier)) - least;
    /* A round that was cut short for want of tiles does not show how far one can go. */
    const bool starved = width > 1 && bands->is_uneven;
    bands->reach = higher_of(ROUNDS_A_BAND * advance, bands->reach * (starved ? 1 : 0.75));
    return work;
}
