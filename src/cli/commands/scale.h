/* The scale command. Its parts are in the folder of that name. */
#ifndef BREADTH_CLI_COMMANDS_SCALE_H
#define BREADTH_CLI_COMMANDS_SCALE_H

#include "cli/args/request.h"

int command_scale(const request *request);

#endif
