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
    uint8_t greys[256];
    bool is_wall_mark[256];
} palette;

void palette_add(const loader *load, palette *palette, colour colour);

bool pixels_add_greys(loader *load, const uint8_t *greys, size_t count);

/* A pixel is 1 to 4 bytes: grey or red, green and blue, then perhaps alpha. */
bool pixels_add_samples(loader *load, const uint8_t *samples, size_t count, unsigned channels);

/* These fail for an index that the palette lacks. The second takes eight pixels a byte, the first
 * in the top bit. */
bool pixels_add_indices(loader *load, const uint8_t *indices, size_t count, const palette *palette);
bool pixels_add_bilevel(loader *load, const uint8_t *packed, size_t count, const palette *palette);

/* Once the grid is finished: warns of pixels that may not be what they were taken for. */
bool pixels_warn(loader *load);

#endif
