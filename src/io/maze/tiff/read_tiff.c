#include "io/maze/tiff/read_tiff.h"

#include "io/input/number.h"
#include "io/maze/picture/pixels.h"
#include "io/maze/tiff/description.h"
#include "io/maze/values/values.h"

typedef struct stack {
    loader *load;
    tiff_file file;
    tiff_page first; /* its pointers are stale */
    stack_description description;
    uint64_t pages, layers;
    bool is_picture; /* its cells are open by how light they look */
    palette palette;
} stack;

bool is_tiff(stream *stream) {
    if (!stream_want(stream, 4)) return false;
    const char *at = stream->at;
    /* The version is 42, or 43 for BigTIFF. */
    return (at[0] == 'I' && at[1] == 'I' && is_one_of(at[2], "*+") && !at[3]) ||
           (at[0] == 'M' && at[1] == 'M' && !at[2] && is_one_of(at[3], "*+"));
}

static bool is_layer(const tiff_page *page) { return !page->is_preview && !page->is_transparency; }

static bool check_samples(input *in, const tiff_page *page) {
    const unsigned bits = page->bits, colours = page->colours == TIFF_RGB ? 3 : 1;
    const bool is_whole = bits == 8 || bits == 16 || bits == 32 || bits == 64;
    if (page->kind == BREADTH_UNSIGNED ? !bits || (bits > 32 && !is_whole)
                                       : !is_whole || (page->kind == BREADTH_FLOAT && bits == 8))
        return input_fail(in, "a TIFF's samples of this kind cannot have %u bits", bits);
    if (page->colours == TIFF_OTHER_COLOURS ||
        (page->colours == TIFF_PALETTE && page->channels > 1))
        return input_fail(
            in,
            "the TIFF's colours are neither grey, a palette's nor RGB; save it as one of those");
    if (page->channels == 1 || (page->channels == colours + page->has_alpha &&
                                page->kind == BREADTH_UNSIGNED && bits <= 16))
        return true;
    return input_fail(in,
                      "the TIFF has %u numbers for each cell; save one band, or a volume's layers "
                      "as pages of grey",
                      page->channels);
}

static bool check_like_first(const stack *s, const tiff_page *page) {
    const tiff_page *first = &s->first;
    if (page->rows != first->rows || page->cols != first->cols)
        return input_fail(s->load->in, "page %" PRIu64 " is %u x %u, but the first is %u x %u",
                          s->pages + 1, page->rows, page->cols, first->rows, first->cols);
    return (page->bits == first->bits && page->kind == first->kind &&
            page->channels == first->channels && page->planes == first->planes &&
            page->colours == first->colours && page->orientation == first->orientation) ||
           input_fail(s->load->in,
                      "page %" PRIu64
                      " differs from the first in its samples, colours or orientation",
                      s->pages + 1);
}

static bool take_first_page(stack *s, const tiff_page *page) {
    loader *load = s->load;
    s->first = *page;
    s->description = describe_stack(page);
    const span no_data =
        span_trim((span){(char *)page->no_data, strchr(page->no_data, '\0')}, SPACES);
    load->values.has_no_data = !span_is_empty(no_data);
    load->pixels.orientation = page->orientation;
    load->pixels.is_lossy = page->is_lossy;
    if (load->values.has_no_data && !number_from_value(no_data, &load->values.no_data))
        return input_fail(load->in, "the TIFF's no-data value is not a number");
    return loader_check_size(load, page->rows, page->cols) && check_samples(load->in, page);
}

/* Only the pages' tags are read, so a faulty stack is refused before any of its cells. */
static bool count_pages(stack *s) {
    input *in = s->load->in;
    const tiff_page *page = &s->file.page;
    do {
        if (page->is_transparency &&
            !input_doubt(in, "the TIFF has a mask of transparent cells; {format} tiff reads their "
                             "values all the same"))
            return false;
        if (!is_layer(page)) continue;
        if (!(s->pages ? check_like_first(s, page) : take_first_page(s, page))) return false;
        s->pages++;
    } while (tiff_next_page(&s->file));
    return run_ok(&in->run) && (s->pages || input_fail(in, "the TIFF has only previews")) &&
           tiff_rewind(&s->file);
}

