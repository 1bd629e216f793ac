/* A string of symbols as a key: the first symbol in the lowest bits, as many whole symbols a word
 * as fit under KEY_MORE, and a single 1 after the last to mark the length. */
#ifndef BREADTH_STRINGS_PACKING_H
#define BREADTH_STRINGS_PACKING_H

#include "search/key.h"

typedef struct packing {
    unsigned bits; /* of a symbol */
    unsigned word_symbols, word_bits;
    unsigned short_symbols; /* the most in a key of one word */
} packing;

static inline packing packing_for(uint32_t symbols) {
    unsigned bits = symbols > 2 ? bit_width(symbols - 1) : 1;
    unsigned a_word = 63 / bits;
    return (packing){bits, a_word, a_word * bits, a_word - 1};
}

static inline size_t packed_words(const packing *packing, size_t length) {
    return length / packing->word_symbols + 1;
}

static inline size_t packed_length(const packing *packing, const uint64_t *key) {
    size_t last = key_words(KEY_VARIABLE, key) - 1;
    return last * packing->word_symbols + (bit_width(key[last]) - 1) / packing->bits;
}

typedef struct symbol_reader {
    const uint64_t *next;
    uint64_t word;
    unsigned left;
} symbol_reader;

static inline symbol_reader reader_at(const packing *packing, const uint64_t *key, size_t place) {
    unsigned skipped = (unsigned)(place % packing->word_symbols);
    key += place / packing->word_symbols;
    return (symbol_reader){key + 1, *key >> skipped * packing->bits,
                           packing->word_symbols - skipped};
}

/* May be called once more at the end of the string, where it returns nothing of use. */
static inline uint32_t reader_next(const packing *packing, symbol_reader *reader) {
    if (reader->left == 0) {
        reader->word = *reader->next++;
        reader->left = packing->word_symbols;
    }
    uint32_t symbol = (uint32_t)(reader->word & low_bits(packing->bits));
    reader->word >>= packing->bits;
    reader->left--;
    return symbol;
}

/* Its user provides room for packed_words(). */
typedef struct key_writer {
    uint64_t *out;
    uint64_t word;
    unsigned filled;
} key_writer;

/* Appends `count` bits, at most word_bits. The value has no others. */
static inline void writer_put(const packing *packing, key_writer *writer, uint64_t value,
                              unsigned count) {
    unsigned room = packing->word_bits - writer->filled;
    writer->word |= value << writer->filled;
    if (count < room) {
        writer->filled += count;
        return;
    }
    *writer->out++ = (writer->word & low_bits(packing->word_bits)) | KEY_MORE;
    writer->word = value >> room;
    writer->filled = count - room;
}

/* Appends a key's symbols from `place` to its end. */
static inline void writer_put_rest(const packing *packing, key_writer *writer, const uint64_t *key,
                                   size_t place) {
    unsigned skipped = (unsigned)(place % packing->word_symbols) * packing->bits;
    for (key += place / packing->word_symbols; *key & KEY_MORE; key++, skipped = 0)
        writer_put(packing, writer, (*key & ~KEY_MORE) >> skipped, packing->word_bits - skipped);
    unsigned count = bit_width(*key >> 1) - skipped;
    writer_put(packing, writer, *key >> skipped & low_bits(count), count);
}

/* Returns where the key ends. */
static inline uint64_t *writer_end(key_writer *writer) {
    *writer->out = writer->word | (uint64_t)1 << writer->filled;
    return writer->out + 1;
}

#endif
