/* Lists of strings, to and from Python. */
#ifndef BREADTH_PYTHON_TEXTS_H
#define BREADTH_PYTHON_TEXTS_H

#include <Python.h>

typedef struct texts {
    const char **items; /* the strings are the tuple's */
    size_t count;
} texts;

/* A converter from a tuple of str. If all the arguments are parsed, PyMem_Free() the items. */
int texts_from(PyObject *tuple, void *texts);

PyObject *list_of_texts(const char *const *items, size_t count);

#endif
