#include "io/maze/text/heading.h"

#include "io/input/number.h"
#include "io/input/text.h"
#include "io/maze/text/legend.h"
#include "io/maze/text/line_kind.h"
#include "io/maze/text/size_line.h"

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
    line_kind next = line_peek_further(ahead, &line);
    /* A row is like the next one: as long, or else drawn in the same symbols. */
    const bool is_like_next = span_count_characters(span_trim(line, SPACES)) == length ||
                              (kind == LINE_UNKNOWN && span_has(line, first));
    if (is_partial && next != LINE_FILLER && !is_like_next) return true;
    while (next == LINE_WORDS || next == LINE_UNKNOWN) next = line_peek_further(ahead, &line);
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
    return heading->title_count <= MOST_TITLE_LINES;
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
        const line_kind kind = line_peek_content(in, &ahead, &line);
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

/* One integer is a count if it could not be a row of the maze that follows. Unless one is
 * `expected`, 0s and 1s above another row are more likely a row that was cut short. */
static bool is_count_line(lookahead *ahead, span line, bool expected, uint64_t *count) {
    enum { MOST_DIGITS = 9 };
    const span digits = span_trim(line, CSV_PUNCTUATION);
    const size_t length = span_length(digits);
    const bool is_bits = span_is_empty(span_trim(digits, "01"));
    if (length > MOST_DIGITS || !number_from_digits(digits, count)) return false;
    const line_kind next = line_peek_further(ahead, &line);
    if (line_integers(line).most > 1 && (expected || line_integers(line).count == 2)) return true;
    if (next == LINE_FILLER || (is_bits && !expected && next == LINE_DIGITS)) return false;
    return next == LINE_ARRAY || line_count_cells(line) != length;
}

/* Over a drawing of fences, a size may count rooms. Its top row then has one post more than that.
 */
static bool count_fences_too(loader *load, span top) {
    top = span_trim(top, SPACES);
    uint64_t posts = 0;
    for (const char *at = top.begin; at < top.end; at++) posts += *at == '+';
    if (load->layer_rows || posts != load->declared_cols + 1 ||
        !span_is_empty(span_trim(top, "+- ")))
        return true;
    load->has_size_line = false; /* its corners are posts */
    return loader_declare_size(load, 2 * load->declared_rows + 1, span_length(top));
}

bool heading_read(loader *load, heading *heading) {
    input *in = load->in;
    *heading = (struct heading){0};
    if (!skip_titles(in, heading)) return false;
    lookahead ahead;
    span line;
    line_kind kind = line_peek_content(in, &ahead, &line);
    if (in->how.format ? input_format_is(in, "map") : kind == LINE_MAP_HEADER)
        return read_map_header(load);
    if (!size_line_read(load)) return false;
    kind = line_peek_content(in, &ahead, &line);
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
    return line_peek_content(in, &ahead, &line) == LINE_DIGITS &&
           is_count_line(&ahead, line, true, count) && text_skip_line(in);
}

bool heading_has_next_case(input *in, bool sized) {
    lookahead ahead;
    span line;
    if (line_peek_content(in, &ahead, &line) == LINE_FILLER) return false;
    const integers size = line_integers(line);
    if (!size.count || size.most || (size.count == 3 && !sized)) return true;
    /* With no sizes, "0 0" may be the first row of another maze. */
    if (!sized && line_peek_further(&ahead, &line) != LINE_FILLER) return true;
    if (!text_skip_line(in) || line_peek_content(in, &ahead, &line) == LINE_FILLER) return false;
    in->line++;
    return input_fail(in, "there is more after the \"0 0\" that ends the mazes");
}
