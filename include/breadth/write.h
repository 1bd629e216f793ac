/* Writes grids and results to files. Part of libbreadth-io. The path "-" is standard output. */
#ifndef BREADTH_WRITE_H
#define BREADTH_WRITE_H

#include <breadth/breadth.h>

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
