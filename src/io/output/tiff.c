/* A TIFF stack, not compressed, with a page for each layer. libtiff would have to seek. Here the
 * tags of all the pages come first, so the cells follow as one array and can go down a pipe. */
#include "io/output/array.h"
#include "io/shape.h"

enum { ASCII = 2, SHORT = 3, LONG = 4, LONG8 = 16 };
enum {
    WIDTH = 256,
    HEIGHT,
    BITS,
    COMPRESSION,
    PHOTOMETRIC = 262,
    DESCRIPTION = 270,
    STRIP_OFFSET = 273,
    SAMPLES = 277,
    STRIP_ROWS,
    STRIP_BYTES,
    SAMPLE_FORMAT = 339
};
enum { TAGS = 10, DESCRIPTION_BYTES = 160 }; /* the first page has the description as well */

typedef struct plan {
    array_form array;
    uint64_t pages, page_bytes;
    size_t word; /* the bytes of an offset: 4, or 8 in a BigTIFF */
    char description[DESCRIPTION_BYTES];
} plan;

static size_t count_bytes(const plan *p) { return p->word == 8 ? 8 : 2; }
static size_t tag_bytes(const plan *p) { return 4 + 2 * p->word; }

/* Where a page's tags start. Past the last page, that is where the description does. */
static uint64_t place_of_tags(const plan *p, uint64_t page) {
    return 2 * p->word + page * (count_bytes(p) + TAGS * tag_bytes(p) + p->word) +
           (page ? tag_bytes(p) : 0);
}

static uint64_t place_of_cells(const plan *p) {
    return divide_up(place_of_tags(p, p->pages) + DESCRIPTION_BYTES, 64) * 64;
}

/* The low bytes come first, in the file as in memory. */
static void put_number(breadth_output *output, uint64_t number, size_t bytes) {
    output_put(output, &number, bytes);
}

static void put_tag(breadth_output *output, const plan *p, unsigned tag, unsigned type,
                    uint64_t value) {
    put_number(output, tag, 2);
    put_number(output, type, 2);
    put_number(output, type == ASCII ? strlen(p->description) + 1 : 1, p->word);
    put_number(output, value, p->word);
}

static void put_page(breadth_output *output, const plan *p, uint64_t page) {
    const array_form array = p->array;
    const unsigned offset = p->word == 8 ? LONG8 : LONG;
    put_number(output, TAGS + (page == 0), count_bytes(p));
    put_tag(output, p, WIDTH, LONG, array.shape.cols);
    put_tag(output, p, HEIGHT, LONG, array.shape.rows);
    put_tag(output, p, BITS, SHORT, 8 * array.item_size);
    put_tag(output, p, COMPRESSION, SHORT, 1); /* none */
    put_tag(output, p, PHOTOMETRIC, SHORT, 1); /* 0 is black */
    if (page == 0) put_tag(output, p, DESCRIPTION, ASCII, place_of_tags(p, p->pages));
    put_tag(output, p, STRIP_OFFSET, offset, place_of_cells(p) + page * p->page_bytes);
    put_tag(output, p, SAMPLES, SHORT, 1);
    put_tag(output, p, STRIP_ROWS, LONG, array.shape.rows);
    put_tag(output, p, STRIP_BYTES, offset, p->page_bytes);
    put_tag(output, p, SAMPLE_FORMAT, SHORT, array.kind == 'f' ? 3 : array.kind == 'i' ? 2 : 1);
    put_number(output, page + 1 < p->pages ? place_of_tags(p, page + 1) : 0, p->word);
}

/* ImageJ's form names the axes, but drops those of length 1, and has no 64 bits of any kind. The
 * other is tifffile's, through which napari reads. */
static void describe(plan *p) {
    const array_form array = p->array;
    const uint64_t tables = array.tables ? *array.tables : 1;
    const bool has_short_axis =
        (array.shape.axes == 3 && array.shape.layers == 1) || (array.tables && tables == 1);
    if (p->word == 8 || array.item_size == 8 || has_short_axis)
        snprintf(p->description, sizeof p->description, "{\"shape\": [%s]}",
                 array_axes(array).text);
    else
        snprintf(p->description, sizeof p->description,
                 "ImageJ=1.11a\nimages=%" PRIu64 "\nslices=%" PRIu64 "\nframes=%" PRIu64 "\n%s",
                 p->pages, array.shape.layers, tables,
                 tables > 1 && array.shape.layers > 1 ? "hyperstack=true\n" : "");
}

uint64_t tiff_put_header(breadth_output *output, array_form array) {
    enum { MOST_PAGES = 1 << 24 };
    const uint64_t tables = array.tables ? *array.tables : 1;
    plan p = {array, tables * array.shape.layers,
              array.shape.rows * array.shape.cols * array.item_size, .word = 4};
    if (!tables || tables > MOST_PAGES || p.pages > MOST_PAGES ||
        p.page_bytes > INT64_MAX / p.pages)
        return run_fail(&output->run, BREADTH_INVALID,
                        "%.700s: a TIFF is written with from 1 to 2^24 pages",
                        output->destination.name);
    if (place_of_cells(&p) + p.pages * p.page_bytes > UINT32_MAX) p.word = 8;
    describe(&p);
    output_put(output, p.word == 8 ? "II+\0\x08\0\0\0" : "II*\0", p.word);
    put_number(output, place_of_tags(&p, 0), p.word);
    for (uint64_t page = 0; page < p.pages && run_ok(&output->run); page++)
        put_page(output, &p, page);
    output_put(output, p.description, sizeof p.description);
    output_put(output, (char[64]){0},
               place_of_cells(&p) - place_of_tags(&p, p.pages) - sizeof p.description);
    return run_ok(&output->run) ? place_of_cells(&p) : 0;
}
