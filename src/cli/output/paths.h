/* Checks where the outputs go, before any work is done. */
#ifndef BREADTH_CLI_OUTPUT_PATHS_H
#define BREADTH_CLI_OUTPUT_PATHS_H

#include "cli/args/inputs.h"

/* Refuses the file as an input if an output would replace it. It may be NULL. */
breadth_status check_is_no_output(const output_request *outputs, const char *input,
                                  breadth_error *error);

/* Whether the name is that of a regular file with something in it. */
bool holds_earlier_result(const char *path);

/* Refuses an output that is an input or another output, under any name; that lies in a checkpoint;
 * whose ending promises another format; or that cannot be created. */
breadth_status check_output_paths(const inputs *inputs, breadth_error *error);

#endif
