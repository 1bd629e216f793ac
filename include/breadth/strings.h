/* Spaces whose states are strings: rewriting rules and word ladders.
 *
 * Text is UTF-8 and ends at a NUL. It is normalised to NFC, and a letter is then one code point. */
#ifndef BREADTH_STRINGS_H
#define BREADTH_STRINGS_H

#include <breadth/space.h>

/* A step replaces one occurrence of `left`, which is not empty, by `right`, which may be. */
typedef struct breadth_rule {
    const char *left, *right;
} breadth_rule;

enum {
    BREADTH_RULES_BOTH_WAYS = 1,  /* also from right to left; a deletion then inserts anywhere */
    BREADTH_WORDS_IGNORE_CASE = 2 /* fold the case of the words, and of each query's ends */
};

/* Both copy what they are given. */
BREADTH_API breadth_status breadth_space_from_rules(const breadth_rule *rules, size_t count,
                                                    unsigned flags, const breadth_options *options,
                                                    breadth_space **space, breadth_error *error);

/* A step changes one letter and gives a listed word. A start need not be listed. A goal that is
 * neither listed nor a start is dropped with a warning. */
BREADTH_API breadth_status breadth_space_from_words(const char *const *words, size_t count,
                                                    unsigned flags, const breadth_options *options,
                                                    breadth_space **space, breadth_error *error);

#endif
