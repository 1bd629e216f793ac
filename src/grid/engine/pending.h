/* Levels on their way to a field of distances. A stride reaches few cells in each row of a window's
 * middle, and the rows of a field lie pages apart. So each middle collects its levels, as a block
 * for each bit of them, and the field is written once at the end, in its own order. A middle is
 * written sooner only if the flood comes back to it too late for its bits. */
#ifndef BREADTH_GRID_ENGINE_PENDING_H
#define BREADTH_GRID_ENGINE_PENDING_H

#include "grid/engine/marks.h"
#include "grid/fields/distances.h"

/* A cell's level, counted from a stride before the middle's first, or 0 if it has none. */
enum { LEVEL_PLANES = 8 };

typedef struct pending_middle {
    place window;
    uint64_t first_stride;
    const uint64_t *planes;
} pending_middle;

typedef void middle_writer(const pending_middle *middles, size_t count, point size,
                           distance_field field);

/* For the windows that the marks cover, in their order. Zeroed, it is empty. */
typedef struct pending_levels {
    uint64_t *planes;        /* NULL if there was no room, and then each visit is written alone */
    uint64_t *first_strides; /* 0 where the planes mean nothing */
} pending_levels;

/* Reuses what it can. */
bool pending_prepare(run *run, pending_levels *pending, const marks *marks);
void pending_free(run *run, pending_levels *pending);
uint64_t pending_memory(const pending_levels *pending);

/* Writes all of them, on as many threads as that takes. */
void pending_write(run *run, const pending_levels *pending, const marks *marks,
                   middle_writer *write, point size, distance_field field);

static inline size_t pending_index(unsigned axes, const marks *marks, place window) {
    return point_index(place_point(axes, window - marks->corner), marks->blocks);
}

/* The middles that one thread must write before its turn ends. They wait for one another, since
 * stores that miss the cache are served nearly one at a time unless they are fetched ahead. */
enum { MOST_EVICTED = 32 };

typedef struct evicted_middles {
    _Alignas(CACHE_LINE) uint64_t planes[MOST_EVICTED][LEVEL_PLANES * MOST_BLOCK_WORDS];
    pending_middle middles[MOST_EVICTED];
    size_t count;
} evicted_middles;

#endif
