/* A frequency list: a word on each line, with a rank or counts before or after it. */
#ifndef BREADTH_IO_LISTS_WORD_COUNTS_H
#define BREADTH_IO_LISTS_WORD_COUNTS_H

#include "io/lists/word_file.h"

/* Overwrites the counts that the Stanford GraphBase puts straight after a word, if it has any. */
void blank_graphbase_notes(span text);

bool has_word_counts(span text);

/* Overwrites the numbers and any heading with spaces, which leaves a plain list. */
bool blank_word_counts(input *in, span text);

#endif
