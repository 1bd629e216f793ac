#include "io/maze/text/read_voxels.h"

#include "io/input/number.h"
#include "io/input/text.h"
#include "io/shape.h"

/* The format gives x, the column, first. */
static bool parse_voxel(span line, breadth_voxel *voxel) {
    span fields[3];
    return span_split(line, CSV_PUNCTUATION, fields, 3) == 3 &&
           number_from_decimal(fields[0], &voxel->col) &&
           number_from_decimal(fields[1], &voxel->row) &&
           number_from_decimal(fields[2], &voxel->layer);
}

static bool parse_header(span line, breadth_voxel *size) {
    span word;
    return span_take_field(&line, CSV_PUNCTUATION, &word) && span_is(word, "voxel") &&
           parse_voxel(line, size);
}

static bool is_filler(span line) {
    return span_is_empty(span_trim(line, CSV_PUNCTUATION)) || text_is_fence(line) ||
           text_is_separator_hint(line);
}

static bool has_words(span line) { return is_letter(*span_trim(line, CSV_PUNCTUATION "#").begin); }

bool voxels_are_next(input *in) {
    lookahead ahead;
    lookahead_begin(&ahead, in);
    for (span line; ahead.lines < MOST_TITLE_LINES && text_peek_line(&ahead, &line);) {
        if (parse_header(line, &(breadth_voxel){0})) return true;
        if (!is_filler(line) && !has_words(line)) break;
    }
    return false;
}

static bool read_header(loader *load) {
    input *in = load->in;
    for (span line; text_read_line(in, &line);) {
        breadth_voxel size;
        if (parse_header(line, &size))
            return loader_declare_shape(load, (breadth_shape){3, size.layer, size.row, size.col});
        if (is_filler(line)) continue;
        if (!has_words(line)) break;
        input_note_at(in, in->line, "skipped the title \"%s\"",
                      span_excerpt(span_trim(line, CSV_PUNCTUATION)).text);
    }
    return input_fail(in, "expected \"voxel X Y Z\", the size of a voxel map");
}

/* Words with too few numbers to be a damaged wall. */
static bool is_credit(span line) {
    size_t numbers = 0;
    span rest = line;
    for (span field; span_take_field(&rest, CSV_PUNCTUATION, &field);) numbers += is_number(field);
    return numbers < 2 && has_words(line);
}

/* Walls come in any order, so they are all held, as set bits. */
static bool hold_walls(loader *load, breadth_shape shape) {
    input *in = load->in;
    bool has_credit = false;
    for (span line; text_read_line(in, &line);) {
        breadth_voxel wall;
        if (is_filler(line)) continue;
        if (!parse_voxel(line, &wall)) {
            has_credit = is_credit(line);
            if (has_credit) continue;
            return input_fail(in, "expected a wall as \"x y z\", not \"%s\"",
                              span_excerpt(span_trim(line, SPACES)).text);
        }
        if (has_credit) return input_fail(in, "this wall is below a line that is none");
        const breadth_cell cell = breadth_cell_of(shape, wall);
        if (cell.row == UINT64_MAX || cell.col >= shape.cols)
            return input_fail(in,
                              "the voxel \"%s\" is outside the map, whose size is %" PRIu64
                              " %" PRIu64 " %" PRIu64,
                              span_excerpt(span_trim(line, SPACES)).text, shape.cols, shape.rows,
                              shape.layers);
        set_bit_at(load->held.words, cell.row * shape.cols + cell.col, true);
    }
    in->line = 0;
    return run_ok(&in->run);
}

bool read_voxels(loader *load) {
    load->kind = MAZE_MAP;
    if (!read_header(load)) return false;
    const breadth_shape shape = loader_shape(load);
    load->held.words =
        memory_zeroed(&load->in->run, words_for(shape_cells(shape)), sizeof(uint64_t));
    if (!load->held.words || !hold_walls(load, shape)) return false;
    while (load->rows < load->declared_rows) {
        if (!loader_add_held(load, load->rows * shape.cols, shape.cols)) return false;
        for (size_t i = 0; i < words_for(shape.cols); i++) load->row.words[i] = ~load->row.words[i];
        if (!loader_end_row(load)) return false;
    }
    return true;
}
