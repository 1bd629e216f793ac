#include "texts.h"

#include <stdbool.h>
#include <string.h>

static const char *text_from(PyObject *object) {
    if (!PyUnicode_Check(object)) {
        PyErr_Format(PyExc_ValueError, "expected a string, not %.80R", object);
        return NULL;
    }
    Py_ssize_t length;
    const char *text = PyUnicode_AsUTF8AndSize(object, &length);
    if (!text || strlen(text) == (size_t)length) return text;
    PyErr_Format(PyExc_ValueError, "%.80R holds a null character", object);
    return NULL;
}

int texts_from(PyObject *tuple, void *address) {
    texts *converted = address;
    if (!tuple) { /* a later argument was refused */
        PyMem_Free(converted->items);
        return true;
    }
    const Py_ssize_t count = PyTuple_Size(tuple);
    if (count < 0) return false;
    *converted = (texts){PyMem_Calloc((size_t)count, sizeof(char *)), (size_t)count};
    if (!converted->items) {
        PyErr_NoMemory();
        return false;
    }
    for (Py_ssize_t i = 0; i < count; i++) {
        converted->items[i] = text_from(PyTuple_GetItem(tuple, i));
        if (converted->items[i]) continue;
        PyMem_Free(converted->items);
        return false;
    }
    return Py_CLEANUP_SUPPORTED;
}

PyObject *list_of_texts(const char *const *items, size_t count) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *text = PyUnicode_FromString(items[i]);
        if (!text || PyList_SetItem(list, (Py_ssize_t)i, text) < 0) Py_CLEAR(list);
    }
    return list;
}
