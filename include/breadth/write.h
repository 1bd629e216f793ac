/* Writes grids and results to files. Part of libbreadth-io. The path "-" is standard output. */
#ifndef BREADTH_WRITE_H
#define BREADTH_WRITE_H

#include <breadth/breadth.h>

/* A file that appears whole or not at all, and is on the disk by then. A name that ends in .gz is
 * compressed. Standard output, devices and pipes are written directly. Every writer below goes
 * through one. */
typedef struct breadth_output breadth_output;

/* The options' limits and callbacks apply until the output is freed, so that even a
 * write to a full pipe can time out or be cancelled. */
BREADTH_API breadth_status breadth_output_open(const char *path, const breadth_options *options,
                                               breadth_output **output, breadth_error *error);

/* The same for a descriptor that is open already, and stays open. It is written directly. The name
 * is for messages. */
BREADTH_API breadth_status breadth_output_adopt(int descriptor, const char *name,
                                                const breadth_options *options,
                                                breadth_output **output, breadth_error *error);

/* Buffered. After one failure, every later call on the output fails in the same way. */
BREADTH_API breadth_status breadth_output_write(breadth_output *output, const void *bytes,
                                                size_t length, breadth_error *error);

/* Passes the buffer on, to the system or the compressor. */
BREADTH_API breadth_status breadth_output_flush(breadth_output *output, breadth_error *error);

/* Puts the file in place, and frees the output whether or not that succeeds. */
BREADTH_API breadth_status breadth_output_commit(breadth_output *output, breadth_error *error);

/* Abandons the output, leaving any earlier file of that name as it was. */
BREADTH_API void breadth_output_free(breadth_output *output);

/* What an output holds. */
typedef enum breadth_content {
    BREADTH_CONTENT_GRID,
    BREADTH_CONTENT_FIELD, /* a grid's distances */
    BREADTH_CONTENT_IMAGE,
    BREADTH_CONTENT_EDGES,
    BREADTH_CONTENT_LINES,
    BREADTH_CONTENT_CSV,
    BREADTH_CONTENT_JSON,
    BREADTH_CONTENT_SVG
} breadth_content;

/* Refuses a name whose ending promises a format that such content is never written in, as
 * graph.svg does for edges. Each writer below does this first. */
BREADTH_API breadth_status breadth_output_check_name(const char *path, breadth_content content,
                                                     breadth_error *error);

/* As .npy or .tif, or if it is flat .pbm, .png or .map, by the name's ending, and otherwise as
 * digits under a size line. Only its walls are written, and not its costs. */
BREADTH_API breadth_status breadth_write_grid(const char *path, const breadth_grid *grid,
                                              const breadth_options *options, breadth_error *error);

/* The writers below refuse the result of a grid of another shape. */

/* From a result with distances: a NumPy array of the grid's shape or, by the name's ending, a .tif
 * stack or comma-separated rows in a .csv. A result with costs gives doubles. */
BREADTH_API breadth_status breadth_write_grid_distances(const char *path, const breadth_grid *grid,
                                                        const breadth_result *result,
                                                        const breadth_options *options,
                                                        breadth_error *error);

/* The same from a result with costs, as floats of 4 or 8 bytes. */
BREADTH_API breadth_status breadth_write_grid_costs(const char *path, const breadth_grid *grid,
                                                    const breadth_result *result, size_t bytes_each,
                                                    const breadth_options *options,
                                                    breadth_error *error);

/* Streams an array whose first axis is the tables: begin, then add that many results. In a .csv, a
 * blank line parts the tables, or two if one parts their layers. A distance has 2, 4 or 8 bytes. 0
 * is 4, or 8 if the grid has over 2^31 cells. */
BREADTH_API breadth_status breadth_output_begin_tables(breadth_output *output,
                                                       const breadth_grid *grid, uint64_t tables,
                                                       size_t distance_bytes, breadth_error *error);
/* The same for results with costs, as floats of 4 or 8 bytes. */
BREADTH_API breadth_status breadth_output_begin_cost_tables(breadth_output *output,
                                                            const breadth_grid *grid,
                                                            uint64_t tables, size_t bytes_each,
                                                            breadth_error *error);

/* The result's distances may be narrower than the file's, but not wider. */
BREADTH_API breadth_status breadth_output_add_table(breadth_output *output,
                                                    const breadth_grid *grid,
                                                    const breadth_result *result,
                                                    breadth_error *error);

/* In place of adding them in order, threads may write the tables of a plain .npy or .tif at once,
 * each to its own place, counted from 0. Writing one again is harmless. */
BREADTH_API bool breadth_output_can_place_tables(const breadth_output *output);
BREADTH_API breadth_status breadth_output_place_table(breadth_output *output, uint64_t index,
                                                      const breadth_result *result,
                                                      breadth_error *error);

/* STEPS<TAB>STRING lines, from a result with distances. */
BREADTH_API breadth_status breadth_write_space_distances(const char *path,
                                                         const breadth_result *result,
                                                         const breadth_options *options,
                                                         breadth_error *error);

/* From a result with edges: FROM<TAB>TO lines or, if the name ends in .dot or .gv, Graphviz. In
 * the lines, a tab or a line break within a state is written \t, \n or \r. */
BREADTH_API breadth_status breadth_write_space_edges(const char *path, const breadth_result *result,
                                                     const breadth_options *options,
                                                     breadth_error *error);

/* A PNG of the grid with the query's ends, and the result's path or distances if it has them.
 * A volume has three views. The query and the result may be NULL. */
BREADTH_API breadth_status breadth_write_image(const char *path, const breadth_grid *grid,
                                               const breadth_grid_query *query,
                                               const breadth_result *result,
                                               const breadth_options *options,
                                               breadth_error *error);

#endif
