/* A JSON array of words, or an object that holds one and the ends. */
#ifndef BREADTH_IO_LISTS_READ_JSON_WORDS_H
#define BREADTH_IO_LISTS_READ_JSON_WORDS_H

#include "io/lists/word_file.h"

/* Whether it is two quoted words and then a list, as judges show a start, a goal and the words. */
bool is_test_case(span text);

bool read_json_words(input *in, span text, word_file *file);

#endif
