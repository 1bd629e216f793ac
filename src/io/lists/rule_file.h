/* What the forms of rule file are read into. */
#ifndef BREADTH_IO_LISTS_RULE_FILE_H
#define BREADTH_IO_LISTS_RULE_FILE_H

#include "core/memory.h"
#include "io/input/text.h"

typedef enum rule_sign { SIGN_ARROW, SIGN_DOUBLE_ARROW, SIGN_EQUALS } rule_sign;

typedef struct rule_file {
    breadth_rule_list list;
    char *text; /* the whole file, which every string points into */
    breadth_rule *rules;
    size_t capacity;
    rule_sign *signs; /* one for each rule, or NULL if the form has only arrows */
    size_t sign_capacity;
    uint64_t ends_line;
    bool is_exact; /* the form leaves no doubt about where its strings begin and end */
} rule_file;

/* These end their words with NULs, so those must no longer be needed as part of the text. */
bool rule_file_add(input *in, rule_file *file, span left, span right);
void rule_file_set_ends(const input *in, rule_file *file, span start, span goal);

/* A word alone after the rules is the start, or the goal if the caller has a start. */
bool rule_file_set_lone_end(input *in, rule_file *file, span word);

/* The same for the text that is left, from the input's line on. It may also be blank. */
bool rule_file_read_last_word(input *in, rule_file *file, span rest);

/* Once all is read: makes ε and 1 empty, fails if the sides or the ends were meant otherwise, and
 * adds each relation from right to left. */
bool rule_file_settle(input *in, rule_file *file);

#endif
