#include "io/maze/read_npy.h"

#include "io/input/number.h"

enum { PIECE = 4096, MOST_HEADER = 65535 }; /* a piece is values, in whole words of cells */

typedef struct array {
    loader *load;
    uint64_t item_size;
    bool is_float, is_signed, big_endian, by_column;
    /* The bits that are set in any item that is not zero, and those that are clear in any. If none
     * is both, there is one such value. A sign is the top bit. */
    uint64_t set_bits, clear_bits;
} array;

/* What follows 'key': in the header, which is a Python dictionary. Empty if it is absent. */
static span value_of(span header, const char *key) {
    char *found = memmem(header.begin, span_length(header), key, strlen(key));
    header.begin = found ? found + strlen(key) : header.end;
    return span_trim(header, SPACES "'\":");
}

static bool parse_type(array *array, span rest) {
    span type;
    if (span_take_field(&rest, "'\"", &type) && span_length(type) == 3) {
        array->big_endian = type.begin[0] == '>';
        array->is_float = type.begin[1] == 'f';
        array->is_signed = is_one_of(type.begin[1], "if");
        array->item_size = (uint64_t)(type.begin[2] - '0');
        if (is_one_of(type.begin[0], "<>|=") && is_one_of(type.begin[1], "biuf") &&
            is_one_of(type.begin[2], array->is_float ? "248" : "1248"))
            return true;
    }
    return input_fail(array->load->in,
                      "the array's type is \"%s\", but a maze is bool, integer or float of up to "
                      "64 bits",
                      span_excerpt(type).text);
}

static bool parse_shape(loader *load, span rest) {
    char *close = memchr(rest.begin, ')', span_length(rest));
    if (!close || *rest.begin != '(') return input_fail(load->in, "the header gives no shape");
    span shape = {rest.begin, close + 1}, sides[2];
    uint64_t rows, cols;
    if (span_split(shape, "(), L", sides, 2) != 2 || !number_from_digits(sides[0], &rows) ||
        !number_from_digits(sides[1], &cols))
        return input_fail(load->in, "the array's shape is %s, but a maze has two dimensions",
                          span_excerpt(shape).text);
    return loader_declare_size(load, rows, cols);
}

static bool take_header(input *in, span *header) {
    stream *stream = in->stream;
    if (!stream_starts_with(stream, "\x93NUMPY"))
        return input_fail(in, "this is not a NumPy array (see {format})");
    if (!stream_want(stream, 12)) return input_fail(in, "the header is cut short");
    unsigned version = (unsigned char)stream->at[6];
    if (version < 1 || version > 3)
        return input_fail(in, "version %u of the .npy format is not known", version);
    size_t length = 0, length_bytes = version == 1 ? 2 : 4;
    memcpy(&length, stream->at + 8, length_bytes);
    stream->at += 8 + length_bytes;
    if (length > MOST_HEADER)
        return input_fail(in, "the header is past the limit of %d bytes", MOST_HEADER);
    if (!stream_want(stream, length)) return input_fail(in, "the header is cut short");
    *header = (span){stream->at, stream->at + length};
    stream->at += length;
    for (char *at = header->begin; at < header->end; at++)
        if (*at & 0x80) *at = '?'; /* it may be Latin-1, and messages quote it */
    return true;
}

static bool read_header(array *array) {
    input *in = array->load->in;
    span header;
    if (!take_header(in, &header)) return false;
    span order = value_of(header, "fortran_order");
    array->by_column = span_starts_with(order, "true");
    if (!array->by_column && !span_starts_with(order, "false"))
        return input_fail(in, "the header gives no fortran_order");
    return parse_type(array, value_of(header, "descr")) &&
           parse_shape(array->load, value_of(header, "shape"));
}

/* Inlined for each size, so that the loads are single instructions. */
static inline void flag_non_zero(array *array, const char *items, size_t count, size_t size,
                                 uint8_t *flags) {
    const unsigned spare = 64 - 8 * (unsigned)size;
    const bool big_endian = array->big_endian, is_float = array->is_float;
    uint64_t set_bits = 0, clear_bits = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t value = 0;
        memcpy(&value, items + i * size, size);
        value = big_endian ? __builtin_bswap64(value) : value << spare;
        flags[i] = value << is_float != 0; /* -0.0 is zero */
        set_bits |= flags[i] ? value : 0;
        clear_bits |= flags[i] ? ~value : 0;
    }
    array->set_bits |= set_bits;
    array->clear_bits |= clear_bits;
}

/* The same for the commonest size, in a loop that the compiler vectorises. */
static void survey_bytes(array *array, const uint8_t *items, size_t count) {
    uint8_t set_bits = 0, clear_bits = 0;
    for (size_t i = 0; i < count; i++) {
        set_bits |= items[i];
        clear_bits |= items[i] ? (uint8_t)~items[i] : 0;
    }
    array->set_bits |= (uint64_t)set_bits << 56;
    array->clear_bits |= (uint64_t)clear_bits << 56;
}

