/* Rows of 0 and 1, run together or separated, under an optional size line. */
#include "io/input/number.h"
#include "io/maze/cell.h"

enum { CELLS_BETWEEN_POLLS = 1 << 20 };

typedef struct digits {
    loader *load;
    size_t indent; /* empty fields before the first row's cells, as in a table that starts at B1 */
} digits;

/* The separator of a trimmed line, or NUL. Beside semicolons or tabs, a comma is a decimal one. */
static char separator_of(span line) {
    if (span_has(line, ';')) return ';';
    const char *comma = memchr(line.begin, ',', span_length(line));
    if (span_has(line, '\t') && (!comma || is_digit(comma[1]))) return '\t';
    if (comma) return ',';
    return span_has(line, ' ') ? ' ' : '\0';
}

/* Takes a field that may be empty, padded or quoted, and the separator after it. */
static span take_field(span *rest, char separator) {
    bool spaces_separate = separator == ' ' || separator == '\t', quoted = false;
    char *at = rest->begin;
    while (at < rest->end && *at == ' ') at++;
    span field = {at, at};
    for (; at < rest->end; at++) {
        if (*at == '"') quoted = !quoted;
        if (!quoted && (*at == separator || (spaces_separate && *at == ' '))) break;
    }
    field.end = at;
    while (at < rest->end && *at == ' ') at++;
    rest->begin = at + (at < rest->end && *at == separator);
    return span_trim(field, SPACES "\"");
}

static bool add_separated(loader *load, span rest, char separator) {
    run *run = &load->in.run;
    while (!span_is_empty(rest)) {
        const char *at = rest.begin;
        /* The usual field is a lone digit, and needs none of the general care. */
        if (span_length(rest) > 2 && (at[0] | 1) == '1' && at[1] == separator) {
            if (!bit_list_push(run, &load->row, at[0] & 1)) return false;
            rest.begin += at[2] == ' ' ? 3 : 2;
        } else if (!cell_add(load, take_field(&rest, separator))) {
            return false;
        }
        if (load->row.count % CELLS_BETWEEN_POLLS == 0 && !run_poll(run)) return false;
    }
    return true;
}

/* With no size line, nothing tells a margin from a column whose cells were lost. */
static void doubt_empty_columns(loader *load, span line, size_t indent) {
    if (load->promised_rows || load->in.how.format) return;
    if (indent || is_one_of(span_trim(line, SPACES).end[-1], ",;"))
        input_warn(&load->in,
                   "the %s column is empty, and is not counted as part of the maze ({format} "
                   "digits confirms this reading)",
                   indent ? "first" : "last");
}

/* Fills the loader's row from a line that is not blank. */
static bool parse_row(digits *digits, span line) {
    loader *load = digits->load;
    span cells = span_trim(line, CELL_PUNCTUATION);
    char separator = separator_of(cells);
    size_t indent = 0;
    for (const char *at = line.begin; at < cells.begin; at++)
        indent += *at == ',' || *at == ';' || (*at == '\t' && separator == '\t');
    if (load->rows == 0) {
        digits->indent = indent;
        doubt_empty_columns(load, line, indent);
    }
    if (indent != digits->indent)
        return input_fail(&load->in, "%s row starts with an empty cell; a cell must be 0 or 1",
                          indent > digits->indent ? "this" : "the first");
    if (!separator) return cell_add_run(load, cells);
    if (cells.begin > line.begin && cells.begin[-1] == '"') cells.begin--;
    return add_separated(load, cells, separator);
}

/* Passes over blank lines, a spreadsheet's empty rows and code fences. */
static bool next_row(input *in, span *line) {
    while (text_read_line(in, line))
        if (!span_is_empty(span_trim(*line, CELL_PUNCTUATION)) && !text_is_fence(*line))
            return true;
    return false;
}

/* The path that huge files take. Knowing the width, it packs rows straight from the stream's
 * window, for as long as they are nothing but digits and a line end. */
static bool add_plain_rows(loader *load) {
    stream *stream = load->in.stream;
    const size_t cols = load->cols;
    while (stream_want(stream, cols + 2)) {
        const char *after = stream->at + cols;
        size_t ending = after[0] == '\r' && after[1] == '\n' ? 2 : after[0] == '\n';
        if (!ending || !pack_digits(stream->at, cols, load->row.words)) break;
        stream->at += cols + ending;
        load->in.line++;
        load->row.count = cols;
        if (!loader_end_row(load)) return false;
    }
    return true;
}

static bool is_two_integers(span line, uint64_t numbers[2], bool *negative) {
    line = span_trim(line, SPACES ",;");
    char separator = separator_of(line);
    for (unsigned i = 0; i < 2; i++) {
        span field = take_field(&line, separator);
        if (span_starts_with(field, "-")) {
            *negative = true;
            field.begin++;
        }
        if (!number_from_digits(field, &numbers[i])) return false;
    }
    return span_is_empty(line);
}

bool is_size_line(span line) {
    uint64_t size[2];
    bool negative = false;
    return is_two_integers(line, size, &negative) && (size[0] > 1 || size[1] > 1);
}

/* Reads as far as a row that it leaves in the loader. A first line such as "1 1" could be the size
 * or a row, and only the line after it can tell. */
static bool read_top(digits *digits, span line) {
    loader *load = digits->load;
    input *in = &load->in;
    uint64_t size[2];
    bool negative = false;
    if (!is_two_integers(line, size, &negative)) return parse_row(digits, line);
    if (negative) return input_fail(in, "the size must not be negative");
    if (size[0] > 1 || size[1] > 1) {
        if (!loader_promise(load, size[0], size[1])) return false;
        if (!next_row(in, &line)) return true;
        bool drawn = in->how.format ? input_format_is(in, "drawn")
                                    : span_is_empty(span_trim(line, SPACES "#.SEG"));
        return drawn ? read_drawn(load, line) : parse_row(digits, line);
    }
    uint64_t size_line = in->line;
    if (next_row(in, &line) && !parse_row(digits, line)) return false;
    if (load->row.count != 2) {
        if (size[0] == 0 || size[1] == 0) in->line = size_line;
        return loader_promise(load, size[0], size[1]);
    }
    uint64_t second_row = load->row.words[0];
    load->row.words[0] = size[0] | size[1] << 1;
    if (!loader_end_row(load)) return false;
    load->row.words[0] = second_row;
    load->row.count = 2;
    return true;
}

bool read_digits(loader *load, span line) {
    digits digits = {.load = load};
    if (!read_top(&digits, line)) return false;
    while (load->row.count) {
        if (!loader_end_row(load)) return false;
        if (loader_case_is_full(load, load->rows)) break;
        if (load->is_case && !load->promised_rows) {
            if (!text_read_line(&load->in, &line) || span_is_empty(span_trim(line, SPACES))) break;
            if (!parse_row(&digits, line)) return false;
            continue;
        }
        if (digits.indent == 0 && !load->is_case && !add_plain_rows(load)) return false;
        if (next_row(&load->in, &line) && !parse_row(&digits, line)) return false;
    }
    return true;
}
