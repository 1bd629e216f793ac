/* Relaxes the staged tiles by raster sweeps. In a sweep each cell takes the offers of the half of
 * its neighbours that came before it, so one sweep settles any path that keeps to those moves.
 * Sweeps come in opposite pairs, each pair in another order, until the second changes nothing.
 *
 * A wall's sum is NaN, which neither makes an offer nor takes one. */
#ifndef BREADTH_GRID_KERNELS_COSTS_SWEEP_H
#define BREADTH_GRID_KERNELS_COSTS_SWEEP_H

#include "grid/kernels/costs/stage.h"

/* Constant in each copy of the code. */
typedef struct variant {
    unsigned axes;
    breadth_moves moves;
    charging charging;
} variant;

/* The stage with its axes swapped or reversed. A flat tile has the last two. */
typedef struct frame {
    lanes *first;
    ptrdiff_t strides[3];
    double lengths[AXIS_SETS];
} frame;

/* `order` has the stage's axis for each of the frame's, and `reversed` is a set of the stage's. */
INLINE frame frame_of(unsigned axes, const tile_batch *batch, const uint8_t order[3],
                      unsigned reversed) {
    const ptrdiff_t side = block_side(axes), strides[] = {(side + 2) * (side + 2), side + 2, 1};
    frame made = {.first = staged(axes, batch->stage, 0, 0, 0)};
    unsigned sets[3];
#pragma GCC unroll 3
    for (unsigned i = 0; i < 3; i++) {
        sets[i] = ALONG_LAYERS >> order[i];
        made.strides[i] = reversed & sets[i] ? -strides[order[i]] : strides[order[i]];
        if (i >= 3 - axes && reversed & sets[i]) made.first += (side - 1) * strides[order[i]];
    }
#pragma GCC unroll 8
    for (unsigned along = 1; along < 1U << axes; along++)
        made.lengths[along] =
            batch->metric->lengths[(along & 4 ? sets[0] : 0) | (along & 2 ? sets[1] : 0) |
                                   (along & 1 ? sets[2] : 0)];
    return made;
}

/* Neighbours are numbered as the tiles around a tile are. */
INLINE unsigned axes_towards(int neighbour) {
    return (neighbour / 9 != 1 ? 4U : 0) | (neighbour / 3 % 3 != 1 ? 2U : 0) |
           (neighbour % 3 != 1 ? 1U : 0);
}

INLINE ptrdiff_t offset_along(const frame *frame, int neighbour, unsigned along) {
    return (along & 4 ? (neighbour / 9 - 1) * frame->strides[0] : 0) +
           (along & 2 ? (neighbour / 3 % 3 - 1) * frame->strides[1] : 0) +
           (along & 1 ? (neighbour % 3 - 1) * frame->strides[2] : 0);
}

INLINE bool is_move(variant is, int neighbour) {
    const unsigned along = axes_towards(neighbour);
    const int most = is.moves == BREADTH_MOVES_STRAIGHT    ? 1
                     : is.moves == BREADTH_MOVES_EDGES_CUT ? 2
                                                           : 3;
    return along && along < 1U << is.axes && __builtin_popcount(along) <= most;
}

/* A cell, and any sum that the one just before it has had. That tells a wall as well as its newest
 * would, and need not be waited for. */
typedef struct spot {
    const lanes *cell;
    lanes before;
} spot;

INLINE lanes sum_beside(const frame *frame, spot at, int neighbour, unsigned along) {
    return along == 1 && neighbour % 3 == 0 ? at.before
                                            : at.cell[offset_along(frame, neighbour, along)];
}

/* Whether all that a diagonal move passes is open. */
INLINE lane_mask is_clear(const frame *frame, spot at, int neighbour) {
    const unsigned along = axes_towards(neighbour), one = along & -along;
    lane_mask clear = lanes_ordered(sum_beside(frame, at, neighbour, one),
                                    sum_beside(frame, at, neighbour, along ^ one));
#pragma GCC unroll 2
    for (unsigned other = 2; along == 7 && other < 7; other *= 2)
        clear &= lanes_ordered(sum_beside(frame, at, neighbour, other),
                               sum_beside(frame, at, neighbour, along ^ other));
    return clear;
}

