/* A grid, in the form that the file's name asks for. */
#include "io/bits.h"
#include "io/output/array.h"
#include "io/output/png_writer.h"
#include "io/shape.h"

enum { PIECE = 16384 }; /* cells, in whole words */

typedef struct writer {
    breadth_output *output;
    const breadth_grid *grid;
    uint64_t rows, cols;
    uint64_t *bits; /* one row */
} writer;

static void fetch_row(const writer *w, uint64_t row) {
    w->output->run.progress.share_done = (double)row / (double)w->rows;
    breadth_grid_get_row(w->grid, row, w->bits);
}

/* Eight cells a byte, the first in the top bit. */
static const uint8_t *packed_row(void *context, uint64_t row) {
    const writer *w = context;
    fetch_row(w, row);
    for (size_t i = 0; i < words_for(w->cols); i++) w->bits[i] = mirror_each_byte(w->bits[i]);
    return (const uint8_t *)w->bits;
}

static void put_pbm(writer *w) {
    bool going = output_print(w->output, "P4\n%" PRIu64 " %" PRIu64 "\n", w->cols, w->rows);
    for (uint64_t row = 0; going && row < w->rows; row++) {
        const uint8_t *packed = packed_row(w, row);
        for (size_t i = 0; i < words_for(w->cols); i++) w->bits[i] = ~w->bits[i]; /* 1 is black */
        going = output_put(w->output, packed, (w->cols + 7) / 8);
    }
}

static void put_byte_rows(const writer *w, uint8_t wall, uint8_t open, bool as_lines) {
    const uint64_t layer_rows = breadth_grid_shape(w->grid).rows;
    uint8_t bytes[PIECE + 1];
    for (uint64_t row = 0; row < w->rows; row++) {
        if (as_lines && row && row % layer_rows == 0) output_put(w->output, "\n", 1);
        fetch_row(w, row);
        for (uint64_t col = 0; col < w->cols; col += PIECE) {
            size_t count = least_of(w->cols - col, PIECE);
            unpack_bits(w->bits + col / 64, count, wall, open, bytes);
            if (as_lines && col + count == w->cols) bytes[count++] = '\n';
            if (!output_put(w->output, bytes, count)) return;
        }
    }
}

static void put_grid(writer *w) {
    breadth_output *output = w->output;
    const breadth_shape shape = breadth_grid_shape(w->grid);
    if (output_is_tiff(output)) {
        if (tiff_put_header(output, (array_form){shape, NULL, 'u', 1}))
            put_byte_rows(w, 0, UINT8_MAX, false);
    } else if (shape.axes == 3 &&
               (output_is_named(output, ".pbm") || output_is_named(output, ".png") ||
                output_is_named(output, ".map"))) {
        run_record_failure(
            &output->run, BREADTH_INVALID,
            "%.700s: that format is flat; a volume's endings are .txt .npy .tif .tiff",
            output->destination.name);
    } else if (output_is_named(output, ".pbm")) {
        put_pbm(w);
    } else if (output_is_named(output, ".png")) {
        png_picture_put(output, &(png_picture){w->cols, w->rows, NULL, packed_row, w});
    } else if (output_is_named(output, ".npy")) {
        npy_put_header(output, (array_form){shape, NULL, 'b', 1});
        put_byte_rows(w, false, true, false);
    } else if (output_is_named(output, ".map")) {
        output_print(output, "type octile\nheight %" PRIu64 "\nwidth %" PRIu64 "\nmap\n", w->rows,
                     w->cols);
        put_byte_rows(w, '@', '.', true);
    } else {
        output_print(output, "%s\n", sides_text(shape, " ").text);
        put_byte_rows(w, '0', '1', true);
    }
}

breadth_status breadth_write_grid(const char *path, const breadth_grid *grid,
                                  const breadth_options *options, breadth_error *error) {
    writer w = {.grid = grid, .rows = breadth_grid_rows(grid), .cols = breadth_grid_cols(grid)};
    breadth_status status = output_open_for(BREADTH_CONTENT_GRID, path, options, &w.output, error);
    if (status != BREADTH_OK) return status;
    w.bits = memory_alloc(&w.output->run, words_for(w.cols), sizeof *w.bits);
    if (w.bits) put_grid(&w);
    memory_free(&w.output->run, w.bits);
    return breadth_output_commit(w.output, error);
}
