/* The least sum so far for each cell: infinity at first, and NaN for a wall.
 *
 * Sums are kept by tiles, which are the middles of bitmap.h's windows. If the query wants a field,
 * tiles are views of it. Otherwise each is opened when the search comes near, so that a search
 * takes memory and time only for what it touches. */
#ifndef BREADTH_GRID_COSTS_TILES_H
#define BREADTH_GRID_COSTS_TILES_H

#include "core/cpu.h"
#include "core/memory.h"
#include "grid/costs/kernel.h"

typedef struct tile {
    double *_Atomic sums; /* NULL until it is opened, and in the ring of tiles round the grid */
    /* For the scheduler: see frontier.h and bands.c. */
    _Atomic uint64_t urgency;
    atomic_bool claimed;
} tile;

/* What one member has opened, and the memory that it takes them from. */
typedef struct tile_supply {
    _Alignas(CACHE_LINE) size_t *opened;
    size_t opened_count, opened_capacity;
    double **chunks;
    size_t chunk_count, chunk, used; /* the sums used of that chunk */
} tile_supply;

/* Zeroed, it is empty. Its memory serves one search after another. */
typedef struct tile_store {
    run *run;
    const breadth_grid *grid;
    const metric *metric;
    const cost_kernel *kernel;
    double *field;     /* optional */
    point count;       /* of tiles along each axis, with the ring */
    point extent;      /* of a tile: less than its side only where the whole grid is */
    size_t down, back; /* from a sum to that of the next row, and of the next layer */
    ptrdiff_t step_offsets[ALL_MOVES];
    double wall; /* NaN */
    tile *tiles;
    size_t capacity;
    tile_supply *supplies;
    size_t supply_count;
} tile_store;

/* The store's first five members have been set. */
bool tiles_begin(tile_store *store);

/* Readies it for another search. Every tile that waits must have been opened. */
void tiles_end(tile_store *store);

uint64_t tiles_memory(const tile_store *store);
void tiles_free(run *run, tile_store *store);

/* Threads may race to open a tile. NULL beyond the grid, or if the run has failed. */
double *tiles_open(tile_store *store, unsigned member, size_t tile);

/* Acquire: whoever opened the tile has laid out its sums. */
static inline double *tile_sums(tile_store *store, unsigned member, size_t tile) {
    double *sums = atomic_load_explicit(&store->tiles[tile].sums, memory_order_acquire);
    return sums ? sums : tiles_open(store, member, tile);
}

static inline size_t tile_holding(unsigned axes, const tile_store *store, point cell) {
    return point_index(point_plus(window_holding(axes, cell), along_axes(axes, 1)), store->count);
}

/* A tile of the ring begins beyond the grid. */
point tile_first_cell(const tile_store *store, size_t tile);

/* Those within the grid, of the tile that begins there. */
static inline box tile_cells(const tile_store *store, point first) {
    const point end = point_least(point_plus(first, store->extent), store->grid->size);
    return (box){first, point_minus(end, (point){1, 1, 1})};
}

static inline size_t offset_in_tile(unsigned axes, const tile_store *store, point cell) {
    const uint64_t side = block_side(axes);
    return (axes == 3 ? cell.layer % side * store->back : 0) + cell.row % side * store->down +
           cell.col % side;
}

/* The rest are for one thread, unless the store has a field. */

/* Opens its tile. NULL if the run has failed. */
static inline double *sum_of(unsigned axes, tile_store *store, point cell) {
    double *sums = tile_sums(store, 0, tile_holding(axes, store, cell));
    return sums ? sums + offset_in_tile(axes, store, cell) : NULL;
}

/* Opens nothing, so a wall may read as infinity. */
double tiles_read(const tile_store *store, point cell);

/* The sum where each of the metric's steps leads from one cell. Beyond the grid it is a wall's. */
typedef struct neighbours {
    double *sums[ALL_MOVES];
} neighbours;

void find_neighbours_at_edge(tile_store *store, point cell, neighbours *near);

INLINE bool is_off_edges(const tile_store *store, uint64_t at, uint64_t size, uint64_t side) {
    return at > 0 && at + 1 < size && (store->field || (at + 1) % side > 1);
}

INLINE void find_neighbours(unsigned axes, tile_store *store, point cell, double *own,
                            neighbours *near) {
    const point size = store->grid->size;
    const uint64_t side = block_side(axes);
    if (is_off_edges(store, cell.row, size.row, side) &&
        is_off_edges(store, cell.col, size.col, side) &&
        (axes == FLAT || is_off_edges(store, cell.layer, size.layer, side)))
        for (unsigned i = 0; i < store->metric->step_count; i++)
            near->sums[i] = own + store->step_offsets[i];
    else
        find_neighbours_at_edge(store, cell, near);
}

/* Whether a step to an open cell passes no corner that it may not. */
static inline bool is_clear(const neighbours *near, const metric_step *step) {
    for (uint32_t left = step->passes; left; left &= left - 1)
        if (isnan(*near->sums[__builtin_ctz(left)])) return false;
    return true;
}

/* After the search: makes infinity of walls and of what is beyond the limit, and tallies the rest.
 */
bool tiles_settle(tile_store *store, sum_tally *tally);

/* Whether any step leads from a cell within the limit to one that is not. */
bool tiles_have_more(const tile_store *store);

#endif
