/* The growing arrays of a flood: of places, of counts, and of blocks. Zeroed, one is empty. */
#ifndef BREADTH_GRID_ENGINE_WORD_LIST_H
#define BREADTH_GRID_ENGINE_WORD_LIST_H

#include "core/memory.h"

typedef struct word_list {
    uint64_t *words;
    size_t room;
    size_t count; /* last, so that a copy of the list loads it alone, as it was just stored */
} word_list;

static inline bool word_list_reserve(run *run, word_list *list, size_t needed) {
    return memory_reserve(run, &list->words, &list->room, needed, sizeof *list->words);
}

static inline bool word_list_push(run *run, word_list *list, uint64_t word) {
    if (!word_list_reserve(run, list, list->count + 1)) return false;
    list->words[list->count++] = word;
    return true;
}

static inline bool word_list_append(run *run, word_list *list, const word_list *more) {
    if (more->count == 0) return true;
    if (!word_list_reserve(run, list, list->count + more->count)) return false;
    memcpy(list->words + list->count, more->words, more->count * sizeof *list->words);
    list->count += more->count;
    return true;
}

static inline void word_list_swap(word_list *a, word_list *b) {
    const word_list was_a = *a;
    *a = *b;
    *b = was_a;
}

static inline void word_list_free(run *run, word_list *list) {
    memory_free(run, list->words);
    *list = (word_list){0};
}

#endif
