/* Queries, one a line: two cells, two strings, or a row of a Moving AI scenario. */
#include "core/memory.h"
#include "io/input/number.h"
#include "io/input/text.h"

#include <strings.h>

#define QUERY_PUNCTUATION SPACES ",;\"()[]"

typedef struct query_file {
    breadth_query_list list;
    char *text; /* the whole file, which the strings point into */
    void *ends[2];
    size_t capacities[2];
} query_file;

typedef struct reader {
    input in;
    query_file *file;
    const breadth_grid *grid;
    bool exploring, is_scenario;
    bool has_columns_first; /* as its heading says */
    bool has_credit;        /* the scenario's rows are over */
    uint64_t lines_used;
} reader;

/* `pair` is a start and a goal, of `size` bytes each. */
static bool add_query(reader *r, const void *pair, size_t size) {
    query_file *file = r->file;
    for (size_t i = 0; i < 2; i++) {
        if (!memory_reserve(&r->in.run, &file->ends[i], &file->capacities[i], file->list.count + 1,
                            size))
            return false;
        memcpy((char *)file->ends[i] + file->list.count * size, (const char *)pair + i * size,
               size);
    }
    file->list.count++;
    return true;
}

static bool add_cells(reader *r, const breadth_cell pair[2]) {
    uint64_t rows = breadth_grid_rows(r->grid), cols = breadth_grid_cols(r->grid);
    for (size_t i = 0; i < 2; i++)
        if (pair[i].row >= rows || pair[i].col >= cols)
            return input_fail(&r->in,
                              "the cell %" PRIu64 ",%" PRIu64 " is outside the %" PRIu64
                              " x %" PRIu64 " grid; a cell is ROW,COL, counted from 0",
                              pair[i].row, pair[i].col, rows, cols);
    return add_query(r, pair, sizeof *pair);
}

static bool to_numbers(const span *fields, size_t count, uint64_t *numbers) {
    for (size_t i = 0; i < count; i++)
        if (!number_from_decimal(fields[i], &numbers[i])) return false;
    return true;
}

/* A file's name without its folders and endings. */
static span stem_of(span path) {
    for (char *at = path.begin; at < path.end; at++)
        if (*at == '/' || *at == '\\') path.begin = at + 1;
    if (span_length(path) > 3 && span_is((span){path.end - 3, path.end}, ".gz")) path.end -= 3;
    char *dot = memrchr(path.begin, '.', span_length(path));
    return (span){path.begin, dot ? dot : path.end};
}

/* Many maps have the same size. A scenario's ends are open, so they show whether a map of another
 * name is the same one. */
static bool check_map(reader *r, span name, const breadth_cell ends[2]) {
    if (breadth_grid_is_open(r->grid, ends[0]) && breadth_grid_is_open(r->grid, ends[1]))
        return true;
    const char *path = r->in.how.maze_path ? r->in.how.maze_path : "";
    const span ours = stem_of((span){(char *)path, strchr(path, '\0')}), theirs = stem_of(name);
    return (span_length(ours) == span_length(theirs) &&
            strncasecmp(ours.begin, theirs.begin, span_length(ours)) == 0) ||
           input_fail(&r->in,
                      "the scenario is for the map \"%s\", and in this one an end is on a wall; if "
                      "it is the right map, give it that name",
                      span_excerpt(theirs).text);
}

/* Words below the rows, with too few numbers to be a damaged one. */
static bool is_credit(const reader *r, span line) {
    enum { FEWEST_IN_A_ROW = 4 };
    size_t numbers = 0;
    const bool starts_with_bucket = is_digit(*line.begin) && !r->has_credit;
    for (span field; span_take_field(&line, SPACES, &field);) numbers += is_number(field);
    return r->file->list.count && !starts_with_bucket && numbers < FEWEST_IN_A_ROW;
}

/* Bucket, map, width, height, start x and y, goal x and y, length. A map's name may hold spaces. */
static bool read_scenario_row(reader *r, span line) {
    enum { FIELDS = 9, FROM_WIDTH = 7, MOST_FIELDS = 64 };
    if (is_credit(r, line)) return r->has_credit = true;
    if (r->has_credit) return input_fail(&r->in, "this row is below a line that is no row");
    span fields[MOST_FIELDS];
    size_t count = span_split(line, SPACES, fields, MOST_FIELDS);
    uint64_t n[FROM_WIDTH - 1];
    if (count < FIELDS || count > MOST_FIELDS ||
        !to_numbers(fields + count - FROM_WIDTH, FROM_WIDTH - 1, n))
        return input_fail(&r->in, "expected a scenario's nine fields: bucket, map, width, height, "
                                  "start x and y, goal x and y, and length");
    uint64_t rows = breadth_grid_rows(r->grid), cols = breadth_grid_cols(r->grid);
    if (n[0] != cols || n[1] != rows)
        return input_fail(&r->in,
                          "the scenario is for a map %" PRIu64 " wide and %" PRIu64
                          " high, but this one is %" PRIu64 " wide and %" PRIu64 " high",
                          n[0], n[1], cols, rows);
    const breadth_cell ends[] = {{n[3], n[2]}, {n[5], n[4]}};
    return add_cells(r, ends) &&
           check_map(r, (span){fields[1].begin, fields[count - FROM_WIDTH - 1].end}, ends);
}

