/* Costs or phases in text: tables, digits that run together, and nested arrays. */
#ifndef BREADTH_IO_MAZE_VALUES_READ_TABLE_H
#define BREADTH_IO_MAZE_VALUES_READ_TABLE_H

#include "io/maze/loader.h"

bool read_table(loader *load);

#endif
