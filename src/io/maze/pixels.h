/* Turns pixels into cells. Each call adds to the loader's row, which must hold whole words. */
#ifndef BREADTH_IO_MAZE_PIXELS_H
#define BREADTH_IO_MAZE_PIXELS_H

#include "io/maze/loader.h"

/* By the weights of png_set_rgb_to_gray(), so that every kind of picture agrees. */
static inline uint8_t grey_of(unsigned red, unsigned green, unsigned blue) {
    return (uint8_t)((6968 * red + 23434 * green + 2366 * blue) >> 15);
}

static inline uint8_t over_white(unsigned grey, unsigned alpha) {
    return (uint8_t)((grey * alpha + 255 * (255 - alpha) + 127) / 255);
}

bool pixels_add_greys(loader *load, const uint8_t *greys, size_t count);

/* Eight pixels a byte, the first in the top bit. `greys` says what 0 and 1 look like. */
bool pixels_add_bilevel(loader *load, const uint8_t *packed, size_t count, const uint8_t greys[2]);

#endif
