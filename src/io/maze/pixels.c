#include "io/maze/pixels.h"

static bool is_mid_grey(uint8_t grey) { return (uint8_t)(grey - 32) <= 223 - 32; }

static uint64_t count_mid_greys(const uint8_t *greys, size_t count) {
    enum { BATCH = 240 }; /* whole vectors, and few enough to count in bytes */
    uint64_t total = 0;
    for (size_t first = 0; first < count; first += BATCH) {
        uint8_t in_batch = 0;
        for (size_t i = first; i < least_of(first + BATCH, count); i++)
            in_batch = (uint8_t)(in_batch + is_mid_grey(greys[i]));
        total += in_batch;
    }
    return total;
}

bool pixels_add_greys(loader *load, const uint8_t *greys, size_t count) {
    uint64_t *words = bit_list_extend(&load->in.run, &load->row, count);
    if (!words) return false;
    pack_at_least(greys, count, (uint8_t)load->in.how.threshold, words);
    load->mid_greys += count_mid_greys(greys, count);
    return true;
}

bool pixels_add_bilevel(loader *load, const uint8_t *packed, size_t count, const uint8_t greys[2]) {
    uint64_t *words = bit_list_extend(&load->in.run, &load->row, count);
    if (!words) return false;
    pack_mirrored(packed, count, words);
    const size_t length = words_for(count);
    if (is_mid_grey(greys[0]) || is_mid_grey(greys[1])) {
        uint64_t ones = 0;
        for (size_t i = 0; i < length; i++) ones += (unsigned)__builtin_popcountll(words[i]);
        load->mid_greys += is_mid_grey(greys[0]) * (count - ones) + is_mid_grey(greys[1]) * ones;
    }
    const uint64_t if_zero = greys[0] >= load->in.how.threshold ? UINT64_MAX : 0;
    const uint64_t if_one = greys[1] >= load->in.how.threshold ? UINT64_MAX : 0;
    for (size_t i = 0; i < length; i++) words[i] = (words[i] & if_one) | (~words[i] & if_zero);
    words[length - 1] &= low_bits(count - 64 * (length - 1));
    return true;
}
