#include "io/maze/values/values.h"

#include <math.h>

enum { PIECE = 4096 }; /* values, in whole words of cells */

static bool add_flags(loader *load, const uint8_t *flags, size_t count) {
    run *run = &load->in->run;
    uint64_t unaligned[PIECE / 64];
    uint64_t *words = load->row.count % 64 ? unaligned : bit_list_extend(run, &load->row, count);
    if (!words) return false;
    pack_at_least(flags, count, 1, words);
    return words != unaligned || bit_list_append(run, &load->row, words, 0, count);
}

/* Inlined for each size. */
static inline void flag_non_zero(loader *load, item_type type, size_t size, const char *items,
                                 size_t count, uint8_t *flags) {
    const bool is_float = type.kind == BREADTH_FLOAT;
    uint64_t set_bits = 0, clear_bits = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits = item_bits(items + i * size, size, type.is_big_endian);
        flags[i] = bits << is_float != 0; /* -0.0 is zero */
        set_bits |= flags[i] ? bits : 0;
        clear_bits |= flags[i] ? ~bits : 0;
    }
    load->values.set_bits |= set_bits;
    load->values.clear_bits |= clear_bits;
}

/* The same for the commonest size, in a loop that the compiler vectorises. */
static void survey_bytes(loader *load, const uint8_t *items, size_t count) {
    uint8_t set_bits = 0, clear_bits = 0;
    for (size_t i = 0; i < count; i++) {
        set_bits |= items[i];
        clear_bits |= items[i] ? (uint8_t)~items[i] : 0;
    }
    const uint64_t to_top = UINT64_C(1) << 56;
    load->values.set_bits |= set_bits * to_top;
    load->values.clear_bits |= clear_bits * to_top;
}

static bool check_mask(loader *load, item_type type) {
    const uint64_t set_bits = load->values.set_bits;
    const unsigned exponent_bits = type.size == 2 ? 5 : type.size == 4 ? 8 : 11;
    const uint64_t infinity = UINT64_MAX << (64 - exponent_bits);
    const char *held = type.kind != BREADTH_UNSIGNED && set_bits >> 63 ? "a negative value"
                       : set_bits & load->values.clear_bits            ? "several values besides 0"
                       : type.kind == BREADTH_FLOAT && set_bits << 1 >= infinity ? "NaN or infinity"
                                                                                 : NULL;
    if (held && load->values.has_greys)
        return input_doubt(
            load->in,
            "the picture holds %s, so it is no mask; give {phases} to open one value, {threshold} "
            "to open the lighter greys, or {costs} if these are costs",
            held);
    return !held ||
           input_doubt(load->in,
                       "the array holds %s, so it is no mask; give {costs} if these are "
                       "costs, {phases} to open one value, or {format} %s to open all but 0",
                       held, load->format);
}

static bool add_mask(loader *load, item_type type, const char *items, size_t count) {
    uint8_t flags[PIECE];
    if (type.size == 1) survey_bytes(load, (const uint8_t *)items, count);
    if (type.size == 2) flag_non_zero(load, type, 2, items, count, flags);
    if (type.size == 4) flag_non_zero(load, type, 4, items, count, flags);
    if (type.size == 8) flag_non_zero(load, type, 8, items, count, flags);
    return check_mask(load, type) &&
           add_flags(load, type.size == 1 ? (const uint8_t *)items : flags, count);
}

static void flag_equal(const double *values, size_t count, double wanted, uint8_t *flags) {
    if (isnan(wanted))
        for (size_t i = 0; i < count; i++) flags[i] = flags[i] || isnan(values[i]);
    else
        for (size_t i = 0; i < count; i++) flags[i] |= values[i] == wanted;
}

static void flag_equal_bytes(const uint8_t *restrict bytes, size_t count, double wanted,
                             uint8_t *restrict flags) {
    if (!(wanted >= 0 && wanted <= UINT8_MAX) || wanted != floor(wanted)) return;
    const uint8_t byte = (uint8_t)wanted;
    for (size_t i = 0; i < count; i++) flags[i] |= bytes[i] == byte;
}

