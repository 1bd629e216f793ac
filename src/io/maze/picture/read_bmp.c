#include "io/maze/picture/read_bmp.h"

#include "io/maze/picture/pixels.h"

enum {
    FILE_HEADER = 14,
    OS2_HEADER = 12,
    WINDOWS_HEADER = 40,
    OS2_LONG_HEADER = 64,
    MOST_HEADER = 124
};
enum { PLAIN = 0, RLE8 = 1, RLE4 = 2, MASKED = 3, JPEG = 4, PNG = 5, MASKED_WITH_ALPHA = 6 };

typedef struct bitmap {
    loader *load;
    uint32_t depth;    /* bits a pixel */
    uint32_t masks[4]; /* of red, green, blue and alpha, above 8 bits a pixel */
    palette palette;
    bool is_top_down, any_alpha;
} bitmap;

static uint32_t little_endian(const char *at, size_t bytes) {
    uint32_t value = 0;
    memcpy(&value, at, bytes);
    return value;
}

bool is_bmp(stream *stream) {
    if (!stream_starts_with(stream, "BM") || !stream_want(stream, FILE_HEADER + 4)) return false;
    const uint32_t header = little_endian(stream->at + FILE_HEADER, 4);
    return header == OS2_HEADER || (header >= WINDOWS_HEADER && header <= MOST_HEADER);
}

static bool want(const bitmap *bmp, size_t bytes) {
    return stream_want(bmp->load->in->stream, bytes) ||
           input_fail(bmp->load->in, "the BMP is cut short");
}

static bool check_kind(const bitmap *bmp, uint32_t header, uint32_t compression) {
    input *in = bmp->load->in;
    const uint32_t depth = bmp->depth;
    const bool is_masked =
        (compression == MASKED || compression == MASKED_WITH_ALPHA) && header != OS2_LONG_HEADER;
    if (compression != PLAIN && !is_masked)
        return input_fail(in, "the BMP is compressed (%s); save it uncompressed, or as PNG",
                          compression == RLE8 || compression == RLE4 ? "RLE"
                          : compression == JPEG                      ? "JPEG"
                          : compression == PNG                       ? "PNG"
                                                                     : "by an unknown method");
    return depth == 16 || depth == 32 ||
           (!is_masked && (depth == 1 || depth == 2 || depth == 4 || depth == 8 || depth == 24)) ||
           input_fail(in, "a BMP of this kind cannot have %u bits a pixel", depth);
}

/* Reads the masks or the palette, and goes on to the pixels. The stream is at the file's start. */
static bool read_colours(bitmap *bmp, uint32_t header, uint32_t compression) {
    input *in = bmp->load->in;
    stream *stream = in->stream;
    uint64_t used = FILE_HEADER + header, offset = little_endian(stream->at + 10, 4);
    if (compression != PLAIN) {
        const size_t bytes =
            compression == MASKED_WITH_ALPHA || header >= WINDOWS_HEADER + 16 ? 16 : 12;
        used = most_of(used, FILE_HEADER + WINDOWS_HEADER + bytes);
        if (!want(bmp, used)) return false;
        memcpy(bmp->masks, stream->at + FILE_HEADER + WINDOWS_HEADER, bytes);
    } else if (bmp->depth > 8) {
        const unsigned bits = bmp->depth == 16 ? 5 : 8;
        for (unsigned i = 0; i < 3; i++) bmp->masks[i] = (uint32_t)low_mask(bits) << bits * (2 - i);
    }
    if (offset < used)
        return input_fail(in, "the BMP is damaged: its pixels start within its header");
    if (bmp->depth <= 8) {
        const size_t entry = header == OS2_HEADER ? 3 : 4;
        const uint64_t declared = header == OS2_HEADER ? 0 : little_endian(stream->at + 46, 4);
        const uint64_t count = least_of(least_of(declared ? declared : 256, 1U << bmp->depth),
                                        (offset - used) / entry);
        if (!want(bmp, used + count * entry)) return false;
        for (size_t i = 0; i < count; i++) {
            const uint8_t *bgr = (const uint8_t *)stream->at + used + i * entry;
            palette_add(bmp->load, &bmp->palette, (colour){bgr[2], bgr[1], bgr[0], UINT8_MAX});
        }
    }
    for (uint64_t piece; offset; offset -= piece, stream->at += piece) {
        piece = least_of(offset, STREAM_CHUNK);
        if (!want(bmp, piece)) return false;
    }
    return true;
}

