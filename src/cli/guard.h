/* Checks the outputs before any work is done. */
#ifndef BREADTH_CLI_GUARD_H
#define BREADTH_CLI_GUARD_H

#include "cli/inputs.h"

/* Refuses an output that is an input or another output, under any name, or cannot be created. */
breadth_status guard_outputs(const inputs *inputs, breadth_error *error);

#endif
