/* Searching grids. */
#ifndef BREADTH_PYTHON_EXTENSION_GRID_SEARCHES_H
#define BREADTH_PYTHON_EXTENSION_GRID_SEARCHES_H

#include <Python.h>

extern PyMethodDef GRID_SEARCH_FUNCTIONS[];

#endif
