/* Rule sets, word lists and puzzles, which the library searches alike, as spaces. */
#ifndef BREADTH_CLI_PROBLEMS_SPACE_H
#define BREADTH_CLI_PROBLEMS_SPACE_H

#include "cli/problems/problem.h"

problem_step rules_load, rules_prepare;
problem_step words_load, words_prepare;
problem_step puzzle_load, puzzle_prepare;
extern const search_calls SPACE_CALLS;

#endif
