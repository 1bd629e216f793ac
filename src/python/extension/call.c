#include "call.h"

#include <stdio.h>
#include <unistd.h>

/* A shorter call is over before anyone could notice a late Ctrl-C. */
static const double QUIET_SECONDS = 0.02;

/* clang-format off */
static const char *const SETTING_NAMES[] = {
    "timeout_seconds", "timeout",
    "checkpoint_seconds", "checkpoint_every",
    "distance_bytes", "dtype",
    "starts", "start",
    "ends_given", "find_ends=False",
    "unknown_is_open", "unknown",
    "goals", "goal",
    "wall_symbols", "wall",
    "open_symbols", "open",
    "start_symbols", "start",
    "goal_symbols", "goal",
    "breadth_read_maze_cases", "Grid.read_cases",
    "BREADTH_RULES_BOTH_WAYS", "both_ways",
    "BREADTH_WORDS_IGNORE_CASE", "ignore_case",
    "BREADTH_WANT_CLASSES", "classes()",
    "breadth_puzzle_only", "only()",
    "ignore_symmetry", "symmetry",
    "phases", "phase",
    NULL};
/* clang-format on */

/* Python runs signal handlers only on the main thread, so no other need wait for the GIL. */
static bool check_signals(const breadth_progress *progress, void *context) {
    call *call = context;
    if (progress->seconds < QUIET_SECONDS || gettid() != getpid()) return true;
    if (call->released) PyEval_RestoreThread(call->released);
    const bool quiet = !PyErr_Occurred() && PyErr_CheckSignals() == 0;
    if (call->released) call->released = PyEval_SaveThread();
    return quiet;
}

static void keep_warning(const char *message, void *context) {
    call *call = context;
    /* Relaxed: this only picks a slot, which is read after the library's threads have joined. */
    const size_t slot = atomic_fetch_add_explicit(&call->warning_count, 1, memory_order_relaxed);
    if (slot < MOST_WARNINGS)
        snprintf(call->warnings[slot].message, sizeof call->warnings->message, "%s", message);
}

int call_from(PyObject *limits, void *address) {
    call *call = address;
    breadth_options *options = &call->options;
    *options = breadth_options_defaults();
    options->on_progress = check_signals;
    options->on_warning = keep_warning;
    options->context = call;
    options->setting_names = SETTING_NAMES;
    call->released = NULL;
    atomic_init(&call->warning_count, 0);
    return PyArg_ParseTuple(limits, "IKdO", &options->threads, &options->max_memory,
                            &options->timeout_seconds, &call->warn);
}

int cost_rule_from(PyObject *pair, void *address) {
    breadth_cost_rule *rule = address;
    return PyArg_ParseTuple(pair, "II", &rule->charge, &rule->zero);
}

int shape_from(PyObject *sides, void *address) {
    breadth_shape *shape = address;
    *shape = (breadth_shape){PyTuple_Size(sides) == 3 ? 3 : 2, .layers = 1};
    return shape->axes == 3
               ? PyArg_ParseTuple(sides, "KKK", &shape->layers, &shape->rows, &shape->cols)
               : PyArg_ParseTuple(sides, "KK", &shape->rows, &shape->cols);
}

static int costs_from(PyObject *rule, void *address) {
    breadth_read_options *how = address;
    how->costs = true;
    return cost_rule_from(rule, &how->cost_rule);
}

static int phases_from(PyObject *doubles, void *address) {
    breadth_read_options *how = address;
    how->phases = (void *)PyBytes_AsString(doubles);
    how->phase_count = how->phases ? (size_t)PyBytes_Size(doubles) / sizeof(double) : 0;
    return how->phases != NULL;
}

int read_options_from(PyObject *keywords, void *address) {
    static char *names[] = {"format",    "encoding",  "wall",   "open",     "start",
                            "goal",      "threshold", "invert", "collapse", "ignore_marks",
                            "find_ends", "unknown",   "layers", "costs",    "phase",
                            "shape",     NULL};
    breadth_read_options *how = address;
    *how = breadth_read_options_defaults();
    int threshold = -1, unknown_is_open = 0, invert = 0, collapse = 0, ignore_marks = 0,
        find_ends = 1, layers = 0;
    PyObject *nothing = PyTuple_New(0);
    const int parsed =
        nothing &&
        PyArg_ParseTupleAndKeywords(
            nothing, keywords, "|$zzzzzzippppppO&O&O&:read", names, &how->format, &how->encoding,
            &how->wall_symbols, &how->open_symbols, &how->start_symbols, &how->goal_symbols,
            &threshold, &invert, &collapse, &ignore_marks, &find_ends, &unknown_is_open, &layers,
            costs_from, how, phases_from, how, shape_from, &how->shape);
    Py_XDECREF(nothing);
    how->threshold_given = threshold >= 0;
    if (threshold >= 0) how->threshold = (unsigned)threshold;
    how->unknown_is_open = unknown_is_open;
    how->invert = invert;
    how->collapse = collapse;
    how->ignore_marks = ignore_marks;
    how->ends_given = !find_ends;
    how->layers = layers;
    return parsed;
}