static bool is_heading(const span *fields, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_letter(*fields[i].begin)) return false;
    return true;
}

/* As in x1, start_x, sx or col. */
static bool names_axis(span field, char letter, const char *word) {
    field = span_trim(field, "0123456789_");
    for (span rest = field; !span_is_empty(rest); rest.begin++)
        if (span_starts_with(rest, word)) return true;
    return !span_is_empty(field) &&
           ((*field.begin | ' ') == letter || (field.end[-1] | ' ') == letter);
}

static void read_heading(reader *r, span line, const span *fields, size_t count) {
    if (count >= 2 && names_axis(fields[0], 'x', "col") && names_axis(fields[1], 'y', "row"))
        r->has_columns_first = true;
    else if (count < 2 || !names_axis(fields[0], 'y', "row") || !names_axis(fields[1], 'x', "col"))
        input_note_at(&r->in, r->in.line, "skipped the heading \"%s\"", span_excerpt(line).text);
}

static bool read_cell_pair(reader *r, span line) {
    span fields[4];
    size_t count = span_split(line, QUERY_PUNCTUATION, fields, 4);
    if (count == 0 || span_is(fields[0], "#")) return true; /* but not a spreadsheet's #N/A */
    bool is_first = r->lines_used++ == 0;
    if (is_first && span_is(fields[0], "version")) {
        r->is_scenario = true;
        return true;
    }
    if (is_first && is_heading(fields, count < 4 ? count : 4)) {
        read_heading(r, line, fields, count);
        return true;
    }
    uint64_t n[4];
    if ((count != 4 && (count != 2 || !r->exploring)) || !to_numbers(fields, count, n))
        return input_fail(&r->in, "expected two cells, as in \"0,0 3,5\", not \"%s\"%s",
                          span_excerpt(line).text,
                          count == 2 ? " (one is enough when exploring)" : "");
    const size_t row = r->has_columns_first, col = !row;
    return add_cells(r,
                     (breadth_cell[]){{n[row], n[col]}, {n[count - 2 + row], n[count - 2 + col]}});
}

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
static size_t split_strings(const reader *r, span line, span words[2]) {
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

static bool read_string_pair(reader *r, span line) {
    span words[2];
    const size_t count = split_strings(r, line, words);
    if (count == 0 || (r->lines_used++ == 0 && count == 2 && is_heading_of_strings(words)))
        return true;
    if (count > 2 || (count == 1 && !r->exploring))
        return input_fail(&r->in, "expected FROM TO, not \"%s\"%s", span_excerpt(line).text,
                          count == 1 ? " (FROM is enough when exploring)" : "");
    const char *pair[2] = {span_terminate(words[0]), span_terminate(words[count - 1])};
    return add_query(r, pair, sizeof *pair);
}

static bool read_all(reader *r) {
    query_file *file = r->file;
    span text;
    if (!text_read_whole(&r->in, &file->text, &text)) return false;
    text_plain_spaces(&text);
    for (span line; text_take_line(&r->in, &text, &line);) {
        line = span_trim(line, SPACES);
        if (span_is_empty(line) || (r->in.line == 1 && text_is_separator_hint(line))) continue;
        bool added = !r->grid         ? read_string_pair(r, line)
                     : r->is_scenario ? read_scenario_row(r, line)
                                      : read_cell_pair(r, line);
        if (!added) return false;
    }
    if (r->grid) {
        file->list.start_cells = file->ends[0];
        file->list.goal_cells = file->ends[1];
    } else {
        file->list.start_texts = file->ends[0];
        file->list.goal_texts = file->ends[1];
    }
    r->in.line = 0;
    return file->list.count ? run_ok(&r->in.run) : input_fail(&r->in, "there are no queries");
}

breadth_status breadth_read_queries(const char *path, const breadth_grid *grid, bool exploring,
                                    const breadth_read_options *how, const breadth_options *options,
                                    breadth_query_list **list, breadth_error *error) {
    reader r = {.grid = grid, .exploring = exploring};
    if (input_open(&r.in, path, how, options, error))
        r.file = memory_zeroed(&r.in.run, 1, sizeof *r.file);
    *list = r.file ? &r.file->list : NULL;
    if (r.file && !read_all(&r)) {
        breadth_query_list_free(*list);
        *list = NULL;
    }
    return input_close(&r.in);
}

void breadth_query_list_free(breadth_query_list *list) {
    query_file *file = (query_file *)list;
    if (!file) return;
    memory_free(NULL, file->text);
    memory_free(NULL, file->ends[0]);
    memory_free(NULL, file->ends[1]);
    memory_free(NULL, file);
}
