/* Queries, one a line: two strings, two cells, or a row of a Moving AI scenario. */
#include "core/memory.h"
#include "io/lists/read_cell_pairs.h"
#include "io/lists/read_scenario.h"

static bool is_heading_of_strings(const span words[2]) {
    static const char *const NAMES[][2] = {{"from", "to"},
                                           {"start", "goal"},
                                           {"start", "end"},
                                           {"begin", "target"},
                                           {"beginword", "endword"}};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
        if (span_is(words[0], NAMES[i][0]) && span_is(words[1], NAMES[i][1])) return true;
    return false;
}

/* Commas may be letters, or part of a puzzle's state. They part a pair only where it is plain. */
static size_t split_strings(const query_reader *r, span line, span words[2]) {
    size_t count = span_split(line, SPACES, words, 2);
    if (r->in.is_literal || count == 0 || count > 2) return count;
    const char *between = memmem(line.begin, span_length(line), "\",\"", 3);
    if (count == 1 && between && *line.begin == '"') {
        words[0] = (span){line.begin, (char *)between + 1};
        words[1] = (span){(char *)between + 2, line.end};
        count = 2;
    } else if (count == 1 && (!r->exploring || is_letter(*line.begin))) {
        return span_split(line, ",;\"", words, 2);
    }
    if (count == 2 && span_length(words[0]) > 1 && is_one_of(words[0].end[-1], ",;"))
        words[0].end--;
    for (span *word = words; word < words + count; word++)
        if (span_length(*word) > 2 && *word->begin == '"' && word->end[-1] == '"')
            *word = (span){word->begin + 1, word->end - 1};
    return count;
}

static bool read_string_pairs(query_reader *r, span text) {
    size_t lines = 0;
    for (span line, words[2]; query_take_line(r, &text, &line);) {
        const size_t count = split_strings(r, line, words);
        if (count == 0 || (lines++ == 0 && count == 2 && is_heading_of_strings(words))) continue;
        if (count > 2 || (count == 1 && !r->exploring))
            return input_fail(&r->in, "expected FROM TO, not \"%s\"%s", span_excerpt(line).text,
                              count == 1 ? " (FROM is enough when exploring)" : "");
        const char *pair[2] = {span_terminate(words[0]), span_terminate(words[count - 1])};
        if (!query_add(r, pair, sizeof *pair)) return false;
    }
    r->file->list.start_texts = r->file->ends[0];
    r->file->list.goal_texts = r->file->ends[1];
    return true;
}

/* Takes the line that starts a scenario, if the text is one. */
static bool take_version(query_reader *r, span *text) {
    span rest = *text;
    for (span line, word; query_take_line(r, &rest, &line);) {
        if (!span_take_field(&line, QUERY_PUNCTUATION, &word) || span_is(word, "#")) continue;
        if (!span_is(word, "version")) break;
        *text = rest;
        return true;
    }
    r->in.line = 0;
    return false;
}

static bool read_cells(query_reader *r, span text) {
    query_file *file = r->file;
    if (r->grid) file->list.shape = breadth_grid_shape(r->grid);
    const bool read =
        take_version(r, &text) ? read_scenario(r, text)
        : r->grid
            ? read_cell_pairs(r, text)
            : input_fail(&r->in, "this is not a Moving AI scenario, which starts with \"version\"");
    file->list.start_cells = file->ends[0];
    file->list.goal_cells = file->ends[1];
    file->list.lengths = file->lengths;
    file->list.lines = file->lines;
    return read;
}

static bool read_text(query_reader *r, bool (*read)(query_reader *r, span text)) {
    span text;
    if (!text_read_whole(&r->in, &r->file->text, &text)) return false;
    text_plain_spaces(&text);
    if (!read(r, text)) return false;
    r->in.line = 0;
    return r->file->list.count ? run_ok(&r->in.run) : input_fail(&r->in, "there are no queries");
}

/* Once the input has been opened, or has failed to. */
static breadth_status read_list(query_reader *r, bool (*read)(query_reader *r, span text),
                                breadth_query_list **list) {
    if (run_ok(&r->in.run)) r->file = memory_zeroed(&r->in.run, 1, sizeof *r->file);
    *list = r->file ? &r->file->list : NULL;
    if (r->file && !read_text(r, read)) {
        breadth_query_list_free(*list);
        *list = NULL;
    }
    return input_close(&r->in);
}

breadth_status breadth_read_queries(const char *path, const breadth_grid *grid, bool exploring,
                                    const breadth_read_options *how, const breadth_options *options,
                                    breadth_query_list **list, breadth_error *error) {
    query_reader r = {.grid = grid, .exploring = exploring};
    input_open(&r.in, path, how, options, error);
    return read_list(&r, grid ? read_cells : read_string_pairs, list);
}

breadth_status breadth_read_scenario(const char *path, const breadth_options *options,
                                     breadth_query_list **list, breadth_error *error) {
    query_reader r = {0};
    input_open(&r.in, path, NULL, options, error);
    return read_list(&r, read_cells, list);
}
