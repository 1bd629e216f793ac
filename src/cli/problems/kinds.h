/* The table of the kinds of problem. */
#ifndef BREADTH_CLI_PROBLEMS_KINDS_H
#define BREADTH_CLI_PROBLEMS_KINDS_H

#include "cli/problems/problem.h"

/* The kind that this command solves. */
const problem_kind *problem_kind_of(unsigned command);

#endif
