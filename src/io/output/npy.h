#ifndef BREADTH_IO_OUTPUT_NPY_H
#define BREADTH_IO_OUTPUT_NPY_H

#include "io/output/output.h"

enum { NPY_HEADER_BYTES = 128 };

/* Starts a NumPy array, in C order, of a type such as "<i4". Its shape is the grid's, after
 * *tables unless that is NULL. */
bool npy_put_header(breadth_output *output, const char *type, const uint64_t *tables,
                    const breadth_grid *grid);

#endif