static bool read_header(bitmap *bmp) {
    input *in = bmp->load->in;
    if (!is_bmp(in->stream)) return input_fail(in, "this is not a BMP picture (see {format})");
    const uint32_t header = little_endian(in->stream->at + FILE_HEADER, 4);
    if (!want(bmp, FILE_HEADER + header)) return false;
    /* The width, the height, the planes and the depth; OS/2 gives the first two in 16 bits. */
    const char *at = in->stream->at + FILE_HEADER + 4;
    const size_t side = header == OS2_HEADER ? 2 : 4;
    const int64_t width = (int32_t)little_endian(at, side),
                  height = (int32_t)little_endian(at + side, side);
    const uint32_t compression = header == OS2_HEADER ? PLAIN : little_endian(at + 12, 4);
    bmp->depth = little_endian(at + 2 * side + 2, 2);
    bmp->is_top_down = height < 0;
    if (width < 0) return input_fail(in, "the BMP is damaged: its width is negative");
    return check_kind(bmp, header, compression) &&
           loader_declare_size(bmp->load, (uint64_t)(height < 0 ? -height : height),
                               (uint64_t)width) &&
           read_colours(bmp, header, compression);
}

static uint8_t channel_of(uint32_t pixel, uint32_t mask) {
    if (!mask) return 0;
    const int shift = __builtin_ctz(mask);
    const uint64_t value = (pixel & mask) >> shift, most = mask >> shift;
    return (uint8_t)(most == UINT8_MAX ? value : (value * UINT8_MAX + most / 2) / most);
}

static bool add_piece(bitmap *bmp, size_t count) {
    const size_t depth = bmp->depth, bytes = divide_up(count * depth, 8);
    if (!want(bmp, bytes)) return false;
    stream *stream = bmp->load->in->stream;
    const uint8_t *stored = (const uint8_t *)stream->at;
    stream->at += bytes;
    if (depth == 1) return pixels_add_bilevel(bmp->load, stored, count, &bmp->palette);
    uint8_t samples[4 * PIXELS_A_PIECE];
    if (depth <= 8) {
        for (size_t i = 0, bit = 0; i < count; i++, bit += depth)
            samples[i] = (uint8_t)(stored[bit / 8] >> (8 - depth - bit % 8) & low_mask(depth));
        return pixels_add_indices(bmp->load, samples, count, &bmp->palette);
    }
    const unsigned channels = bmp->masks[3] ? 4 : 3;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = 0;
        for (size_t bit = 0; bit < depth; bit += 8) pixel |= (uint32_t)*stored++ << bit;
        for (size_t c = 0; c < channels; c++)
            samples[i * channels + c] = channel_of(pixel, bmp->masks[c]);
        bmp->any_alpha |= (pixel & bmp->masks[3]) != 0;
    }
    return pixels_add_samples(bmp->load, samples, count, channels);
}

bool read_bmp(loader *load) {
    bitmap bmp = {.load = load};
    if (!read_header(&bmp)) return false;
    const uint64_t rows = load->declared_rows, cols = load->declared_cols;
    const size_t padding = -divide_up(cols * bmp.depth, 8) % 4;
    for (uint64_t row = 0; row < rows; row++) {
        if (!bmp.is_top_down) pixels_place_row(load, (breadth_cell){rows - 1 - row, 0}, 1);
        while (load->row.count < cols)
            if (!add_piece(&bmp, least_of(cols - load->row.count, PIXELS_A_PIECE))) return false;
        if (!want(&bmp, padding)) return false;
        load->in->stream->at += padding;
        if (!(bmp.is_top_down ? loader_end_row(load) : loader_hold_row(load))) return false;
    }
    /* Some programs declare alpha and leave it 0, and viewers differ on what that shows. */
    if (bmp.masks[3] && !bmp.any_alpha)
        return input_fail(load->in, "every pixel of the BMP is transparent; save it without alpha");
    for (uint64_t row = rows; !bmp.is_top_down && row > 0; row--)
        if (!loader_add_held(load, (row - 1) * cols, cols) || !loader_end_row(load)) return false;
    input_drain(load->in);
    return true;
}
