#include "grid_searches.h"

#include "grids.h"
#include "results.h"

typedef struct ends {
    const breadth_cell *cells;
    size_t count;
    breadth_region region;
} ends;

/* From None, bytes that hold cells, a tuple of the bytes of boxes, or a grid's capsule as a mask.
 */
static int ends_from(PyObject *object, void *address) {
    ends *converted = address;
    *converted = (ends){0};
    if (PyBytes_Check(object)) {
        converted->cells = (void *)PyBytes_AsString(object);
        converted->count = (size_t)PyBytes_Size(object) / sizeof(breadth_cell);
    } else if (PyTuple_Check(object)) {
        PyObject *boxes;
        if (!PyArg_ParseTuple(object, "S", &boxes)) return false;
        converted->region.rectangles = (void *)PyBytes_AsString(boxes);
        converted->region.rectangle_count = (size_t)PyBytes_Size(boxes) / sizeof(breadth_rectangle);
    } else if (object != Py_None) {
        held_grid *held;
        if (!held_grid_from(object, &held)) return false;
        converted->region.mask = held->grid;
    }
    return true;
}

/* From (max_steps, moves, euclidean, spacing, max_cost or a negative, axis). */
static int query_from(PyObject *rules, void *address) {
    breadth_grid_query *query = address;
    *query = breadth_grid_query_defaults();
    int euclidean = 0;
    double *spacing = query->spacing;
    const int parsed =
        PyArg_ParseTuple(rules, "KIp(ddd)dI", &query->max_steps, &query->moves, &euclidean,
                         &spacing[0], &spacing[1], &spacing[2], &query->max_cost, &query->axis);
    query->euclidean = euclidean;
    query->has_max_cost = query->max_cost >= 0;
    return parsed;
}

static uint64_t cell_count(const breadth_grid *grid) {
    return breadth_grid_rows(grid) * breadth_grid_cols(grid);
}

/* Takes the array that the library will fill with `groups` times `each` items. */
static bool take_out(PyObject *out, size_t groups, size_t each, Py_buffer *buffer) {
    if (PyObject_GetBuffer(out, buffer, PyBUF_WRITABLE | PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) < 0)
        return false;
    size_t bytes;
    if (!__builtin_mul_overflow(groups, each, &bytes) &&
        !__builtin_mul_overflow(bytes, buffer->itemsize, &bytes) && bytes == (size_t)buffer->len &&
        buffer->itemsize > 0)
        return true;
    PyBuffer_Release(buffer);
    PyErr_SetString(PyExc_ValueError, "out has the wrong size");
    return false;
}

static bool holds_costs(const Py_buffer *buffer) {
    return buffer->format && strchr(buffer->format, 'd');
}

static void give_room(breadth_grid_query *query, const Py_buffer *buffer, size_t first_item) {
    query->distances = (char *)buffer->buf + first_item * (size_t)buffer->itemsize;
    query->distance_bytes = holds_costs(buffer) ? 0 : (size_t)buffer->itemsize;
}

static PyObject *path_of(const breadth_result *result) {
    const size_t cells = breadth_result_steps(result) + 1;
    PyObject *path =
        PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(cells * sizeof(breadth_cell)));
    if (path)
        breadth_grid_result_copy_path(result, &(breadth_grid_cursor){0},
                                      (void *)PyByteArray_AsString(path), cells);
    return path;
}

static PyObject *answer_of(breadth_result **result, unsigned want, uint64_t cells) {
    const breadth_outcome outcome = breadth_result_outcome(*result);
    if (outcome == BREADTH_FOUND)
        return want == BREADTH_WANT_PATH ? path_of(*result)
                                         : Py_BuildValue("Kd", breadth_result_steps(*result),
                                                         breadth_grid_result_cost(*result));
    if (outcome != BREADTH_EXPLORED) return Py_NewRef(Py_None);
    if (want == BREADTH_WANT_LEVELS) return result_levels(result);
    breadth_tortuosity is;
    if (breadth_grid_result_tortuosity(*result, &is))
        return Py_BuildValue("dddd", is.porosity, is.spanning_porosity, is.tortuosity,
                             is.least_tortuosity);
    if (want == BREADTH_WANT_DIRECTIONS)
        return result_view(result, breadth_grid_result_directions(*result),
                           breadth_grid_result_axes(*result).axes * cells);
    if (want != BREADTH_WANT_NEAREST) return Py_NewRef(Py_None);
    size_t bytes_each;
    const void *nearest = breadth_grid_result_nearest(*result, &bytes_each);
    return result_view(result, nearest, bytes_each * cells);
}

