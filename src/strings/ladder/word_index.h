/* A word list, indexed for ladders. A word's number is its place in the list as given; of repeated
 * words only the first is indexed. */
#ifndef BREADTH_STRINGS_LADDER_WORD_INDEX_H
#define BREADTH_STRINGS_LADDER_WORD_INDEX_H

#include "strings/space.h"

#define NO_WORD UINT32_MAX
#define LAST_IN_BUCKET ((uint32_t)1 << 31)

/* The words of one length: a range of `by_length`. */
typedef struct word_group {
    uint32_t length, begin, end;
} word_group;

typedef struct word_index {
    const char *text;
    uint32_t *starts; /* of each word in the text, and one more */
    /* Word numbers plus one, found by hash. The bits that no number needs hold more of the hash. */
    uint32_t *slots;
    unsigned slot_bits, number_bits;
    uint32_t *by_length;
    word_group *groups; /* by rising length */
    size_t group_count;
    /* A bucket holds the two or more words that agree in all places but one. For each letter of a
     * word, from links[starts[word]] on: where the bucket for that place begins, or 0. */
    uint32_t *links;
    uint32_t *buckets;
    size_t bucket_entries;
    list folded; /* sorted hashes of the words that folding their case would change, folded */
} word_index;

/* A word's hash is the sum of these, so that changing or blanking a letter takes constant time. */
static inline uint64_t letter_hash(size_t place, uint32_t letter) {
    uint64_t value = ((uint64_t)place << 21 | letter) * 0x9e3779b97f4a7c15U;
    return (value ^ value >> 32) * 0xbf58476d1ce4e5b9U;
}

static inline const char *word_text(const word_index *index, uint32_t word) {
    return index->text + index->starts[word];
}

#endif