void call_release_gil(call *call) { call->released = PyEval_SaveThread(); }

/* A message may quote a file's name, which need not be UTF-8. */
static PyObject *text_of(const breadth_error *error) {
    return PyUnicode_DecodeUTF8(error->message, (Py_ssize_t)strlen(error->message), "replace");
}

static bool issue_warnings(call *call) {
    const size_t count = atomic_exchange(&call->warning_count, 0);
    for (size_t i = 0; i < count && i <= MOST_WARNINGS; i++) {
        PyObject *text = i < MOST_WARNINGS
                             ? text_of(&call->warnings[i])
                             : PyUnicode_FromFormat("and %zu more warnings", count - i);
        PyObject *done = text ? PyObject_CallFunctionObjArgs(call->warn, text, NULL) : NULL;
        Py_XDECREF(text);
        if (!done) return false;
        Py_DECREF(done);
    }
    return true;
}

static PyObject *exception_for(breadth_status status) {
    switch (status) {
    case BREADTH_INVALID: return PyExc_ValueError;
    case BREADTH_IO_FAILED: return PyExc_OSError;
    case BREADTH_OUT_OF_MEMORY: return PyExc_MemoryError;
    case BREADTH_TIMED_OUT: return PyExc_TimeoutError;
    default: return PyExc_RuntimeError;
    }
}

bool call_end(call *call, breadth_status status) {
    if (call->released) PyEval_RestoreThread(call->released);
    call->released = NULL;
    /* A signal handler may have raised one, and so cancelled the call. */
    if (PyErr_Occurred() || !issue_warnings(call)) return false;
    if (status == BREADTH_OK) return true;
    PyObject *text = text_of(&call->error);
    if (text) PyErr_SetObject(exception_for(status), text);
    Py_XDECREF(text);
    return false;
}

void call_note_levels(const breadth_result *result) {
    if (!result || !PyErr_Occurred() || breadth_result_outcome(result) != BREADTH_STOPPED) return;
    PyObject *type, *exception, *traceback;
    PyErr_Fetch(&type, &exception, &traceback);
    PyErr_NormalizeException(&type, &exception, &traceback);
    uint64_t count;
    const uint64_t *counts = breadth_result_levels(result, &count);
    PyObject *levels = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; levels && i < count; i++) {
        PyObject *states = PyLong_FromUnsignedLongLong(counts[i]);
        if (!states || PyList_SetItem(levels, (Py_ssize_t)i, states) < 0) Py_CLEAR(levels);
    }
    if (levels) PyObject_SetAttrString(exception, "levels", levels);
    Py_XDECREF(levels);
    PyErr_Restore(type, exception, traceback);
}

static bool deliver(const breadth_job *job, void *context) {
    call_batch *batch = context;
    batch->status = job->status;
    if (job->status != BREADTH_OK) {
        batch->error = *job->error;
        return false;
    }
    const bool found = breadth_result_outcome(job->result) == BREADTH_FOUND;
    if (batch->steps)
        batch->steps[job->index] = found ? (int64_t)breadth_result_steps(job->result) : -1;
    if (batch->costs)
        batch->costs[job->index] = found ? breadth_grid_result_cost(job->result) : (double)INFINITY;
    return true;
}

static void keep_job_warning(breadth_job *job, const char *message, void *context) {
    const call_batch *batch = context;
    breadth_error numbered;
    snprintf(numbered.message, sizeof numbered.message, "item %llu: %s",
             (unsigned long long)job->index, message);
    keep_warning(numbered.message, batch->call);
}

breadth_batch call_batch_callbacks(call_batch *batch) {
    breadth_batch callbacks = breadth_batch_defaults();
    callbacks.deliver = deliver;
    callbacks.on_warning = keep_job_warning;
    callbacks.context = batch;
    return callbacks;
}

bool call_batch_end(call_batch *batch, breadth_status status) {
    if (status != BREADTH_OK || batch->status == BREADTH_OK) return call_end(batch->call, status);
    batch->call->error = batch->error;
    return call_end(batch->call, batch->status);
}
