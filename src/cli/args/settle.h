/* What the options mean together. */
#ifndef BREADTH_CLI_ARGS_SETTLE_H
#define BREADTH_CLI_ARGS_SETTLE_H

#include "cli/args/request.h"

/* Fills in what the options imply, and refuses those that contradict each other. */
breadth_status request_settle(request *request, breadth_error *error);

#endif
