#include "strings/rules/bitwise.h"

#include "core/cpu.h"

enum { BLOCK = 64 };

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
    *bitwise = (struct bitwise){layout, length_limited, matcher->move_count, -1, -1, .ones = 0};
    if (layout->alphabet->count > BITWISE_SYMBOLS || bitwise->move_count > BITWISE_MOVES) return;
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

/* For each string of a block, 128 bits. The halves lie apart, so that loops over strings use
 * vectors. Where `wide` is false, the high halves are neither read nor written. */
typedef struct bit_rows {
    uint64_t low[BLOCK], high[BLOCK];
} bit_rows;

INLINE uint128 row_of(const bit_rows *rows, size_t i, bool wide) {
    return wide ? (uint128)rows->high[i] << 64 | rows->low[i] : rows->low[i];
}

INLINE void set_row(bit_rows *rows, size_t i, uint128 value, bool wide) {
    rows->low[i] = (uint64_t)value;
    if (wide) rows->high[i] = (uint64_t)(value >> 64);
}

/* For a shift of under 64 bits, which is much cheaper than the general one. */
INLINE uint64_t low_half_shifted(const bit_rows *rows, size_t i, unsigned count, bool wide) {
    return rows->low[i] >> count | (wide ? rows->high[i] << 1 << (63 - count) : 0);
}

/* Keeps the bits of `to` at which `from`, shifted down, has one too. */
INLINE void keep_where(bit_rows *restrict to, const bit_rows *restrict from, unsigned shift,
                       size_t count, bool wide) {
    for (size_t i = 0; i < count; i++) {
        to->low[i] &= low_half_shifted(from, i, shift, wide);
        if (wide) to->high[i] &= from->high[i] >> shift;
    }
}

/* Strings that are rewritten together. Each step goes through all of them before the next begins,
 * so that hardly a branch depends on a string. */
typedef struct block {
    size_t count;
    uint8_t lengths[BLOCK];
    bit_rows strings; /* a key without its KEY_MORE bit: the symbols, and then a 1 */
    bit_rows ends;    /* where a match may end: from the hint to the end of the string */
    bit_rows has[2 * BITWISE_SYMBOLS]; /* by symbol */
} block;

INLINE void find_symbols(const bitwise *bitwise, block *block, const uint32_t *hints, bool wide) {
    const unsigned bits = bitwise->layout->packing.bits;
    const size_t count = block->count;
    const uint128 ones = bitwise->ones;
    for (size_t i = 0; i < count; i++) {
        unsigned length = block->lengths[i] * bits, hint = hints[i] * bits;
        uint128 marker = wide ? (uint128)1 << length : (uint64_t)1 << length;
        uint128 first = wide ? (uint128)1 << hint : (uint64_t)1 << hint;
        set_row(&block->ends, i, 2 * marker - first, wide);
        set_row(&block->has[0], i, (marker - 1) & ones, wide);
    }
    /* Each bit of a symbol halves the places that may have it. */
    for (unsigned bit = 0, known = 1; bit < bits; bit++, known *= 2) {
        for (unsigned symbol = 0; symbol < known; symbol++) {
            bit_rows *restrict clear = &block->has[symbol], *restrict set = clear + known;
            for (size_t i = 0; i < count; i++) {
                set->low[i] = clear->low[i] & low_half_shifted(&block->strings, i, bit, wide);
                clear->low[i] ^= set->low[i];
                if (!wide) continue;
                set->high[i] = clear->high[i] & block->strings.high[i] >> bit;
                clear->high[i] ^= set->high[i];
            }
        }
    }
}

/* Where the move's matches begin, less those that a later one repeats. */
INLINE void find_matches(const bitwise *bitwise, const block *block, const bitwise_move *move,
                         bit_rows *matches, bool wide) {
    const unsigned bits = bitwise->layout->packing.bits, left = move->left_length;
    const uint8_t *tests = bitwise->tests + move->first_test;
    const size_t count = block->count;
    const uint128 places = move->places;
    for (size_t i = 0; i < count; i++) set_row(matches, i, places, wide);
    keep_where(matches, &block->ends, left * bits, count, wide);
    for (unsigned at = 0; at < left; at++)
        keep_where(matches, &block->has[tests[at]], at * bits, count, wide);
    if (!move->period) return;
    bit_rows repeated;
    for (size_t i = 0; i < count; i++) set_row(&repeated, i, row_of(matches, i, wide), wide);
    for (unsigned at = left; at < left + move->period; at++)
        keep_where(&repeated, &block->has[tests[at]], at * bits, count, wide);
    for (size_t i = 0; i < count; i++)
        set_row(matches, i, row_of(matches, i, wide) ^ row_of(&repeated, i, wide), wide);
}

