/* It also takes True, a last comma or none at all, and an assignment round the whole. Comments
 * stand only between rows, since within one # may be a wall. */
#include "io/maze/text/read_json_rows.h"

#include "io/input/json.h"
#include "io/input/text.h"
#include "io/maze/text/layout.h"
#include "io/maze/text/line_kind.h"
#include "io/maze/values/notation.h"
#include "io/maze/values/values.h"

/* The cells are symbols, or else the loader takes values. */
typedef struct array_reader {
    loader *load;
    text_cells cells;
    notation notation;
    uint64_t rows;
} array_reader;

static bool add_cell(array_reader *r, span field) {
    loader *load = r->load;
    if (loader_takes_values(load)) {
        double value;
        return notation_read(&r->notation, load->in, field, load->row.count, &value) &&
               values_add(load, &value, 1);
    }
    span symbols = {field.begin, field.begin};
    return cells_spell_field(&r->cells, field, load->row.count, &symbols.end) &&
           cells_add(&r->cells, symbols);
}

static bool add_lone_digits(array_reader *r) {
    stream *stream = r->load->in->stream;
    span rest = {stream->at, stream->end}, digits = {rest.begin, rest.begin};
    join_lone_digits(&rest, ',', &digits.end);
    stream->at = rest.begin;
    return loader_takes_values(r->load) ? values_add_digits(r->load, digits)
                                        : cells_add(&r->cells, digits);
}

static bool end_row(array_reader *r) {
    r->rows++;
    return loader_takes_values(r->load) ? loader_end_row(r->load) : cells_end_row(&r->cells);
}

static bool read_cells(array_reader *r, int closer) {
    input *in = r->load->in;
    while (add_lone_digits(r)) {
        if (json_take(in, closer))
            return r->load->row.count || input_fail(in, "this row has no cells");
        const int c = json_peek(in);
        if (is_one_of(c, JSON_OPENERS))
            return input_fail(
                in, "the arrays are nested too deep or unevenly: a grid has two axes or three");
        if (c < 0 || is_one_of(c, ",:" JSON_CLOSERS))
            return json_refuse(in, "a cell or the row's end");
        span value;
        if (!json_take_scalar(in, &value) || !add_cell(r, value)) return false;
        json_take(in, ',');
    }
    return false;
}

static bool read_row(array_reader *r) {
    input *in = r->load->in;
    const int c = json_peek(in);
    if (is_one_of(c, JSON_OPENERS)) return json_take(in, c) && read_cells(r, json_closer_of(c));
    if (!is_one_of(c, "\"'")) return json_refuse(in, "a row such as [1,0,1]");
    span value;
    if (!json_take_scalar(in, &value)) return false;
    if (span_is_empty(value)) return input_fail(in, "this row has no cells");
    if (loader_takes_values(r->load)) return values_add_digits(r->load, value);
    /* One value, such as "1.0", is a row of one cell. */
    const char digit = (char)(legend_is_given(&in->how) ? 0 : digit_of_value(value));
    if (digit) {
        *value.begin = digit;
        value.end = value.begin + 1;
    }
    return cells_add(&r->cells, value);
}

/* A drawing's symbols are in quotes, and none of them is a value. */
static maze_kind kind_of_first_row(input *in) {
    span head = text_head(in), row;
    span_take_field(&head, JSON_CLOSERS "\r\n", &row);
    if (span_is_empty(span_trim(row, SPACES JSON_OPENERS)))
        span_take_field(&head, JSON_CLOSERS, &row);
    const bool has_quotes = span_has(row, '"') || span_has(row, '\'');
    for (span value; span_take_field(&row, CSV_PUNCTUATION JSON_OPENERS "'", &value);)
        if (is_digit(*value.begin) || digit_of_value(value)) return MAZE_DIGITS;
    return has_quotes ? MAZE_DRAWING : MAZE_DIGITS;
}

