/* The vector code of the grid search, compiled once for each instruction set. */
#ifndef BREADTH_GRID_KERNEL_H
#define BREADTH_GRID_KERNEL_H

#include "grid/bands.h"
#include "grid/marks.h"
#include "grid/table.h"

/* Frontier cells and their level, as a stride found them. */
typedef struct footprint {
    block cells;
    place at;
    uint64_t level;
} footprint;

typedef struct trail {
    footprint *prints;
    size_t count, capacity;
} trail;

/* Up to eight levels of the search. The frontier holds the first of them, perhaps with cells of
 * earlier levels, which the marks weed out. */
typedef struct stride {
    run *run;
    const breadth_grid *grid;
    const marks *marks;
    breadth_moves moves;
    colour colour; /* the frontier's, which is BOTH_COLOURS unless each level has only one */
    unsigned levels, read_plane, write_plane;
    uint64_t first_level;
    band interior; /* where this thread alone writes */
} stride;

/* A survey has an entry for each block that a stride reaches, which holds its cells within 0 to 7
 * levels of the frontier. Where each level has one colour, the odd levels tell it all. */
static inline unsigned survey_depth(colour colour) {
    return colour == BOTH_COLOURS ? STRIDE_LEVELS : STRIDE_LEVELS / 2;
}

static inline uint64_t survey_word(const block *entry, colour colour, unsigned level,
                                   unsigned word) {
    if (colour == BOTH_COLOURS) return entry[level].words[word];
    unsigned lag = word / 2 != colour;
    return level < lag ? 0 : entry[(level - lag) / 2].words[word];
}

/* Where a thread's results go: `border` takes those that may belong to another thread. */
typedef struct outputs {
    table *interior, *border;
} outputs;

/* A window's cells within 0 to 8 steps of some seeds. */
typedef struct ripples {
    block within[STRIDE_LEVELS + 1][WINDOW_BLOCKS];
} ripples;

typedef struct kernel {
    /* Marks the stride's levels, and puts the patches of the level after them in `next`. Appends
     * to the trail, if given, which has room. Returns the patches that held true frontier cells.
     * If memory runs out the marks are still complete. */
    size_t (*advance)(const stride *stride, const list *frontier, outputs next, trail *trail);
    void (*survey)(const stride *stride, const list *frontier, outputs reached);
    /* Floods the open cells of one window from a patch, for 8 steps, heedless of marks. */
    void (*ripple)(const breadth_grid *grid, breadth_moves moves, place at, const block *seeds,
                   ripples *ripples);
    /* Counts the cells of a survey that are within each level. */
    void (*tally)(const list *reached, colour colour, uint64_t within[STRIDE_LEVELS]);
    uint64_t (*count)(const block *blocks, size_t count);
} kernel;

extern const kernel kernel_portable, kernel_avx2, kernel_avx512;

/* The one that the run's options ask for; NULL if it fails. */
const kernel *kernel_for(run *run);

#endif
