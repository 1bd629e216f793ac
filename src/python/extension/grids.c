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

static PyObject *bytes_of_cells(const breadth_cell *cells, size_t count) {
    return count
               ? PyBytes_FromStringAndSize((const char *)cells, (Py_ssize_t)(count * sizeof *cells))
               : Py_NewRef(Py_None);
}

/* Ends the call that made the contents, and returns (capsule, (rows, cols), starts, goals). */
static PyObject *hold(call *call, breadth_status status, held_grid contents) {
    held_grid *held = call_end(call, status) ? PyMem_Malloc(sizeof *held) : NULL;
    PyObject *capsule = held ? PyCapsule_New(held, CAPSULE, free_capsule) : NULL;
    if (!capsule) {
        free_contents(&contents);
        PyMem_Free(held);
        return PyErr_Occurred() ? NULL : PyErr_NoMemory();
    }
    *held = contents;
    const breadth_maze ends = held->maze ? *held->maze : (breadth_maze){0};
    return Py_BuildValue(
        "N(KK)NN", capsule, breadth_grid_rows(held->grid), breadth_grid_cols(held->grid),
        bytes_of_cells(ends.starts, ends.start_count), bytes_of_cells(ends.goals, ends.goal_count));
}

int held_grid_from(PyObject *capsule, void *held) {
    return (*(held_grid **)held = PyCapsule_GetPointer(capsule, CAPSULE)) != NULL;
}

static PyObject *grid_from_array(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *cells;
    uint64_t ignored_bits;
    call call;
    Py_buffer buffer;
    if (!PyArg_ParseTuple(arguments, "OKO&", &cells, &ignored_bits, call_from, &call) ||
        PyObject_GetBuffer(cells, &buffer, PyBUF_STRIDES) < 0)
        return NULL;
    breadth_array array = {buffer.buf, .item_bytes = (size_t)buffer.itemsize,
                           .ignored_bits = ignored_bits};
    if (buffer.ndim == 2 && buffer.strides) {
        array.rows = (uint64_t)buffer.shape[0];
        array.cols = (uint64_t)buffer.shape[1];
        array.row_stride = buffer.strides[0];
        array.col_stride = buffer.strides[1];
    }
    breadth_grid *grid;
    call_release_gil(&call);
    breadth_status status = breadth_grid_from_array(&array, &call.options, &grid, &call.error);
    PyObject *made = hold(&call, status, (held_grid){.grid = grid});
    PyBuffer_Release(&buffer);
    return made;
}

static size_t row_words(uint64_t cols) { return cols / 64 + (cols % 64 != 0); }

static PyObject *bits_of(const breadth_grid *grid) {
    const uint64_t rows = breadth_grid_rows(grid);
    const size_t words = row_words(breadth_grid_cols(grid));
    PyObject *bytes =
        PyBytes_FromStringAndSize(NULL, (Py_ssize_t)(rows * words * sizeof(uint64_t)));
    if (!bytes) return NULL;
    uint64_t *bits = (void *)PyBytes_AsString(bytes);
    PyThreadState *released = PyEval_SaveThread();
    for (uint64_t row = 0; row < rows; row++) breadth_grid_get_row(grid, row, bits + row * words);
    PyEval_RestoreThread(released);
    return bytes;
}

static PyObject *grid_to_bits(PyObject *Py_UNUSED(module), PyObject *capsule) {
    held_grid *held;
    return held_grid_from(capsule, &held) ? bits_of(held->grid) : NULL;
}

