/* A rule set, compiled to find every match of every rule in one pass over a string (Aho and
 * Corasick, 1975). */
#ifndef BREADTH_STRINGS_RULES_H
#define BREADTH_STRINGS_RULES_H

#include "strings/rules/packing.h"
#include "strings/space.h"

#define NO_SYMBOL UINT32_MAX

/* A query whose strings have fixed parts needs one symbol beyond the alphabet, which may take
 * another bit. See skeleton.h. */
enum { PLAIN, SEPARATED, PACKINGS };

/* A rule, in one direction. Its left side is empty where that reverses a deletion. */
typedef struct move {
    uint32_t left_length, right_length;
    uint32_t next; /* the next move that matches wherever this one does, or 0 */
    /* If both sides repeat one symbol: that symbol. Every match in a run gives the same string. */
    uint32_t run_symbol;
    uint64_t short_right[PACKINGS]; /* its symbols alone, if it is short */
    size_t right[PACKINGS];         /* its key, in the matcher's `rights` */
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
    uint32_t longest_left;
    list rights;
} matcher;

typedef struct rule_set {
    packing packings[PACKINGS];
    matcher matchers[2]; /* by direction */
} rule_set;

bool rules_compile(run *run, string_space *space);
void rules_free(rule_set *rules);

uint32_t matcher_step_slowly(const matcher *matcher, uint32_t node, uint32_t symbol);

static inline uint32_t matcher_step(const matcher *matcher, uint32_t node, uint32_t symbol) {
    if (node >= matcher->row_count) return matcher_step_slowly(matcher, node, symbol);
    return matcher->rows[node << matcher->row_shift | symbol];
}

/* Whether some move matches the empty string, and so everywhere. */
static inline bool matcher_inserts(const matcher *matcher) { return matcher->nodes->first_move; }

#endif
