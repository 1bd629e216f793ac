/* The pixels of a drawn maze, and how its cells map onto them. A volume has three views, each along
 * one axis, set out so that neighbours share the other:
 *
 *     rows by columns    rows by layers
 *     layers by columns */
#ifndef BREADTH_IO_OUTPUT_CANVAS_H
#define BREADTH_IO_OUTPUT_CANVAS_H

#include "io/output/png_writer.h"

/* A pixel is one of these inks. Greys run from wall to floor, and hues from near to far, or
 * from cheap to costly. */
enum {
    INK_WALL = 0,
    INK_PALE_WALL = 24,
    INK_FLOOR = 47,
    INK_NEAR = 48,
    INK_FAR = 250,
    INK_PATH,
    INK_START,
    INK_GOAL,
    INK_HALO,
    INK_FRAME,
    INK_COUNT
};

/* Along one axis, each patch of `cells` cells is drawn on `pixels` pixels. One of them is 1. */
typedef struct axis {
    uint64_t cells, patches;
    unsigned pixels;
} axis;

typedef struct point {
    int x, y;
} point;

typedef enum view_name { FROM_FRONT, FROM_SIDE, FROM_TOP, MOST_VIEWS } view_name;

typedef struct view {
    axis across, down;
    point corner;
} view;

typedef struct canvas {
    breadth_shape shape;
    view views[MOST_VIEWS];
    view_name view_count;
    int width, height, frame;
    int path_width, marker_width;
    bool is_fine; /* single cells are too small to make out */
    uint8_t *inks;
} canvas;

/* Picks the scale, and fills the canvas with the frame's ink. The caller frees `inks`. */
bool canvas_begin(run *run, canvas *canvas, breadth_shape shape);

void canvas_palette(colour palette[INK_COUNT], bool shows_terrain);

/* Takes an ink for each patch across. */
void canvas_fill_patches(canvas *canvas, view_name name, uint64_t patch_row, const uint8_t *inks);

point canvas_centre_of(const canvas *canvas, view_name name, breadth_voxel cell);

/* Both are clipped to the canvas. A stroke joins neighbouring cells. */
void canvas_disc(canvas *canvas, point centre, int width, uint8_t ink);
void canvas_stroke(canvas *canvas, point from, point to, int width, uint8_t ink);

#endif
