/* A puzzle as the verifier sees it: spelt states, and the moves as they were given. It uses none of
 * the steps, orbits, keys or pages that the search is built on. */
#ifndef BREADTH_PUZZLE_PLAIN_H
#define BREADTH_PUZZLE_PLAIN_H

#include "search/space.h"

bool puzzle_plain_begin(plain_steps *steps);
void puzzle_plain_end(plain_steps *steps);
bool puzzle_plain_successors(plain_steps *steps, const char *state, bool backwards, bool *pruned);
bool puzzle_plain_move(plain_steps *steps, const char *state, const char *name);
bool puzzle_plain_invariant(plain_steps *steps, const char *state, text *out);

#endif
