#ifndef BREADTH_CLI_ARGS_HELP_H
#define BREADTH_CLI_ARGS_HELP_H

#include "cli/args/request.h"
#include "cli/support/text.h"

/* The help of the request's command or, if it has none, an overview. */
void help_describe(text *help, const request *request);

#endif
