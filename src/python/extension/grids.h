/* Making and copying grids. Python holds each in a capsule. */
#ifndef BREADTH_PYTHON_EXTENSION_GRIDS_H
#define BREADTH_PYTHON_EXTENSION_GRIDS_H

#include "call.h"

typedef struct held_grid {
    const breadth_grid *grid;
    breadth_maze *maze;           /* the grid's owner, if it was read from a file */
    breadth_workspace *workspace; /* a search takes it, with the GIL held, and puts it back */
} held_grid;

/* A converter to a pointer to the capsule's held_grid. */
int held_grid_from(PyObject *capsule, void *held);

/* Ends the call that made the contents, and returns the capsule. */
PyObject *grid_hold(call *call, breadth_status status, held_grid contents);

/* As bytes: a grid's rows of costs, or of bits. */
PyObject *grid_contents(const breadth_grid *grid, bool as_costs);

PyObject *tuple_of_shape(breadth_shape shape);

extern PyMethodDef GRID_FUNCTIONS[];

#endif
