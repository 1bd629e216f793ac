/* Finds the few patterns that could match a string, without trying them all. Each is filed under
 * the run of constants in its left side that the fewest others have. */
#ifndef BREADTH_STRINGS_PATTERNS_INDEX_H
#define BREADTH_STRINGS_PATTERNS_INDEX_H

#include "search/list.h"

struct pattern;

typedef struct constant_run {
    const struct term *terms;
    uint32_t length, pattern;
} constant_run;

typedef struct pattern_index {
    constant_run *runs; /* one for each pattern, sorted; NULL if the patterns are few */
    size_t count;
} pattern_index;

bool pattern_index_build(run *run, pattern_index *index, const struct pattern *patterns,
                         size_t count);

/* Lists, in order, the numbers of the patterns whose run is in the string. */
bool pattern_index_find(run *run, const pattern_index *index, const uint32_t *symbols,
                        size_t length, list *found, list *spare);

#endif
