#include "io/maze/picture/read_png.h"

#include "io/maze/picture/pixels.h"
#include "io/maze/picture/settle.h"
#include "io/png_memory.h"

enum { MOST_DEFLATE_RATIO = 1032 };

typedef enum pixel_form { BILEVEL, INDICES, SAMPLES, WIDE_SAMPLES } pixel_form;

typedef struct decoder {
    loader *load;
    png_structp png;
    png_infop info;
    uint32_t width, height;
    pixel_form form;
    palette palette;
    uint8_t *pixels; /* one row */
} decoder;

bool is_png(stream *stream) { return stream_starts_with(stream, "\x89PNG"); }

static void on_error(png_structp png, const char *message) {
    const decoder *d = png_get_error_ptr(png);
    input_record_fault(d->load->in, "the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

/* libpng passes over what it calls benign errors. Only the chunks that decide the pixels are read,
 * so here each one matters, and a failed checksum proves that some pixels are wrong. */
static void on_warning(png_structp png, const char *message) {
    decoder *d = png_get_error_ptr(png);
    if (strstr(message, "data check") || strstr(message, "ADLER32")) on_error(png, message);
    if (!input_doubt(d->load->in,
                     "the PNG is faulty (%s), so its pixels may be misread; {format} png reads it "
                     "all the same",
                     message))
        png_longjmp(png, 1);
}

/* Takes each optional chunk, before the pixels or after. libpng refuses one that is critical. */
static int on_chunk(png_structp png, png_unknown_chunkp chunk) {
    static const char PREFIX[] = "Exif\0";
    decoder *d = png_get_user_chunk_ptr(png);
    if (memcmp(chunk->name, "eXIf", 4) != 0 || !chunk->size) return chunk->name[0] >= 'a';
    uint8_t block[UINT16_MAX];
    const size_t length = least_of(chunk->size, sizeof block - sizeof PREFIX);
    memcpy(mempcpy(block, PREFIX, sizeof PREFIX), chunk->data, length);
    return picture_read_exif(d->load, block, sizeof PREFIX + length) ? 1 : -1;
}

static void supply(png_structp png, png_bytep to, size_t bytes) {
    stream *stream = png_get_io_ptr(png);
    if (!stream_want(stream, bytes)) png_error(png, "it is cut short");
    memcpy(to, stream->at, bytes);
    stream->at += bytes;
}

static void tabulate_palette(decoder *d) {
    png_colorp colours = NULL;
    png_bytep alphas = NULL;
    int count = 0, alpha_count = 0;
    png_get_PLTE(d->png, d->info, &colours, &count);
    png_get_tRNS(d->png, d->info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < count; i++)
        palette_add(d->load, &d->palette,
                    (colour){colours[i].red, colours[i].green, colours[i].blue,
                             i < alpha_count ? alphas[i] : UINT8_MAX});
}

/* Mazes are mostly of one bit or a palette, and those skip libpng's slow conversions. */
static pixel_form choose_form(decoder *d) {
    int type = png_get_color_type(d->png, d->info), depth = png_get_bit_depth(d->png, d->info);
    if (type == PNG_COLOR_TYPE_PALETTE) {
        tabulate_palette(d);
        if (depth > 1) png_set_packing(d->png);
        return depth == 1 ? BILEVEL : INDICES;
    }
    if (depth == 1 && !png_get_valid(d->png, d->info, PNG_INFO_tRNS)) {
        d->palette = (palette){.count = 2, .greys = {0, UINT8_MAX}};
        return BILEVEL;
    }
    png_set_expand(d->png);
    if (depth == 16 && loader_takes_values(d->load)) {
        png_set_swap(d->png);
        return WIDE_SAMPLES;
    }
    png_set_scale_16(d->png);
    return SAMPLES;
}

static bool read_header(decoder *d) {
    input *in = d->load->in;
    png_set_read_fn(d->png, in->stream, supply);
    png_set_user_limits(d->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Drops all optional chunks but transparency, so gamma cannot shift the stored values. */
    png_set_keep_unknown_chunks(d->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_read_user_chunk_fn(d->png, d, on_chunk);
    png_set_crc_action(d->png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_chunk_malloc_max(d->png, PNG_UINT_31_MAX); /* the run's limit applies */
    png_set_check_for_invalid_index(d->png, 0);        /* pixels.c does */
    png_read_info(d->png, d->info);
    d->width = png_get_image_width(d->png, d->info);
    d->height = png_get_image_height(d->png, d->info);
    if (!loader_declare_size(d->load, d->height, d->width)) return false;
    /* libpng is about to allocate whole rows, so see that the file could hold one. */
    if (!stream_want(in->stream, png_get_rowbytes(d->png, d->info) / MOST_DEFLATE_RATIO))
        png_error(d->png, "it is cut short");
    d->form = choose_form(d);
    png_read_update_info(d->png, d->info);
    d->pixels = memory_zeroed(&in->run, png_get_rowbytes(d->png, d->info), 1);
    return d->pixels != NULL;
}

static bool decode_row(decoder *d, size_t count) {
    png_read_row(d->png, d->pixels, NULL);
    if (d->form == BILEVEL) return pixels_add_bilevel(d->load, d->pixels, count, &d->palette);
    if (d->form == INDICES) return pixels_add_indices(d->load, d->pixels, count, &d->palette);
    const unsigned channels = png_get_channels(d->png, d->info);
    if (d->form == SAMPLES) return pixels_add_samples(d->load, d->pixels, count, channels);
    return pixels_add_wide_samples(d->load, (const uint16_t *)d->pixels, count, channels,
                                   UINT16_MAX);
}

static bool read_in_order(decoder *d) {
    for (uint32_t row = 0; row < d->height; row++)
        if (!decode_row(d, d->width) || !loader_end_row(d->load)) return false;
    return true;
}

/* `next` is where each pass's next row starts among the held cells. */
static bool add_interlaced_row(decoder *d, int64_t row, uint64_t next[PNG_INTERLACE_ADAM7_PASSES]) {
    loader *load = d->load;
    const bool has_costs = load->in->how.costs;
    double *costs = has_costs ? loader_extend_costs(load, d->width) : NULL;
    uint64_t *words = has_costs ? NULL : bit_list_extend(&load->in->run, &load->row, d->width);
    if ((!costs && !words) || !input_poll(load->in, d->width)) return false;
    if (words) memset(words, 0, words_for(d->width) * sizeof *words);
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
        if (!PNG_ROW_IN_INTERLACE_PASS(row, pass)) continue;
        uint64_t at = next[pass];
        for (int64_t col = PNG_PASS_START_COL(pass); col < d->width;
             col += PNG_PASS_COL_OFFSET(pass))
            if (costs)
                costs[col] = load->held_costs.costs[at++];
            else
                words[col / 64] |= (uint64_t)bit_at(load->held.words, at++) << col % 64;
        next[pass] = at;
    }
    return loader_end_row(load);
}

/* Keeps the seven passes as cells, where libpng's own handling would keep every pixel. */
static bool read_interlaced(decoder *d) {
    uint64_t next[PNG_INTERLACE_ADAM7_PASSES];
    for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++) {
        int64_t cols = PNG_PASS_COLS((int64_t)d->width, pass);
        next[pass] = d->load->held.count;
        for (int64_t row = 0; cols && row < PNG_PASS_ROWS((int64_t)d->height, pass); row++) {
            const breadth_cell first = {(uint64_t)PNG_ROW_FROM_PASS_ROW(row, pass),
                                        (uint64_t)PNG_PASS_START_COL(pass)};
            pixels_place_row(d->load, first, (uint64_t)PNG_PASS_COL_OFFSET(pass));
            if (!decode_row(d, (size_t)cols) || !loader_hold_row(d->load)) return false;
        }
    }
    for (uint32_t row = 0; row < d->height; row++)
        if (!add_interlaced_row(d, row, next)) return false;
    return true;
}

/* libpng's errors jump back to here, so all that must be freed is in the decoder. */
static void decode(decoder *d) {
    if (setjmp(png_jmpbuf(d->png))) return;
    if (!read_header(d)) return;
    bool interlaced = png_get_interlace_type(d->png, d->info) != PNG_INTERLACE_NONE;
    if (!(interlaced ? read_interlaced(d) : read_in_order(d))) return;
    png_read_end(d->png, d->info);
    input_drain(d->load->in);
}

bool read_png(loader *load) {
    run *run = &load->in->run;
    decoder d = {.load = load};
    d.png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &d, on_error, on_warning, run,
                                     counted_png_alloc, counted_png_free);
    d.info = png_create_info_struct(d.png);
    if (d.info)
        decode(&d);
    else
        run_record_failure(run, BREADTH_IO_FAILED, "libpng could not start");
    png_destroy_read_struct(&d.png, &d.info, NULL);
    memory_free(run, d.pixels);
    return run_ok(run);
}
