/* Copies tiles to and from the stage. That has a vector for each cell of a tile and its halo, in
 * reading order, with one tile in each lane: first the sums, and then the charges. */
#ifndef BREADTH_GRID_KERNELS_COSTS_STAGE_H
#define BREADTH_GRID_KERNELS_COSTS_STAGE_H

#include "grid/costs/kernel.h"
#include "grid/kernels/costs/lanes.h"

enum { LONGEST_ROW = 16 };

static const double ROW_OF_WALLS[LONGEST_ROW + 2] = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN,
                                                     NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};

/* Counted from the tile's first cell, so the halo is at -1 and at the side. */
INLINE lanes *staged(unsigned axes, lanes *stage, int layer, int row, int col) {
    const ptrdiff_t pitch = block_side(axes) + 2;
    return stage + ((axes == 3 ? layer + 1 : 0) * pitch + row + 1) * pitch + col + 1;
}

INLINE bool has_row(const tile_batch *batch, unsigned lane, int layer, int row) {
    const point first = batch->visits[lane].first, size = batch->grid->size;
    return first.layer + (uint64_t)layer < size.layer && first.row + (uint64_t)row < size.row;
}

INLINE size_t cols_left(const tile_batch *batch, unsigned lane) {
    return batch->grid->size.col - batch->visits[lane].first.col;
}

/* 0, 1 or 2: before the tile, in it, or after it. */
INLINE int zone_of(unsigned axes, int at) {
    return (at + (int)block_side(axes)) / (int)block_side(axes);
}

/* The sums of the three tiles that a staged row crosses, and where in each it is. */
INLINE double *const *tiles_of_row(unsigned axes, const tile_visit *visit, int layer, int row) {
    return visit->sums + 9 * zone_of(axes, layer) + 3 * zone_of(axes, row);
}

INLINE size_t row_offset(unsigned axes, const tile_batch *batch, int layer, int row) {
    const unsigned side = block_side(axes);
    return (unsigned)layer % side * batch->back + (unsigned)row % side * batch->down;
}

INLINE void stage_sums(unsigned axes, const tile_batch *batch, int layer, int row) {
    const unsigned side = block_side(axes);
    const size_t offset = row_offset(axes, batch, layer, row);
    lanes *to = staged(axes, batch->stage, layer, row, 0);
    double padded[LANES][LONGEST_ROW], *before = (double *)(to - 1), *after = (double *)(to + side);
    const double *rows[LANES];
    for (unsigned lane = 0; lane < LANES; lane++) rows[lane] = ROW_OF_WALLS;
    to[-1] = to[side] = lanes_of(NAN);
    for (unsigned lane = 0, count = batch->count; lane < count; lane++) {
        double *const *three = tiles_of_row(axes, &batch->visits[lane], layer, row);
        if (!has_row(batch, lane, layer, row)) continue;
        rows[lane] = three[1] + offset;
        if (three[0]) before[lane] = three[0][offset + side - 1];
        if (three[2]) after[lane] = three[2][offset];
        if (cols_left(batch, lane) >= side) continue;
        for (size_t col = 0; col < side; col++)
            padded[lane][col] = col < cols_left(batch, lane) ? rows[lane][col] : NAN;
        rows[lane] = padded[lane];
    }
    for (unsigned col = 0; col < side; col += LANES) {
        lanes square[LANES];
#pragma GCC unroll 8
        for (unsigned lane = 0; lane < LANES; lane++) square[lane] = lanes_load(rows[lane] + col);
        lanes_transpose(square);
#pragma GCC unroll 8
        for (unsigned i = 0; i < LANES; i++) to[col + i] = square[i];
    }
}

INLINE void unstage_sums(unsigned axes, const tile_batch *batch, int layer, int row) {
    const unsigned side = block_side(axes);
    const size_t offset = row_offset(axes, batch, layer, row);
    const lanes *from = staged(axes, batch->stage, layer, row, 0);
    double padded[LANES][LONGEST_ROW], *rows[LANES];
    unsigned ragged = 0;
    for (unsigned lane = 0; lane < LANES; lane++) rows[lane] = padded[lane];
    for (unsigned lane = 0, count = batch->count; lane < count; lane++) {
        const bool inside = has_row(batch, lane, layer, row),
                   whole = cols_left(batch, lane) >= side;
        rows[lane] = inside && whole ? batch->visits[lane].sums[OWN_TILE] + offset : padded[lane];
        ragged |= (unsigned)(inside && !whole) << lane;
    }
    for (unsigned col = 0; col < side; col += LANES) {
        lanes square[LANES];
#pragma GCC unroll 8
        for (unsigned i = 0; i < LANES; i++) square[i] = from[col + i];
        lanes_transpose(square);
#pragma GCC unroll 8
        for (unsigned lane = 0; lane < LANES; lane++) lanes_store(rows[lane] + col, square[lane]);
    }
    for (; ragged; ragged &= ragged - 1) {
        const unsigned lane = (unsigned)__builtin_ctz(ragged);
        memcpy(batch->visits[lane].sums[OWN_TILE] + offset, padded[lane],
               cols_left(batch, lane) * sizeof(double));
    }
}

