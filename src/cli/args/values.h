/* Reads the values of options. */
#ifndef BREADTH_CLI_ARGS_VALUES_H
#define BREADTH_CLI_ARGS_VALUES_H

#include "cli/args/options.h"

/* Stores the value in the option's field of the request. */
breadth_status value_store(request *request, const option_row *option, const char *value,
                           breadth_error *error);

#endif
