/* Mazes in text: digits, tables, drawings, Moving AI maps and nested arrays.
 *
 * They are all read in the same steps. heading.c finds the first row and the kind of maze;
 * layout.c or read_json_rows.c rewrites each row as symbols that run together; and cells.c looks
 * those up in a legend, whose defaults are all that the kinds differ in. */
#ifndef BREADTH_IO_MAZE_TEXT_READ_TEXT_H
#define BREADTH_IO_MAZE_TEXT_READ_TEXT_H

#include "io/maze/loader.h"

bool read_text_maze(loader *load);

#endif
