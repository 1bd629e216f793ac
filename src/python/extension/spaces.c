#include "spaces.h"

#include "call.h"
#include "texts.h"

static const char CAPSULE[] = "breadth.space";

static void free_capsule(PyObject *capsule) {
    breadth_space_free(PyCapsule_GetPointer(capsule, CAPSULE));
}

/* Ends the call that made the space. */
static PyObject *hold(call *call, breadth_status status, breadth_space *space) {
    PyObject *capsule = call_end(call, status) ? PyCapsule_New(space, CAPSULE, free_capsule) : NULL;
    if (!capsule) breadth_space_free(space);
    return capsule;
}

int space_from(PyObject *capsule, void *space) {
    return (*(breadth_space **)space = PyCapsule_GetPointer(capsule, CAPSULE)) != NULL;
}

static int metric_from(PyObject *name, void *metric) {
    *(breadth_metric *)metric = BREADTH_METRIC_DEFAULT;
    if (name == Py_None) return true;
    const char *text = PyUnicode_Check(name) ? PyUnicode_AsUTF8AndSize(name, NULL) : NULL;
    if (text && breadth_metric_from_name(text, metric)) return true;
    PyErr_Clear();
    PyErr_Format(PyExc_ValueError, "metric must be 'powers', 'quarter' or 'given', not %R", name);
    return false;
}

/* The rules come as their sides: left, right, left, right and so on. */
static PyObject *space_from_rules(PyObject *Py_UNUSED(module), PyObject *arguments) {
    texts sides;
    const char *variables;
    int both_ways;
    call call;
    if (!PyArg_ParseTuple(arguments, "O&zpO&", texts_from, &sides, &variables, &both_ways,
                          call_from, &call))
        return NULL;
    const size_t count = sides.count / 2;
    breadth_rule *rules = PyMem_Calloc(count, sizeof *rules);
    for (size_t i = 0; rules && i < count; i++)
        rules[i] = (breadth_rule){sides.items[2 * i], sides.items[2 * i + 1]};
    PyMem_Free(sides.items);
    if (!rules) return PyErr_NoMemory();
    breadth_space *space;
    call_release_gil(&call);
    breadth_status status = breadth_space_from_patterns(rules, count, variables,
                                                        both_ways ? BREADTH_RULES_BOTH_WAYS : 0,
                                                        &call.options, &space, &call.error);
    PyObject *made = hold(&call, status, space);
    PyMem_Free(rules);
    return made;
}

static PyObject *space_from_words(PyObject *Py_UNUSED(module), PyObject *arguments) {
    texts words;
    int ignore_case;
    call call;
    if (!PyArg_ParseTuple(arguments, "O&pO&", texts_from, &words, &ignore_case, call_from, &call))
        return NULL;
    breadth_space *space;
    call_release_gil(&call);
    breadth_status status = breadth_space_from_words(words.items, words.count,
                                                     ignore_case ? BREADTH_WORDS_IGNORE_CASE : 0,
                                                     &call.options, &space, &call.error);
    PyObject *made = hold(&call, status, space);
    PyMem_Free(words.items);
    return made;
}

/* One set of pieces. The numbers come as 32 bits each: the solved state, and each move in turn. */
static PyObject *space_from_moves(PyObject *Py_UNUSED(module), PyObject *arguments) {
    texts names;
    PyObject *solved, *places;
    breadth_puzzle puzzle = breadth_puzzle_defaults();
    call call;
    if (!PyArg_ParseTuple(arguments, "O&SSO&O&", texts_from, &names, &places, &solved, metric_from,
                          &puzzle.metric, call_from, &call))
        return NULL;
    const breadth_piece_set set = {(uint32_t)((size_t)PyBytes_Size(solved) / sizeof(uint32_t)), 1};
    const uint32_t *from = (void *)PyBytes_AsString(places);
    const bool whole = (size_t)PyBytes_Size(places) == names.count * set.pieces * sizeof *from;
    breadth_move *moves = whole ? PyMem_Calloc(names.count, sizeof *moves) : NULL;
    for (size_t i = 0; moves && i < names.count; i++)
        moves[i] = (breadth_move){names.items[i], from + i * set.pieces, NULL};
    PyMem_Free(names.items);
    if (!whole) return PyErr_Format(PyExc_ValueError, "each move needs a place for each piece");
    if (!moves) return PyErr_NoMemory();
    puzzle.sets = &set;
    puzzle.set_count = 1;
    puzzle.moves = moves;
    puzzle.move_count = names.count;
    puzzle.solved = (void *)PyBytes_AsString(solved);
    breadth_space *space;
    call_release_gil(&call);
    breadth_status status = breadth_space_from_puzzle(&puzzle, &call.options, &space, &call.error);
    PyObject *made = hold(&call, status, space);
    PyMem_Free(moves);
    return made;
}