static bool count_layers(stack *s) {
    input *in = s->load->in;
    const stack_description *said = &s->description;
    if (said->has_more_axes || (s->pages > 1 && s->first.planes > 1))
        return input_fail(
            in,
            "the TIFF has channels or times as well as layers, but a grid has two axes or three");
    if ((said->may_be_colours || s->first.planes > 1) &&
        !input_doubt(in, "the TIFF has several channels; save one, or give {format} tiff if they "
                         "are the layers of a volume"))
        return false;
    s->layers = s->pages * s->first.planes;
    /* Unless told otherwise, tifffile takes a last axis of 3 or 4 for colours. */
    if (said->is_from_array && s->layers == 1 && s->first.colours == TIFF_RGB &&
        !in->how.threshold_given &&
        !input_doubt(in,
                     "the TIFF holds an array of %u x %u x %u as colours; save a volume with "
                     "photometric=\"minisblack\", or give {format} tiff if it is a picture",
                     s->first.rows, s->first.cols, s->first.channels))
        return false;
    if (!said->layers || said->layers == s->pages ||
        (said->layers < s->pages && said->may_have_more))
        return true;
    s->layers = said->layers;
    return (s->pages == 1 && s->layers <= BREADTH_MAX_VOLUME_SIDE && is_layer(&s->file.page) &&
            tiff_runs_on(&s->file, s->layers * s->first.rows)) ||
           input_fail(
               in, "the TIFF is %s: its description gives %" PRIu64 " pages, but it has %" PRIu64,
               said->layers > s->pages ? "cut short" : "damaged", said->layers, s->pages);
}

static colour palette_entry(const tiff_page *page, unsigned index) {
    const uint16_t *const *levels = page->palette;
    return (colour){(uint8_t)(levels[0][index] >> 8), (uint8_t)(levels[1][index] >> 8),
                    (uint8_t)(levels[2][index] >> 8), UINT8_MAX};
}

static bool has_palette_of_other_greys(const tiff_page *page) {
    if (page->colours != TIFF_PALETTE || page->bits > 8) return false;
    bool differs = false;
    for (unsigned i = 0; i < 1U << page->bits; i++) {
        const colour entry = palette_entry(page, i);
        if (entry.red != entry.green || entry.green != entry.blue) return false;
        differs |= entry.green != i;
    }
    return differs;
}

/* Costs and phases are the samples as they are stored, which a viewer may show as other numbers. */
static bool check_stored_values(const stack *s, const tiff_page *page) {
    input *in = s->load->in;
    const stack_description *said = &s->description;
    if (said->is_calibrated && loader_takes_values(s->load))
        return input_doubt(in,
                           "the TIFF is calibrated, so its samples stand for other values; save "
                           "those as floats, or give {format} tiff to read what is stored");
    return !in->how.costs || said->is_from_imagej || said->is_from_array ||
           !has_palette_of_other_greys(page) ||
           input_doubt(in, "the costs could be the greys of the TIFF's palette or their indices; "
                           "save it as grey, or give {format} tiff for the indices");
}

/* Where 0 is drawn white, a scan's floor is 0, but a segmented stack's is as likely the other
 * value. tifffile draws every array of booleans so. */
static bool choose_reading(stack *s, const tiff_page *page) {
    loader *load = s->load;
    input *in = load->in;
    const bool has_greys =
        page->kind == BREADTH_UNSIGNED && page->bits <= (page->colours == TIFF_PALETTE ? 8 : 16);
    const bool is_data = load->layer_rows || load->values.has_no_data ||
                         s->description.is_from_imagej || s->description.is_from_array;
    if (!check_stored_values(s, page)) return false;
    load->values.has_greys = has_greys;
    if (in->how.threshold_given && (!has_greys || load->values.has_no_data))
        return input_fail(
            in, "{threshold} is for greys of up to 16 bits with no cell missing; see {phases}");
    s->is_picture = page->channels > 1 || in->how.threshold_given ||
                    ((page->colours != TIFF_GREY || page->is_lossy) && has_greys && !is_data &&
                     !loader_takes_values(load));
    load->kind = s->is_picture || !load->layer_rows ? MAZE_PICTURE : MAZE_DIGITS;
    load->pixels.is_array = !s->is_picture;
    const bool is_zero_light = page->colours == TIFF_PALETTE ? palette_entry(page, 0).green >= 128
                                                             : page->colours == TIFF_WHITE_IS_ZERO;
    return s->is_picture || !is_zero_light || s->description.is_from_array ||
           loader_takes_values(load) ||
           input_doubt(in, "the TIFF draws 0 as white, so it could be wall or floor; give {phases} "
                           "0 if it is floor, or {format} tiff if it is wall");
}

static void tabulate_palette(stack *s, const tiff_page *page) {
    const uint8_t zero = s->is_picture && page->colours == TIFF_WHITE_IS_ZERO ? UINT8_MAX : 0;
    s->palette = (palette){.count = 2, .greys = {zero, (uint8_t)~zero}};
    if (!s->is_picture || page->colours != TIFF_PALETTE) return;
    s->palette.count = 0;
    for (unsigned i = 0; i < 1U << page->bits; i++)
        palette_add(s->load, &s->palette, palette_entry(page, i));
}

