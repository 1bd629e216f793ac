#include "io/maze/picture/read_pnm.h"

#include "io/input/number.h"
#include "io/maze/picture/pixels.h"

enum { MOST_MAXVAL = 65535 };

typedef struct pnm {
    loader *load;
    bool plain, bilevel;
    unsigned channels;
    uint64_t maxval;
    bool is_start_unsure; /* the first raw pixel could be the end of the header */
} pnm;

bool is_pnm(stream *stream) {
    return stream_want(stream, 3) && stream->at[0] == 'P' && is_one_of(stream->at[1], "123456") &&
           is_one_of(stream->at[2], SPACES "#");
}

/* Passes over white space and comments, and gives the next byte or -1. */
static int next_byte(input *in) {
    bool in_comment = false;
    for (int c;; in->stream->at++) {
        c = stream_peek(in->stream);
        in_comment = c == '#' || (in_comment && c >= 0 && c != '\n' && c != '\r');
        if (!in_comment && !is_space(c)) return c;
        in->line += c == '\n';
    }
}

static bool cut_short(const pnm *pnm) {
    return input_fail(pnm->load->in, "the picture is cut short in row %" PRIu64 " of %" PRIu64,
                      pnm->load->rows + 1, pnm->load->declared_rows);
}

static bool take_number(input *in, const char *what, uint64_t *number) {
    enum { MOST_DIGITS = 32 };
    stream *stream = in->stream;
    if (next_byte(in) < 0) return input_fail(in, "the picture is cut short: expected %s", what);
    stream_want(stream, MOST_DIGITS + 1);
    span digits = {stream->at, stream->at};
    while (is_digit(*digits.end) && span_length(digits) < MOST_DIGITS) digits.end++;
    stream->at = digits.end;
    bool ends_well = stream->at == stream->end || is_one_of(*stream->at, SPACES "#");
    return (ends_well && number_from_digits(digits, number)) ||
           input_fail(in, "expected %s as a whole number", what);
}

/* Exactly one byte of white space should end a raw header, since the next may be a pixel that looks
 * so. Some writers put CRLF or a comment there. Then only the picture's length shows where its
 * pixels start, so it must be exact. */
static void end_raw_header(pnm *pnm, bool has_bare_returns) {
    stream *stream = pnm->load->in->stream;
    if (stream_peek(stream) == '#')
        while (stream_want(stream, 1) && !is_one_of(*stream->at, "\r\n")) stream->at++;
    const bool is_crlf = !has_bare_returns && stream_starts_with(stream, "\r\n");
    stream->at += is_crlf ? 2 : stream_want(stream, 1);
    pnm->is_start_unsure = is_crlf || is_one_of(stream_peek(stream), SPACES "#");
    pnm->load->in->line = 0;
}

static bool read_header(pnm *pnm) {
    input *in = pnm->load->in;
    stream *stream = in->stream;
    in->line = 1;
    if (!stream_want(stream, 2) || stream->at[0] != 'P' || !is_one_of(stream->at[1], "123456"))
        return input_fail(in, "this is not a PBM, PGM or PPM picture (see {format})");
    char kind = stream->at[1];
    stream->at += 2;
    const bool has_bare_returns =
        stream_peek(stream) == '\r' && !stream_starts_with(stream, "\r\n");
    pnm->plain = kind <= '3';
    pnm->bilevel = kind == '1' || kind == '4';
    pnm->channels = kind == '3' || kind == '6' ? 3 : 1;
    pnm->maxval = 1;
    uint64_t width, height;
    if (!take_number(in, "the width", &width) || !take_number(in, "the height", &height) ||
        !loader_declare_size(pnm->load, height, width) ||
        (!pnm->bilevel && !take_number(in, "the value of white", &pnm->maxval)))
        return false;
    if (pnm->maxval == 0 || pnm->maxval > MOST_MAXVAL)
        return input_fail(in, "the value of white must be from 1 to %d", MOST_MAXVAL);
    if (!pnm->plain) end_raw_header(pnm, has_bare_returns);
    return true;
}

/* A raw sample must be in the stream's window already. */
static bool take_sample(const pnm *pnm, uint16_t *sample) {
    input *in = pnm->load->in;
    stream *stream = in->stream;
    uint64_t value;
    if (!pnm->plain) {
        value = (uint8_t)*stream->at++;
        if (pnm->maxval > UINT8_MAX) value = value << 8 | (uint8_t)*stream->at++;
    } else if (pnm->bilevel) {
        int c = next_byte(in);
        if (c < 0) return cut_short(pnm);
        if (c != '0' && c != '1') return input_fail(in, "a pixel of a PBM must be 0 or 1");
        value = *stream->at++ == '0';
    } else if (!take_number(in, "a pixel", &value)) {
        return false;
    }
    if (value > pnm->maxval)
        return input_fail(in, "a pixel in row %" PRIu64 " is above %" PRIu64 ", the value of white",
                          pnm->load->rows + 1, pnm->maxval);
    *sample = (uint16_t)(pnm->bilevel ? value * UINT8_MAX : value);
    return true;
}

static bool add_sample_by_sample(const pnm *pnm, size_t count) {
    uint16_t samples[3 * PIXELS_A_PIECE];
    for (size_t i = 0; i < count * pnm->channels; i++)
        if (!take_sample(pnm, &samples[i])) return false;
    return pixels_add_wide_samples(pnm->load, samples, count, pnm->channels,
                                   pnm->bilevel ? UINT8_MAX : (unsigned)pnm->maxval);
}

static bool add_piece(const pnm *pnm, size_t count) {
    if (pnm->plain) return add_sample_by_sample(pnm, count);
    stream *stream = pnm->load->in->stream;
    size_t bytes =
        pnm->bilevel ? (count + 7) / 8 : count * pnm->channels * (pnm->maxval > UINT8_MAX ? 2 : 1);
    if (!stream_want(stream, bytes)) return cut_short(pnm);
    if (!pnm->bilevel && pnm->maxval != UINT8_MAX) return add_sample_by_sample(pnm, count);
    static const palette white_then_black = {.count = 2, .greys = {UINT8_MAX, 0}};
    const uint8_t *raster = (const uint8_t *)stream->at;
    stream->at += bytes;
    return pnm->bilevel ? pixels_add_bilevel(pnm->load, raster, count, &white_then_black)
                        : pixels_add_samples(pnm->load, raster, count, pnm->channels);
}

bool read_pnm(loader *load) {
    pnm pnm = {.load = load};
    if (!read_header(&pnm)) return false;
    while (load->rows < load->declared_rows) {
        while (load->row.count < load->declared_cols)
            if (!add_piece(&pnm, least_of(load->declared_cols - load->row.count, PIXELS_A_PIECE)))
                return false;
        if (!loader_end_row(load)) return false;
    }
    if (pnm.plain) next_byte(load->in);
    if (pnm.is_start_unsure && stream_peek(load->in->stream) >= 0)
        return input_fail(load->in,
                          "data follows the last pixel, so it is unclear where the first is: the "
                          "header must end with one byte of white space, and no comment");
    return input_drain(load->in) ||
           input_fail(
               load->in,
               "data follows the last pixel: the size is wrong, or there is a second picture");
}
