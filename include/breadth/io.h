/* libbreadth-io: reads problems from files and writes results to them.
 *
 * The path "-" is standard input or output. Any input may be gzipped. Bad input gives
 * BREADTH_INVALID and a message that starts with FILE:LINE, or FILE where there are no lines. */
#ifndef BREADTH_IO_H
#define BREADTH_IO_H

#include <breadth/breadth.h>

/* How to read an input. NULL stands for the defaults. */
typedef struct breadth_read_options {
    size_t size;
    bool invert;          /* mazes: swap open and wall */
    bool ends_given;      /* the caller has all the ends that it needs; only affects warnings */
    unsigned threshold;   /* pictures: this grey, from 0 to 255, and lighter is open */
    const char *format;   /* NULL: recognise it by content */
    const char *encoding; /* an iconv name; NULL: UTF-8 */
} breadth_read_options;

static inline breadth_read_options breadth_read_options_defaults(void) {
    breadth_read_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.threshold = 128;
    return options;
}

/* The structs below are allocated by the library, and later releases may append fields. */

typedef struct breadth_maze {
    const breadth_grid *grid;
    /* The ends that the file marks or implies. A picture may imply none. */
    const breadth_cell *starts, *goals;
    size_t start_count, goal_count;
} breadth_maze;

BREADTH_API breadth_status breadth_read_maze(const char *path, const breadth_read_options *how,
                                             const breadth_options *options, breadth_maze **maze,
                                             breadth_error *error);

/* Whether the maze is a picture whose whole border is open, so that a path may run round it. */
BREADTH_API bool breadth_maze_has_margin(const breadth_maze *maze);

/* Whether the result's path leaves the bounding box of such a picture's walls. */
BREADTH_API bool breadth_maze_path_uses_margin(const breadth_maze *maze,
                                               const breadth_result *result);
BREADTH_API void breadth_maze_free(breadth_maze *maze);

typedef struct breadth_rule_list {
    const breadth_rule *rules;
    size_t count;
    const char *start, *goal; /* NULL if the file gives none */
} breadth_rule_list;

BREADTH_API breadth_status breadth_read_rules(const char *path, const breadth_read_options *how,
                                              const breadth_options *options,
                                              breadth_rule_list **list, breadth_error *error);
BREADTH_API void breadth_rule_list_free(breadth_rule_list *list);

typedef struct breadth_word_list {
    const char *const *words;
    size_t count;
    const char *start, *goal; /* NULL if the file gives none */
} breadth_word_list;

BREADTH_API breadth_status breadth_read_words(const char *path, const breadth_read_options *how,
                                              const breadth_options *options,
                                              breadth_word_list **list, breadth_error *error);
BREADTH_API void breadth_word_list_free(breadth_word_list *list);

/* Queries, a FROM TO pair a line. A line with FROM alone is accepted when `exploring`, and its
 * goal is then its start. */
typedef struct breadth_query_list {
    size_t count;
    const breadth_cell *start_cells, *goal_cells;       /* for a grid */
    const char *const *start_texts, *const *goal_texts; /* for strings */
} breadth_query_list;

/* With a grid, reads ROW,COL pairs or a Moving AI scenario, and refuses cells outside that grid.
 * With NULL, reads strings. */
BREADTH_API breadth_status breadth_read_queries(const char *path, const breadth_grid *grid,
                                                bool exploring, const breadth_read_options *how,
                                                const breadth_options *options,
                                                breadth_query_list **list, breadth_error *error);
BREADTH_API void breadth_query_list_free(breadth_query_list *list);

/* A file that appears whole or not at all. A name that ends in .gz is compressed. Standard
 * output, devices and pipes are written directly. Every writer below goes through one. */
typedef struct breadth_output breadth_output;

/* The options' limits and callbacks apply until the output is freed, so that even a
 * write to a full pipe can time out or be cancelled. */
BREADTH_API breadth_status breadth_output_open(const char *path, const breadth_options *options,
                                               breadth_output **output, breadth_error *error);

/* Buffered. After one failure, every later call on the output fails in the same way. */
BREADTH_API breadth_status breadth_output_write(breadth_output *output, const void *bytes,
                                                size_t length, breadth_error *error);

/* Puts the file in place, and frees the output whether or not that succeeds. */
BREADTH_API breadth_status breadth_output_commit(breadth_output *output, breadth_error *error);

/* Abandons the output, leaving any earlier file of that name as it was. */
BREADTH_API void breadth_output_free(breadth_output *output);

/* As .pbm, .png, .npy or .map by the name's ending, and otherwise as digits under a size line. */
BREADTH_API breadth_status breadth_write_grid(const char *path, const breadth_grid *grid,
                                              const breadth_options *options, breadth_error *error);

/* A NumPy array of shape (rows, cols), from a result with distances. */
BREADTH_API breadth_status breadth_write_grid_distances(const char *path, const breadth_grid *grid,
                                                        const breadth_result *result,
                                                        const breadth_options *options,
                                                        breadth_error *error);

/* Streams a NumPy array of shape (tables, rows, cols): begin, then add that many results. */
BREADTH_API breadth_status breadth_output_begin_tables(breadth_output *output,
                                                       const breadth_grid *grid, uint64_t tables,
                                                       breadth_error *error);
BREADTH_API breadth_status breadth_output_add_table(breadth_output *output,
                                                    const breadth_grid *grid,
                                                    const breadth_result *result,
                                                    breadth_error *error);

/* STEPS<TAB>STRING lines, from a result with distances. */
BREADTH_API breadth_status breadth_write_space_distances(const char *path,
                                                         const breadth_result *result,
                                                         const breadth_options *options,
                                                         breadth_error *error);

/* A PNG of the grid with the query's ends, and the result's path or distances if it has them.
 * The query and the result may be NULL. */
BREADTH_API breadth_status breadth_write_image(const char *path, const breadth_grid *grid,
                                               const breadth_grid_query *query,
                                               const breadth_result *result,
                                               const breadth_options *options,
                                               breadth_error *error);

#endif
