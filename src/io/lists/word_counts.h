/* A frequency list: a word on each line, with a rank or counts before or after it. */
#ifndef BREADTH_IO_LISTS_WORD_COUNTS_H
#define BREADTH_IO_LISTS_WORD_COUNTS_H

#include "io/lists/word_file.h"

bool has_word_counts(span text);

/* Overwrites the numbers and any heading with spaces, which leaves a plain list. */
bool blank_word_counts(input *in, span text);

#endif
