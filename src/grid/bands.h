/* Which thread owns which places: each has a band across the grid, moved as the frontier moves.
 *
 * Bands lie aslant, since frontiers tend to run along rows, columns and diagonals, and a frontier
 * that ran along a band would belong to one thread. */
#ifndef BREADTH_GRID_BANDS_H
#define BREADTH_GRID_BANDS_H

#include "grid/block.h"

/* Neighbouring places differ in key by no more than this, and no band is narrower. */
enum { BAND_REACH = 3 };

/* Keys from `first` up to but not including `end`. */
typedef struct band {
    int64_t first, end;
} band;

#define WHOLE_GRID ((band){INT64_MIN / 2, INT64_MAX / 2})

static inline int64_t band_key(place at) {
    return 2 * (int64_t)place_row(at) - (int64_t)place_col(at);
}

static inline bool band_holds(band band, place at) {
    return (uint64_t)(band_key(at) - band.first) < (uint64_t)(band.end - band.first);
}

/* The places whose windows overlap no window of another band. */
static inline band band_interior(band outer) {
    int64_t first = outer.first + BAND_REACH, end = outer.end - BAND_REACH;
    return (band){first, end > first ? end : first};
}

#endif
