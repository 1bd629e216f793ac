/* A Hunspell dictionary: perhaps a count, then STEM/FLAGS lines. It gives its stems. */
#ifndef BREADTH_IO_LISTS_READ_HUNSPELL_H
#define BREADTH_IO_LISTS_READ_HUNSPELL_H

#include "io/lists/word_file.h"

/* Fails the input if it is not one, but has some lines that could be. */
bool is_hunspell(input *in, span text);
bool read_hunspell(input *in, span text, word_file *file);

#endif