static PyObject *puzzle_generate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *spec;
    call call;
    if (!PyArg_ParseTuple(arguments, "sO&", &spec, call_from, &call)) return NULL;
    breadth_space *space;
    call_release_gil(&call);
    breadth_status status = breadth_puzzle_generate(spec, &call.options, &space, &call.error);
    return hold(&call, status, space);
}

static PyObject *puzzle_read(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *path;
    breadth_metric metric;
    breadth_read_options how;
    call call;
    if (!PyArg_ParseTuple(arguments, "yO&O&O&", &path, metric_from, &metric, read_options_from,
                          &how, call_from, &call))
        return NULL;
    breadth_space *space;
    call_release_gil(&call);
    breadth_status status =
        breadth_read_puzzle(path, metric, &how, &call.options, &space, &call.error);
    return hold(&call, status, space);
}

static PyObject *puzzle_only(PyObject *Py_UNUSED(module), PyObject *arguments) {
    breadth_space *whole, *space;
    const char *moves;
    call call;
    if (!PyArg_ParseTuple(arguments, "O&sO&", space_from, &whole, &moves, call_from, &call))
        return NULL;
    call_release_gil(&call);
    breadth_status status = breadth_puzzle_only(whole, moves, &call.options, &space, &call.error);
    return hold(&call, status, space);
}

static PyObject *puzzle_scramble(PyObject *Py_UNUSED(module), PyObject *arguments) {
    breadth_space *space;
    const char *moves;
    call call;
    if (!PyArg_ParseTuple(arguments, "O&sO&", space_from, &space, &moves, call_from, &call))
        return NULL;
    const size_t size = breadth_puzzle_state_size(space);
    char *state = PyMem_Malloc(size);
    if (!state) return PyErr_NoMemory();
    call_release_gil(&call);
    breadth_status status =
        breadth_puzzle_scramble(space, moves, state, size, &call.options, &call.error);
    PyObject *text = call_end(&call, status) ? PyUnicode_FromString(state) : NULL;
    PyMem_Free(state);
    return text;
}

static PyObject *list_of_rules(const breadth_rule *rules, size_t count) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *rule = Py_BuildValue("ss", rules[i].left, rules[i].right);
        if (!rule || PyList_SetItem(list, (Py_ssize_t)i, rule) < 0) Py_CLEAR(list);
    }
    return list;
}

/* The letters that stand for the empty word, when alone. */
static const char *empty_words(const breadth_rule_list *list) {
    if (list->one_is_empty) return list->epsilon_is_empty ? "1ε" : "1";
    return list->epsilon_is_empty ? "ε" : "";
}

static PyObject *rules_read(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *path;
    breadth_read_options how;
    call call;
    if (!PyArg_ParseTuple(arguments, "yO&O&", &path, read_options_from, &how, call_from, &call))
        return NULL;
    breadth_rule_list *list;
    PyObject *read = NULL;
    call_release_gil(&call);
    if (call_end(&call, breadth_read_rules(path, &how, &call.options, &list, &call.error)))
        read = Py_BuildValue("Nnszz", list_of_rules(list->rules, list->count),
                             (Py_ssize_t)list->relation_count, empty_words(list), list->start,
                             list->goal);
    breadth_rule_list_free(list);
    return read;
}

static PyObject *words_read(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *path;
    breadth_read_options how;
    call call;
    if (!PyArg_ParseTuple(arguments, "yO&O&", &path, read_options_from, &how, call_from, &call))
        return NULL;
    breadth_word_list *list;
    PyObject *read = NULL;
    call_release_gil(&call);
    if (call_end(&call, breadth_read_words(path, &how, &call.options, &list, &call.error)))
        read =
            Py_BuildValue("Nzz", list_of_texts(list->words, list->count), list->start, list->goal);
    breadth_word_list_free(list);
    return read;
}

PyMethodDef SPACE_FUNCTIONS[] = {{"space_from_rules", space_from_rules, METH_VARARGS, NULL},
                                 {"space_from_words", space_from_words, METH_VARARGS, NULL},
                                 {"space_from_moves", space_from_moves, METH_VARARGS, NULL},
                                 {"puzzle_generate", puzzle_generate, METH_VARARGS, NULL},
                                 {"puzzle_read", puzzle_read, METH_VARARGS, NULL},
                                 {"puzzle_only", puzzle_only, METH_VARARGS, NULL},
                                 {"puzzle_scramble", puzzle_scramble, METH_VARARGS, NULL},
                                 {"rules_read", rules_read, METH_VARARGS, NULL},
                                 {"words_read", words_read, METH_VARARGS, NULL},
                                 {NULL, NULL, 0, NULL}};
