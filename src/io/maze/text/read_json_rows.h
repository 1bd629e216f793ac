/* Rows as nested arrays: [[1,0],[1,1]], or ["10","11"]. A volume is an array of those. */
#ifndef BREADTH_IO_MAZE_TEXT_READ_JSON_ROWS_H
#define BREADTH_IO_MAZE_TEXT_READ_JSON_ROWS_H

#include "io/maze/loader.h"

/* Starts on the line that opens the array. Its first value shows the kind of maze. */
bool read_json_rows(loader *load);

#endif
