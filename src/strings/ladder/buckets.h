/* Groups the words that agree in all places but one. */
#ifndef BREADTH_STRINGS_LADDER_BUCKETS_H
#define BREADTH_STRINGS_LADDER_BUCKETS_H

#include "strings/ladder/word_index.h"

/* `hashes` has each word's. */
bool buckets_build(run *run, string_space *space, const uint64_t *hashes);

#endif
