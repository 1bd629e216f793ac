/* The commands maze, rewrite, ladder and puzzle. */
#ifndef BREADTH_CLI_COMMANDS_SEARCH_H
#define BREADTH_CLI_COMMANDS_SEARCH_H

#include "cli/batch/ranks.h"

/* Returns the exit status. The ranks may be NULL. */
int command_search(const request *request, const ranks *ranks);

#endif