static bool check_mask(const array *array) {
    const unsigned exponent_bits = array->item_size == 2 ? 5 : array->item_size == 4 ? 8 : 11;
    const bool is_finite = !array->is_float || array->set_bits << 1 < UINT64_MAX
                                                                          << (64 - exponent_bits);
    const char *held = array->is_signed && array->set_bits >> 63 ? "a negative value"
                       : array->set_bits & array->clear_bits     ? "several values besides 0"
                       : !is_finite                              ? "NaN or infinity"
                                                                 : NULL;
    return !held ||
           input_doubt(array->load->in,
                       "the array holds %s, so it is no mask; give {costs} if these are "
                       "costs, {phases} to open one value, or {format} npy to open all but 0",
                       held);
}

/* Adds `count` values, at least one, to a list of whole words. */
static bool read_values(array *array, uint64_t count, bit_list *list) {
    input *in = array->load->in;
    uint8_t flags[PIECE];
    do {
        size_t piece = least_of(count, PIECE);
        count -= piece;
        if (!stream_want(in->stream, piece * array->item_size))
            return input_fail(in, "the array is cut short: its shape is (%" PRIu64 ", %" PRIu64 ")",
                              array->load->declared_rows, array->load->declared_cols);
        const char *items = in->stream->at;
        in->stream->at += piece * array->item_size;
        if (array->item_size == 1) survey_bytes(array, (const uint8_t *)items, piece);
        if (array->item_size == 2) flag_non_zero(array, items, piece, 2, flags);
        if (array->item_size == 4) flag_non_zero(array, items, piece, 4, flags);
        if (array->item_size == 8) flag_non_zero(array, items, piece, 8, flags);
        uint64_t *words = bit_list_extend(&in->run, list, piece);
        if (!words || !check_mask(array)) return false;
        pack_at_least(array->item_size == 1 ? (const uint8_t *)items : flags, piece, 1, words);
    } while (count);
    return true;
}

static bool read_by_row(array *array) {
    loader *load = array->load;
    while (load->rows < load->declared_rows)
        if (!read_values(array, load->declared_cols, &load->row) || !loader_end_row(load))
            return false;
    return true;
}

/* Swaps ever smaller off-diagonal blocks of a 64 x 64 matrix of bits. */
static void transpose(uint64_t tile[64]) {
    uint64_t mask = UINT32_MAX;
    for (unsigned half = 32; half; half /= 2, mask ^= mask << half)
        for (unsigned i = 0; i < 64; i = (i + half + 1) & ~half) {
            uint64_t differ = (tile[i] >> half ^ tile[i + half]) & mask;
            tile[i] ^= differ << half;
            tile[i + half] ^= differ;
        }
}

/* Adds the next rows, up to 64, from cells stored by column. `strip` has room for them. */
static bool add_strip(loader *load, const uint64_t *columns, uint64_t *strip) {
    const uint64_t rows = load->declared_rows, cols = load->declared_cols;
    const size_t height = least_of(rows - load->rows, 64), pitch = words_for(cols);
    for (size_t word = 0; word < pitch; word++) {
        uint64_t tile[64] = {0};
        for (uint64_t col = 64 * word; col < least_of(64 * word + 64, cols); col++)
            tile[col % 64] = bits_from(columns, col * rows + load->rows, height);
        transpose(tile);
        for (size_t row = 0; row < height; row++) strip[row * pitch + word] = tile[row];
    }
    for (size_t row = 0; row < height; row++) {
        uint64_t *words = bit_list_extend(&load->in->run, &load->row, cols);
        if (!words) return false;
        memcpy(words, strip + row * pitch, pitch * sizeof *words);
        if (!loader_end_row(load)) return false;
    }
    return run_poll(&load->in->run);
}

/* No row is whole until the last column arrives, so the cells wait, a bit each. */
static bool read_by_column(array *array) {
    loader *load = array->load;
    run *run = &load->in->run;
    const uint64_t rows = load->declared_rows, cols = load->declared_cols;
    uint64_t *strip = NULL;
    if (read_values(array, rows * cols, &load->held))
        strip = memory_alloc(run, least_of(rows, 64) * words_for(cols), sizeof *strip);
    while (strip && load->rows < rows && add_strip(load, load->held.words, strip)) continue;
    memory_free(run, strip);
    return run_ok(run);
}

bool read_npy(loader *load) {
    array array = {.load = load};
    load->format = "npy";
    if (!read_header(&array) || !(array.by_column ? read_by_column(&array) : read_by_row(&array)))
        return false;
    if (stream_peek(load->in->stream) >= 0)
        return input_fail(load->in,
                          "data follows the array: its shape is wrong, or there is a second one");
    return true;
}
