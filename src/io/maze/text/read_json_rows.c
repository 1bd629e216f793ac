/* A tree of one node a cell would be hundreds of times the size of the grid, so this streams. It
 * also takes what programs print and source code holds: single quotes, True, a last comma or none
 * at all, braces, comments, and an assignment round the whole. */
#include "io/maze/text/read_json_rows.h"

#include "io/input/text.h"
#include "io/maze/text/layout.h"
#include "io/maze/text/line_kind.h"

#define OPENERS "[{("
#define CLOSERS "]})"

static const char NO_BREAK_SPACE[] = "\xc2\xa0";

static int closer_of(int opener) { return CLOSERS[strchr(OPENERS, opener) - OPENERS]; }

/* Passes over white space, and gives the next byte or -1. */
static int next_byte(input *in) {
    stream *stream = in->stream;
    for (int c;; stream->at++) {
        c = stream_peek(stream);
        if (c == 0xc2 && stream_starts_with(stream, NO_BREAK_SPACE))
            stream->at++;
        else if (!is_space(c))
            return c;
        in->line += c == '\n' || (c == '\r' && !stream_starts_with(stream, "\r\n"));
    }
}

/* How far ahead the first of these bytes is, from `length` on, or else the end. */
static size_t length_before(stream *stream, size_t length, const char *stops) {
    do length += strcspn(stream->at + length, stops);
    while (length == stream_held(stream) && stream_more(stream));
    return length;
}

/* Also passes over comments. These stand only between rows, since within one # may be a wall. */
static int next_between_rows(input *in) {
    while (next_byte(in) == '#' || stream_starts_with(in->stream, "//")) {
        const size_t length = length_before(in->stream, 0, "\r\n");
        in->stream->at += length;
    }
    return next_byte(in);
}

static bool take_byte(input *in, int wanted) {
    if (next_byte(in) != wanted) return false;
    in->stream->at++;
    return true;
}

/* The value that starts here, without its quotes. It may be empty. */
static bool take_value(input *in, span *value) {
    stream *stream = in->stream;
    const char quote = *stream->at, stops[] = {quote, '\\', '\r', '\n', '\0'};
    const bool is_quoted = quote == '"' || quote == '\'';
    const size_t length =
        length_before(stream, is_quoted, is_quoted ? stops : SPACES "," OPENERS CLOSERS);
    *value = (span){stream->at + is_quoted, stream->at + length};
    const bool is_cut = value->end == stream->end;
    if (!text_check(in, (span){value->begin, value->end + (!is_cut && !*value->end)})) return false;
    if (is_quoted && *value->end == '\\')
        return input_fail(in, "a string holds an escape; write each symbol as itself");
    if (is_quoted && *value->end != quote) return input_fail(in, "a string is cut short");
    stream->at += length + is_quoted;
    return true;
}

static bool refuse_next(input *in, const char *expected) {
    const int c = next_byte(in);
    if (c < 0) return input_fail(in, "the JSON is cut short: expected %s", expected);
    if (is_one_of(c, "," OPENERS CLOSERS))
        return input_fail(in, "expected %s, not \"%c\"", expected, c);
    span found;
    return take_value(in, &found) &&
           input_fail(in, "expected %s, not \"%s\"", expected, span_excerpt(found).text);
}

static bool read_cells(text_cells *cells, int closer) {
    loader *load = cells->load;
    input *in = load->in;
    for (;;) {
        span rest = {in->stream->at, in->stream->end}, symbols = {rest.begin, rest.begin};
        join_lone_digits(&rest, ',', &symbols.end);
        in->stream->at = rest.begin;
        if (!cells_add(cells, symbols)) return false;
        if (take_byte(in, closer))
            return load->row.count || input_fail(in, "this row has no cells");
        const int c = next_byte(in);
        if (is_one_of(c, OPENERS))
            return input_fail(in, "the arrays are nested more than two deep");
        if (c < 0 || is_one_of(c, "," CLOSERS)) return refuse_next(in, "a cell or the row's end");
        span value;
        if (!take_value(in, &value)) return false;
        symbols = (span){value.begin, value.begin};
        if (!cells_spell_field(cells, value, load->row.count, &symbols.end) ||
            !cells_add(cells, symbols))
            return false;
        take_byte(in, ',');
    }
}

static bool read_row(text_cells *cells) {
    input *in = cells->load->in;
    const int c = next_byte(in);
    if (is_one_of(c, OPENERS)) return take_byte(in, c) && read_cells(cells, closer_of(c));
    if (!is_one_of(c, "\"'")) return refuse_next(in, "a row such as [1,0,1]");
    span value;
    if (!take_value(in, &value)) return false;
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
    span_take_field(&head, CLOSERS "\r\n", &row);
    if (span_is_empty(span_trim(row, SPACES OPENERS))) span_take_field(&head, CLOSERS, &row);
    const bool has_quotes = span_has(row, '"') || span_has(row, '\'');
    for (span value; span_take_field(&row, CSV_PUNCTUATION OPENERS "'", &value);)
        if (is_digit(*value.begin) || digit_of_value(value)) return MAZE_DIGITS;
    return has_quotes ? MAZE_DRAWING : MAZE_DIGITS;
}

/* What may close an assignment or a call, as in "], dtype=int);". */
static bool read_tail(loader *load) {
    input *in = load->in;
    while (is_one_of(next_between_rows(in), ",;)`") || stream_starts_with(in->stream, "dtype=")) {
        /* A code fence may name a language. */
        const size_t length =
            is_one_of(*in->stream->at, "d`") ? length_before(in->stream, 0, SPACES ")[") : 1;
        in->stream->at += length;
    }
    if (next_byte(in) < 0) return true;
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
        take_byte(in, ',');
        if (next_between_rows(in) != '[' || (cells->load->is_case && in->line > line + 1)) break;
        take_byte(in, '[');
    }
    if (cells->rows == 1)
        input_record_fault(
            in, "expected a row such as [1,0,1] within the brackets, or another below them");
}

static void read_nested_rows(text_cells *cells, int closer) {
    input *in = cells->load->in;
    while (next_between_rows(in) != closer) {
        if (!read_row(cells) || !cells_end_row(cells)) return;
        next_between_rows(in);
        take_byte(in, ',');
    }
    take_byte(in, closer);
}

bool read_json_rows(loader *load) {
    input *in = load->in;
    in->line++;
    span head = text_head(in), line;
    char *start = span_take_line(&head, &line) ? line_array_start(&in->how, line) : NULL;
    const bool is_assigned = start && start != span_trim(line, SPACES).begin;
    if (start) in->stream->at = start;
    const int opener = next_byte(in);
    /* Alone, a brace opens a JSON object, unless another follows it. */
    if (!is_one_of(opener, "[{") || !take_byte(in, opener) ||
        (opener == '{' && !is_assigned && next_between_rows(in) != '{'))
        return refuse_next(in, "an array of rows such as [[1,0],[1,1]]");
    const bool is_bare = is_digit(next_between_rows(in)) && opener == '[';
    load->kind = kind_of_first_row(in);
    text_cells cells;
    cells_begin(&cells, load, false);
    if (is_bare)
        read_bare_rows(&cells);
    else
        read_nested_rows(&cells, closer_of(opener));
    return cells_finish(&cells) && read_tail(load);
}
