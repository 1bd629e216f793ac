#include "grid_files.h"

#include "grids.h"

static PyObject *bytes_of(const void *items, size_t count, size_t size) {
    return count ? PyBytes_FromStringAndSize(items, (Py_ssize_t)(count * size))
                 : Py_NewRef(Py_None);
}

/* (starts, goals, frame, cell size) */
static PyObject *marks_of(const breadth_maze *maze) {
    const breadth_frame *frame = maze->frame;
    const double *size = maze->cell_size;
    return Py_BuildValue("NNNN", bytes_of(maze->starts, maze->start_count, sizeof(breadth_cell)),
                         bytes_of(maze->goals, maze->goal_count, sizeof(breadth_cell)),
                         frame ? Py_BuildValue("ddddKK", frame->resolution, frame->x, frame->y,
                                               frame->yaw, frame->rows, frame->cols)
                               : Py_NewRef(Py_None),
                         *size > 0 ? Py_BuildValue("dd", size[0], size[1]) : Py_NewRef(Py_None));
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
    PyObject *capsule =
        grid_hold(&call, status, (held_grid){.grid = maze ? maze->grid : NULL, .maze = maze});
    return capsule && maze ? Py_BuildValue("NN", capsule, marks_of(maze)) : NULL;
}

/* The list owns its mazes, so each is returned as a copy: (contents, shape, marks). */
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
        const breadth_grid *grid = cases->mazes[i]->grid;
        PyObject *copy =
            Py_BuildValue("NNN", grid_contents(grid, breadth_grid_has_costs(grid)),
                          tuple_of_shape(breadth_grid_shape(grid)), marks_of(cases->mazes[i]));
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

/* (shape, starts, goals, lengths) */
static PyObject *scenario_read(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *path;
    call call;
    if (!PyArg_ParseTuple(arguments, "yO&", &path, call_from, &call)) return NULL;
    breadth_query_list *list;
    call_release_gil(&call);
    breadth_status status = breadth_read_scenario(path, &call.options, &list, &call.error);
    PyObject *read = NULL;
    if (call_end(&call, status))
        read = Py_BuildValue("NNNN", tuple_of_shape(list->shape),
                             bytes_of(list->start_cells, list->count, sizeof(breadth_cell)),
                             bytes_of(list->goal_cells, list->count, sizeof(breadth_cell)),
                             bytes_of(list->lengths, list->count, sizeof(double)));
    breadth_query_list_free(list);
    return read;
}

/* Packed positions to packed cells, or back. */
static PyObject *frame_convert(PyObject *Py_UNUSED(module), PyObject *arguments) {
    _Static_assert(sizeof(breadth_cell) == sizeof(breadth_position), "one size serves both");
    breadth_frame frame;
    PyObject *given;
    int to_cells;
    if (!PyArg_ParseTuple(arguments, "(ddddKK)Sp", &frame.resolution, &frame.x, &frame.y,
                          &frame.yaw, &frame.rows, &frame.cols, &given, &to_cells))
        return NULL;
    PyObject *made = PyByteArray_FromStringAndSize(NULL, PyBytes_Size(given));
    if (!made) return NULL;
    breadth_cell *cells = (void *)(to_cells ? PyByteArray_AsString(made) : PyBytes_AsString(given));
    breadth_position *positions =
        (void *)(to_cells ? PyBytes_AsString(given) : PyByteArray_AsString(made));
    for (size_t i = 0; i < (size_t)PyBytes_Size(given) / sizeof *cells; i++)
        if (!to_cells)
            positions[i] = breadth_frame_centre(&frame, cells[i]);
        else if (!breadth_frame_cell(&frame, positions[i], &cells[i]))
            cells[i] = (breadth_cell){UINT64_MAX, UINT64_MAX};
    return made;
}

PyMethodDef GRID_FILE_FUNCTIONS[] = {{"grid_read", grid_read, METH_VARARGS, NULL},
                                     {"grid_read_cases", grid_read_cases, METH_VARARGS, NULL},
                                     {"grid_write", grid_write, METH_VARARGS, NULL},
                                     {"scenario_read", scenario_read, METH_VARARGS, NULL},
                                     {"frame_convert", frame_convert, METH_VARARGS, NULL},
                                     {NULL, NULL, 0, NULL}};
