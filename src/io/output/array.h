/* The header of a file that holds an array of numbers, whose items then follow in reading order. */
#ifndef BREADTH_IO_OUTPUT_ARRAY_H
#define BREADTH_IO_OUTPUT_ARRAY_H

#include "io/output/output.h"

typedef struct array_form {
    breadth_shape shape;
    const uint64_t *tables; /* a first axis, before the grid's, or NULL */
    char kind;              /* as NumPy has it: b, u, i or f */
    size_t item_size;
} array_form;

/* Each gives the header's length, or 0 on failure. */
uint64_t npy_put_header(breadth_output *output, array_form array);
uint64_t tiff_put_header(breadth_output *output, array_form array);

static inline bool output_is_tiff(const breadth_output *output) {
    return output_is_named(output, ".tif") || output_is_named(output, ".tiff");
}

/* The length of each axis, as "3, 40, 50". */
typedef struct axes_text {
    char text[96];
} axes_text;

axes_text array_axes(array_form array);

#endif
