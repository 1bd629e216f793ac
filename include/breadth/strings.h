/* Spaces whose states are strings: rewriting rules, rules with variables, and word ladders.
 *
 * Text is UTF-8 and ends at a NUL. It is normalised to NFC, and a letter is then one code point. */
#ifndef BREADTH_STRINGS_H
#define BREADTH_STRINGS_H

#include <breadth/space.h>

/* A step replaces one occurrence of `left` by `right`. Either may be empty: an empty `left` occurs
 * before and after every letter. */
typedef struct breadth_rule {
    const char *left, *right;
} breadth_rule;

enum {
    BREADTH_RULES_BOTH_WAYS = 1,  /* also from right to left; a deletion then inserts anywhere */
    BREADTH_WORDS_IGNORE_CASE = 2 /* fold the case of the words, and of each query's ends */
};

/* All three copy what they are given.
 *
 * A move is "RULE@POSITION", both from 1, or "-RULE@POSITION" from right to left. */
BREADTH_API breadth_status breadth_space_from_rules(const breadth_rule *rules, size_t count,
                                                    unsigned flags, const breadth_options *options,
                                                    breadth_space **space, breadth_error *error);

/* Each letter of `variables`, of which there may be 256, stands for any string, the empty one
 * included, and for the same one wherever it recurs in a rule. A rule with a variable matches the
 * whole string, in every way that it can, and its moves are at position 1. A rule with none is as
 * above. A variable on the right alone is invalid, and with BREADTH_RULES_BOTH_WAYS so is one on
 * the left alone. In a query's ends the same letters are only letters.
 *
 * NULL says that nobody has been asked. There are then none, but a query is invalid if a letter
 * that it cannot make, such as x, is used as one would be. */
BREADTH_API breadth_status breadth_space_from_patterns(const breadth_rule *rules, size_t count,
                                                       const char *variables, unsigned flags,
                                                       const breadth_options *options,
                                                       breadth_space **space, breadth_error *error);

/* A step changes one letter and gives a listed word. A start need not be listed. A goal that is
 * neither listed nor a start is dropped with a warning. An end that is listed only in another case
 * is invalid. A move is "LETTER@POSITION". */
BREADTH_API breadth_status breadth_space_from_words(const char *const *words, size_t count,
                                                    unsigned flags, const breadth_options *options,
                                                    breadth_space **space, breadth_error *error);

#endif
