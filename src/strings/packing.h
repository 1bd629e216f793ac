/* A string of symbols as a key: the first symbol in the lowest bits, as many whole symbols a word
 * as fit under KEY_MORE, and a single 1 after the last to mark the length. */
#ifndef BREADTH_STRINGS_PACKING_H
#define BREADTH_STRINGS_PACKING_H

#include "search/key.h"

__extension__ typedef unsigned __int128 uint128;

typedef struct packing {
    unsigned bits; /* of a symbol */
    unsigned word_symbols, word_bits;
    unsigned short_symbols; /* the most in a key of one word */
    /* Division is slow, so these are its reciprocals: of `bits`, over 2^16, and of `word_symbols`,
     * over 2^64. */
    unsigned per_bit;
    uint64_t per_word;
} packing;

static inline packing packing_for(uint32_t symbols) {
    unsigned bits = symbols > 2 ? bit_width(symbols - 1) : 1;
    unsigned a_word = 63 / bits;
    return (packing){
        bits, a_word, a_word * bits, a_word - 1, (1U << 16) / bits + 1, UINT64_MAX / a_word + 1};
}

/* The whole symbols in up to 128 bits. */
static inline unsigned symbols_in(const packing *packing, unsigned bits) {
    return bits * packing->per_bit >> 16;
}

/* The word that holds the symbol at a place. Exact below 2^58. */
static inline size_t word_at(const packing *packing, size_t place) {
    return (size_t)((uint128)place * packing->per_word >> 64);
}

/* The symbols before it in that word. */
static inline unsigned place_in_word(const packing *packing, size_t place) {
    return (unsigned)(place - word_at(packing, place) * packing->word_symbols);
}

static inline size_t packed_words(const packing *packing, size_t length) {
    return word_at(packing, length) + 1;
}

static inline size_t packed_length(const packing *packing, const uint64_t *key) {
    size_t last = key_words(KEY_VARIABLE, key) - 1;
    return last * packing->word_symbols + symbols_in(packing, bit_width(key[last] >> 1));
}

/* The bits of `count` symbols from `place` on: no more than a word holds, and all in the string. */
static inline uint64_t packed_symbols(const packing *packing, const uint64_t *key, size_t place,
                                      unsigned count) {
    unsigned skipped = place_in_word(packing, place) * packing->bits, bits = count * packing->bits;
    key += word_at(packing, place);
    uint64_t symbols = (*key & ~KEY_MORE) >> skipped;
    if (skipped + bits > packing->word_bits) symbols |= key[1] << (packing->word_bits - skipped);
    return symbols & low_bits(bits);
}

static inline unsigned a_word_at_most(const packing *packing, size_t count) {
    return count < packing->word_symbols ? (unsigned)count : packing->word_symbols;
}

/* Whether `count` symbols of one key, from a place, are those of another. */
static inline bool packed_equal(const packing *packing, const uint64_t *a, size_t a_place,
                                const uint64_t *b, size_t b_place, size_t count) {
    for (size_t done = 0; done < count; done += packing->word_symbols) {
        unsigned part = a_word_at_most(packing, count - done);
        if (packed_symbols(packing, a, a_place + done, part) !=
            packed_symbols(packing, b, b_place + done, part))
            return false;
    }
    return true;
}

typedef struct symbol_reader {
    const uint64_t *next;
    uint64_t word;
    unsigned left;
} symbol_reader;

static inline symbol_reader reader_at(const packing *packing, const uint64_t *key, size_t place) {
    unsigned skipped = place_in_word(packing, place);
    key += word_at(packing, place);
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
    unsigned skipped = place_in_word(packing, place) * packing->bits;
    for (key += word_at(packing, place); *key & KEY_MORE; key++, skipped = 0)
        writer_put(packing, writer, (*key & ~KEY_MORE) >> skipped, packing->word_bits - skipped);
    unsigned count = bit_width(*key >> 1) - skipped;
    writer_put(packing, writer, *key >> skipped & low_bits(count), count);
}

/* Appends `count` of a key's symbols from `place` on. */
static inline void writer_put_range(const packing *packing, key_writer *writer, const uint64_t *key,
                                    size_t place, size_t count) {
    for (size_t done = 0; done < count; done += packing->word_symbols) {
        unsigned part = a_word_at_most(packing, count - done);
        writer_put(packing, writer, packed_symbols(packing, key, place + done, part),
                   part * packing->bits);
    }
}

/* Returns where the key ends. */
static inline uint64_t *writer_end(key_writer *writer) {
    *writer->out = writer->word | (uint64_t)1 << writer->filled;
    return writer->out + 1;
}

#endif
