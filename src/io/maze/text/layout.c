#include "io/maze/text/layout.h"

#include "io/input/text.h"

enum { MOST_LINES_SAMPLED = 64 };

/* Beside semicolons or tabs, a comma is a decimal one. */
char separator_of(span line) {
    if (span_has(line, ';')) return ';';
    const char *comma = memchr(line.begin, ',', span_length(line));
    if (span_has(line, '\t') && (!comma || is_digit(comma[1]))) return '\t';
    if (comma) return ',';
    return span_has(line, ' ') ? ' ' : '\0';
}

static span take_field(span *rest, char separator, bool spaces_separate) {
    bool quoted = false;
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

span take_cell_field(span *rest, char separator) {
    return take_field(rest, separator, separator == ' ' || separator == '\t');
}

span take_table_field(span *rest, char separator) {
    return take_field(rest, separator, separator == ' ');
}

static bool join_fields(text_cells *cells, span *line, char separator) {
    char *to = line->begin;
    uint64_t col = 0;
    for (span rest = *line; !span_is_empty(rest); col++) {
        const char *before = to;
        join_lone_digits(&rest, separator, &to);
        col += (uint64_t)(to - before);
        if (span_is_empty(rest)) break;
        if (!cells_spell_field(cells, take_cell_field(&rest, separator), col, &to) ||
            !input_poll(cells->load->in, 1))
            return false;
    }
    line->end = to;
    return true;
}

static bool join_digits(layout *layout, text_cells *cells, span *line) {
    span values = span_trim(*line, CSV_PUNCTUATION);
    const char separator = separator_of(values);
    size_t indent = 0;
    for (const char *at = line->begin; at < values.begin; at++)
        indent += *at == ',' || *at == ';' || (*at == '\t' && separator == '\t');
    if (cells->rows == 0) {
        layout->indent = indent;
        /* With no size line, nothing tells a margin from a column whose cells were lost. */
        if ((indent || is_one_of(span_trim(*line, SPACES).end[-1], ",;")) &&
            !cells->load->declared_rows &&
            !input_doubt(
                cells->load->in,
                "the %s column is empty; if it is no part of the maze, give {format} digits",
                indent ? "first" : "last"))
            return false;
    }
    if (indent != layout->indent && !cells->unknown.line)
        return input_fail(cells->load->in, "%s row starts with an empty cell",
                          indent > layout->indent ? "this" : "the first");
    if (separator && values.begin > line->begin && values.begin[-1] == '"') values.begin--;
    *line = values;
    if (separator) return join_fields(cells, line, separator);
    /* A column of one value a row, such as 1.0 or TRUE. */
    enum { LONGEST_VALUE = 64 };
    /* Under a legend, "1E0" and "1." are more likely rows of symbols. */
    const bool may_be_value =
        span_length(values) < LONGEST_VALUE && !legend_is_given(cells->legend.how);
    const char digit = (char)(may_be_value ? digit_of_value(values) : 0);
    if (digit) {
        *line->begin = digit;
        line->end = line->begin + 1;
    }
    return true;
}

static uint64_t common_divisor(uint64_t a, uint64_t b) {
    while (b) {
        const uint64_t remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

/* The mark that parts this line into single symbols, or NUL. */
static char drawing_separator(const input *in, span line) {
    for (const char *separator = ";,\t"; *separator; separator++) {
        span inner = *separator == '\t' ? span_trim(line, SPACES) : line;
        bool fits = span_has(inner, *separator) && !legend_names(&in->how, (uint32_t)*separator);
        while (fits && !span_is_empty(inner)) {
            span field = take_table_field(&inner, *separator);
            fits = span_count_characters(field) <= 1 + (size_t)span_contains(field, "\ufe0f");
        }
        if (fits) return *separator;
    }
    return '\0';
}

/* The next of the maze's first rows that is not blank. */
static bool sample_row(const loader *load, lookahead *ahead, uint64_t rows, span *line) {
    if (load->declared_rows && rows == load->declared_rows) return false;
    while (ahead->lines < MOST_LINES_SAMPLED && text_peek_line(ahead, line)) {
        if (!span_is_empty(span_trim(*line, CSV_PUNCTUATION)) && !text_is_fence(*line)) return true;
        if (load->is_case && !load->declared_rows) break;
    }
    return false;
}

/* Cells are spaced if all the symbols fall on every second column, or third, and some row has one
 * on each of those. As a drawing, that would be walls with a hole between every two cells. */
static layout find_spacing(loader *load) {
    const layout unspaced = {.pitch = 1};
    lookahead ahead;
    lookahead_begin(&ahead, load->in);
    uint64_t pitch = 0, first = UINT64_MAX, last = 0, rows = 0, fewest = UINT64_MAX, most = 0;
    for (span line; sample_row(load, &ahead, rows, &line); rows++) {
        uint64_t symbols = 0;
        for (uint64_t col = 0; !span_is_empty(line); col++) {
            const uint32_t symbol = span_take_character(&line);
            col -= is_variation_selector(symbol);
            if (symbol == ' ' || symbol == '\t' || is_variation_selector(symbol)) continue;
            if (first != UINT64_MAX)
                pitch = common_divisor(pitch, col > first ? col - first : first - col);
            if (pitch == 1) return unspaced;
            first = least_of(first, col);
            last = most_of(last, col);
            symbols++;
        }
        fewest = least_of(fewest, symbols);
        most = most_of(most, symbols);
    }
    if (!pitch || load->declared_cols == last + 1) return unspaced;
    const uint64_t cols = (last - first) / pitch + 1;
    const bool is_spaced = cols > 2 ? most == cols : rows > 1 && fewest == cols && pitch == 2;
    return is_spaced ? (layout){.pitch = pitch, .indent = first} : unspaced;
}

layout layout_of_drawing(loader *load) {
    lookahead ahead;
    lookahead_begin(&ahead, load->in);
    layout found = {.pitch = 1};
    span line;
    if (!sample_row(load, &ahead, 0, &line)) return found;
    found.separator = drawing_separator(load->in, line);
    return found.separator || legend_names(&load->in->how, ' ') ? found : find_spacing(load);
}

/* Keeps the characters from column `indent` on, a `pitch` apart. The others must be spaces. */
static bool drop_spacing(const layout *layout, input *in, span *line) {
    char *to = line->begin;
    span rest = *line;
    for (uint64_t col = 0, next = layout->indent; !span_is_empty(rest);) {
        const char *at = rest.begin;
        const uint32_t symbol = span_take_character(&rest);
        if (is_variation_selector(symbol)) continue;
        if (col++ == next) {
            while (at < rest.begin) *to++ = *at++;
            next += layout->pitch;
        } else if (symbol != ' ') {
            return input_fail(in,
                              "this row's cells are out of line with those above; if spaces are "
                              "floor, name one in {open_symbols}");
        }
    }
    line->end = to;
    return true;
}

/* A row that a spreadsheet or a program has put in quotes. */
static span unquoted(const input *in, span line) {
    const span inner = span_trim(line, SPACES ",;");
    const bool is_quoted = span_length(inner) > 2 && *inner.begin == '"' && inner.end[-1] == '"';
    return is_quoted && !legend_names(&in->how, '"') ? (span){inner.begin + 1, inner.end - 1}
                                                     : line;
}

bool layout_join_cells(layout *layout, text_cells *cells, span *line) {
    loader *load = cells->load;
    if (load->kind == MAZE_DIGITS) return join_digits(layout, cells, line);
    if (load->kind == MAZE_MAP) {
        *line = span_trim(*line, SPACES);
        return true;
    }
    if (!layout->separator) *line = unquoted(load->in, *line);
    span inner = span_trim(*line, " ");
    const bool ends_in_blank = !span_is_empty(inner) && inner.end[-1] == layout->separator;
    if (layout->separator && !join_fields(cells, line, layout->separator)) return false;
    uint64_t trailing = ends_in_blank;
    for (; !span_is_empty(*line) && is_space(line->end[-1]); line->end--)
        trailing += line->end[-1] == ' ' && layout->pitch == 1;
    if (layout->pitch > 1 && !drop_spacing(layout, load->in, line)) return false;

    inner = span_trim(*line, " ");
    if (span_is_empty(inner)) return true;
    uint64_t ink_end = span_count_characters(*line);
    for (span rest = inner; ink_end < span_length(*line) && !span_is_empty(rest);)
        ink_end -= is_variation_selector(span_take_character(&rest));
    cells->outline.is_table = layout->separator;
    outline_add_row(&cells->outline, (uint64_t)(inner.begin - line->begin), ink_end,
                    ink_end + trailing);
    return true;
}
