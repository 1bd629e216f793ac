/* Queries of strings with one start and at most one goal. */
#ifndef BREADTH_TESTS_QUERIES_H
#define BREADTH_TESTS_QUERIES_H

#include <breadth/strings.h>

/* The goal may be NULL. The query points at both arguments. */
static inline breadth_space_query query_for(const char *const *start, const char *const *goal,
                                            unsigned want) {
    breadth_space_query query = breadth_space_query_defaults();
    query.starts = start;
    query.start_count = 1;
    query.goals = goal;
    query.goal_count = goal != NULL;
    query.want = want;
    return query;
}

#endif
