/* What is left to do in a search by costs, and the best goal so far.
 *
 * Wherever a step would lower a sum, either the cell that it leaves is in the heap of cells, or one
 * of its two tiles is waiting. A key is a sum plus the estimate of the rest. */
#ifndef BREADTH_GRID_COSTS_FRONTIER_H
#define BREADTH_GRID_COSTS_FRONTIER_H

#include "grid/costs/end_set.h"
#include "grid/costs/estimate.h"
#include "grid/costs/heap.h"
#include "grid/costs/tiles.h"

typedef struct goal_reached {
    double sum;   /* infinity if there is none */
    size_t index; /* in reading order: the first wins a tie */
} goal_reached;

/* One member's part. */
typedef struct frontier_share {
    _Alignas(CACHE_LINE) heap waiting; /* tiles */
    goal_reached goal;
    double bound; /* no greater key can matter */
    /* For bands.c. */
    heap_entry *offered;
    size_t offered_count, offered_capacity;
    void *stage;
    uint64_t batches, visits, in_band;
} frontier_share;

/* Zeroed, it is empty. Its memory serves one search after another. */
typedef struct cost_frontier {
    tile_store store;
    heap cells;
    frontier_share *shares;
    size_t share_count;
    unsigned members; /* the shares in use */
    estimate estimate;
    bool has_goals;
    end_set goals;
    double slack; /* for rounding, as a factor of a bound */
} cost_frontier;

/* The store has begun. The goals may be none. */
bool frontier_begin(cost_frontier *frontier, const grid_ends *goals);
void frontier_end(cost_frontier *frontier);

uint64_t cost_frontier_memory(const cost_frontier *frontier);
void cost_frontier_free(run *run, cost_frontier *frontier);

/* A waiting tile's urgency is higher the lower its key. That of any other is 0. */
static inline uint64_t urgency_of(double key) {
    uint64_t bits;
    memcpy(&bits, &key, sizeof bits);
    return ~bits;
}

/* Relaxed: an urgency only orders the work. A claim on a tile guards its sums. */
static inline uint64_t tile_urgency(const cost_frontier *frontier, size_t tile) {
    return atomic_load_explicit(&frontier->store.tiles[tile].urgency, memory_order_relaxed);
}

static inline void tile_stops_waiting(cost_frontier *frontier, size_t tile) {
    atomic_store_explicit(&frontier->store.tiles[tile].urgency, 0, memory_order_relaxed);
}

static inline bool is_stale(const cost_frontier *frontier, heap_entry entry) {
    return tile_urgency(frontier, entry.item) != urgency_of(entry.key);
}

/* The open tile that holds this cell waits in the member's heap, unless it already does so with a
 * key as low. `sum` is the least that it has to work on. */
void frontier_wake(cost_frontier *frontier, unsigned member, point cell, double sum);

INLINE void frontier_wake_as(unsigned axes, cost_frontier *frontier, unsigned member, point cell,
                             double sum) {
    tile_store *store = &frontier->store;
    frontier_share *share = &frontier->shares[member];
    const box cells = window_middle(axes, place_of(axes, window_holding(axes, cell)));
    const heap_entry entry = {sum + estimate_from(axes, &frontier->estimate, cells),
                              tile_holding(axes, store, cell)};
    if (entry.key > share->bound) return;
    /* Relaxed: see tile_urgency(). */
    for (uint64_t known = tile_urgency(frontier, entry.item); known < urgency_of(entry.key);)
        if (atomic_compare_exchange_weak_explicit(&store->tiles[entry.item].urgency, &known,
                                                  urgency_of(entry.key), memory_order_relaxed,
                                                  memory_order_relaxed)) {
            heap_push(store->run, &share->waiting, entry);
            return;
        }
}

void frontier_note_goal(cost_frontier *frontier, unsigned member, goal_reached goal);

/* The rest are for one thread. The first share then has the best goal and the bound. */

/* The heap that has the least key of a waiting tile on top, or else an empty one. */
heap *frontier_nearest_tile(cost_frontier *frontier);

/* Gives the waiting tiles of any other members to so many. */
void frontier_set_members(cost_frontier *frontier, unsigned members);

/* Tells every member of the best goal that any has reached. */
void frontier_share_goal(cost_frontier *frontier);

#endif
