/* The vector code of a flood, compiled for each number of axes and each instruction set. */
#ifndef BREADTH_GRID_ENGINE_KERNEL_H
#define BREADTH_GRID_ENGINE_KERNEL_H

#include "grid/engine/pending.h"

struct flood_setup;
struct flood_worker;

/* Stride n, from 1, takes the frontier on to level n times stride_levels(). Only a flood's last may
 * have fewer levels. */
typedef struct stride_range {
    uint64_t first, end;
    unsigned levels; /* of each */
} stride_range;

/* Takes the worker's frontier through the strides, or as many as it lasts. */
typedef void stride_runner(const struct flood_setup *setup, struct flood_worker *worker,
                           stride_range range);

/* There is a runner for each kind of moves, and then for whole strides of straight ones from a
 * frontier of each colour. */
enum { FROM_ONE_COLOUR = BREADTH_MOVES_EDGES_CUT + 1, STRIDE_KINDS = FROM_ONE_COLOUR + 2 };

/* Windows of the cells within 0, 1, ... `steps` steps of some seeds, which is a stride at most. */
typedef struct window_levels {
    _Alignas(CACHE_LINE) uint64_t words[5 * MOST_WINDOW_WORDS];
    size_t steps;
} window_levels;

typedef struct flood_kernel {
    /* The frontier of the first holds the windows whose middles have the last level. That of the
     * second holds those whose middles the next stride reaches, and a stride of no levels turns the
     * one into the other. Either may hold more. */
    stride_runner *advance[STRIDE_KINDS], *measure[STRIDE_KINDS];
    middle_writer *write_middles;
    /* Floods the open cells of one window, heedless of marks. */
    void (*spread)(const breadth_grid *grid, breadth_moves moves, place at, const block_view *seeds,
                   window_levels *levels);
} flood_kernel;

extern const flood_kernel flat_kernel_portable, flat_kernel_avx2, flat_kernel_avx512,
    volume_kernel_portable, volume_kernel_avx2, volume_kernel_avx512;

#endif
