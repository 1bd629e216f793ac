/* The search that breadth's string search is measured against. */
#ifndef BREADTH_BENCH_STRING_BASELINE_H
#define BREADTH_BENCH_STRING_BASELINE_H

#include "contest.h"

/* Rules, or with none, a word ladder. Letters are ASCII. */
typedef struct string_problem {
    breadth_rule *rules;
    const char **words;
    size_t rule_count, word_count;
    const char *start, *goal; /* with no goal, it counts the levels */
    uint64_t max_steps;
} string_problem;

/* A queue and a hash set of whole strings. Rules are tried one by one, and a ladder tries every
 * letter in every place. */
attempt textbook_string_search(const string_problem *problem);

#endif
