/* Lists of strings, to and from Python. */
#ifndef BREADTH_PYTHON_EXTENSION_TEXTS_H
#define BREADTH_PYTHON_EXTENSION_TEXTS_H

#include <Python.h>

typedef struct texts {
    const char **items; /* the strings are the tuple's */
    size_t count;
} texts;

/* A converter to texts from a tuple of str. Once all is parsed, the caller frees the items. */
int texts_from(PyObject *tuple, void *address);

PyObject *list_of_texts(const char *const *items, size_t count);

#endif
