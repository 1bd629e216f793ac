#include "io/files.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define ZLIB_CONST
#include <zlib.h>

const char *file_holding(bytes content) {
    static int descriptor = -1;
    static char path[32];
    if (descriptor < 0) descriptor = memfd_create("input", 0);
    assert_int_equal(ftruncate(descriptor, 0), 0);
    assert_int_equal(pwrite(descriptor, content.data, content.length, 0), content.length);
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    return path;
}

bytes content_of(const char *path) {
    char *data;
    size_t length;
    FILE *file = fopen(path, "rb"), *copy = open_memstream(&data, &length);
    assert_non_null(file);
    for (int c; (c = getc(file)) != EOF;) putc(c, copy);
    fclose(file);
    fclose(copy);
    return (bytes){data, length};
}

bytes gzipped(bytes plain) {
    z_stream zlib = {.next_in = (const Bytef *)plain.data, .avail_in = (uInt)plain.length};
    assert_int_equal(deflateInit2(&zlib, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY), 0);
    zlib.avail_out = (uInt)deflateBound(&zlib, plain.length);
    char *packed = malloc(zlib.avail_out);
    zlib.next_out = (Bytef *)packed;
    assert_int_equal(deflate(&zlib, Z_FINISH), Z_STREAM_END);
    deflateEnd(&zlib);
    return (bytes){packed, zlib.total_out};
}

static char description[4096];

__attribute__((format(printf, 1, 2))) static void say(const char *format, ...) {
    size_t used = strlen(description);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(description + used, sizeof description - used, format, arguments);
    va_end(arguments);
}

static const char *without_path(const char *message, const char *path) {
    return strncmp(message, path, strlen(path)) == 0 ? message + strlen(path) : message;
}

static void say_warning(const char *message, void *path) {
    say("?%s; ", without_path(message, path));
}

static breadth_options begin_describing(const char *path) {
    breadth_options options = breadth_options_defaults();
    options.on_warning = say_warning;
    options.context = (void *)path;
    description[0] = '\0';
    return options;
}

static const char *say_failure(breadth_status status, const breadth_error *error,
                               const char *path) {
    assert_int_equal(status, BREADTH_INVALID);
    say("!%s", without_path(error->message, path));
    return description;
}

static void say_cell(const char *before, breadth_shape shape, breadth_cell cell) {
    const breadth_voxel voxel = breadth_voxel_of(shape, cell);
    say("%s", before);
    if (shape.axes == 3) say("%" PRIu64 ",", voxel.layer);
    say("%" PRIu64 ",%" PRIu64, voxel.row, voxel.col);
}

static void say_row(const breadth_grid *grid, uint64_t row) {
    const uint64_t cols = breadth_grid_cols(grid);
    double *costs = malloc(cols * sizeof *costs);
    breadth_grid_get_costs(grid, row, costs);
    for (uint64_t col = 0; col < cols; col++)
        if (!breadth_grid_has_costs(grid))
            say("%d", breadth_grid_is_open(grid, (breadth_cell){row, col}));
        else if (isinf(costs[col]))
            say("%s#", col ? "," : "");
        else
            say("%s%.15g", col ? "," : "", costs[col]);
    free(costs);
}

static void say_maze(const breadth_maze *maze) {
    const breadth_shape shape = breadth_grid_shape(maze->grid);
    for (uint64_t row = 0; row < breadth_grid_rows(maze->grid); row++) {
        say("%s", row % shape.rows ? "/" : shape.axes == 3 ? "[" : "");
        say_row(maze->grid, row);
        if (shape.axes == 3 && (row + 1) % shape.rows == 0) say("]");
    }
    for (size_t i = 0; i < maze->start_count; i++) say_cell(" S", shape, maze->starts[i]);
    for (size_t i = 0; i < maze->goal_count; i++) say_cell(" G", shape, maze->goals[i]);
    if (maze->cell_size[0] > 0) say(" size %g,%g", maze->cell_size[0], maze->cell_size[1]);
    if (breadth_maze_has_margin(maze)) say(" margin");
}

const char *describe_maze(const char *path, const breadth_read_options *how) {
    breadth_options options = begin_describing(path);
    breadth_maze *maze;
    breadth_error error;
    breadth_status status = breadth_read_maze(path, how, &options, &maze, &error);
    if (!maze) return say_failure(status, &error, path);
    say_maze(maze);
    breadth_maze_free(maze);
    return description;
}

const char *describe_cases(const char *path, const breadth_read_options *how) {
    breadth_options options = begin_describing(path);
    breadth_maze_list *list;
    breadth_error error;
    breadth_status status = breadth_read_maze_cases(path, how, &options, &list, &error);
    if (!list) return say_failure(status, &error, path);
    for (size_t i = 0; i < list->count; i++) {
        if (i) say(" | ");
        say_maze(list->mazes[i]);
    }
    breadth_maze_list_free(list);
    return description;
}

