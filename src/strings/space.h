/* A space whose states are strings: rules, with or without variables, or a word list. */
#ifndef BREADTH_STRINGS_SPACE_H
#define BREADTH_STRINGS_SPACE_H

#include "search/space.h"
#include "strings/alphabet.h"

#include <breadth/strings.h>

enum { MOST_VARIABLES = 256 };

typedef struct string_space {
    breadth_space base;
    /* As given, but normalised: each word, or each rule's left side and then its right. */
    text source;
    size_t count;
    unsigned flags;
    /* One of the three. */
    struct rule_set *rules;
    struct pattern_set *patterns;
    struct word_index *words;
    list idle_letters;  /* for rules, a rule's number over a symbol: see rules/idle_letters.h */
    list rule_offsets;  /* for rules: where each starts in the source */
    alphabet variables; /* for patterns */
    alphabet alphabet;  /* for words */
} string_space;

static inline const string_space *strings_of(const breadth_space *space) {
    return (const string_space *)space;
}

/* Appends the query's starts, then its goals, in the normal form of the space. */
bool query_normal_ends(run *run, const breadth_space *space, const breadth_space_query *query,
                       text *ends);

#endif
