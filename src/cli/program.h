/* The whole command, which breadth and breadth-mpi share. */
#ifndef BREADTH_CLI_PROGRAM_H
#define BREADTH_CLI_PROGRAM_H

#include "cli/batch/ranks.h"

/* Returns the exit status. The ranks may be NULL. Leaves the request for the caller to free. */
int program_run(request *request, int argc, char **argv, const ranks *ranks);

#endif
