/* A list of queries as it is read, one a line. */
#ifndef BREADTH_IO_LISTS_QUERY_FILE_H
#define BREADTH_IO_LISTS_QUERY_FILE_H

#include "io/input/text.h"

typedef struct query_file {
    breadth_query_list list;
    char *text; /* the whole file, which the strings point into */
    void *ends[2];
    double *lengths;
    uint64_t *lines;
    size_t end_capacities[2], length_capacity, line_capacity;
} query_file;

typedef struct query_reader {
    input in;
    query_file *file;
    const breadth_grid *grid; /* or NULL */
    bool exploring;
} query_reader;

/* `pair` is a start and a goal, of `size` bytes each. */
bool query_add(query_reader *r, const void *pair, size_t size);

/* Fails unless both are inside the list's shape. */
bool query_add_cells(query_reader *r, const breadth_voxel pair[2]);

/* The next line that is not blank, trimmed. */
bool query_take_line(query_reader *r, span *text, span *line);

#endif