static PyObject *grid_from_bits(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *bytes;
    uint64_t cols;
    call call;
    if (!PyArg_ParseTuple(arguments, "SKO&", &bytes, &cols, call_from, &call)) return NULL;
    const uint64_t *bits = (void *)PyBytes_AsString(bytes);
    const size_t words = row_words(cols);
    const uint64_t rows = words ? (size_t)PyBytes_Size(bytes) / sizeof *bits / words : 0;
    breadth_grid_builder *builder;
    breadth_grid *grid = NULL;
    call_release_gil(&call);
    breadth_status status = breadth_grid_builder_new(cols, &call.options, &builder, &call.error);
    if (status == BREADTH_OK) breadth_grid_builder_expect(builder, rows);
    for (uint64_t row = 0; status == BREADTH_OK && row < rows; row++)
        status = breadth_grid_builder_add_row(builder, bits + row * words, &call.error);
    if (status == BREADTH_OK)
        status = breadth_grid_builder_finish(builder, &grid, &call.error);
    else
        breadth_grid_builder_free(builder);
    return hold(&call, status, (held_grid){.grid = grid});
}

static PyObject *grid_generate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *spec;
    uint64_t seed;
    call call;
    if (!PyArg_ParseTuple(arguments, "sKO&", &spec, &seed, call_from, &call)) return NULL;
    breadth_grid *grid;
    call_release_gil(&call);
    breadth_status status = breadth_grid_generate(spec, seed, &call.options, &grid, &call.error);
    return hold(&call, status, (held_grid){.grid = grid});
}

static PyObject *grid_read(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *path;
    breadth_read_options how;
    call call;
    if (!PyArg_ParseTuple(arguments, "yO&O&", &path, read_options_from, &how, call_from, &call))
        return NULL;
    breadth_maze *maze;
    call_release_gil(&call);
    breadth_status status = breadth_read_maze(path, &how, &call.options, &maze, &call.error);
    return hold(&call, status, (held_grid){.grid = maze ? maze->grid : NULL, .maze = maze});
}

/* The list owns its mazes, so each is returned as a copy: (bits, cols, starts, goals). */
static PyObject *grid_read_cases(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *path;
    breadth_read_options how;
    call call;
    if (!PyArg_ParseTuple(arguments, "yO&O&", &path, read_options_from, &how, call_from, &call))
        return NULL;
    breadth_maze_list *cases;
    call_release_gil(&call);
    breadth_status status = breadth_read_maze_cases(path, &how, &call.options, &cases, &call.error);
    PyObject *list = call_end(&call, status) ? PyList_New((Py_ssize_t)cases->count) : NULL;
    for (size_t i = 0; list && i < cases->count; i++) {
        const breadth_maze *maze = cases->mazes[i];
        PyObject *copy = Py_BuildValue("NKNN", bits_of(maze->grid), breadth_grid_cols(maze->grid),
                                       bytes_of_cells(maze->starts, maze->start_count),
                                       bytes_of_cells(maze->goals, maze->goal_count));
        if (!copy || PyList_SetItem(list, (Py_ssize_t)i, copy) < 0) Py_CLEAR(list);
    }
    breadth_maze_list_free(cases);
    return list;
}

static PyObject *grid_write(PyObject *Py_UNUSED(module), PyObject *arguments) {
    held_grid *held;
    const char *path;
    int drawn;
    call call;
    if (!PyArg_ParseTuple(arguments, "O&ypO&", held_grid_from, &held, &path, &drawn, call_from,
                          &call))
        return NULL;
    call_release_gil(&call);
    breadth_status status =
        drawn ? breadth_write_image(path, held->grid, NULL, NULL, &call.options, &call.error)
              : breadth_write_grid(path, held->grid, &call.options, &call.error);
    return call_end(&call, status) ? Py_NewRef(Py_None) : NULL;
}

PyMethodDef GRID_FUNCTIONS[] = {{"grid_from_array", grid_from_array, METH_VARARGS, NULL},
                                {"grid_to_bits", grid_to_bits, METH_O, NULL},
                                {"grid_from_bits", grid_from_bits, METH_VARARGS, NULL},
                                {"grid_generate", grid_generate, METH_VARARGS, NULL},
                                {"grid_read", grid_read, METH_VARARGS, NULL},
                                {"grid_read_cases", grid_read_cases, METH_VARARGS, NULL},
                                {"grid_write", grid_write, METH_VARARGS, NULL},
                                {NULL, NULL, 0, NULL}};
