#include "io/maze/values/by_column.h"

#include "io/shape.h"

/* Where a row is among the cells of a column. */
static uint64_t place_of_row(breadth_shape shape, uint64_t row) {
    return row % shape.rows * shape.layers + row / shape.rows;
}

static bool read_costs(loader *load, item_type type, breadth_shape shape) {
    stream *stream = load->in->stream;
    const uint64_t rows = load->declared_rows, bytes = shape_cells(shape) * type.size;
    if ((bytes < stream->likely_size && !stream_reserve(stream, bytes)) ||
        !stream_want(stream, bytes))
        return false;
    while (load->rows < rows) {
        double *costs = loader_extend_costs(load, shape.cols);
        if (!costs) return false;
        items_to_doubles(type, stream->at + place_of_row(shape, load->rows) * type.size,
                         rows * type.size, shape.cols, costs);
        if (!loader_end_row(load) || !input_poll(load->in, shape.cols)) return false;
    }
    stream->at += bytes;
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

/* Makes rows of up to 64 cells of each column, from `first` on. `strip` has room for them. Those of
 * a volume are not in order yet, and so are held. */
static bool add_strip(loader *load, const uint64_t *columns, uint64_t first, uint64_t *strip) {
    const uint64_t rows = load->declared_rows, cols = load->declared_cols;
    const size_t height = least_of(rows - first, 64), pitch = words_for(cols);
    for (size_t word = 0; word < pitch; word++) {
        uint64_t tile[64] = {0};
        for (uint64_t col = 64 * word; col < least_of(64 * word + 64, cols); col++)
            tile[col % 64] = bits_from(columns, col * rows + first, height);
        transpose(tile);
        for (size_t row = 0; row < height; row++) strip[row * pitch + word] = tile[row];
    }
    for (size_t row = 0; row < height; row++) {
        uint64_t *words = bit_list_extend(&load->in->run, &load->row, cols);
        if (!words) return false;
        memcpy(words, strip + row * pitch, pitch * sizeof *words);
        if (!(load->layer_rows ? loader_hold_row(load) : loader_end_row(load))) return false;
    }
    return run_poll(&load->in->run);
}

static bool read_bits(loader *load, item_type type, breadth_shape shape) {
    run *run = &load->in->run;
    const uint64_t rows = load->declared_rows;
    if (!values_read_items(load, type, shape_cells(shape))) return false;
    uint64_t *columns = load->row.words;
    load->row = (bit_list){0};
    uint64_t *strip = memory_alloc(run, least_of(rows, 64) * words_for(shape.cols), sizeof *strip);
    for (uint64_t first = 0; strip && first < rows && add_strip(load, columns, first, strip);)
        first += 64;
    memory_free(run, strip);
    memory_free(run, columns);
    while (run_ok(run) && load->rows < rows &&
           loader_add_held(load, place_of_row(shape, load->rows) * shape.cols, shape.cols))
        loader_end_row(load);
    return run_ok(run);
}

bool read_by_column(loader *load, item_type type) {
    return (load->in->how.costs ? read_costs : read_bits)(load, type, loader_shape(load));
}
