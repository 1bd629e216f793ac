/* What the forms of word list are read into. */
#ifndef BREADTH_IO_LISTS_WORD_FILE_H
#define BREADTH_IO_LISTS_WORD_FILE_H

#include "core/memory.h"
#include "io/input/text.h"

typedef struct word_file {
    breadth_word_list list;
    char *text; /* the whole file, which every word points into */
    const char **words;
    size_t capacity;
} word_file;

static inline bool word_file_add(input *in, word_file *file, const char *word) {
    enum { WORDS_BETWEEN_POLLS = 1 << 16 };
    if (!memory_reserve(&in->run, &file->words, &file->capacity, file->list.count + 1, sizeof word))
        return false;
    file->words[file->list.count] = word;
    return run_poll_every(&in->run, file->list.count++, WORDS_BETWEEN_POLLS);
}

#endif
