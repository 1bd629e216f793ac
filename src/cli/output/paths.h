/* Checks where the outputs go, before any work is done. */
#ifndef BREADTH_CLI_OUTPUT_PATHS_H
#define BREADTH_CLI_OUTPUT_PATHS_H

#include "cli/args/inputs.h"

/* Refuses an output that is an input or another output, under any name, or cannot be created. */
breadth_status check_output_paths(const inputs *inputs, breadth_error *error);

#endif
