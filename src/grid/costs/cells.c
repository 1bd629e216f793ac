#include "grid/costs/cells.h"

enum { CELLS_A_ROUND = 1 << 15, TILES_ON_CREDIT = 4, CELLS_AHEAD = 8 };

/* A cell's coordinates, in the bits that the grid needs for each. */
typedef struct packing {
    unsigned row_shift, layer_shift;
} packing;

static packing packing_for(point size) {
    const unsigned row_shift = 64 - (unsigned)__builtin_clzll(size.col);
    return (packing){row_shift, row_shift + 64 - (unsigned)__builtin_clzll(size.row)};
}

static inline uint64_t packed(packing packing, point cell) {
    return cell.layer << packing.layer_shift | cell.row << packing.row_shift | cell.col;
}

static inline point unpacked(unsigned axes, packing packing, uint64_t item) {
    return (point){axes == 3 ? item >> packing.layer_shift : 0,
                   item % (UINT64_C(1) << packing.layer_shift) >> packing.row_shift,
                   item % (UINT64_C(1) << packing.row_shift)};
}

INLINE void add_cell(unsigned axes, cost_frontier *frontier, packing packing, point cell,
                     double sum) {
    const double key = sum + estimate_from(axes, &frontier->estimate, (box){cell, cell});
    if (key <= frontier->shares->bound)
        heap_push(frontier->store.run, &frontier->cells, (heap_entry){key, packed(packing, cell)});
}

/* A corridor that runs down the grid has each cell on another page, and often goes straight on. */
INLINE void fetch_ahead(const tile_store *store, size_t index) {
    const cost_values *costs = &store->metric->costs;
    if (index >= point_count(store->grid->size)) return;
    if (store->field) __builtin_prefetch(store->field + index);
    if (costs->items) __builtin_prefetch((const char *)costs->items + index * costs->bytes_each);
}

INLINE void expand(unsigned axes, cost_frontier *frontier, packing packing, point cell,
                   double *own) {
    tile_store *store = &frontier->store;
    const metric *metric = store->metric;
    const size_t index = point_index(cell, store->grid->size);
    const double sum = *own;
    if (frontier->has_goals && end_set_has(&frontier->goals, cell))
        frontier_note_goal(frontier, 0, (goal_reached){sum, index});
    neighbours near;
    find_neighbours(axes, store, cell, own, &near);
    for (unsigned i = 0; i < metric->step_count; i++) {
        const metric_step *step = &metric->steps[i];
        if (!(*near.sums[i] > sum)) continue;
        const double offer = sum + metric_cost(metric, step->length, index, index + step->offset);
        if (offer >= *near.sums[i] || !is_clear(&near, step)) continue;
        *near.sums[i] = offer;
        add_cell(axes, frontier, packing, point_after(cell, step->move), offer);
        fetch_ahead(store, index + CELLS_AHEAD * step->offset);
    }
}

/* All but the nearest few cells go to wait as tiles. */
static void spill(cost_frontier *frontier, size_t kept) {
    enum { MOST_KEPT = 32 };
    const tile_store *store = &frontier->store;
    const packing packing = packing_for(store->grid->size);
    heap *cells = &frontier->cells;
    heap_entry nearest[MOST_KEPT];
    kept = least_of(kept, MOST_KEPT);
    for (size_t i = 0; i < kept; i++) nearest[i] = heap_pop(cells);
    for (size_t i = 0; i < cells->count; i++) {
        const point cell = unpacked(3, packing, cells->entries[i].item);
        frontier_wake(frontier, 0, cell, tiles_read(store, cell));
    }
    if (kept) memcpy(cells->entries, nearest, kept * sizeof *nearest); /* in order, so a heap */
    cells->count = kept;
}

/* Expands what has been reached of the tile and its halo. */
INLINE void take_apart(unsigned axes, cost_frontier *frontier, packing packing, size_t tile) {
    tile_store *store = &frontier->store;
    const box cells = tile_cells(store, tile_first_cell(store, tile));
    const box halo = {
        point_minus(cells.first, (point){1, 1, 1}),
        point_least(point_plus(cells.last, (point){1, 1, 1}), box_of_size(store->grid->size).last)};
    tile_stops_waiting(frontier, tile);
    point at = halo.first;
    do {
        double *sum = sum_of(axes, store, at);
        if (sum && *sum <= frontier->shares->bound) expand(axes, frontier, packing, at, sum);
    } while (box_next(halo, &at));
}

INLINE bool expand_many(unsigned axes, cell_search *search) {
    cost_frontier *frontier = search->frontier;
    tile_store *store = &frontier->store;
    const packing packing = packing_for(store->grid->size);
    const uint64_t price = point_count(store->extent);
    double nearest_tile = heap_least(frontier_nearest_tile(frontier));
    for (unsigned done = 0; done < CELLS_A_ROUND; done++) {
        const double nearest_cell = heap_least(&frontier->cells);
        if (lower_of(nearest_cell, nearest_tile) > frontier->shares->bound) return false;
        if (nearest_tile <= nearest_cell) {
            if (search->credit < price) return false;
            search->credit = least_of(search->credit - price, 4 * TILES_ON_CREDIT * price);
            take_apart(axes, frontier, packing, heap_pop(frontier_nearest_tile(frontier)).item);
            nearest_tile = heap_least(frontier_nearest_tile(frontier));
        } else {
            const point cell = unpacked(axes, packing, heap_pop(&frontier->cells).item);
            double *sum = sum_of(axes, store, cell);
            if (*sum + estimate_from(axes, &frontier->estimate, (box){cell, cell}) < nearest_cell)
                continue;
            expand(axes, frontier, packing, cell, sum);
            search->credit++;
            search->expanded++;
        }
        if (frontier->cells.count > search->most_cells) {
            spill(frontier, search->most_cells / 3);
            nearest_tile = heap_least(frontier_nearest_tile(frontier));
        }
    }
    return true;
}

void cells_add_start(cost_frontier *frontier, point cell) {
    add_cell(3, frontier, packing_for(frontier->store.grid->size), cell, 0);
}

void cells_resume(cell_search *search) {
    search->credit = TILES_ON_CREDIT * point_count(search->frontier->store.extent);
    search->expanded = 0;
}

bool cells_round(cell_search *search) {
    cost_frontier *frontier = search->frontier;
    if (frontier->store.grid->axes == 3 ? expand_many(3, search) : expand_many(FLAT, search))
        return true;
    if (heap_least(&frontier->cells) > frontier->shares->bound) frontier->cells.count = 0;
    spill(frontier, 0);
    return false;
}
