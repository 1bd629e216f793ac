/* Making and reading rule sets, word lists and puzzles. Python holds each space in a capsule. */
#ifndef BREADTH_PYTHON_EXTENSION_SPACES_H
#define BREADTH_PYTHON_EXTENSION_SPACES_H

#include <Python.h>

/* A converter to a pointer to the capsule's breadth_space. */
int space_from(PyObject *capsule, void *space);

extern PyMethodDef SPACE_FUNCTIONS[];

#endif
