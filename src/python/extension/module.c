/* breadth._core: the public C API, as the Python layer needs it. _core.pyi lists its functions. */
#include "grid_files.h"
#include "grid_searches.h"
#include "grids.h"
#include "results.h"
#include "space_searches.h"
#include "spaces.h"

#define ADD_WANT(module, name) PyModule_AddIntConstant(module, #name, BREADTH_WANT_##name)

PyMODINIT_FUNC PyInit__core(void); /* NOLINT(bugprone-reserved-identifier): Python's name for it */

PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "breadth._core",
                                     .m_size = -1};
    PyObject *module = results_init() ? PyModule_Create(&definition) : NULL;
    if (module &&
        (PyModule_AddFunctions(module, GRID_FUNCTIONS) ||
         PyModule_AddFunctions(module, GRID_FILE_FUNCTIONS) ||
         PyModule_AddFunctions(module, GRID_SEARCH_FUNCTIONS) ||
         PyModule_AddFunctions(module, SPACE_FUNCTIONS) ||
         PyModule_AddFunctions(module, SPACE_SEARCH_FUNCTIONS) ||
         PyModule_AddStringConstant(module, "VERSION", breadth_version()) ||
         PyModule_AddIntMacro(module, BREADTH_MAX_THREADS) || ADD_WANT(module, PATH) ||
         ADD_WANT(module, ALL_PATHS) || ADD_WANT(module, MOVES) || ADD_WANT(module, LEVELS) ||
         ADD_WANT(module, DISTANCES) || ADD_WANT(module, NEAREST) || ADD_WANT(module, DIRECTIONS) ||
         ADD_WANT(module, EDGES) || ADD_WANT(module, CLASSES) || ADD_WANT(module, LAST_LEVEL) ||
         ADD_WANT(module, TORTUOSITY)))
        Py_CLEAR(module);
    return module;
}
