#include "grids.h"

static const char CAPSULE[] = "breadth.grid";

static void free_contents(const held_grid *held) {
    breadth_workspace_free(held->workspace);
    if (held->maze)
        breadth_maze_free(held->maze);
    else
        breadth_grid_free((breadth_grid *)held->grid);
}

static void free_capsule(PyObject *capsule) {
    held_grid *held = PyCapsule_GetPointer(capsule, CAPSULE);
    free_contents(held);
    PyMem_Free(held);
}

PyObject *grid_hold(call *call, breadth_status status, held_grid contents) {
    held_grid *held = call_end(call, status) ? PyMem_Malloc(sizeof *held) : NULL;
    PyObject *capsule = held ? PyCapsule_New(held, CAPSULE, free_capsule) : NULL;
    if (!capsule) {
        free_contents(&contents);
        PyMem_Free(held);
        return PyErr_Occurred() ? NULL : PyErr_NoMemory();
    }
    *held = contents;
    return capsule;
}

PyObject *tuple_of_shape(breadth_shape shape) {
    return shape.axes == 3 ? Py_BuildValue("KKK", shape.layers, shape.rows, shape.cols)
                           : Py_BuildValue("KK", shape.rows, shape.cols);
}

int held_grid_from(PyObject *capsule, void *held) {
    return (*(held_grid **)held = PyCapsule_GetPointer(capsule, CAPSULE)) != NULL;
}

static PyObject *grid_shape(PyObject *Py_UNUSED(module), PyObject *capsule) {
    held_grid *held;
    return held_grid_from(capsule, &held) ? tuple_of_shape(breadth_grid_shape(held->grid)) : NULL;
}

/* Of a buffer with two or three axes; any other gives an array that the library refuses. */
static breadth_array first_layer(const Py_buffer *buffer) {
    breadth_array array = {buffer->buf, .item_bytes = (size_t)buffer->itemsize};
    if ((buffer->ndim != 2 && buffer->ndim != 3) || !buffer->strides || !buffer->shape[0])
        return array;
    const int row = buffer->ndim - 2;
    array.rows = (uint64_t)buffer->shape[row];
    array.cols = (uint64_t)buffer->shape[row + 1];
    array.row_stride = buffer->strides[row];
    array.col_stride = buffer->strides[row + 1];
    return array;
}

/* With a rule the number is a breadth_number_kind, and otherwise the bits to ignore. */
static PyObject *grid_from_array(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *cells, *given_rule;
    uint64_t number;
    breadth_cost_rule rule = {0};
    call call;
    Py_buffer buffer;
    if (!PyArg_ParseTuple(arguments, "OOKO&", &cells, &given_rule, &number, call_from, &call) ||
        (given_rule != Py_None && !cost_rule_from(given_rule, &rule)) ||
        PyObject_GetBuffer(cells, &buffer, PyBUF_STRIDES) < 0)
        return NULL;
    breadth_array array = first_layer(&buffer);
    const uint64_t layers = buffer.ndim == 3 && array.rows ? (uint64_t)buffer.shape[0] : 0;
    const ptrdiff_t stride = layers ? buffer.strides[0] : 0;
    const bool has_costs = given_rule != Py_None;
    array.ignored_bits = has_costs ? 0 : number;

    breadth_grid *grid;
    breadth_status status;
    call_release_gil(&call);
    if (has_costs)
        status = breadth_grid_from_costs(&array, layers, stride, (breadth_number_kind)number, rule,
                                         &call.options, &grid, &call.error);
    else if (layers)
        status =
            breadth_grid_from_layers(&array, layers, stride, &call.options, &grid, &call.error);
    else
        status = breadth_grid_from_array(&array, &call.options, &grid, &call.error);
    PyObject *made = grid_hold(&call, status, (held_grid){.grid = grid});
    PyBuffer_Release(&buffer);
    return made;
}

static size_t row_words(uint64_t cols) { return cols / 64 + (cols % 64 != 0); }

