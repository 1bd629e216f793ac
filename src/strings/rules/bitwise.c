#include "strings/rules/bitwise.h"

#include "core/cpu.h"

static bool add_tests(bitwise *bitwise, size_t *count, const char *letters, size_t skipped) {
    for (size_t place = 0; *letters; place++) {
        uint32_t symbol = alphabet_symbol(bitwise->layout->alphabet, text_read(&letters));
        if (place < skipped) continue;
        if (*count == BITWISE_TESTS) return false;
        bitwise->tests[(*count)++] = (uint8_t)symbol;
    }
    return true;
}

/* A match lies after the skeleton's number, and across no seam. */
static uint128 places_for(const bitwise *bitwise, const move *move) {
    const layout *layout = bitwise->layout;
    uint128 places = bitwise->ones << layout->number_symbols * layout->packing.bits;
    for (unsigned i = 1; i < move->left_length; i++)
        for (uint64_t seams = layout->seams >> i; seams; seams &= seams - 1)
            places &= ~((uint128)1 << (unsigned)__builtin_ctzll(seams) * layout->packing.bits);
    return places;
}

void bitwise_compile(bitwise *bitwise, const matcher *matcher, const layout *layout,
                     bool length_limited) {
    const packing *packing = &layout->packing;
    *bitwise =
        (struct bitwise){layout, layout->alphabet->count, matcher->move_count, -1, -1, .ones = 0};
    if (bitwise->symbol_count > BITWISE_SYMBOLS || bitwise->move_count > BITWISE_MOVES) return;
    uint64_t ones = low_bits(packing->word_bits) / low_bits(packing->bits);
    bitwise->ones = (uint128)ones << packing->word_bits | ones;
    size_t tests = 0;
    int growth = 0;
    for (unsigned i = 0; i < matcher->move_count; i++) {
        const move *move = &matcher->moves[i + 1];
        size_t first = tests;
        bool grows = move->right_length > move->left_length;
        size_t before_period = (grows ? move->right_length : move->left_length) - move->period;
        if (move->right_length > packing->short_symbols ||
            move->left_length + move->period > packing->short_symbols ||
            !add_tests(bitwise, &tests, move->sides.left, 0) ||
            !add_tests(bitwise, &tests, grows ? move->sides.right : move->sides.left,
                       before_period))
            return;
        bitwise->moves[i] = (bitwise_move){
            .first_test = (uint8_t)first,
            .left_length = (uint8_t)move->left_length,
            .period = (uint8_t)move->period,
            .right_length = (uint8_t)move->right_length,
            .hints = move_hints(move, length_limited),
            .right = move->short_right[layout->kind],
            .places = places_for(bitwise, move),
        };
        if (grows && (int)(move->right_length - move->left_length) > growth)
            growth = (int)(move->right_length - move->left_length);
    }
    bitwise->narrow_length = (int)packing->short_symbols - growth;
    bitwise->wide_length = (int)(packing->word_symbols + packing->short_symbols) - growth;
}

/* One function serves strings of one word and of two. Where `wide` is false, these tell the
 * compiler that the high word is empty. */
INLINE uint128 cut(uint128 value, bool wide) { return wide ? value : (uint64_t)value; }

INLINE uint128 left_by(uint128 value, unsigned count, bool wide) {
    return wide ? value << count : (uint64_t)value << count;
}

INLINE uint128 right_by(uint128 value, unsigned count, bool wide) {
    return wide ? value >> count : (uint64_t)value >> count;
}

INLINE unsigned lowest_bit(uint128 value, bool wide) {
    uint64_t low = (uint64_t)value;
    if (!wide) return (unsigned)__builtin_ctzll(low);
    return (unsigned)__builtin_ctzll(low ? low : (uint64_t)(value >> 64)) + (low ? 0 : 64);
}

/* Keeps the places at which the string has the tests' symbols, from `first` to `end` places on. */
INLINE uint128 pass_tests(uint128 places, const uint128 *has, const uint8_t *tests, unsigned first,
                          unsigned end, unsigned bits, bool wide) {
    for (unsigned i = first; i < end; i++) places &= right_by(has[tests[i]], i * bits, wide);
    return places;
}

