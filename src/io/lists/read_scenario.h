/* Moving AI's scenarios, for flat maps and for voxels. */
#ifndef BREADTH_IO_LISTS_READ_SCENARIO_H
#define BREADTH_IO_LISTS_READ_SCENARIO_H

#include "io/lists/query_file.h"

/* Takes the text after the line "version". With no grid, it finds a shape that holds the cells. */
bool read_scenario(query_reader *r, span text);

#endif
