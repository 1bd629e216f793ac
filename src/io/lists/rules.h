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
} rule_file;

/* Seals both sides, so they must no longer be needed as part of the text. */
static inline bool rule_file_add(input *in, rule_file *file, span left, span right) {
    if (!memory_reserve(&in->run, &file->rules, &file->capacity, file->list.count + 1,
                        sizeof *file->rules))
        return false;
    file->rules[file->list.count++] = (breadth_rule){span_seal(left), span_seal(right)};
    file->list.rules = file->rules;
    return true;
}

/* Whether some line is LEFT ARROW [RIGHT], or one word with an arrow inside. */
bool has_arrow_rule(input *in, span text);

bool read_arrows(input *in, span text, rule_file *file);
bool read_pairs(input *in, span text, rule_file *file);

#endif
