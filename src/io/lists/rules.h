/* What the two forms of rule file are read into. */
#ifndef BREADTH_IO_LISTS_RULES_H
#define BREADTH_IO_LISTS_RULES_H

#include "core/memory.h"
#include "io/input/text.h"

typedef struct rule_file {
    breadth_rule_list list;
    char *text; /* the whole file, which every string points into */
    breadth_rule *rules;
    size_t capacity;
    uint64_t ends_line;
    bool doubted; /* a warning has questioned the reading already */
} rule_file;

/* These seal both words, so they must no longer be needed as part of the text. */
bool rule_file_add(input *in, rule_file *file, span left, span right);
void rule_file_set_ends(const input *in, rule_file *file, span start, span goal);

void doubt_right_side(input *in, rule_file *file, span right);
void doubt_ends(input *in, const rule_file *file);

/* Whether some line is LEFT ARROW [RIGHT], or one word with an arrow inside. */
bool has_arrow_rule(input *in, span text);

bool read_arrows(input *in, span text, rule_file *file);
bool read_pairs(input *in, span text, rule_file *file);

#endif
