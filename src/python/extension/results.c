#include "results.h"

typedef struct view {
    PyObject base;
    breadth_result *result;
    void *bytes;
    Py_ssize_t length;
} view;

static PyTypeObject *view_type;

/* Writable, since nothing reads the result again. */
static int get_buffer(PyObject *object, Py_buffer *buffer, int flags) {
    const view *self = (view *)object;
    return PyBuffer_FillInfo(buffer, object, self->bytes, self->length, false, flags);
}

static void free_view(PyObject *object) {
    PyTypeObject *type = Py_TYPE(object);
    breadth_result_free(((view *)object)->result);
    PyObject_Free(object);
    Py_DECREF((PyObject *)type);
}

bool results_init(void) {
    static PyType_Slot slots[] = {
        {Py_bf_getbuffer, (void *)get_buffer}, {Py_tp_dealloc, (void *)free_view}, {0, NULL}};
    static PyType_Spec spec = {"breadth._core.ResultView", sizeof(view), 0,
                               Py_TPFLAGS_DISALLOW_INSTANTIATION | Py_TPFLAGS_IMMUTABLETYPE, slots};
    view_type = (PyTypeObject *)PyType_FromSpec(&spec);
    return view_type != NULL;
}

PyObject *result_view(breadth_result **result, const void *bytes, size_t length) {
    if (length == 0) return PyByteArray_FromStringAndSize(NULL, 0);
    view *made = PyObject_New(view, view_type);
    if (!made) return NULL;
    made->result = *result;
    made->bytes = (void *)bytes;
    made->length = (Py_ssize_t)length;
    *result = NULL;
    return &made->base;
}

PyObject *result_levels(breadth_result **result) {
    uint64_t count;
    const uint64_t *levels = breadth_result_levels(*result, &count);
    return result_view(result, levels, count * sizeof *levels);
}
