/* Rewrites strings of one or two words under a few short rules, at all places at once.
 *
 * For each symbol, one word has a bit wherever the string has that symbol. Shifting those words and
 * ANDing them gives all the matches of a left side (Baeza-Yates and Gonnet, 1992), in a few steps
 * however long the string. The successors and their hints are those that the automaton gives. */
#ifndef BREADTH_STRINGS_RULES_BITWISE_H
#define BREADTH_STRINGS_RULES_BITWISE_H

#include "strings/rules/skeleton.h"

/* Past these, one pass of the automaton is quicker. */
enum { BITWISE_SYMBOLS = 8, BITWISE_MOVES = 12, BITWISE_TESTS = 32 };

typedef struct bitwise_move {
    /* The left side's symbols, and then those of the period, are a range of the tests. */
    uint8_t first_test, left_length, period, right_length;
    bool hints; /* see move_hints() */
    uint64_t right;
    uint128 places; /* where a match may begin */
} bitwise_move;

typedef struct bitwise {
    const layout *layout;
    bool length_limited;
    unsigned move_count;
    /* The longest strings whose successors all fit in one word, and in two. Negative if none. */
    int narrow_length, wide_length;
    uint128 ones; /* the lowest bit of every symbol */
    uint8_t tests[BITWISE_TESTS];
    bitwise_move moves[BITWISE_MOVES];
} bitwise;

/* If the rules are too many or too long, it takes no string. */
void bitwise_compile(bitwise *bitwise, const matcher *matcher, const layout *layout,
                     bool length_limited);

/* Takes states from the front of the slice until `out` is full or one is too long. */
bool bitwise_expand(const bitwise *bitwise, slice *states, successors *out);

#endif
