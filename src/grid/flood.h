/* A breadth-first search from one set of cells, a stride at a time on any number of threads.
 *
 * Stride 0 is level 0 alone, and stride k is levels 8 k - 7 to 8 k. Each thread works one lane: it
 * visits the patches in its band, meets the others at one barrier, and collects what its two
 * neighbours found in its band. */
#ifndef BREADTH_GRID_FLOOD_H
#define BREADTH_GRID_FLOOD_H

#include "core/barrier.h"
#include "grid/kernel.h"

/* A round that counts levels has room for the tallies of this many strides. */
enum { MOST_STRIDES_A_ROUND = 32 };

/* Results on their way to their owners. Strides use the two borders in turn, so that a thread can
 * fill one while its neighbours still read the other. */
typedef struct exchange {
    table own;
    struct {
        _Alignas(CACHE_LINE) table table;
    } borders[2];
} exchange;

typedef struct lane {
    band band;
    list frontier;
    list previous; /* the frontier of the stride that began at previous_level */
    uint64_t previous_level;
    trail trail;
    exchange next, surveyed;
    uint64_t within[MOST_STRIDES_A_ROUND][STRIDE_LEVELS]; /* this round's tallies */
    /* What the other lanes read after the barrier. Strides use the two in turn. */
    struct {
        _Alignas(CACHE_LINE) size_t live;
        bool failed;
    } reports[2];
} lane;

/* Distances in reading order. */
typedef struct distance_field {
    void *values;
    bool wide; /* 64 bits each, not 32 */
} distance_field;

typedef struct flood_setup {
    run *run;
    const kernel *kernel;
    const breadth_grid *grid;
    breadth_moves moves;
    unsigned planes;
    bool keep_trail, count_levels;
    distance_field distances; /* optional; needs count_levels */
} flood_setup;

/* Zeroed at first, and reusable after a search. */
typedef struct flood {
    flood_setup setup;
    marks marks;
    lane *lanes;
    unsigned lane_count, width; /* those allocated, and those that hold the frontier */
    stride next;
    uint64_t visits; /* to patches with true frontier cells: the same on any team */
    /* The present round ends at the first of these. Afterwards they are what it took. */
    struct {
        uint64_t visits, level;
        unsigned strides;
    } round;
    barrier barrier;
} flood;

/* The starts are open cells. */
bool flood_begin(flood *flood, const flood_setup *setup, const breadth_cell *starts, size_t count);
void flood_free(run *run, flood *flood);
uint64_t flood_memory(const flood *flood);

/* Levels below this are marked, and the frontier holds this one. */
static inline uint64_t flood_level(const flood *flood) { return flood->next.first_level; }

/* Frontier patches, some of which may hold no true frontier cell. */
size_t flood_patches(const flood *flood);

/* The threads that the frontier can keep busy. */
unsigned flood_useful_width(const flood *flood);

/* Plans a round for `width` threads that marks no level from `end_level` on. */
bool flood_plan(flood *flood, unsigned width, uint64_t visits, uint64_t end_level);

/* Runs the round. All of its threads call this at once, each with the index of its lane. */
void flood_advance(flood *flood, unsigned index);

/* Whether the frontier has any true cell. */
bool flood_is_live(const flood *flood);

/* Roughly how many, from a sample. */
uint64_t flood_estimate_frontier(const flood *flood);

/* When it is no longer live: the last level with any cell. */
bool flood_last_level(flood *flood, uint64_t *level);

uint64_t flood_count_marked(const flood *flood);

/* Gives each of `width` lanes a band with an even share of the frontier. In bands.c. */
bool flood_deal(flood *flood, unsigned width);

#endif