static void say_ends(const char *start, const char *goal) {
    say("%s..%s", start ? start : "", goal ? goal : "");
}

const char *describe_rules(const char *path, const breadth_read_options *how) {
    breadth_options options = begin_describing(path);
    breadth_rule_list *list;
    breadth_error error;
    breadth_status status = breadth_read_rules(path, how, &options, &list, &error);
    if (!list) return say_failure(status, &error, path);
    say_ends(list->start, list->goal);
    for (size_t i = 0; i < list->count; i++)
        say(" %s>%s", list->rules[i].left, list->rules[i].right);
    breadth_rule_list_free(list);
    return description;
}

const char *describe_words(const char *path, const breadth_read_options *how) {
    breadth_options options = begin_describing(path);
    breadth_word_list *list;
    breadth_error error;
    breadth_status status = breadth_read_words(path, how, &options, &list, &error);
    if (!list) return say_failure(status, &error, path);
    say_ends(list->start, list->goal);
    for (size_t i = 0; i < list->count; i++) say("|%s", list->words[i]);
    breadth_word_list_free(list);
    return description;
}

/* Tests ask for exploring through `ends_given`, which queries otherwise ignore. */
const char *describe_queries(const char *path, const breadth_read_options *how,
                             const breadth_grid *grid) {
    breadth_options options = begin_describing(path);
    breadth_query_list *list;
    breadth_error error;
    breadth_status status =
        breadth_read_queries(path, grid, how && how->ends_given, how, &options, &list, &error);
    if (!list) return say_failure(status, &error, path);
    for (size_t i = 0; i < list->count; i++) {
        if (grid) {
            say_cell(i ? " " : "", list->shape, list->start_cells[i]);
            say_cell(">", list->shape, list->goal_cells[i]);
        } else {
            say("%s%s>%s", i ? " " : "", list->start_texts[i], list->goal_texts[i]);
        }
    }
    breadth_query_list_free(list);
    return description;
}

const char *describe_cell_queries(const char *path, const breadth_read_options *how) {
    breadth_grid *grid;
    assert_int_equal(breadth_grid_new(4, 6, (uint8_t[4 * 6]){0}, NULL, &grid, NULL), BREADTH_OK);
    describe_queries(path, how, grid);
    breadth_grid_free(grid);
    return description;
}

const char *describe_text_queries(const char *path, const breadth_read_options *how) {
    return describe_queries(path, how, NULL);
}

static bool matches(const char *text, const char *pattern) {
    const char *after_star = NULL, *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == *text) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

void assert_matches(const char *found, const char *expected) {
    if (!matches(found, expected)) fail_msg("expected %s\nbut found %s", expected, found);
}

void check_examples(describer *describe, const breadth_read_options *how, const example *examples,
                    size_t count) {
    size_t wrong = 0;
    for (const example *e = examples; e < examples + count; e++) {
        bytes packed = gzipped(e->content);
        for (int zipped = 0; zipped < 2; zipped++) {
            const char *found = describe(file_holding(zipped ? packed : e->content), how);
            if (matches(found, e->expected)) continue;
            print_error("for %s\nexpected %s\nbut found %s\n", e->content.data, e->expected, found);
            wrong++;
            break;
        }
        free((void *)packed.data);
    }
    assert_int_equal(wrong, 0);
}

breadth_read_options in_format(const char *format) {
    breadth_read_options how = breadth_read_options_defaults();
    how.format = format;
    return how;
}

breadth_read_options as_costs(const char *format) {
    breadth_read_options how = in_format(format);
    how.costs = true;
    return how;
}

breadth_read_options as_phase(const double *phase) {
    breadth_read_options how = in_format(NULL);
    how.phases = phase;
    how.phase_count = 1;
    return how;
}

uint8_t *random_cells(chance *chance, size_t count) {
    uint8_t *cells = malloc(count);
    for (size_t i = 0; i < count; i++) cells[i] = (uint8_t)chance_below(chance, 2);
    return cells;
}

void assert_file_has_cells(const char *path, size_t rows, size_t cols, const uint8_t *cells) {
    breadth_maze *maze;
    breadth_error error;
    breadth_read_options how = in_format(NULL);
    how.ends_given = true;                                /* so that a margin stays open */
    how.threshold_given = !memchr(cells, 1, rows * cols); /* or dark greys may be costs */
    if (breadth_read_maze(path, &how, NULL, &maze, &error) != BREADTH_OK) {
        fail_msg("%zu x %zu: %s", rows, cols, error.message);
        return;
    }
    assert_int_equal(breadth_grid_rows(maze->grid), rows);
    assert_int_equal(breadth_grid_cols(maze->grid), cols);
    for (size_t i = 0; i < rows * cols; i++)
        if (breadth_grid_is_open(maze->grid, (breadth_cell){i / cols, i % cols}) != cells[i])
            fail_msg("%zu x %zu: cell %zu,%zu is wrong", rows, cols, i / cols, i % cols);
    breadth_maze_free(maze);
}
