/* A rule set, compiled to find every match of every rule in one pass over a string (Aho and
 * Corasick, 1975). */
#ifndef BREADTH_STRINGS_RULES_MATCHER_H
#define BREADTH_STRINGS_RULES_MATCHER_H

#include "search/graph.h"
#include "strings/alphabet.h"
#include "strings/packing.h"

#include <breadth/strings.h>

#define NO_SYMBOL UINT32_MAX

/* A query whose strings have fixed parts needs one symbol beyond the alphabet, which may take
 * another bit. See skeleton.h. */
enum { PLAIN, SEPARATED, PACKINGS };

/* A rule, in one direction. Its left side is empty where that reverses a deletion. */
typedef struct move {
    uint32_t left_length, right_length;
    uint32_t next; /* the next move that matches wherever this one does, or 0 */
    /* Say that the longer side is the shorter one with a word repeated after it, and also ends with
     * the shorter one. Then a match that is followed by that word gives the same string as the
     * match one word further on: "abab" to "ab" anywhere in "abababab". No other two matches of a
     * move ever do. These are the word's length, and its first symbol or else NO_SYMBOL. */
    uint32_t period, period_symbol;
    uint64_t short_right[PACKINGS]; /* its symbols alone, if it is short */
    size_t right[PACKINGS];         /* its key, in the matcher's `rights` */
    breadth_rule sides;             /* in the rule set's source */
} move;

/* A prefix of some left side. Nodes are numbered by length, the root first. */
typedef struct node {
    uint32_t first_move; /* of those that match here, or 0 */
    uint32_t move_count;
    uint32_t first_child, child_count; /* in order of symbol */
    uint32_t symbol;
    uint32_t fallback; /* the longest proper suffix that is a node */
} node;

typedef struct matcher {
    move *moves; /* from 1 */
    node *nodes;
    /* The first nodes have a full row of transitions; with a large alphabet not all can. */
    uint32_t *rows;
    uint32_t row_count;
    unsigned row_shift;
    uint32_t move_count, longest_left;
    bool periodic; /* some move has a period */
    list rights;
} matcher;

typedef struct rule_set {
    bool keeps_length; /* every rule does */
    bool graded;       /* see grading.h */
    alphabet alphabet;
    packing packings[PACKINGS];
    matcher matchers[2]; /* by direction */
} rule_set;

/* The source has each rule's left side and then its right, and must outlive the set. */
rule_set *rules_compile(run *run, const text *source, size_t count, bool both_ways);
void rules_free(run *run, rule_set *rules);

uint32_t matcher_step_slowly(const matcher *matcher, uint32_t node, uint32_t symbol);

static inline uint32_t matcher_step(const matcher *matcher, uint32_t node, uint32_t symbol) {
    if (node >= matcher->row_count) return matcher_step_slowly(matcher, node, symbol);
    return matcher->rows[node << matcher->row_shift | symbol];
}

/* Whether the move's successors get a hint (see rewriting.c). The hint stands for making two
 * rewrites in the other order, and so this one last: if it shortens the string, that order would
 * pass through a longer one, which max_length might hide. */
static inline bool move_hints(const move *move, bool length_limited) {
    return !length_limited || move->right_length >= move->left_length;
}

/* Whether some move matches the empty string, and so everywhere. */
static inline bool matcher_inserts(const matcher *matcher) { return matcher->nodes->first_move; }

#endif
