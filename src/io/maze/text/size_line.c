#include "io/maze/text/size_line.h"

#include "io/maze/text/layout.h"
#include "io/maze/text/legend.h"
#include "io/maze/text/line_kind.h"
#include "io/shape.h"

/* Whether the lines after the next one are as many as a size gives. A case may have others below.
 */
static bool has_rows_for(const loader *load, breadth_shape shape) {
    if (shape.layers > UINT32_MAX || shape.rows > UINT32_MAX) return false;
    const uint64_t wanted = 1 + shape.layers * shape.rows;
    uint64_t lines = 0;
    size_t offset = 0;
    for (span line; lines <= wanted && text_peek_whole_line(load->in, &offset, &line);)
        lines += !span_is_empty(span_trim(line, CSV_PUNCTUATION)) && !text_is_fence(line);
    return lines == wanted || (lines > wanted && load->is_case);
}

/* For a line that would do as a row of the maze below it. It is one, unless it fits as a size too.
 */
static bool settle_by_rows(loader *load, integers line, char separator) {
    input *in = load->in;
    if (line.sizes[line.count - 1] != line.count) return false;
    if (line.count == 3 ? in->how.layers : input_format_is(in, "digits")) return true;
    /* 1,2 and 1 2 3 start many small tables, and would size only a single row or layer. */
    if (line.sizes[0] == 1 && (line.count == 3 || separator != ' ')) return false;
    if (in->is_literal || !has_rows_for(load, shape_of_sides(line.sizes, line.count))) return false;
    in->line++;
    if (line.count == 2)
        return input_fail(in, "this line could be the size or a row; give {format} digits if it is "
                              "the size, or {format} csv if it is a row");
    return input_fail(in, "this line could be a volume's size or a row; give {layers} if it is the "
                          "size, or {format} csv if it is a row");
}

static bool is_size_of_mask(const input *in, lookahead *ahead, integers line) {
    const bool may_be_cells =
        legend_is_given(&in->how) ? line.most <= 9 && line.sizes[1] != 2 : line.most <= 1;
    span next;
    return line.has_minus || !may_be_cells || line_peek_further(ahead, &next) == LINE_FILLER ||
           line_count_cells(next) != 2;
}

static bool is_size(loader *load, lookahead *ahead, integers line) {
    const bool has_values = loader_takes_values(load),
               has_symbols = legend_is_given(&load->in->how);
    if (line.count == 2 && !has_values) return is_size_of_mask(load->in, ahead, line);
    span next;
    const line_kind kind = line_peek_further(ahead, &next);
    if (line.has_minus || !line.least || kind == LINE_FILLER) return false;
    if (kind == LINE_ARRAY || (kind == LINE_DRAWING && !has_values && !has_symbols)) return true;
    const size_t cells = line_count_cells(next);
    const span values = span_trim(next, CSV_PUNCTUATION);
    if (cells != line.count || !separator_of(values)) return line.most > 1 || cells == 1;
    if (has_values || has_symbols) return settle_by_rows(load, line, separator_of(values));
    return line.sizes[2] == 3 && span_is_empty(span_trim(values, CSV_PUNCTUATION "01.e+"));
}

bool size_line_read(loader *load) {
    input *in = load->in;
    lookahead ahead;
    span text;
    if (input_format_is(in, "json, csv") || line_peek_content(in, &ahead, &text) != LINE_DIGITS)
        return true;
    const integers line = line_integers(text);
    const bool has_empty_corner = loader_takes_values(load) && is_one_of(*text.begin, ",;\t");
    if (!line.count || has_empty_corner || !is_size(load, &ahead, line)) return run_ok(&in->run);
    if (!text_skip_line(in)) return false;
    if (line.has_minus) return input_fail(in, "the size must not be negative");
    load->has_size_line = true;
    if (!loader_declare_shape(load, shape_of_sides(line.sizes, line.count))) return false;
    if (in->how.layers && line.count == 2) { /* it is the size of each */
        load->layer_rows = load->declared_rows;
        load->declared_rows = 0;
    }
    return true;
}
