#include "space_searches.h"

#include "call.h"
#include "results.h"
#include "spaces.h"
#include "texts.h"

static int folder_from(PyObject *name, void *folder) {
    return name == Py_None || PyArg_Parse(name, "y", folder);
}

/* From (max_steps, max_length, checkpoint, checkpoint_seconds, spill, symmetry). */
static int query_from(PyObject *rules, void *address) {
    breadth_space_query *query = address;
    *query = breadth_space_query_defaults();
    int symmetry = 1;
    const int parsed = PyArg_ParseTuple(rules, "KKO&dO&p", &query->max_steps, &query->max_length,
                                        folder_from, &query->checkpoint, &query->checkpoint_seconds,
                                        folder_from, &query->spill, &symmetry);
    query->ignore_symmetry = !symmetry;
    return parsed;
}

/* What the visitors below gather. They hold the GIL, and stop at an exception. */
typedef struct listing {
    PyObject *items;
    uint64_t room, bytes_left;
} listing;

/* About what CPython takes for a string, a number or a sequence, with its place in another. */
enum { OBJECT_BYTES = 64 };

static uint64_t bytes_of(const char *state) { return OBJECT_BYTES + strlen(state); }

static bool add(listing *list, PyObject *item, uint64_t bytes) {
    bytes += OBJECT_BYTES;
    if (item && bytes > list->bytes_left)
        PyErr_SetString(PyExc_MemoryError, "the answer is too large for memory (see max_memory)");
    const bool added = item && bytes <= list->bytes_left && PyList_Append(list->items, item) == 0;
    list->bytes_left -= bytes;
    Py_XDECREF(item);
    return added && --list->room && PyErr_CheckSignals() == 0;
}

static bool add_path(const char *const *states, uint64_t count, void *list) {
    uint64_t bytes = 0;
    for (uint64_t i = 0; i < count; i++) bytes += bytes_of(states[i]);
    return add(list, list_of_texts(states, count), bytes);
}

static bool add_distance(const char *state, uint64_t steps, void *list) {
    return add(list, Py_BuildValue("sK", state, steps), bytes_of(state) + OBJECT_BYTES);
}

static bool add_edge(const char *from, const char *to, void *list) {
    return add(list, Py_BuildValue("ss", from, to), bytes_of(from) + bytes_of(to));
}

static PyObject *list_of(const breadth_result *result, unsigned want, uint64_t most, call *call) {
    const uint64_t limit =
        call->options.max_memory ? call->options.max_memory : breadth_default_memory();
    const uint64_t held = breadth_result_peak_memory(result);
    listing list = {PyList_New(0), most, held < limit ? limit - held : 0};
    if (!list.items || most == 0) return list.items;
    const breadth_options *options = &call->options;
    breadth_status status;
    if (want == BREADTH_WANT_ALL_PATHS)
        status = breadth_space_result_each_path(result, add_path, &list, options, &call->error);
    else if (want != BREADTH_WANT_EDGES)
        status =
            breadth_space_result_each_distance(result, add_distance, &list, options, &call->error);
    else
        status = breadth_space_result_each_edge(result, add_edge, &list, options, &call->error);
    if (!call_end(call, status)) Py_CLEAR(list.items);
    return list.items;
}

static PyObject *answer_of(breadth_result **result, unsigned want, uint64_t most, call *call) {
    const breadth_outcome outcome = breadth_result_outcome(*result);
    if (outcome == BREADTH_EXPLORED && want == BREADTH_WANT_CLASSES) {
        uint64_t count;
        breadth_result_levels(*result, &count);
        const double symmetries = breadth_result_symmetries(*result);
        return Py_BuildValue(
            "Nd", result_view(result, breadth_result_classes(*result), count * sizeof count),
            symmetries);
    }
    if (outcome == BREADTH_EXPLORED)
        return want == BREADTH_WANT_LEVELS ? result_levels(result)
                                           : list_of(*result, want, most, call);
    if (outcome != BREADTH_FOUND) return Py_NewRef(Py_None);
    const uint64_t steps = breadth_result_steps(*result);
    switch (want) {
    case BREADTH_WANT_PATH: return list_of_texts(breadth_space_result_path(*result), steps + 1);
    case BREADTH_WANT_MOVES: return list_of_texts(breadth_space_result_moves(*result), steps);
    case BREADTH_WANT_ALL_PATHS: return list_of(*result, want, most, call);
    default: return PyLong_FromUnsignedLongLong(steps);
    }
}

static PyObject *space_search(PyObject *Py_UNUSED(module), PyObject *arguments) {
    breadth_space *space;
    texts starts, goals;
    unsigned want;
    uint64_t most;
    breadth_space_query query;
    int verify;
    call call;
    if (!PyArg_ParseTuple(arguments, "O&O&O&IKO&pO&", space_from, &space, texts_from, &starts,
                          texts_from, &goals, &want, &most, query_from, &query, &verify, call_from,
                          &call))
        return NULL;
    query.starts = starts.items;
    query.start_count = starts.count;
    query.goals = goals.items;
    query.goal_count = goals.count;
    query.want = want;

    breadth_result *result;
    call_release_gil(&call);
    breadth_status status =
        breadth_space_search(space, &query, &call.options, &result, &call.error);
    if (status == BREADTH_OK && verify)
        status = breadth_space_verify(space, &query, result, &call.options, &call.error);
    PyObject *answer = call_end(&call, status) ? answer_of(&result, want, most, &call) : NULL;

    call_note_levels(result);
    breadth_result_free(result);
    PyMem_Free(starts.items);
    PyMem_Free(goals.items);
    return answer;
}

/* The ends come as start, goal, start, goal and so on. Returns 64 bits of steps for each pair. */
static PyObject *space_search_many(PyObject *Py_UNUSED(module), PyObject *arguments) {
    breadth_space *space;
    texts ends;
    breadth_space_query common;
    call call;
    if (!PyArg_ParseTuple(arguments, "O&O&O&O&", space_from, &space, texts_from, &ends, query_from,
                          &common, call_from, &call))
        return NULL;
    const size_t count = ends.count / 2;
    breadth_space_query *queries = PyMem_Calloc(count, sizeof *queries);
    PyObject *steps =
        queries ? PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(count * sizeof(int64_t)))
                : PyErr_NoMemory();
    if (queries && steps) {
        for (size_t i = 0; i < count; i++) {
            queries[i] = common;
            queries[i].starts = &ends.items[2 * i];
            queries[i].goals = &ends.items[2 * i + 1];
            queries[i].start_count = queries[i].goal_count = 1;
        }
        call_batch batch = {.call = &call, .steps = (void *)PyByteArray_AsString(steps)};
        const breadth_batch callbacks = call_batch_callbacks(&batch);
        call_release_gil(&call);
        if (!call_batch_end(&batch, breadth_space_search_many(space, queries, count, &callbacks,
                                                              &call.options, &call.error)))
            Py_CLEAR(steps);
    }
    PyMem_Free(queries);
    PyMem_Free(ends.items);
    return steps;
}

PyMethodDef SPACE_SEARCH_FUNCTIONS[] = {
    {"space_search", space_search, METH_VARARGS, NULL},
    {"space_search_many", space_search_many, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL}};