PyObject *grid_contents(const breadth_grid *grid, bool as_costs) {
    const uint64_t rows = breadth_grid_rows(grid), cols = breadth_grid_cols(grid);
    const size_t row_bytes = as_costs ? cols * sizeof(double) : row_words(cols) * sizeof(uint64_t);
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(rows * row_bytes));
    if (!bytes) return NULL;
    char *next = PyBytes_AsString(bytes);
    PyThreadState *released = PyEval_SaveThread();
    for (uint64_t row = 0; row < rows; row++, next += row_bytes)
        if (as_costs)
            breadth_grid_get_costs(grid, row, (void *)next);
        else
            breadth_grid_get_row(grid, row, (void *)next);
    PyEval_RestoreThread(released);
    return bytes;
}

static PyObject *grid_to_bytes(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_grid *held;
    int as_costs;
    return PyArg_ParseTuple(arguments, "O&p", held_grid_from, &held, &as_costs)
               ? grid_contents(held->grid, as_costs)
               : NULL;
}

/* The rows of a layer are 0 for a flat grid. */
static PyObject *grid_from_bits(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *bytes;
    uint64_t layer_rows, cols;
    call call;
    if (!PyArg_ParseTuple(arguments, "SKKO&", &bytes, &layer_rows, &cols, call_from, &call))
        return NULL;
    const uint64_t *bits = (void *)PyBytes_AsString(bytes);
    const size_t words = row_words(cols);
    const uint64_t rows = words ? (size_t)PyBytes_Size(bytes) / sizeof *bits / words : 0;
    breadth_grid_builder *builder;
    breadth_grid *grid = NULL;
    call_release_gil(&call);
    breadth_status status = breadth_grid_builder_new(cols, &call.options, &builder, &call.error);
    if (status == BREADTH_OK) breadth_grid_builder_expect(builder, rows);
    for (uint64_t row = 0; status == BREADTH_OK && row < rows; row++) {
        status = breadth_grid_builder_add_row(builder, bits + row * words, &call.error);
        if (status == BREADTH_OK && layer_rows && (row + 1) % layer_rows == 0)
            status = breadth_grid_builder_end_layer(builder, &call.error);
    }
    if (status == BREADTH_OK)
        status = breadth_grid_builder_finish(builder, &grid, &call.error);
    else
        breadth_grid_builder_free(builder);
    return grid_hold(&call, status, (held_grid){.grid = grid});
}

static PyObject *grid_generate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *spec;
    uint64_t seed;
    call call;
    if (!PyArg_ParseTuple(arguments, "sKO&", &spec, &seed, call_from, &call)) return NULL;
    breadth_grid *grid;
    call_release_gil(&call);
    breadth_status status = breadth_grid_generate(spec, seed, &call.options, &grid, &call.error);
    return grid_hold(&call, status, (held_grid){.grid = grid});
}

static PyObject *grid_inflate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_grid *held;
    double radius, spacing[3];
    call call;
    if (!PyArg_ParseTuple(arguments, "O&d(ddd)O&", held_grid_from, &held, &radius, &spacing[0],
                          &spacing[1], &spacing[2], call_from, &call))
        return NULL;
    breadth_grid *grid;
    call_release_gil(&call);
    breadth_status status = breadth_grid_inflate(held->grid, radius, *spacing > 0 ? spacing : NULL,
                                                 &call.options, &grid, &call.error);
    return grid_hold(&call, status, (held_grid){.grid = grid});
}

PyMethodDef GRID_FUNCTIONS[] = {{"grid_shape", grid_shape, METH_O, NULL},
                                {"grid_from_array", grid_from_array, METH_VARARGS, NULL},
                                {"grid_to_bytes", grid_to_bytes, METH_VARARGS, NULL},
                                {"grid_from_bits", grid_from_bits, METH_VARARGS, NULL},
                                {"grid_generate", grid_generate, METH_VARARGS, NULL},
                                {"grid_inflate", grid_inflate, METH_VARARGS, NULL},
                                {NULL, NULL, 0, NULL}};
