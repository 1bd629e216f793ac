/* One cell, written out as a value. */
#ifndef BREADTH_IO_MAZE_CELL_H
#define BREADTH_IO_MAZE_CELL_H

#include "io/maze/loader.h"

/* What may stand between and around the cells of a row of digits. */
#define CELL_PUNCTUATION SPACES ",;\""

enum { NOT_A_CELL = -1 };

/* 0 or 1 however a program may print it, such as 1.0, 0,00, 1.000e+00 or TRUE; or NOT_A_CELL. */
int cell_value(span text);

/* Adds the value to the loader's row, or fails with its place. */
bool cell_add(loader *load, span text);

/* The same for a whole row of digits that run together, or else of one value. */
bool cell_add_run(loader *load, span text);

#endif
