/* It also takes True, a last comma or none at all, and an assignment round the whole. Comments
 * stand only between rows, since within one # may be a wall. */
#include "io/maze/text/read_json_rows.h"

#include "io/input/json.h"
#include "io/input/text.h"
#include "io/maze/text/layout.h"
#include "io/maze/text/line_kind.h"

static bool read_cells(text_cells *cells, int closer) {
    loader *load = cells->load;
    input *in = load->in;
    for (;;) {
        span rest = {in->stream->at, in->stream->end}, symbols = {rest.begin, rest.begin};
        join_lone_digits(&rest, ',', &symbols.end);
        in->stream->at = rest.begin;
        if (!cells_add(cells, symbols)) return false;
        if (json_take(in, closer))
            return load->row.count || input_fail(in, "this row has no cells");
        const int c = json_peek(in);
        if (is_one_of(c, JSON_OPENERS))
            return input_fail(in, "the arrays are nested more than two deep");
        if (c < 0 || is_one_of(c, ",:" JSON_CLOSERS))
            return json_refuse(in, "a cell or the row's end");
        span value;
        if (!json_take_scalar(in, &value)) return false;
        symbols = (span){value.begin, value.begin};
        if (!cells_spell_field(cells, value, load->row.count, &symbols.end) ||
            !cells_add(cells, symbols))
            return false;
        json_take(in, ',');
    }
}

static bool read_row(text_cells *cells) {
    input *in = cells->load->in;
    const int c = json_peek(in);
    if (is_one_of(c, JSON_OPENERS)) return json_take(in, c) && read_cells(cells, json_closer_of(c));
    if (!is_one_of(c, "\"'")) return json_refuse(in, "a row such as [1,0,1]");
    span value;
    if (!json_take_scalar(in, &value)) return false;
    if (span_is_empty(value)) return input_fail(in, "this row has no cells");
    /* One value, such as "1.0", is a row of one cell. */
    const char digit = (char)(legend_is_given(&in->how) ? 0 : digit_of_value(value));
    if (digit) {
        *value.begin = digit;
        value.end = value.begin + 1;
    }
    return cells_add(cells, value);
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
static void read_bare_rows(text_cells *cells) {
    input *in = cells->load->in;
    for (uint64_t line = in->line; read_cells(cells, ']') && cells_end_row(cells);
         line = in->line) {
        json_take(in, ',');
        if (json_peek_past_comments(in) != '[' || (cells->load->is_case && in->line > line + 1))
            break;
        json_take(in, '[');
    }
    if (cells->rows == 1)
        input_record_fault(
            in, "expected a row such as [1,0,1] within the brackets, or another below them");
}

static void read_nested_rows(text_cells *cells, int closer) {
    input *in = cells->load->in;
    while (json_peek_past_comments(in) != closer) {
        if (!read_row(cells) || !cells_end_row(cells)) return;
        json_peek_past_comments(in);
        json_take(in, ',');
    }
    json_take(in, closer);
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
    const bool is_bare = is_digit(json_peek_past_comments(in)) && opener == '[';
    load->kind = kind_of_first_row(in);
    text_cells cells;
    cells_begin(&cells, load, false);
    if (is_bare)
        read_bare_rows(&cells);
    else
        read_nested_rows(&cells, json_closer_of(opener));
    return cells_finish(&cells) && read_tail(load);
}
