/* Reading and writing grids, and what comes with them: scenarios, and the frames of maps. */
#ifndef BREADTH_PYTHON_EXTENSION_GRID_FILES_H
#define BREADTH_PYTHON_EXTENSION_GRID_FILES_H

#include <Python.h>

extern PyMethodDef GRID_FILE_FUNCTIONS[];

#endif
