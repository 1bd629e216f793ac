/* Rows as nested arrays: [[1,0],[1,1]], or ["10","11"].
 *
 * A tree of one node a cell would be hundreds of times the size of the grid, so this streams. It
 * also takes what Python and NumPy print: single quotes, True, a last comma, or no commas. */
#include "io/maze/cell.h"

static const char NO_BREAK_SPACE[] = "\xc2\xa0";

/* Passes over white space, and gives the next byte or -1. */
static int next_mark(input *in) {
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

/* The value that starts here, without its quotes. It may be empty. */
static bool take_value(input *in, span *value) {
    stream *stream = in->stream;
    size_t length = 0;
    do length += strcspn(stream->at + length, SPACES ",[]");
    while (length == stream_held(stream) && stream_more(stream));
    *value = (span){stream->at, stream->at + length};
    stream->at += length;
    if (!text_check(in, (span){value->begin, value->end + (value->end < stream->end)}))
        return false;
    if (length >= 2 && is_one_of(*value->begin, "\"'") && value->end[-1] == *value->begin)
        *value = (span){value->begin + 1, value->end - 1};
    return true;
}

static bool refuse_mark(input *in, const char *expected) {
    int c = next_mark(in);
    if (c < 0) return input_fail(in, "the JSON is cut short: expected %s", expected);
    if (is_one_of(c, ",[]")) return input_fail(in, "expected %s, not \"%c\"", expected, c);
    span found;
    return take_value(in, &found) &&
           input_fail(in, "expected %s, not \"%s\"", expected, span_excerpt(found).text);
}

static bool take_mark(input *in, char mark) {
    if (next_mark(in) != mark) return false;
    in->stream->at++;
    return true;
}

/* The usual cell is a lone digit and a comma, and needs none of the general care. */
static bool add_plain_cells(loader *load) {
    stream *stream = load->in.stream;
    char *at = stream->at;
    for (; (at[0] | 1) == '1' && at[1] == ','; at += at[2] == ' ' ? 3 : 2)
        if (!bit_list_push(&load->in.run, &load->row, at[0] & 1)) return false;
    stream->at = at;
    return true;
}

static bool read_cells(loader *load) {
    input *in = &load->in;
    while (add_plain_cells(load)) {
        if (take_mark(in, ']')) return load->row.count || input_fail(in, "this row has no cells");
        int c = next_mark(in);
        if (c == '[') return input_fail(in, "the arrays are nested more than two deep");
        if (c < 0 || c == ',') return refuse_mark(in, "a cell or ]");
        span value;
        if (!take_value(in, &value) || !cell_add(load, value)) return false;
        take_mark(in, ',');
    }
    return false;
}

static bool read_row(loader *load) {
    input *in = &load->in;
    if (take_mark(in, '[')) return read_cells(load);
    if (!is_one_of(next_mark(in), "\"'")) return refuse_mark(in, "a row such as [1,0,1]");
    span value;
    return take_value(in, &value) && cell_add_run(load, value);
}

bool read_json_rows(loader *load) {
    input *in = &load->in;
    in->line++;
    if (!take_mark(in, '[')) return refuse_mark(in, "an array of rows such as [[1,0],[1,1]]");
    while (!take_mark(in, ']')) {
        if (!read_row(load) || !loader_end_row(load)) return false;
        take_mark(in, ',');
    }
    while (take_mark(in, '`')) continue;
    return next_mark(in) < 0 || refuse_mark(in, "nothing after the last ]");
}
