/* An output from the inside: buffered, perhaps compressed, and with one run for its whole life.
 * After any failure it takes no more bytes and cannot be committed. */
#ifndef BREADTH_IO_OUTPUT_OUTPUT_H
#define BREADTH_IO_OUTPUT_OUTPUT_H

#include "io/output/destination.h"
#include "io/zlib_memory.h"

#include <breadth/io.h>

enum { OUTPUT_BUFFER = 64 << 10 };

struct breadth_output {
    run run;
    breadth_error failure; /* the run's message, which each public call copies to its caller */
    destination destination;
    bool compressing, has_bytes;
    z_stream zlib;
    struct {
        uint64_t count, added;
        uint64_t offset; /* of the first */
        breadth_shape shape;
        bool has_costs;
        size_t item_size;
        atomic_bool *placed; /* for each, if they can be placed */
    } tables;                /* that a header has promised */
    size_t buffered;
    char buffer[OUTPUT_BUFFER];
};

bool output_check_name(run *run, const char *path, breadth_content content);

/* breadth_output_open(), for a name that suits the content. */
breadth_status output_open_for(breadth_content content, const char *path,
                               const breadth_options *options, breadth_output **output,
                               breadth_error *error);

bool output_put(breadth_output *output, const void *bytes, size_t length);

/* For short text, such as a header. */
bool output_print(breadth_output *output, const char *format, ...) PRINTF_LIKE(2);

/* Whether the name ends so, in either case, before any ".gz". */
bool output_is_named(const breadth_output *output, const char *ending);

/* Fails unless the result is of a grid of this shape. */
bool output_check_shape(run *run, const breadth_result *result, breadth_shape shape);

/* How a public call on an output ends. */
breadth_status output_report(const breadth_output *output, breadth_error *error);

#endif
