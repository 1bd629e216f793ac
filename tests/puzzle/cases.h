/* Puzzles made by chance, and searches of them that must succeed. */
#ifndef BREADTH_TESTS_PUZZLE_CASES_H
#define BREADTH_TESTS_PUZZLE_CASES_H

#include "support/testing.h"

#include <breadth/puzzle.h>

enum { MOST_TEST_PLACES = 160, STATE_BYTES = 8 * MOST_TEST_PLACES };

/* Up to three sets, perhaps with twists, identical pieces, several orbits, or pieces that move
 * together as stickers do. The first set has about `pieces`. */
breadth_space *random_puzzle(chance *chance, unsigned pieces);

breadth_space *named_puzzle(const char *spec);

/* The solved state with two pieces of one set exchanged, which the moves may or may not reach. */
void swap_two_pieces(chance *chance, const breadth_space *space, char *state);

/* With no goal, it explores. The query points at the arguments. */
breadth_space_query puzzle_query(const char *const *start, const char *const *goal, unsigned want);

breadth_result *searched(const breadth_space *space, const breadth_space_query *query,
                         const breadth_options *options);
breadth_result *verified(const breadth_space *space, const breadth_space_query *query,
                         const breadth_options *options);

/* As "1 3 6", or for a goal, the moves as "R U2", or "none". It lasts until the next call. */
const char *answer_text(const breadth_result *result);

/* A limit within which the ends reach about so many states, or none if that is all of them. */
uint64_t affordable_steps(const breadth_space *space, breadth_space_query query, uint64_t states);

/* Compares the outcomes, and the levels or the moves. */
void assert_same_and_free(breadth_result *result, const breadth_result *right);
void assert_ranks_agree(const breadth_space *space, const breadth_space_query *query,
                        unsigned ranks, const breadth_result *right);

/* The state after so many moves, chosen by chance from a list such as "R U". */
void scramble_by_chance(chance *chance, const breadth_space *space, const char *names,
                        unsigned count, char *state);

/* The levels from the solved state, as answer_text() gives them. */
const char *levels_text(const breadth_space *space, uint64_t max_steps);

#endif