/* Samples of an odd size run on from byte to byte, with their top bits first. */
static void unpack(const uint8_t *packed, unsigned bits, size_t count, uint32_t *samples) {
    if (bits % 8 == 0) {
        for (size_t i = 0; i < count; i++)
            memcpy(memset(&samples[i], 0, sizeof *samples), packed + i * bits / 8, bits / 8);
        return;
    }
    uint64_t held = 0;
    for (size_t i = 0, held_bits = 0; i < count; i++) {
        for (; held_bits < bits; held_bits += 8) held = held << 8 | *packed++;
        held_bits -= bits;
        samples[i] = (uint32_t)(held >> held_bits & low_mask(bits));
    }
}

/* At most PIXELS_A_PIECE samples. */
static bool add_unpacked(stack *s, const uint8_t *packed, size_t pixels) {
    const tiff_page *page = &s->file.page;
    const size_t count = pixels * page->channels;
    uint32_t samples[PIXELS_A_PIECE];
    unpack(packed, page->bits, count, samples);
    if (!s->is_picture)
        return values_add_items(s->load, (item_type){BREADTH_UNSIGNED, sizeof *samples, false},
                                samples, count);
    if (page->colours == TIFF_PALETTE) {
        uint8_t indices[PIXELS_A_PIECE];
        for (size_t i = 0; i < count; i++) indices[i] = (uint8_t)samples[i];
        return pixels_add_indices(s->load, indices, count, &s->palette);
    }
    const unsigned white = (unsigned)low_mask(page->bits);
    const bool inverts = page->colours == TIFF_WHITE_IS_ZERO && !loader_takes_values(s->load);
    uint16_t levels[PIXELS_A_PIECE];
    for (size_t i = 0; i < count; i++)
        levels[i] =
            (uint16_t)(inverts && i % page->channels == 0 ? white - samples[i] : samples[i]);
    return pixels_add_wide_samples(s->load, levels, pixels, page->channels, white);
}

static bool add_cells(stack *s, const uint8_t *row) {
    enum { PIECE = PIXELS_A_PIECE / 4 };
    loader *load = s->load;
    const tiff_page *page = &s->file.page;
    const unsigned bits = page->bits;
    if (bits == 1 && page->channels == 1 && !loader_takes_values(load) && !load->values.has_no_data)
        return pixels_add_bilevel(load, row, page->cols, &s->palette);
    if (!s->is_picture && bits >= 8 && (bits & (bits - 1)) == 0)
        return values_add_items(load, (item_type){page->kind, bits / 8, false}, row, page->cols);
    if (bits == 8 && (page->colours == TIFF_GREY || page->colours == TIFF_RGB))
        return pixels_add_samples(load, row, page->cols, page->channels);
    for (uint64_t col = 0; col < page->cols; col += PIECE)
        if (!add_unpacked(s, row + col * page->channels * bits / 8,
                          least_of(page->cols - col, PIECE)))
            return false;
    return true;
}

static bool add_row(stack *s, const uint8_t *row) {
    loader *load = s->load;
    load->in->run.progress.share_done = (double)load->rows / (double)load->declared_rows;
    return row && add_cells(s, row) && loader_end_row(load);
}

static bool add_page(stack *s) {
    const tiff_page *page = &s->file.page;
    if (!check_like_first(s, page) || (!s->load->rows && !choose_reading(s, page))) return false;
    tabulate_palette(s, page);
    const bool runs_on = s->layers > s->pages * page->planes;
    for (uint64_t row = 0; runs_on && row < s->load->declared_rows; row++)
        if (!add_row(s, tiff_running_row(&s->file, row))) return false;
    for (unsigned plane = 0; !runs_on && plane < page->planes; plane++)
        for (uint32_t row = 0; row < page->rows; row++)
            if (!add_row(s, tiff_row(&s->file, plane, row))) return false;
    return true;
}

static bool read_stack(stack *s) {
    if (!count_pages(s) || !count_layers(s)) return false;
    const unsigned axes = s->layers > 1 || s->description.is_volume ? 3 : 2;
    if (!loader_declare_shape(s->load,
                              (breadth_shape){axes, s->layers, s->first.rows, s->first.cols}))
        return false;
    do
        if (is_layer(&s->file.page) && !add_page(s)) return false;
    while (s->load->rows < s->load->declared_rows && tiff_next_page(&s->file));
    return run_ok(&s->load->in->run);
}

bool read_tiff(loader *load) {
    stack s = {.load = load};
    const bool read = tiff_open(&s.file, load->in) && read_stack(&s);
    tiff_close(&s.file);
    return read;
}
