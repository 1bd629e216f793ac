/* The search by tiles. A round relaxes the waiting tiles whose keys are within a band, on many
 * threads. Rounding is monotonic, so the sums end the same in whatever order that is done. */
#ifndef BREADTH_GRID_COSTS_BANDS_H
#define BREADTH_GRID_COSTS_BANDS_H

#include "grid/costs/frontier.h"

/* Starts zeroed but for the frontier. */
typedef struct bands {
    /* Relaxed: these only tell members when to make for the barrier. */
    _Alignas(CACHE_LINE) atomic_uint idle, finished;
    atomic_bool is_over;
    bool is_uneven; /* a member has run out of tiles */
    cost_frontier *frontier;
    double reach;     /* the width of a band: some times as far as the last round went */
    double end;       /* the band's greatest key */
    uint64_t in_band; /* roughly, the tiles that the next one has */
    uint64_t quota;   /* of batches for a member */
} bands;

typedef struct band_work {
    uint64_t batches, visits;
} band_work;

/* The threads that the next round could use. */
unsigned bands_width(const bands *bands);

/* Asks no more than `most_batches` of any member. */
band_work bands_round(bands *bands, unsigned width, uint64_t most_batches);

#endif