static PyObject *grid_search(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_grid *held;
    ends starts, goals;
    unsigned want;
    PyObject *out;
    breadth_grid_query query;
    int verify;
    call call;
    Py_buffer buffer = {0};
    if (!PyArg_ParseTuple(arguments, "O&O&O&IOO&pO&", held_grid_from, &held, ends_from, &starts,
                          ends_from, &goals, &want, &out, query_from, &query, &verify, call_from,
                          &call) ||
        (out != Py_None && !take_out(out, 1, cell_count(held->grid), &buffer)))
        return NULL;
    query.starts = starts.cells;
    query.start_count = starts.count;
    query.start_region = starts.region;
    query.goals = goals.cells;
    query.goal_count = goals.count;
    query.goal_region = goals.region;
    query.want = want;
    query.inwards = want == BREADTH_WANT_DIRECTIONS; /* they are to be followed */
    if (buffer.buf) give_room(&query, &buffer, 0);
    query.workspace = held->workspace ? held->workspace : breadth_workspace_new();
    held->workspace = NULL;

    breadth_result *result;
    call_release_gil(&call);
    breadth_status status =
        breadth_grid_search(held->grid, &query, &call.options, &result, &call.error);
    if (status == BREADTH_OK && verify)
        status = breadth_grid_verify(held->grid, &query, result, &call.options, &call.error);
    PyObject *answer =
        call_end(&call, status) ? answer_of(&result, want, cell_count(held->grid)) : NULL;

    call_note_levels(result);
    breadth_result_free(result);
    breadth_workspace_free(held->workspace); /* another thread may have put one back meanwhile */
    held->workspace = query.workspace;
    PyBuffer_Release(&buffer);
    return answer;
}

/* With goals, fills `out` with the steps or cost of each pair; with None, with a table for each
 * start. */
static PyObject *grid_search_many(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_grid *held;
    ends starts, goals;
    PyObject *out;
    breadth_grid_query common;
    call call;
    Py_buffer buffer;
    if (!PyArg_ParseTuple(arguments, "O&O&O&OO&O&", held_grid_from, &held, ends_from, &starts,
                          ends_from, &goals, &out, query_from, &common, call_from, &call))
        return NULL;
    const size_t each = goals.cells ? 1 : cell_count(held->grid);
    if (!take_out(out, starts.count, each, &buffer)) return NULL;
    breadth_grid_query *queries = NULL;
    if (goals.cells && (goals.count != starts.count || buffer.itemsize != sizeof(int64_t)))
        PyErr_SetString(PyExc_ValueError, "each start needs a goal, and room for its steps");
    else if (!(queries = PyMem_Calloc(starts.count, sizeof *queries)))
        PyErr_NoMemory();
    bool done = false;
    if (queries) {
        call_release_gil(&call);
        for (size_t i = 0; i < starts.count; i++) {
            queries[i] = common;
            queries[i].starts = &starts.cells[i];
            queries[i].start_count = 1;
            if (goals.cells) {
                queries[i].goals = &goals.cells[i];
                queries[i].goal_count = 1;
            } else {
                queries[i].want = BREADTH_WANT_DISTANCES;
                give_room(&queries[i], &buffer, i * each);
            }
        }
        call_batch batch = {.call = &call};
        if (goals.cells && holds_costs(&buffer))
            batch.costs = buffer.buf;
        else if (goals.cells)
            batch.steps = buffer.buf;
        const breadth_batch callbacks = call_batch_callbacks(&batch);
        done = call_batch_end(&batch,
                              breadth_grid_search_many(held->grid, queries, starts.count,
                                                       &callbacks, &call.options, &call.error));
    }
    PyMem_Free(queries);
    PyBuffer_Release(&buffer);
    return done ? Py_NewRef(Py_None) : NULL;
}

PyMethodDef GRID_SEARCH_FUNCTIONS[] = {{"grid_search", grid_search, METH_VARARGS, NULL},
                                       {"grid_search_many", grid_search_many, METH_VARARGS, NULL},
                                       {NULL, NULL, 0, NULL}};
