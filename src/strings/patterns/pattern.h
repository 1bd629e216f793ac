/* Rules with variables, as in Post's canonical systems (1943), compiled for backtracking. */
#ifndef BREADTH_STRINGS_PATTERNS_PATTERN_H
#define BREADTH_STRINGS_PATTERNS_PATTERN_H

#include "strings/patterns/index.h"
#include "strings/space.h"

/* One letter of a side. Variables are numbered in the order in which the left side has them. */
typedef struct term {
    enum { CONSTANT, NEW_VARIABLE, KNOWN_VARIABLE } kind;
    uint32_t value; /* a symbol, or a variable's number */
} term;

typedef struct variable {
    uint32_t first_term; /* in the left side */
    uint32_t uses;       /* in the left side */
} variable;

/* A rule, in one direction, that matches whole strings. A rule that was written with no variable
 * gets one at each end. */
typedef struct pattern {
    term *left, *right; /* one block */
    uint32_t left_terms, right_terms;
    uint32_t constants; /* in the left side */
    variable *variables;
    uint32_t variable_count;
    int32_t rule; /* from 1, and negative from right to left */
    bool literal;
} pattern;

typedef struct pattern_set {
    alphabet constants;
    /* By direction. There are none backwards if any rule drops a variable, since anything at all
     * might have stood in its place. */
    pattern *patterns[2];
    size_t counts[2];
    pattern_index indexes[2];
    /* By direction, by their number of variables, and by whether they have a constant. */
    uint32_t census[2][MOST_VARIABLES + 1][2];
    uint32_t most_variables;
    bool reversible;
} pattern_set;

/* Refuses a variable that a rule would have to make from nothing. */
pattern_set *patterns_compile(run *run, const string_space *space);
void patterns_free(pattern_set *set);

/* Where a variable lies in the string. */
typedef struct binding {
    size_t begin, length;
    size_t spare; /* the letters that were left for it and for the variables after it */
} binding;

/* The ways in which one pattern matches one string, one after another. */
typedef struct matches {
    const pattern *pattern;
    const uint32_t *symbols;
    size_t length;
    binding *bindings; /* one a variable */
    uint32_t bound;    /* the variables that have a binding on trial */
    bool begun;
    uint64_t work; /* letters compared so far, roughly */
} matches;

typedef enum match_outcome { MATCHED, NO_MORE_MATCHES, MATCHING_PAUSED } match_outcome;

/* Finds the next match. That can take exponential time, so it pauses when `work` reaches the limit,
 * and goes on when called again. */
match_outcome matches_next(matches *matches, uint64_t work_limit);

#endif
