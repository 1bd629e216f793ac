#include "io/maze/text/heading.h"

#include "io/input/number.h"
#include "io/input/text.h"
#include "io/maze/text/layout.h"
#include "io/maze/text/line_kind.h"

enum { MOST_TITLES = 20, MOST_LINES_AHEAD = 256 };

/* Passes over filler, and peeks at the next line. LINE_FILLER at the end. */
static line_kind peek_content(input *in, lookahead *ahead, span *line) {
    do {
        lookahead_begin(ahead, in);
        if (!text_peek_line(ahead, line)) break;
        const line_kind kind = line_kind_of(&in->how, *line);
        if (kind != LINE_FILLER) return kind;
    } while (text_skip_line(in));
    return LINE_FILLER;
}

/* The same for the line after that, with nothing read. */
static line_kind peek_further(lookahead *ahead, span *line) {
    while (ahead->lines < MOST_LINES_AHEAD && text_peek_line(ahead, line)) {
        const line_kind kind = line_kind_of(&ahead->in->how, *line);
        if (kind != LINE_FILLER) return kind;
    }
    *line = (span){ahead->copy, ahead->copy};
    return LINE_FILLER;
}

/* Whether its symbols count up, as in A,B,C, or are too many to be all different in a maze's row.
 */
static bool is_like_a_heading(span line) {
    size_t count = 0, in_order = 0;
    char previous = '\0';
    for (char *at = line.begin; at < line.end; at++) {
        if (is_one_of(*at, CSV_PUNCTUATION)) continue;
        if (span_has((span){line.begin, at}, *at)) return false;
        in_order += count++ == 0 || *at == previous + 1;
        previous = *at;
    }
    return count > 4 || in_order == count;
}

/* For a line that is not mostly known symbols. It may still be a row, drawn in others. */
static bool is_title(lookahead *ahead, span line, line_kind kind) {
    const breadth_read_options *how = &ahead->in->how;
    const bool is_partial = legend_is_partial(how);
    if (kind == LINE_WORDS && (!is_partial || line_has_prose(line) || is_like_a_heading(line)))
        return true;
    line = span_trim(line, SPACES);
    const size_t length = span_count_characters(line);
    const char first = *line.begin;
    line_kind next = peek_further(ahead, &line);
    /* A row is like the next one: as long, or else drawn in the same symbols. */
    const bool is_like_next = span_count_characters(span_trim(line, SPACES)) == length ||
                              (kind == LINE_UNKNOWN && span_has(line, first));
    if (is_partial && next != LINE_FILLER && !is_like_next) return true;
    while (next == LINE_WORDS || next == LINE_UNKNOWN) next = peek_further(ahead, &line);
    return next != LINE_FILLER && next != LINE_DRAWING;
}

static bool skip_title(input *in, heading *heading) {
    span line;
    if (!text_read_line(in, &line)) return false;
    if (heading->title_count++ == 0) {
        heading->first_title = span_excerpt(span_trim(line, SPACES ",;"));
        heading->title_line = in->line;
    }
    for (size_t run = 0; line.begin < line.end; line.begin++) {
        run = *line.begin == '0' || *line.begin == '1' ? run + 1 : 0;
        heading->longest_run = most_of(heading->longest_run, run);
    }
    return heading->title_count <= MOST_TITLES;
}

static bool refuse_titles(input *in, const heading *heading) {
    if (heading->title_count == 0) return input_fail(in, "the input is empty");
    in->line = heading->title_line;
    return input_fail(
        in,
        "\"%s\" does not start a maze: expected rows of 0 and 1, or a drawing in # . S "
        "E; for other symbols, see {wall_symbols}",
        heading->first_title.text);
}

static bool skip_titles(input *in, heading *heading) {
    const bool may_have_titles = !in->how.format || input_format_is(in, "digits");
    lookahead ahead;
    for (span line;;) {
        const line_kind kind = peek_content(in, &ahead, &line);
        if (kind == LINE_FILLER) return refuse_titles(in, heading);
        if (!may_have_titles || (kind != LINE_WORDS && kind != LINE_UNKNOWN) ||
            !is_title(&ahead, line, kind))
            break;
        if (!skip_title(in, heading)) return refuse_titles(in, heading);
    }
    if (heading->title_count == 1)
        input_note_at(in, heading->title_line, "skipped the title \"%s\"",
                      heading->first_title.text);
    if (heading->title_count > 1)
        input_note_at(in, heading->title_line, "skipped %" PRIu64 " title lines, from \"%s\"",
                      heading->title_count, heading->first_title.text);
    return true;
}

bool heading_check_titles(loader *load, const heading *heading) {
    if (load->kind != MAZE_DIGITS || heading->is_array || load->declared_rows || load->cols < 3 ||
        heading->longest_run != load->cols)
        return true;
    load->in->line = heading->title_line;
    return input_fail(load->in, "a title holds what may be a row of cells; remove the words, or "
                                "the title, or add a size line");
}

/* As https://movingai.com/benchmarks/formats.html defines it. */
static bool read_map_header(loader *load) {
    input *in = load->in;
    uint64_t height = 0, width = 0;
    load->kind = MAZE_MAP;
    for (span line, words[2]; text_read_line(in, &line);) {
        const size_t count = span_split(line, SPACES, words, 2);
        if (count == 0 || text_is_fence(line)) continue;
        if (count == 1 && span_is(words[0], "map")) return loader_declare_size(load, height, width);
        const bool understood =
            count == 2 && (span_is(words[0], "type") ||
                           (span_is(words[0], "height") && number_from_digits(words[1], &height)) ||
                           (span_is(words[0], "width") && number_from_digits(words[1], &width)));
        if (!understood)
            return input_fail(in, "expected \"height N\", \"width N\" or \"map\", not \"%s\"",
                              span_excerpt(span_trim(line, SPACES)).text);
    }
    return input_fail(in, "the input ends before the line \"map\"");
}