/* `string` is a key without its KEY_MORE bit: the symbols, and then a 1. */
INLINE void rewrite(const bitwise *restrict bitwise, uint128 string, unsigned length, unsigned hint,
                    bool wide, successors *restrict out) {
    const packing packing = bitwise->layout->packing;
    const unsigned bits = packing.bits;
    const size_t most_symbols =
        skeleton_of(bitwise->layout, &(uint64_t){(uint64_t)string})->most_symbols;
    const uint128 ones = cut(bitwise->ones, wide), marker = left_by(1, length * bits, wide);

    /* Each bit of a symbol halves the places that may have it. */
    uint128 has[BITWISE_SYMBOLS * 2];
    has[0] = ones & cut(marker - 1, wide);
    for (unsigned bit = 0, count = 1; bit < bits; bit++, count *= 2) {
        uint128 set = right_by(string, bit, wide);
        for (unsigned i = 0; i < count; i++) {
            has[i + count] = cut(has[i] & set, wide);
            has[i] = cut(has[i] & ~set, wide);
        }
    }

    uint64_t *key = out->keys.items + out->keys.count;
    uint32_t *hints = out->hints + out->count;
    for (const bitwise_move *move = bitwise->moves; move < bitwise->moves + bitwise->move_count;
         move++) {
        const uint8_t *tests = bitwise->tests + move->first_test;
        const unsigned left = move->left_length, least = hint > left ? hint - left : 0;
        uint128 places = cut(move->places & (marker | (marker - 1)), wide);
        places &= left_by(ones, least * bits, wide);
        places = pass_tests(places, has, tests, 0, left, bits, wide);
        if (move->period)
            places &= ~pass_tests(places, has, tests, left, left + move->period, bits, wide);
        if (length - left + move->right_length > most_symbols) {
            out->pruned |= places != 0;
            continue;
        }
        /* What follows a match moves by the same distance wherever the match is. */
        const unsigned left_bits = left * bits, right_bits = move->right_length * bits;
        const uint128 moved = left_by(right_by(string, left_bits, wide), right_bits, wide);
        const uint128 after = left_by(~(uint128)0, right_bits, wide), right = move->right;
        const uint32_t step = move->right_length > 0, hinted = move->hints ? UINT32_MAX : 0;
        const bool two_words = wide && length - left + move->right_length > packing.short_symbols;
        for (; places; places = cut(places & (places - 1), wide)) {
            unsigned at = lowest_bit(places, wide);
            uint128 before = cut(~places & (places - 1), wide);
            uint128 made =
                (string & before) | left_by(right, at, wide) | (moved & left_by(after, at, wide));
            *hints++ = (symbols_in(&packing, at) + step) & hinted;
            if (two_words) {
                *key++ = ((uint64_t)made & low_bits(packing.word_bits)) | KEY_MORE;
                made >>= packing.word_bits & 63;
            }
            *key++ = (uint64_t)made;
        }
    }
    out->keys.count = (size_t)(key - out->keys.items);
    out->count = (size_t)(hints - out->hints);
}

bool bitwise_expand(const bitwise *bitwise, slice *states, successors *out) {
    const packing packing = bitwise->layout->packing;
    for (; states->count && !successors_full(out); states->count--, states->hints++) {
        const uint64_t *key = states->keys;
        size_t last = *key & KEY_MORE ? 1 : 0;
        if (key[last] & KEY_MORE) break;
        unsigned length =
            (unsigned)last * packing.word_symbols + symbols_in(&packing, bit_width(key[last] >> 1));
        if ((int)length > bitwise->wide_length) break;
        size_t most = bitwise->move_count * (length + (size_t)1) + 1;
        if (!successors_reserve(out, most, 2 * most)) return false;
        if ((int)length <= bitwise->narrow_length) {
            rewrite(bitwise, *key, length, *states->hints, false, out);
        } else {
            uint128 high = last ? (uint128)key[1] << (packing.word_bits & 63) : 0;
            rewrite(bitwise, high | (*key & ~KEY_MORE), length, *states->hints, true, out);
        }
        states->keys += last + 1;
    }
    return true;
}
