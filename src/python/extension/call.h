/* One call into the library from Python: its limits, the GIL, Ctrl-C, warnings and errors.
 *
 * While the GIL is released, other threads may change any mutable object. So all that the library
 * will index with or follow comes in immutable ones: tuples, bytes and strings.
 *
 * Headers from Python 3.12 on make Py_RETURN_NONE and the formats with # unfit for 3.11. */
#ifndef BREADTH_PYTHON_EXTENSION_CALL_H
#define BREADTH_PYTHON_EXTENSION_CALL_H

#include <Python.h>
#include <breadth/io.h>
#include <stdatomic.h>

enum { MOST_WARNINGS = 8 };

typedef struct call {
    breadth_options options;
    breadth_error error;
    PyObject *warn;
    PyThreadState *released; /* NULL while this thread holds the GIL */
    /* Warnings may come on any thread, so they wait here until the call ends. */
    atomic_size_t warning_count;
    breadth_error warnings[MOST_WARNINGS];
} call;

/* Converters for the "O&" of PyArg_ParseTuple(): to a call from (threads, max_memory, timeout,
 * warn), and to breadth_read_options from the keywords of a read() method. */
int call_from(PyObject *limits, void *address);
int read_options_from(PyObject *keywords, void *address);

/* Likewise to a breadth_cost_rule from (charge, zero), and to a breadth_shape from its sides. */
int cost_rule_from(PyObject *pair, void *address);
int shape_from(PyObject *sides, void *address);

void call_release_gil(call *call);

/* Takes the GIL if it was released, and issues the warnings. False with an exception set. */
bool call_end(call *call, breadth_status status);

/* If a search was stopped, gives the exception that is set its completed `levels`. */
void call_note_levels(const breadth_result *result);

/* Many queries, whose steps or -1, and costs or infinity, go to those arrays that are not NULL. The
 * first that fails ends the batch, and is what call_batch_end() raises. */
typedef struct call_batch {
    call *call;
    int64_t *steps;
    double *costs;
    breadth_status status;
    breadth_error error;
} call_batch;

breadth_batch call_batch_callbacks(call_batch *batch);
bool call_batch_end(call_batch *batch, breadth_status status);

#endif
