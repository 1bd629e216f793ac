#ifndef BREADTH_IO_OUTPUT_PNG_WRITER_H
#define BREADTH_IO_OUTPUT_PNG_WRITER_H

#include "io/output/output.h"

typedef struct colour {
    uint8_t red, green, blue;
} colour;

typedef struct png_picture {
    uint64_t width, height;
    /* 256 colours, and a byte a pixel. NULL: a bit a pixel, the first on top, and 1 is white. */
    const colour *palette;
    /* Called for each row in turn. */
    const uint8_t *(*get_row)(void *context, uint64_t row);
    void *context;
} png_picture;

bool png_picture_put(breadth_output *output, const png_picture *picture);

#endif
