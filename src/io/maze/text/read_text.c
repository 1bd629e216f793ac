#include "io/maze/text/read_text.h"

#include "io/input/number.h"
#include "io/input/text.h"
#include "io/maze/text/blocks.h"
#include "io/maze/text/heading.h"
#include "io/maze/text/layout.h"
#include "io/maze/text/line_kind.h"
#include "io/maze/text/read_json_rows.h"
#include "io/maze/values/read_table.h"

typedef struct line_reader {
    loader *load;
    text_cells cells;
    layout layout;
    blocks blocks;
    /* In a drawing, lines of spaces are rows of floor only if more of it follows. */
    uint64_t spaces_waiting, spaces_line;
} line_reader;

/* The path that huge files take. Knowing the width, it packs rows straight from the stream's
 * window, for as long as they are nothing but digits and a line end. */
static bool add_plain_rows(text_cells *cells) {
    loader *load = cells->load;
    stream *stream = load->in->stream;
    const size_t cols = load->cols;
    const uint64_t last = load->is_case && load->declared_rows ? load->declared_rows : UINT64_MAX;
    while (cells->rows < last && stream_want(stream, cols + 2)) {
        const char *after = stream->at + cols;
        size_t ending = after[0] == '\r' && after[1] == '\n' ? 2 : after[0] == '\n';
        if (!ending || !pack_digits(stream->at, cols, load->row.words)) break;
        stream->at += cols + ending;
        load->in->line++;
        load->row.count = cols;
        cells->rows++;
        if (!loader_end_row(load)) return false;
    }
    return true;
}

static bool end_block(line_reader *reader) {
    return reader->cells.unknown.line ||
           blocks_end(&reader->blocks, reader->load, reader->cells.rows);
}

static bool add_waiting_floor(line_reader *reader) {
    input *in = reader->load->in;
    if (reader->spaces_waiting && !reader->load->declared_rows && !in->is_literal &&
        !legend_names(&in->how, ' ')) {
        in->line = reader->spaces_line;
        return input_fail(in, "this line looks blank, but may be a row of floor; give {format} "
                              "drawn if it is, or else empty it");
    }
    for (; reader->spaces_waiting; reader->spaces_waiting--)
        if (!cells_end_row(&reader->cells)) return false;
    return true;
}

/* Whether the row counts up from 0 or 1, as the heading that pandas or a spreadsheet adds. */
static bool is_numbered_heading(span line) {
    uint64_t count = 0, first = 0, number;
    for (span field; span_take_field(&line, CSV_PUNCTUATION, &field); count++) {
        if (!number_from_digits(field, &number)) return false;
        if (count == 0) first = number;
        if (first > 1 || number != first + count) return false;
    }
    return count > 3;
}

/* Where every symbol is a cell, nothing refuses a line that was never meant as a row. */
static bool check_row(const line_reader *reader, span line) {
    input *in = reader->load->in;
    const text_cells *cells = &reader->cells;
    if (!legend_is_partial(&in->how) || reader->load->declared_rows) return true;
    line = span_trim(line, SPACES);
    const bool is_odd =
        cells->rows == 0
            ? is_numbered_heading(line)
            : cells->is_ragged && !reader->layout.separator && span_length(line) < TEXT_HEAD &&
                  span_count_characters(line) != cells->width - cells->outline.indent &&
                  (line_has_prose(line) || line_kind_of(&in->how, line) == LINE_DIGITS);
    return !is_odd ||
           input_doubt(in,
                       "\"%s\" may be no row of cells; remove it, or give {format} %s if it is one",
                       span_excerpt(line).text, reader->load->format);
}

static bool add_row(line_reader *reader, span line) {
    loader *load = reader->load;
    text_cells *cells = &reader->cells;
    blocks_begin_row(&reader->blocks, load, cells->rows);
    cells->outline.empty_lines += load->follows_blank_line && cells->rows;
    if (!check_row(reader, line) || !add_waiting_floor(reader) ||
        (!cells->unknown.line && !loader_check_height(load, cells->rows)) ||
        !layout_join_cells(&reader->layout, cells, &line) || !cells_add(cells, line) ||
        !cells_end_row(cells))
        return false;
    load->follows_blank_line = false;
    const bool may_be_plain =
        cells->legend.has_plain_digits &&
        (cells_take_plain_digits(cells) || !legend_is_given(&load->in->how)) &&
        !cells->holds_rows && !cells->unknown.line && !reader->layout.indent;
    return !may_be_plain || add_plain_rows(cells);
}

static bool is_blank(const line_reader *reader, span line) {
    if (text_is_fence(line)) return true;
    /* A size leaves no doubt about a drawing's row of spaces. */
    const loader *load = reader->load;
    if (load->kind == MAZE_DRAWING && !reader->layout.separator &&
        reader->cells.rows < load->declared_rows && span_length(line) >= load->declared_cols)
        return false;
    const bool is_table = load->kind == MAZE_DIGITS || reader->layout.separator;
    return span_is_empty(span_trim(line, is_table ? CSV_PUNCTUATION : SPACES));
}

/* Only a line of spaces that is as wide as a row can be meant as one. */
static bool is_floor(const line_reader *reader, span line) {
    const loader *load = reader->load;
    if (load->kind != MAZE_DRAWING || span_is_empty(line) || text_is_fence(line)) return false;
    if (reader->layout.separator) return !load->is_case && span_has(line, reader->layout.separator);
    return span_length(line) >= reader->cells.width;
}

/* Maps often end with a line of credit. More terrain would mean that the height is wrong. */
static bool is_credit(const line_reader *reader, span line) {
    const loader *load = reader->load;
    if (load->kind != MAZE_MAP || reader->cells.rows < load->declared_rows) return false;
    line = span_trim(line, SPACES);
    if (span_starts_with(line, "type octile")) return false;
    while (!span_is_empty(line)) {
        const uint32_t symbol = span_take_character(&line);
        if (symbol == ' ' || legend_meaning(&reader->cells.legend, symbol) == MEANS_NOTHING)
            return true;
    }
    return false;
}

static bool read_lines(loader *load) {
    line_reader reader = {.load = load};
    text_cells *cells = &reader.cells;
    cells_begin(cells, load, load->kind == MAZE_DRAWING);
    if (load->kind == MAZE_DRAWING) reader.layout = layout_of_drawing(load);
    for (span line; text_read_line(load->in, &line);) {
        if (is_credit(&reader, line)) continue;
        if (!is_blank(&reader, line)) {
            if (!add_row(&reader, line) || (load->is_case && cells->rows == load->declared_rows))
                break;
        } else if (is_floor(&reader, line)) {
            if (reader.spaces_waiting++ == 0) reader.spaces_line = load->in->line;
        } else if ((load->is_case && !load->declared_rows) || !end_block(&reader)) {
            break;
        }
    }
    end_block(&reader);
    return cells_finish(cells);
}

bool read_text_maze(loader *load) {
    if (loader_takes_values(load)) return read_table(load);
    heading heading;
    return heading_read(load, &heading) &&
           (heading.is_array ? read_json_rows(load) : read_lines(load)) &&
           heading_check_titles(load, &heading);
}
