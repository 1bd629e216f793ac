/* Turns pixels into cells, in the same way for every kind of picture. Each call adds to the
 * loader's row, which must hold whole words. */
#ifndef BREADTH_IO_MAZE_PICTURE_PIXELS_H
#define BREADTH_IO_MAZE_PICTURE_PIXELS_H

#include "io/maze/loader.h"

/* Readers pass a long row in pieces of this many pixels, which is whole words of cells. */
enum { PIXELS_A_PIECE = 4096 };

typedef struct colour {
    uint8_t red, green, blue, alpha;
} colour;

typedef struct palette {
    unsigned count;
    uint8_t greys[256], hues[256];
    uint8_t flaws[256]; /* where greys are values: why an entry has none, or 0 */
} palette;

void palette_add(const loader *load, palette *palette, colour colour);

/* Before `invert`. */
static inline bool grey_is_open(const loader *load, uint8_t grey) {
    return load->kind == MAZE_ROS ? load->pixels.ros_is_open[grey]
                                  : grey >= load->in->how.threshold;
}

/* Says where the next row of pixels lies in the picture, if rows do not come in order. Its columns
 * start at `first.col`, and are `step` apart. */
static inline void pixels_place_row(loader *load, breadth_cell first, uint64_t step) {
    load->pixels.first = first;
    load->pixels.step = step;
}

/* A pixel is 1 to 4 bytes: grey or red, green and blue, then perhaps alpha. */
bool pixels_add_samples(loader *load, const uint8_t *samples, size_t count, unsigned channels);

/* The same for samples from 0 to `white`. As values they are not scaled. */
bool pixels_add_wide_samples(loader *load, const uint16_t *samples, size_t count, unsigned channels,
                             unsigned white);

/* Fills out the row with transparent pixels, after any number of others. */
bool pixels_pad(loader *load, uint64_t length);

/* These fail for an index that the palette lacks. The second takes eight pixels a byte, the first
 * in the top bit. */
bool pixels_add_indices(loader *load, const uint8_t *indices, size_t count, const palette *palette);
bool pixels_add_bilevel(loader *load, const uint8_t *packed, size_t count, const palette *palette);

#endif