/* What may close an assignment or a call, as in "], dtype=int);". */
static bool read_tail(loader *load) {
    input *in = load->in;
    while (is_one_of(json_peek_past_comments(in), ",;)`") ||
           stream_starts_with(in->stream, "dtype=")) {
        /* A code fence may name a language. */
        const size_t length =
            is_one_of(*in->stream->at, "d`") ? json_length_before(in, 0, SPACES ")[") : 1;
        in->stream->at += length;
    }
    if (json_peek(in) < 0) return true;
    if (!load->is_case)
        return input_fail(in, "expected nothing after the last row's brackets; for several mazes, "
                              "see {breadth_read_maze_cases}");
    in->line--; /* the next maze's reader will count this line again */
    return true;
}

/* Rows printed one at a time have no brackets round them all. The first is open already. */
static void read_bare_rows(array_reader *r) {
    input *in = r->load->in;
    for (uint64_t line = in->line; read_cells(r, ']') && end_row(r); line = in->line) {
        json_take(in, ',');
        if (json_peek_past_comments(in) != '[' || (r->load->is_case && in->line > line + 1)) break;
        json_take(in, '[');
    }
    if (r->rows == 1)
        input_record_fault(
            in, "expected a row such as [1,0,1] within the brackets, or another below them");
}

static bool read_nested_rows(array_reader *r, int closer) {
    input *in = r->load->in;
    while (json_peek_past_comments(in) != closer) {
        if (!read_row(r) || !end_row(r)) return false;
        json_peek_past_comments(in);
        json_take(in, ',');
    }
    return json_take(in, closer);
}

static bool read_layers(array_reader *r, int closer) {
    input *in = r->load->in;
    for (int opener; (opener = json_peek_past_comments(in)) != closer;) {
        const uint64_t first = r->rows;
        if (!is_one_of(opener, JSON_OPENERS))
            return json_refuse(in, "a layer such as [[1,0],[1,1]]");
        if (!json_take(in, opener) || !read_nested_rows(r, json_closer_of(opener)) ||
            !loader_end_layer(r->load, r->rows - first))
            return false;
        json_peek_past_comments(in);
        json_take(in, ',');
    }
    return json_take(in, closer);
}

/* Whether the array that is next holds rows. If it holds strings, only the caller can say. */
static bool is_layer_next(input *in) {
    if (!is_one_of(json_peek_past_comments(in), JSON_OPENERS)) return false;
    span head = text_head(in);
    head.begin++;
    head = span_trim(head, SPACES "\xc2\xa0");
    return in->how.layers || (!span_is_empty(head) && is_one_of(*head.begin, JSON_OPENERS));
}

bool read_json_rows(loader *load) {
    input *in = load->in;
    in->line++;
    span head = text_head(in), line;
    char *start = span_take_line(&head, &line) ? line_array_start(&in->how, line) : NULL;
    const bool is_assigned = start && start != span_trim(line, SPACES).begin;
    if (start) in->stream->at = start;
    const int opener = json_peek(in);
    /* Alone, a brace opens a JSON object, unless another follows it. */
    if (!is_one_of(opener, "[{") || !json_take(in, opener) ||
        (opener == '{' && !is_assigned && json_peek_past_comments(in) != '{'))
        return json_refuse(in, "an array of rows such as [[1,0],[1,1]]");
    const bool has_values = loader_takes_values(load);
    const int next = json_peek_past_comments(in);
    load->kind = kind_of_first_row(in);
    load->format = "json";
    array_reader r = {.load = load};
    if (!has_values) cells_begin(&r.cells, load, false);
    if (opener == '[' && (is_digit(next) || (has_values && is_one_of(next, "-.inIN"))))
        read_bare_rows(&r);
    else
        (is_layer_next(in) ? read_layers : read_nested_rows)(&r, json_closer_of(opener));
    return (has_values ? run_ok(&in->run) && notation_check(&r.notation, in, false, "json")
                       : cells_finish(&r.cells)) &&
           read_tail(load);
}
