/* Loads a visit's window from the grid, the marks and the frontier. */
#ifndef BREADTH_GRID_KERNELS_VIEW_H
#define BREADTH_GRID_KERNELS_VIEW_H

#include "grid/kernel.h"
#include "grid/kernels/window.h"

/* What the loops need of a stride, in locals that no store can alias. */
typedef struct view {
    const block *open;
    block *read, *write;
    size_t pitch, planes;
} view;

INLINE view view_of(const stride *stride) {
    block *planes = stride->marks->blocks;
    return (view){stride->grid->blocks, planes + stride->read_plane, planes + stride->write_plane,
                  stride->grid->pitch, stride->marks->planes};
}

INLINE size_t index_of(view view, place at) { return place_row(at) * view.pitch + place_col(at); }

INLINE quad quad_load(const block *first, size_t across, size_t down) {
    return (quad){{sheet_load(first), sheet_load(first + across), sheet_load(first + down),
                   sheet_load(first + down + across)}};
}

INLINE ground ground_at(view view, size_t index) {
    quad open = quad_load(view.open + index, 1, view.pitch);
    quad free = quad_load(view.read + index * view.planes, view.planes, view.pitch * view.planes);
    for (int i = 0; i < WINDOW_BLOCKS; i++)
        free.part[i] = sheet_without(open.part[i], free.part[i]);
    return (ground){window_of(open), window_of(free)};
}

INLINE void prefetch(view view, place at) {
    size_t index = index_of(view, at);
    for (size_t row = 0; row < 2; row++, index += view.pitch)
        for (size_t col = 0; col < 2; col++) {
            __builtin_prefetch(view.open + index + col);
            __builtin_prefetch(view.write + (index + col) * view.planes);
        }
}

INLINE bool includes(colour colours, colour colour) {
    return colours == BOTH_COLOURS || colours == colour;
}

/* A patch's free cells. It is laid over all four blocks, and cut down to the window's middle. */
INLINE window seeds_of(const block *patch, colour colours, const ground *ground) {
    static const uint64_t middle[] = {0, 0x0ff00ff00ff00ff0, 0x0ff00ff00ff00ff0, 0};
    window seeds = {0};
    for (colour colour = BLACK; colour <= WHITE; colour++) {
        if (!includes(colours, colour)) continue;
        sheet twice = sheet_load_half_twice(&patch->words[2 * colour]);
        shade cells = shade_and(shade_of((stacks){twice, twice}), ground->free.of[colour]);
        seeds.of[colour] = shade_and(cells, (shade){sheet_load(middle), sheet_load(middle)});
    }
    return seeds;
}

INLINE bool window_any(window w) {
    shade any = shade_or(w.of[BLACK], w.of[WHITE]);
    return sheet_any(sheet_or(any.even, any.odd));
}

#endif
