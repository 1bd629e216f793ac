/* Words separated by white space or commas, and such a list as a spreadsheet saves it. */
#ifndef BREADTH_IO_LISTS_SPLIT_WORDS_H
#define BREADTH_IO_LISTS_SPLIT_WORDS_H

#include "io/lists/word_file.h"

bool split_words(input *in, span text, word_file *file);

#endif
