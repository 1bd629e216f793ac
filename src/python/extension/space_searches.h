/* Searching rule sets, word lists and puzzles. */
#ifndef BREADTH_PYTHON_EXTENSION_SPACE_SEARCHES_H
#define BREADTH_PYTHON_EXTENSION_SPACE_SEARCHES_H

#include <Python.h>

extern PyMethodDef SPACE_SEARCH_FUNCTIONS[];

#endif