/* Beyond the grid a charge may be anything, since the sums there are walls. */
INLINE void stage_charges(unsigned axes, size_t bytes, const tile_batch *batch, int layer,
                          int row) {
    const cost_values *costs = &batch->metric->costs;
    const point size = batch->grid->size;
    const unsigned side = block_side(axes);
    const double share = costs->charge == BREADTH_CHARGE_MEAN ? 0.5 : 1;
    lanes *to = staged(axes, batch->stage, layer, row, 0) + stage_cells(axes);
    double *before = (double *)(to - 1), *after = (double *)(to + side);
    char padded[LANES][sizeof ROW_OF_WALLS];
    const void *rows[LANES]; /* from the halo */
    for (unsigned lane = 0; lane < LANES; lane++) {
        const point first = batch->visits[lane].first;
        rows[lane] = ROW_OF_WALLS;
        if (lane < batch->count && has_row(batch, lane, layer, row)) {
            const point at = point_plus(first, (point){(uint64_t)layer, (uint64_t)row, 0});
            const char *items = (const char *)costs->items + point_index(at, size) * bytes;
            const size_t left = first.col > 0, count = least_of(cols_left(batch, lane), side + 1);
            rows[lane] = items - left * bytes;
            if (!left || count <= side) {
                memset(padded[lane], 0, sizeof padded[lane]);
                memcpy(padded[lane] + !left * bytes, rows[lane], (left + count) * bytes);
                rows[lane] = padded[lane];
            }
        }
        const cost_values run = {(void *)rows[lane], bytes, costs->charge, costs->range};
        before[lane] = cost_at(&run, 0) * share;
        after[lane] = cost_at(&run, side + 1) * share;
    }
    for (unsigned col = 0; col < side; col += LANES) {
        lanes square[LANES];
#pragma GCC unroll 8
        for (unsigned lane = 0; lane < LANES; lane++)
            square[lane] = bytes == sizeof(float)
                               ? lanes_load_floats((const float *)rows[lane] + 1 + col)
                               : lanes_load((const double *)rows[lane] + 1 + col);
        lanes_transpose(square);
#pragma GCC unroll 8
        for (unsigned i = 0; i < LANES; i++) to[col + i] = square[i] * share;
    }
}

INLINE void stage_tiles(unsigned axes, const tile_batch *batch) {
    const int side = (int)block_side(axes);
    const size_t bytes = batch->metric->costs.bytes_each;
    for (int layer = axes == 3 ? -1 : 0; layer <= (axes == 3 ? side : 0); layer++)
        for (int row = -1; row <= side; row++) {
            stage_sums(axes, batch, layer, row);
            if (bytes == sizeof(float)) stage_charges(axes, sizeof(float), batch, layer, row);
            if (bytes == sizeof(double)) stage_charges(axes, sizeof(double), batch, layer, row);
        }
}

INLINE void unstage_tiles(unsigned axes, const tile_batch *batch) {
    const int side = (int)block_side(axes);
    for (int layer = 0; layer < (axes == 3 ? side : 1); layer++)
        for (int row = 0; row < side; row++) unstage_sums(axes, batch, layer, row);
}

/* Brings the next batch's rows into the cache, a few at a time. Each is on a page of its own, and
 * waiting for them would take longer than the sweeps do. */
typedef struct fetcher {
    const tile_batch *batch;
    unsigned lane;
    int layer, row;
} fetcher;

INLINE fetcher fetcher_of(unsigned axes, const tile_batch *batch) {
    return (fetcher){batch, 0, axes == 3 ? -1 : 0, -1};
}

/* An integer, since it may be beyond the grid, or from a tile that is. */
INLINE void fetch(uintptr_t address) {
    __builtin_prefetch((void *)address, 0, 2); // NOLINT(performance-no-int-to-ptr)
}

INLINE void fetch_row(unsigned axes, const tile_batch *batch, const tile_visit *visit, int layer,
                      int row) {
    const size_t side = block_side(axes),
                 offset = row_offset(axes, batch, layer, row) * sizeof(double);
    double *const *three = tiles_of_row(axes, visit, layer, row);
    fetch((uintptr_t)three[0] + offset + (side - 1) * sizeof(double));
    for (size_t byte = 0; byte < side * sizeof(double); byte += CACHE_LINE)
        fetch((uintptr_t)three[1] + offset + byte);
    fetch((uintptr_t)three[2] + offset);
    const cost_values *costs = &batch->metric->costs;
    if (!costs->bytes_each) return;
    const point at = point_plus(visit->first, (point){(uint64_t)layer, (uint64_t)row, 0});
    const uintptr_t charges =
        (uintptr_t)costs->items + point_index(at, batch->grid->size) * costs->bytes_each;
    fetch(charges - 1);
    if (axes == FLAT) fetch(charges + side / 2 * costs->bytes_each);
    fetch(charges + side * costs->bytes_each);
}

INLINE void fetch_some(unsigned axes, fetcher *at) {
    const int side = (int)block_side(axes);
#pragma GCC unroll 1
    for (unsigned i = 0; i < axes; i++) {
        if (at->lane == at->batch->count) return;
        fetch_row(axes, at->batch, &at->batch->visits[at->lane], at->layer, at->row);
        if (at->row++ < side) continue;
        at->row = -1;
        if (axes == 3 && at->layer++ < side) continue;
        at->layer = axes == 3 ? -1 : 0;
        at->lane++;
    }
}

/* Apart from the sweeps, which need all the registers. */
static __attribute__((noinline)) void stage(const tile_batch *batch) {
    if (batch->grid->axes == 3)
        stage_tiles(3, batch);
    else
        stage_tiles(FLAT, batch);
}

static __attribute__((noinline)) void unstage(const tile_batch *batch) {
    if (batch->grid->axes == 3)
        unstage_tiles(3, batch);
    else
        unstage_tiles(FLAT, batch);
}

#endif