INLINE lanes take_offer(variant is, const frame *frame, spot at, int neighbour, lanes from,
                        lanes best) {
    const unsigned along = axes_towards(neighbour);
    const lanes *charge = at.cell + stage_cells(is.axes);
    lanes step = lanes_of(frame->lengths[along]);
    if (is.charging == BY_CELL_ENTERED) step *= *charge;
    if (is.charging == BY_CELL_LEFT) step *= charge[offset_along(frame, neighbour, along)];
    if (is.charging == BY_MEAN) step *= *charge + charge[offset_along(frame, neighbour, along)];
    if (is.moves == BREADTH_MOVES_DIAGONAL && along & (along - 1))
        return lanes_lower_where(is_clear(frame, at, neighbour), from + step, best);
    return lanes_lower(from + step, best);
}

/* From the first so many neighbours. */
INLINE lanes take_offers(variant is, const frame *frame, spot at, int count) {
    lanes best = *at.cell;
#pragma GCC unroll 12
    for (int neighbour = 0; neighbour < count; neighbour++)
        if (is_move(is, neighbour))
            best =
                take_offer(is, frame, at, neighbour,
                           at.cell[offset_along(frame, neighbour, axes_towards(neighbour))], best);
    return best;
}

/* True if it changed anything. */
INLINE bool sweep(variant is, const frame *frame, fetcher *fetcher) {
    enum { JUST_BEFORE = OWN_TILE - 1 };
    const int side = (int)block_side(is.axes);
    lane_bits changed = {0};
    const int sheets = is.axes == 3 ? side : 1;
#pragma GCC unroll 1
    for (int outer = 0; outer < sheets; outer++)
#pragma GCC unroll 1
        for (int middle = 0; middle < side; middle++) {
            fetch_some(is.axes, fetcher);
            lanes *cell = frame->first + outer * frame->strides[0] + middle * frame->strides[1];
            lanes last = cell[-frame->strides[2]], before = last;
#pragma GCC unroll 2
            for (int inner = 0; inner < side; inner++, cell += frame->strides[2]) {
                const spot at = {cell, before};
                before = *cell;
                last = take_offer(is, frame, at, JUST_BEFORE, last,
                                  take_offers(is, frame, at, JUST_BEFORE));
                changed = lanes_with_differences(changed, last, before);
                *cell = last;
            }
        }
    return lanes_any(changed);
}

/* The axes along which most of the tiles are entered from their far side. Most paths then run as a
 * sweep does that has those reversed. */
INLINE unsigned heading_of(unsigned axes, const tile_batch *batch) {
    const int side = (int)block_side(axes);
    unsigned reversed = 0;
#pragma GCC unroll 1
    for (unsigned axis = 3 - axes; axis < 3; axis++) {
        const ptrdiff_t strides[] = {(side + 2) * (side + 2), side + 2, 1};
        const ptrdiff_t along = strides[axis], down = strides[axis ? 0 : 1],
                        across = strides[axis == 2 ? 1 : 2];
        lanes near = lanes_of(INFINITY), far = near;
        for (int i = 0; i < (axes == 3 ? side * side : side); i++) {
            const lanes *cell =
                staged(axes, batch->stage, 0, 0, 0) + i / side * down + i % side * across;
            near = lanes_lower(cell[-along], near);
            far = lanes_lower(cell[side * along], far);
        }
        if (__builtin_popcount(mask_bits(lanes_less(far, near))) >
            __builtin_popcount(mask_bits(lanes_less(near, far))))
            reversed |= ALONG_LAYERS >> axis;
    }
    return reversed;
}

INLINE void sweep_until_settled(variant is, const tile_batch *batch) {
    static const struct {
        uint8_t order[3], reversed;
    } FLAT_PAIRS[] = {{{0, 1, 2}, 0}, {{0, 2, 1}, 1}, {{0, 1, 2}, 1}, {{0, 2, 1}, 0}},
      VOLUME_PAIRS[] = {{{0, 1, 2}, 0}, {{1, 2, 0}, 1}, {{2, 0, 1}, 2}, {{0, 2, 1}, 4}};
    const unsigned pairs = is.axes == FLAT && is.moves == BREADTH_MOVES_STRAIGHT ? 2 : 4;
    fetcher fetcher = fetcher_of(is.axes, batch->next);
    for (unsigned turn = 0;; turn++) {
        const __typeof__(*FLAT_PAIRS) pair =
            (is.axes == 3 ? VOLUME_PAIRS : FLAT_PAIRS)[turn / 2 % pairs];
        const frame frame = frame_of(is.axes, batch, pair.order,
                                     batch->heading ^ pair.reversed ^ (turn % 2 ? 7 : 0));
        if (!sweep(is, &frame, &fetcher) && turn % 2) return;
    }
}

