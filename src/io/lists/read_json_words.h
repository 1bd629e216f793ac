/* A JSON array of words, or an object that holds one and the ends. */
#ifndef BREADTH_IO_LISTS_READ_JSON_WORDS_H
#define BREADTH_IO_LISTS_READ_JSON_WORDS_H

#include "io/lists/word_file.h"

bool read_json_words(input *in, span text, word_file *file);

#endif
