/* Arrays in Fortran order, whose first axis runs fastest. No row is whole until the last column
 * arrives, so all the cells must wait: a bit each, or costs as they are stored. */
#ifndef BREADTH_IO_MAZE_VALUES_BY_COLUMN_H
#define BREADTH_IO_MAZE_VALUES_BY_COLUMN_H

#include "io/maze/values/values.h"

/* Reads the loader's declared shape from the stream. False, with no message, if that ends first. */
bool read_by_column(loader *load, item_type type);

#endif