INLINE void drop_too_long(const layout *layout, const block *block, size_t growth,
                          bit_rows *matches, bool *pruned, bool wide) {
    for (size_t i = 0; i < block->count; i++) {
        if (block->lengths[i] + growth <= skeleton_of(layout, &block->strings.low[i])->most_symbols)
            continue;
        *pruned |= row_of(matches, i, wide) != 0;
        set_row(matches, i, 0, wide);
    }
}

/* Applies the first match of each string that has one, then the second, and so on. A match is a
 * single bit, so multiplying by it is a shift, and subtracting 1 masks all that lies before it. */
INLINE bool apply_matches(const packing packing, const block *block, const bitwise_move move,
                          bit_rows *matches, successors *out, bool wide) {
    const unsigned left_bits = move.left_length * packing.bits;
    const uint64_t past_right = (uint64_t)1 << move.right_length * packing.bits;
    const uint32_t step = move.right_length > 0, hinted = move.hints ? UINT32_MAX : 0;
    uint32_t pending[BLOCK];
    size_t count = 0;
    for (uint32_t i = 0; i < block->count; i++) {
        pending[count] = i;
        count += row_of(matches, i, wide) != 0;
    }
    while (count) {
        if (!successors_reserve(out, count, 2 * count)) return false;
        uint64_t *restrict key = out->keys.items + out->keys.count;
        uint32_t *restrict hints = out->hints + out->count;
        size_t kept = 0;
        for (size_t k = 0; k < count; k++) {
            const uint32_t i = pending[kept] = pending[k];
            const uint128 all = row_of(matches, i, wide), match = all & -all;
            set_row(matches, i, all ^ match, wide);
            kept += all != match;

            uint128 rest = low_half_shifted(&block->strings, i, left_bits, wide);
            if (wide) rest |= (uint128)(block->strings.high[i] >> left_bits) << 64;
            const uint128 made = (row_of(&block->strings, i, wide) & (match - 1)) +
                                 match * move.right + (rest & -match) * past_right;
            const uint64_t low = (uint64_t)match, high = wide ? (uint64_t)(match >> 64) : 0;
            const unsigned at = (unsigned)__builtin_ctzll(low | high) + 64U * (high != 0);
            hints[k] = (symbols_in(&packing, at) + step) & hinted;

            const uint64_t second = wide ? (uint64_t)(made >> (packing.word_bits & 63)) : 0;
            key[0] = (uint64_t)made;
            if (wide) key[0] = (key[0] & low_bits(packing.word_bits)) | (second ? KEY_MORE : 0);
            if (wide) key[1] = second;
            key += 1 + (second != 0);
        }
        out->keys.count = (size_t)(key - out->keys.items);
        out->count += count;
        count = kept;
    }
    return true;
}

INLINE bool rewrite_block(const bitwise *bitwise, block *block, const uint32_t *hints,
                          successors *out, bool wide) {
    find_symbols(bitwise, block, hints, wide);
    for (unsigned i = 0; i < bitwise->move_count; i++) {
        const bitwise_move *move = &bitwise->moves[i];
        bit_rows matches;
        find_matches(bitwise, block, move, &matches, wide);
        if (bitwise->length_limited && move->right_length > move->left_length)
            drop_too_long(bitwise->layout, block, (size_t)move->right_length - move->left_length,
                          &matches, &out->pruned, wide);
        if (!apply_matches(bitwise->layout->packing, block, *move, &matches, out, wide))
            return false;
    }
    return true;
}

/* Takes keys until one is too long. Returns the greatest length. */
static int fill_block(const bitwise *bitwise, slice *states, block *block) {
    const packing packing = bitwise->layout->packing;
    const size_t most = states->count < BLOCK ? states->count : BLOCK;
    const uint64_t *key = states->keys;
    int longest = 0;
    size_t count = 0;
    for (; count < most; count++) {
        const uint64_t more = *key >> 63, last = key[more], second = last & -more;
        const int length =
            (int)(more * packing.word_symbols + symbols_in(&packing, bit_width(last | 1) - 1));
        if (last & KEY_MORE || length > bitwise->wide_length) break;
        block->lengths[count] = (uint8_t)length;
        block->strings.low[count] = (*key & ~KEY_MORE) | second << packing.word_bits;
        block->strings.high[count] = second >> (64 - packing.word_bits);
        longest = length > longest ? length : longest;
        key += 1 + more;
    }
    block->count = count;
    states->keys = key;
    states->hints += count;
    states->count -= count;
    return longest;
}

bool bitwise_expand(const bitwise *bitwise, slice *states, successors *out) {
    block block;
    while (states->count && !successors_full(out)) {
        const uint32_t *hints = states->hints;
        bool narrow = fill_block(bitwise, states, &block) <= bitwise->narrow_length;
        if (block.count == 0) break;
        if (!(narrow ? rewrite_block(bitwise, &block, hints, out, false)
                     : rewrite_block(bitwise, &block, hints, out, true)))
            return false;
    }
    return true;
}
