/* One thread's part in one stride of a flood. Stride 0 is level 0 alone, and stride k is levels
 * 8 k - 7 to 8 k. */
#ifndef BREADTH_GRID_STRIDE_H
#define BREADTH_GRID_STRIDE_H

#include "grid/frontier.h"
#include "grid/kernel.h"

/* The strides that are planned together, whose levels fit in a block's level planes. */
enum { MOST_STRIDES_AT_ONCE = (1 << LEVEL_PLANES) / STRIDE_LEVELS - 1 };

/* What stays the same throughout a flood. */
typedef struct flood_setup {
    run *run;
    const kernel *kernel;
    const breadth_grid *grid;
    breadth_moves moves;
    unsigned planes;
    uint64_t end_level; /* the first that is never marked */
    bool keep_log, count_levels;
    bool bounded;             /* see bound.h */
    distance_field distances; /* optional; needs count_levels */
    /* These two are the flood's to set. */
    marks *marks;
    colour start_colour; /* BOTH_COLOURS unless each level has only one */
} flood_setup;

/* A thread's buffers. Zeroed at first, and reusable. */
typedef struct flood_worker {
    _Alignas(CACHE_LINE) block_list frontier;
    block_map next, level_sets, level_planes;
    /* A patch is live if it holds a true frontier cell. The latest frontier with any is kept, both
     * of the strides in hand and of all that this worker has run. Beside a log, only its number is.
     */
    struct live_frontier {
        block_list patches;
        uint64_t end_stride; /* one past its own, or 0 */
    } of_task, of_flood;
    double recent_visits, recent_seconds; /* in bands, with older ones counting for less */
    /* Of the present round. The first log is of its first stride alone. */
    unsigned team_member;
    uint64_t first_stride, live_visits;
    patch_log logs[2];
    uint64_t within[MOST_STRIDES_AT_ONCE][STRIDE_LEVELS];
} flood_worker;

static inline uint64_t stride_first_level(uint64_t number) {
    return number ? STRIDE_LEVELS * number - (STRIDE_LEVELS - 1) : 0;
}

static inline stride stride_numbered(const flood_setup *setup, uint64_t number) {
    const uint64_t first_level = stride_first_level(number);
    const unsigned levels =
        (unsigned)least_of(number ? STRIDE_LEVELS : 1, setup->end_level - first_level);
    const unsigned plane = (unsigned)(setup->planes == PLANES_TO_SEARCH ? number % PLANES_TO_SEARCH
                                                                        : number % PLANES_TO_TRACE);
    const bool one_colour = setup->start_colour != BOTH_COLOURS && levels == STRIDE_LEVELS;
    const unsigned read_plane = (plane ? plane : setup->planes) - 1;
    const bool reads_both = setup->bounded && setup->planes == PLANES_TO_TRACE;
    return (stride){.run = setup->run,
                    .grid = setup->grid,
                    .marks = setup->marks,
                    .moves = setup->moves,
                    .colour = one_colour ? !setup->start_colour : BOTH_COLOURS,
                    .levels = levels,
                    .read_plane = read_plane,
                    .older_plane = reads_both ? PLANES_TO_TRACE - plane - read_plane : read_plane,
                    .write_plane = plane,
                    .first_level = first_level};
}

/* The same as stride_numbered(), for the next of a plan. Its strides differ in nothing else. */
static inline void stride_step(stride *stride, const flood_setup *setup) {
    const unsigned before = stride->read_plane;
    const bool reads_both = stride->older_plane != before;
    stride->first_level += STRIDE_LEVELS;
    stride->read_plane = stride->write_plane;
    stride->write_plane = stride->write_plane + 1 < setup->planes ? stride->write_plane + 1 : 0;
    stride->older_plane = reads_both ? before : stride->read_plane;
}

void worker_begin_round(flood_worker *worker, const flood_setup *setup, uint64_t first_stride);

/* Visits the worker's frontier, which it uses up, and adds to `next` and `level_sets`. */
void worker_visit(flood_worker *worker, const flood_setup *setup, const stride *stride,
                  uint64_t number);

/* Counts the level sets, which must be complete, keeps their distances, and clears them. */
void worker_record(flood_worker *worker, const flood_setup *setup, const stride *stride,
                   uint64_t number);

/* After some consecutive strides: writes their distances, and folds `of_task` into `of_flood`. */
void worker_end_strides(flood_worker *worker, const flood_setup *setup);

void worker_reset(flood_worker *worker);
void worker_free(run *run, flood_worker *worker);
uint64_t worker_memory(const flood_worker *worker);

#endif