/* The least offer that would improve a cell of the halo just past the tile along the frame's first
 * `fixed` axes. It comes from one of the neighbours that are a step back along each of those. */
INLINE lanes offer_to_halo(variant is, const frame *frame, unsigned fixed) {
    const int side = (int)block_side(is.axes);
    const unsigned free = is.axes - fixed;
    const int neighbours = (is.axes == 3 ? 0 : 9) + (free == 2 ? 9 : free == 1 ? 3 : 1);
    const lanes *first = frame->first;
    for (unsigned axis = 3 - is.axes; axis < 3 - free; axis++) first += side * frame->strides[axis];
    lanes least = lanes_of(INFINITY);
    const int lines = free == 2 ? side : 1, length = free ? side : 1;
#pragma GCC unroll 1
    for (int middle = 0; middle < lines; middle++)
#pragma GCC unroll 1
        for (int inner = 0; inner < length; inner++) {
            const lanes *cell = first + middle * frame->strides[1] + inner * frame->strides[2];
            const lanes offer =
                take_offers(is, frame, (spot){cell, cell[-frame->strides[2]]}, neighbours);
            least = lanes_lower_where(lanes_less(offer, *cell), offer, least);
        }
    return least;
}

INLINE void make_offers(variant is, tile_batch *batch) {
    /* For each set of axes, an order that has those first. */
    static const uint8_t FLAT_ORDERS[][3] = {{0}, {0, 2, 1}, {0, 1, 2}, {0, 1, 2}},
                         VOLUME_ORDERS[][3] = {{0},       {2, 0, 1}, {1, 0, 2}, {1, 2, 0},
                                               {0, 1, 2}, {0, 2, 1}, {0, 1, 2}, {0, 1, 2}};
    const int end = is.axes == 3 ? 27 : 18;
#pragma GCC unroll 1
    for (int near = is.axes == 3 ? 0 : 9; near < end; near++) {
        const unsigned along = axes_towards(near), fixed = (unsigned)__builtin_popcount(along);
        lanes least = lanes_of(INFINITY);
        if (is_move(is, near)) {
            const unsigned reversed =
                (near < 9 ? 4U : 0) | (near % 9 < 3 ? 2U : 0) | (near % 3 ? 0 : 1U);
            const frame frame = frame_of(
                is.axes, batch, (is.axes == 3 ? VOLUME_ORDERS : FLAT_ORDERS)[along], reversed);
            least = fixed == 1                   ? offer_to_halo(is, &frame, 1)
                    : fixed == 2 || is.axes == 2 ? offer_to_halo(is, &frame, 2)
                                                 : offer_to_halo(is, &frame, 3);
        }
        for (unsigned lane = 0; lane < LANES; lane++)
            batch->visits[lane].offers[near] = least[lane];
    }
}

INLINE void relax_staged_as(variant is, tile_batch *batch) {
    sweep_until_settled(is, batch);
    make_offers(is, batch);
}

INLINE void relax_staged_with(unsigned axes, breadth_moves moves, tile_batch *batch) {
    switch (batch->metric->charging) {
    case BY_LENGTH: relax_staged_as((variant){axes, moves, BY_LENGTH}, batch); break;
    case BY_CELL_ENTERED: relax_staged_as((variant){axes, moves, BY_CELL_ENTERED}, batch); break;
    case BY_CELL_LEFT: relax_staged_as((variant){axes, moves, BY_CELL_LEFT}, batch); break;
    case BY_MEAN: relax_staged_as((variant){axes, moves, BY_MEAN}, batch); break;
    }
}

INLINE void relax_staged(unsigned axes, tile_batch *batch) {
    const breadth_moves moves = batch->metric->moves;
    batch->heading = heading_of(axes, batch);
    if (moves == BREADTH_MOVES_STRAIGHT)
        relax_staged_with(axes, BREADTH_MOVES_STRAIGHT, batch);
    else if (moves == BREADTH_MOVES_DIAGONAL)
        relax_staged_with(axes, BREADTH_MOVES_DIAGONAL, batch);
    else if (moves == BREADTH_MOVES_EDGES_CUT && axes == 3)
        relax_staged_with(axes, BREADTH_MOVES_EDGES_CUT, batch);
    else
        relax_staged_with(axes, BREADTH_MOVES_DIAGONAL_CUT, batch);
}

static void relax(tile_batch *batch) {
    stage(batch);
    if (batch->grid->axes == 3)
        relax_staged(3, batch);
    else
        relax_staged(FLAT, batch);
    unstage(batch);
}

#endif
