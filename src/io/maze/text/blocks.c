#include "io/maze/text/blocks.h"

static bool check_block(blocks *blocks, loader *load, uint64_t height) {
    input *in = load->in;
    if (in->how.layers && !load->declared_rows)
        return (!load->is_case ||
                input_fail(in, "{layers} with {breadth_read_maze_cases} needs a size line, LAYERS "
                               "ROWS COLS, above each volume")) &&
               loader_end_layer(load, height);
    if (height == 1 || in->is_literal) return true;
    /* Blocks of another height suggest that the size has its numbers in another order. */
    if (load->layer_rows) return height == load->declared_rows || loader_end_layer(load, height);
    return ++blocks->long_count < 2 || load->declared_rows ||
           input_fail(in,
                      "a blank line is above this row; give {breadth_read_maze_cases} for several "
                      "mazes, {layers} for a volume, or {format} %s for one maze",
                      load->format);
}

bool blocks_end(blocks *blocks, loader *load, uint64_t rows) {
    input *in = load->in;
    const uint64_t height = rows - blocks->start, line = in->line;
    blocks->start = rows;
    in->line = blocks->line;
    const bool fits = !height || !run_ok(&in->run) || check_block(blocks, load, height);
    in->line = line;
    load->follows_blank_line = !load->layer_rows;
    return fits;
}
