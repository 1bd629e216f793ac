#ifndef BREADTH_STRINGS_SPACE_H
#define BREADTH_STRINGS_SPACE_H

#include "strings/alphabet.h"
#include "strings/graph.h"

#include <breadth/strings.h>

struct breadth_space {
    /* As given, but normalised: each word, or each rule's left side and then its right. */
    text source;
    size_t count;
    unsigned flags;
    uint64_t memory;
    alphabet alphabet;
    /* One of the two. */
    struct rule_set *rules;
    struct word_index *words;
};

/* Copies a caller's query over the defaults, and checks it. */
bool query_accept(run *run, const breadth_space *space, const breadth_space_query *given,
                  breadth_space_query *query);

/* Appends the query's starts, then its goals, in the normal form of the space. */
bool query_normal_ends(run *run, const breadth_space *space, const breadth_space_query *query,
                       text *ends);

graph *rewriting_graph(run *run, const breadth_space *space, const breadth_space_query *query);
graph *ladder_graph(run *run, const breadth_space *space, const breadth_space_query *query);

#endif
