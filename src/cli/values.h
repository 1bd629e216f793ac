/* Reads the values of options. */
#ifndef BREADTH_CLI_VALUES_H
#define BREADTH_CLI_VALUES_H

#include "cli/options.h"

/* Stores the value in the option's field of the request. */
breadth_status value_store(request *request, const option_row *option, const char *value,
                           breadth_error *error);

/* ROW,COL */
bool value_read_cell(const char *value, breadth_cell *cell);

/* Reads digits and moves past them. False if there are none, or too many for 64 bits. */
bool value_read_digits(const char **at, uint64_t *number);

#endif