static size_t count_cells(span line) {
    const span values = span_trim(line, CSV_PUNCTUATION);
    const char separator = separator_of(values);
    if (!separator) return span_count_characters(values);
    size_t count = 0;
    for (line = span_trim(line, SPACES ",;"); !span_is_empty(line); count++)
        take_cell_field(&line, separator);
    return count;
}

/* A line such as "1 1" could be the size or a row, and only the line after it can tell. */
static bool is_size_line(lookahead *ahead, span line, uint64_t size[2], bool *negative) {
    if (!line_is_two_integers(line, size, negative)) return false;
    const bool may_be_cells = legend_is_given(&ahead->in->how)
                                  ? size[0] <= 9 && size[1] <= 9 && size[1] != 2
                                  : size[0] <= 1 && size[1] <= 1;
    return *negative || !may_be_cells || peek_further(ahead, &line) == LINE_FILLER ||
           count_cells(line) != 2;
}

/* One integer is a count if it could not be a row of the maze that follows. Unless one is
 * `expected`, 0s and 1s above another row are more likely a row that was cut short. */
static bool is_count_line(lookahead *ahead, span line, bool expected, uint64_t *count) {
    enum { MOST_DIGITS = 9 };
    const span digits = span_trim(line, CSV_PUNCTUATION);
    const size_t length = span_length(digits);
    const bool is_bits = span_is_empty(span_trim(digits, "01"));
    if (length > MOST_DIGITS || !number_from_digits(digits, count)) return false;
    const line_kind next = peek_further(ahead, &line);
    uint64_t size[2];
    bool negative;
    if (line_is_two_integers(line, size, &negative) && (size[0] > 1 || size[1] > 1)) return true;
    if (next == LINE_FILLER || (is_bits && !expected && next == LINE_DIGITS)) return false;
    return next == LINE_ARRAY || count_cells(line) != length;
}

/* Over a drawing of fences, a size may count rooms. Its top row then has one post more than that.
 */
static bool count_fences_too(loader *load, span top) {
    top = span_trim(top, SPACES);
    uint64_t posts = 0;
    for (const char *at = top.begin; at < top.end; at++) posts += *at == '+';
    if (posts != load->declared_cols + 1 || !span_is_empty(span_trim(top, "+- "))) return true;
    load->has_size_line = false; /* its corners are posts */
    return loader_declare_size(load, 2 * load->declared_rows + 1, span_length(top));
}

bool heading_read(loader *load, heading *heading) {
    input *in = load->in;
    *heading = (struct heading){0};
    if (!skip_titles(in, heading)) return false;
    lookahead ahead;
    span line;
    line_kind kind = peek_content(in, &ahead, &line);
    if (in->how.format ? input_format_is(in, "map") : kind == LINE_MAP_HEADER)
        return read_map_header(load);
    uint64_t size[2];
    bool negative;
    if (kind == LINE_DIGITS && !input_format_is(in, "json") &&
        is_size_line(&ahead, line, size, &negative)) {
        if (!text_skip_line(in)) return false;
        if (negative) return input_fail(in, "the size must not be negative");
        if (!loader_declare_size(load, size[0], size[1])) return false;
        load->has_size_line = true;
    }
    kind = peek_content(in, &ahead, &line);
    if (load->has_size_line && kind != LINE_FILLER && !count_fences_too(load, line)) return false;
    heading->is_array = in->how.format ? input_format_is(in, "json") : kind == LINE_ARRAY;
    const bool is_digits = in->how.format ? input_format_is(in, "digits") : kind == LINE_DIGITS;
    load->kind = is_digits ? MAZE_DIGITS : MAZE_DRAWING;
    load->format = heading->is_array ? "json" : is_digits ? "digits" : "drawn";
    uint64_t count;
    if (kind != LINE_DIGITS || load->is_case || load->declared_rows ||
        !is_count_line(&ahead, line, false, &count))
        return true;
    in->line++;
    return input_fail(in, "a size is ROWS COLS on one line; if this is a count of mazes, see "
                          "{breadth_read_maze_cases}");
}

bool heading_take_count(input *in, uint64_t *count) {
    lookahead ahead;
    span line;
    return peek_content(in, &ahead, &line) == LINE_DIGITS &&
           is_count_line(&ahead, line, true, count) && text_skip_line(in);
}

bool heading_has_next_case(input *in, bool sized) {
    lookahead ahead;
    span line;
    uint64_t size[2];
    bool negative;
    if (peek_content(in, &ahead, &line) == LINE_FILLER) return false;
    if (!line_is_two_integers(line, size, &negative) || size[0] || size[1]) return true;
    /* With no sizes, "0 0" may be the first row of another maze. */
    if (!sized && peek_further(&ahead, &line) != LINE_FILLER) return true;
    if (!text_skip_line(in) || peek_content(in, &ahead, &line) == LINE_FILLER) return false;
    in->line++;
    return input_fail(in, "there is more after the \"0 0\" that ends the mazes");
}
