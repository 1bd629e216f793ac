/* Results as Python objects. */
#ifndef BREADTH_PYTHON_EXTENSION_RESULTS_H
#define BREADTH_PYTHON_EXTENSION_RESULTS_H

#include <Python.h>
#include <breadth/result.h>

/* Once, as the module is loaded. */
bool results_init(void);

/* An object that NumPy can view as an array: these bytes of the result. On success it owns the
 * result, and leaves NULL in its place. */
PyObject *result_view(breadth_result **result, const void *bytes, size_t length);

/* Such a view of the levels' counts. */
PyObject *result_levels(breadth_result **result);

#endif
