/* The command gen. */
#ifndef BREADTH_CLI_COMMANDS_GEN_H
#define BREADTH_CLI_COMMANDS_GEN_H

#include "cli/args/request.h"

/* Returns the exit status. */
int command_gen(const request *request);

#endif