/* Flags the items that are any of these values. */
static void flag_among(item_type type, const char *items, size_t count, const double *wanted,
                       size_t wanted_count, uint8_t *flags) {
    const bool are_bytes = type.size == 1 && type.kind == BREADTH_UNSIGNED;
    double values[PIECE];
    if (!are_bytes) items_to_doubles(type, items, type.size, count, values);
    memset(flags, 0, count);
    for (size_t i = 0; i < wanted_count; i++)
        if (are_bytes)
            flag_equal_bytes((const uint8_t *)items, count, wanted[i], flags);
        else
            flag_equal(values, count, item_nearest(type, wanted[i]), flags);
}

static bool add_piece(loader *load, item_type type, const char *items, size_t count) {
    const breadth_read_options *how = &load->in->how;
    if (how->costs) {
        double *costs = loader_extend_costs(load, count);
        if (costs) items_to_doubles(type, items, type.size, count, costs);
        return costs;
    }
    if (!how->phase_count) return add_mask(load, type, items, count);
    uint8_t flags[PIECE];
    flag_among(type, items, count, how->phases, how->phase_count, flags);
    load->values.has_met_phase = load->values.has_met_phase || memchr(flags, 1, count);
    return add_flags(load, flags, count);
}

/* A cell with no data is a wall, even under `invert`, and is no value of a mask. */
static bool add_piece_with_gaps(loader *load, item_type type, const char *items, size_t count) {
    const breadth_read_options *how = &load->in->how;
    const uint64_t first = load->row.count;
    uint8_t is_gap[PIECE];
    char known[PIECE * sizeof(double)];
    flag_among(type, items, count, &load->values.no_data, 1, is_gap);
    if (!loader_takes_values(load)) {
        items = memcpy(known, items, count * type.size);
        for (size_t i = 0; i < count; i++)
            if (is_gap[i]) memset(known + i * type.size, 0, type.size);
    }
    if (!add_piece(load, type, items, count)) return false;
    for (uint64_t at = first; at < first + count; at++) {
        if (!is_gap[at - first]) continue;
        if (how->costs)
            load->row_costs.costs[at] = INFINITY;
        else
            set_bit_at(load->row.words, at, how->invert);
    }
    return true;
}

bool values_add_items(loader *load, item_type type, const void *items, size_t count) {
    for (size_t done = 0, piece; done < count; done += piece) {
        piece = least_of(count - done, PIECE);
        const char *first = (const char *)items + done * type.size;
        if (!(load->values.has_no_data ? add_piece_with_gaps : add_piece)(load, type, first,
                                                                          piece) ||
            !input_poll(load->in, piece))
            return false;
    }
    return true;
}

bool values_add_digits(loader *load, span digits) {
    const size_t count = span_length(digits);
    for (span rest = digits; rest.begin < rest.end; rest.begin++) {
        if (is_digit(*rest.begin)) continue;
        return input_fail(load->in,
                          "\"%s\" is not a row of digits; for longer numbers, separate the cells "
                          "or give {format} csv",
                          span_excerpt(digits).text);
    }
    for (size_t i = 0; i < count; i++) digits.begin[i] -= '0';
    return values_add_items(load, BYTE_ITEMS, digits.begin, count);
}

bool values_read_items(loader *load, item_type type, uint64_t count) {
    stream *stream = load->in->stream;
    for (size_t piece; count; count -= piece, stream->at += piece * type.size) {
        piece = least_of(count, PIECE);
        if (!stream_want(stream, piece * type.size) ||
            !values_add_items(load, type, stream->at, piece))
            return false;
    }
    return true;
}

bool values_check_phases(loader *load) {
    const breadth_read_options *how = &load->in->how;
    return !how->phase_count || load->values.has_met_phase ||
           input_doubt(load->in,
                       "no cell has the value %g%s; correct {phases}, or give {format} %s if none "
                       "is meant to",
                       how->phases[0], how->phase_count > 1 ? ", or any other that is named" : "",
                       load->format);
}
