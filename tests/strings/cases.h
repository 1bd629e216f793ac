/* Problems for the tests of strings, and a result written out so that two can be compared. */
#ifndef BREADTH_TESTS_STRINGS_CASES_H
#define BREADTH_TESTS_STRINGS_CASES_H

#include "support/queries.h"
#include "support/testing.h"

#define STRINGS(...) ((const char *const[]){__VA_ARGS__})

enum { MOST_RULES = 8, MOST_ENDS = 4, MOST_WORDS = 300, POOL_BYTES = 1 << 17 };

/* A seeded space and query. It points into itself, so it cannot be copied. */
typedef struct problem {
    breadth_space *space;
    breadth_space_query query;
    const char *starts[MOST_ENDS], *goals[MOST_ENDS];
    char pool[POOL_BYTES];
    size_t pool_used;
} problem;

void random_rules(problem *problem, uint64_t seed);
/* Repetitive strings and rules, near the ends of a key's words, among rules that cannot fire. */
void random_periodic(problem *problem, uint64_t seed);
/* Rules that keep a string's length, between fixed letters. */
void random_swaps(problem *problem, uint64_t seed);
void random_patterns(problem *problem, uint64_t seed);
void random_ladder(problem *problem, uint64_t seed);

/* Whether the query is refused for that. */
bool has_end_in_another_case(const breadth_space *space, const breadth_space_query *query);

/* From "left right left right ...", where an underscore is the empty string. */
breadth_space *rules_from(const char *pairs, unsigned flags);
/* Literal if `variables` is NULL. */
breadth_space *patterns_from(const char *pairs, const char *variables, unsigned flags);

/* Searches, and verifies the result. */
breadth_result *solve(const breadth_space *space, const breadth_space_query *query,
                      const breadth_options *options);

/* All that a result holds but its costs. The caller frees it. */
char *describe(const breadth_result *result, unsigned want);

/* Solves, and compares the description. */
void expect_answer(const breadth_space *space, breadth_space_query query, const char *expected);

typedef struct piece {
    const char *text;
    size_t count;
} piece;

/* REPEATED({"a", 2}, {"b", 1}) is "aab". The caller frees it. */
#define REPEATED(...) join_pieces((const piece[]){__VA_ARGS__, {NULL, 0}})
char *join_pieces(const piece *pieces);

#endif
