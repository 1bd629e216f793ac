/* One thread's part in a flood. In a turn it takes some windows, runs some consecutive strides from
 * them, and leaves the windows that come next. */
#ifndef BREADTH_GRID_ENGINE_WORKER_H
#define BREADTH_GRID_ENGINE_WORKER_H

#include "grid/engine/kernel.h"
#include "grid/engine/place_map.h"

/* What a flood keeps, beside its marks and its count of cells. */
typedef enum flood_record {
    KEEP_GAINS, /* the cells of its last stride, from which its last level follows */
    KEEP_LOG,   /* the seeds of a round's visits, from which the level of any cell follows */
    KEEP_LEVELS /* the size of each level, and perhaps distances */
} flood_record;

/* The words of a logged visit. Its seeds are a block, as marks_in_middle() gives them. */
enum { LOGGED_WINDOW, LOGGED_LEVEL, LOGGED_SEEDS };

typedef struct flood_setup {
    run *run;
    const flood_kernel *kernel;
    const breadth_grid *grid;
    breadth_moves moves;
    unsigned planes;
    uint64_t last_level; /* none beyond is marked */
    flood_record keeps;
    distance_field distances; /* optional, with KEEP_LEVELS */
    /* The rest are the flood's to set. */
    marks *marks;
    pending_levels pending; /* with distances */
    colour colour;          /* of the starts; BOTH_COLOURS unless each level has only one */
    uint64_t first_of_round, first_of_leg; /* strides */
} flood_setup;

/* Keeps most repeats out of a frontier, by holding the latest window of each hash. One that slips
 * through costs a visit that finds nothing. It holds none that is not in the frontier. */
typedef struct window_filter {
    place *slots;
    unsigned shift;
} window_filter;

static inline bool filter_admits(window_filter filter, place window) {
    place *slot = &filter.slots[place_hash(window, filter.shift)];
    const bool is_new = *slot != window;
    *slot = window;
    return is_new;
}

static inline void filter_forget(window_filter filter, place window) {
    filter.slots[place_hash(window, filter.shift)] = UINT64_MAX;
}

/* The visits of a stride that marked any cells, and a whole window of those cells for each. */
typedef struct stride_gains {
    word_list windows, cells;
    uint64_t stride; /* or 0 */
} stride_gains;

/* Zeroed at first, and reusable unless its flood has failed. */
typedef struct flood_worker {
    _Alignas(CACHE_LINE) word_list frontier;
    word_list next, quarters, gained;
    window_filter listed;
    size_t room; /* the frontier that `quarters` and the filter suit */
    stride_gains of_turn, of_flood;
    word_list logs[2];        /* of the round's first stride, and of the rest */
    evicted_middles *evicted; /* with distances */
    /* Of the present leg. The counts are of each level, and with them there is no other of cells.
     */
    word_list counts;
    uint64_t cells, visits;
    unsigned team_member;
} flood_worker;

bool worker_begin_leg(const flood_setup *setup, flood_worker *worker, uint64_t strides);

/* Adds windows to the frontier. */
void worker_take(const flood_setup *setup, flood_worker *worker, const place *windows,
                 size_t count);

/* Runs the strides from `first` to before `end`. */
void worker_run(const flood_setup *setup, flood_worker *worker, uint64_t first, uint64_t end);

/* Turns a frontier for quick visits into one for exact visits, before the first stride. */
void worker_look_ahead(const flood_setup *setup, flood_worker *worker);

/* Leaves the frontier in the list. */
void worker_end_turn(const flood_setup *setup, flood_worker *worker, word_list *windows);

void worker_free(run *run, flood_worker *worker);
uint64_t worker_memory(flood_worker *worker);

/* The rest are for kernels. */
bool worker_make_room(const flood_setup *setup, flood_worker *worker, size_t windows);

void worker_write_evicted(const flood_setup *setup, flood_worker *worker);

static inline bool worker_has_room(const flood_setup *setup, flood_worker *worker) {
    const size_t count = worker->frontier.count;
    return count <= worker->room || worker_make_room(setup, worker, count);
}

/* Room to log the frontier's visits, or NULL. */
static inline uint64_t *worker_extend_log(const flood_setup *setup, flood_worker *worker,
                                          uint64_t stride) {
    word_list *log = &worker->logs[stride > setup->first_of_round];
    const size_t words = worker->frontier.count * (LOGGED_SEEDS + block_words(setup->grid->axes));
    if (!word_list_reserve(setup->run, log, log->count + words)) return NULL;
    log->count += words;
    return log->words + log->count - words;
}

/* After a stride's visits. This may use up the frontier. */
static inline void worker_keep_gains(unsigned axes, flood_worker *worker, uint64_t stride) {
    worker->gained.count = worker->frontier.count * window_words(axes);
    uint64_t any = worker->next.count;
    for (size_t i = 0; !any && i < worker->gained.count; i++) any = worker->gained.words[i];
    if (!any) return;
    word_list_swap(&worker->of_turn.cells, &worker->gained);
    word_list_swap(&worker->of_turn.windows, &worker->frontier);
    worker->of_turn.stride = stride;
}

#endif
