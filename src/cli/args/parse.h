/* Turns the arguments into a request. */
#ifndef BREADTH_CLI_ARGS_PARSE_H
#define BREADTH_CLI_ARGS_PARSE_H

#include "cli/args/request.h"

/* Free the request whether or not this succeeds. It refers to the arguments. */
breadth_status request_parse(request *request, int argc, char **argv, breadth_error *error);
void request_free(request *request);

#endif
