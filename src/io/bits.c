/* The inner loops of reading and writing grids. SSE2 is part of every x86-64, and is enough to
 * outrun the kernel's copy from the page cache, so nothing is chosen at run time. */
#include "io/bits.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bytes are handled eight to a word");

#if defined(__SSE2__) && !defined(BREADTH_PORTABLE_BITS)
#include <emmintrin.h>

static inline __m128i sixteen(const void *bytes, unsigned part) {
    return _mm_loadu_si128((const __m128i *)bytes + part);
}

static inline uint64_t top_bits(__m128i bytes, unsigned part) {
    return (uint64_t)(unsigned)_mm_movemask_epi8(bytes) << 16 * part;
}

static bool pack_digit_words(const char *text, size_t count, uint64_t *words) {
    const __m128i zeros = _mm_set1_epi8('0');
    __m128i seen = _mm_setzero_si128();
    for (size_t i = 0; i < count; i++, text += 64) {
        uint64_t word = 0;
#pragma GCC unroll 4
        for (unsigned part = 0; part < 4; part++) {
            __m128i values = _mm_xor_si128(sixteen(text, part), zeros);
            seen = _mm_or_si128(seen, values);
            word |= top_bits(_mm_slli_epi64(values, 7), part);
        }
        words[i] = word;
    }
    /* The sum has its top bit set wherever a value was above 1. */
    return top_bits(_mm_adds_epu8(seen, _mm_set1_epi8(126)), 0) == 0;
}

static uint64_t word_at_least(const uint8_t *bytes, uint8_t least) {
    uint64_t word = 0;
#pragma GCC unroll 4
    for (unsigned part = 0; part < 4; part++) {
        __m128i values = sixteen(bytes, part);
        __m128i raised = _mm_max_epu8(values, _mm_set1_epi8((char)least));
        word |= top_bits(_mm_cmpeq_epi8(values, raised), part);
    }
    return word;
}

#else

static bool pack_digit_words(const char *text, size_t count, uint64_t *words) {
    uint64_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t word = 0;
        for (unsigned part = 0; part < 8; part++, text += 8) {
            uint64_t values;
            memcpy(&values, text, sizeof values);
            values ^= EACH_BYTE * '0';
            seen |= values;
            word |= gather_low_bits(values) << 8 * part;
        }
        words[i] = word;
    }
    return (seen & ~EACH_BYTE) == 0;
}

static uint64_t word_at_least(const uint8_t *bytes, uint8_t least) {
    uint64_t word = 0;
    for (unsigned i = 0; i < 64; i++) word |= (uint64_t)(bytes[i] >= least) << i;
    return word;
}

#endif

bool pack_digits(const char *text, size_t count, uint64_t *words) {
    size_t whole = count / 64;
    if (whole && !pack_digit_words(text, whole, words)) return false;
    if (count % 64 == 0) return true;
    uint64_t word = 0, seen = 0;
    for (size_t i = 0; i < count % 64; i++) {
        uint64_t value = (unsigned char)text[whole * 64 + i] ^ (unsigned)'0';
        seen |= value;
        word |= value << i;
    }
    words[whole] = word;
    return seen <= 1;
}

void pack_at_least(const uint8_t *bytes, size_t count, uint8_t least, uint64_t *words) {
    for (; count >= 64; count -= 64, bytes += 64) *words++ = word_at_least(bytes, least);
    if (count == 0) return;
    uint8_t rest[64] = {0};
    memcpy(rest, bytes, count);
    *words = word_at_least(rest, least) & low_mask(count);
}

void pack_mirrored(const uint8_t *packed, size_t count, uint64_t *words) {
    size_t last = words_for(count) - 1;
    words[last] = 0;
    memcpy(words, packed, (count + 7) / 8);
    for (size_t i = 0; i <= last; i++) words[i] = mirror_each_byte(words[i]);
    words[last] &= low_mask(count - 64 * last);
}

void unpack_bits(const uint64_t *words, size_t count, uint8_t clear, uint8_t set, uint8_t *bytes) {
    const uint8_t *packed = (const uint8_t *)words;
    for (size_t i = 0; i < (count + 7) / 8; i++) {
        /* Byte k keeps bit k of its copy, and the sum carries that to the byte's top. */
        uint64_t kept = packed[i] * EACH_BYTE & 0x8040201008040201U;
        uint64_t flags = (kept + EACH_BYTE * 0x7f) >> 7 & EACH_BYTE;
        uint64_t eight = EACH_BYTE * clear ^ flags * (uint8_t)(clear ^ set);
        memcpy(bytes + 8 * i, &eight, sizeof eight);
    }
}

static bool reserve_bits(run *run, bit_list *list, uint64_t length) {
    return memory_reserve(run, &list->words, &list->capacity, length / 64 + 2, sizeof *list->words);
}

/* Adds from 1 to 64 bits, for which there is room. */
static inline void append_word(bit_list *list, uint64_t word, uint64_t count) {
    uint64_t *last = list->words + list->count / 64;
    unsigned shift = list->count % 64;
    last[0] = shift ? last[0] | word << shift : word;
    if (shift) last[1] = word >> (64 - shift);
    list->count += count;
}

bool bit_list_append(run *run, bit_list *list, const uint64_t *words, uint64_t first,
                     uint64_t count) {
    if (!reserve_bits(run, list, list->count + count)) return false;
    for (uint64_t done = 0; done < count; done += 64) {
        uint64_t piece = least_of(count - done, 64);
        append_word(list, bits_from(words, first + done, piece), piece);
    }
    return true;
}

bool bit_list_pad(run *run, bit_list *list, uint64_t length, bool bit) {
    if (!reserve_bits(run, list, length)) return false;
    while (list->count < length) {
        uint64_t piece = least_of(length - list->count, 64);
        append_word(list, bit ? low_mask(piece) : 0, piece);
    }
    return true;
}
