/* Inputs held in memory, and what the readers make of them, as text that a test can compare. */
#ifndef BREADTH_TESTS_IO_FILES_H
#define BREADTH_TESTS_IO_FILES_H

#include "support/testing.h"

#include <breadth/io.h>

typedef struct bytes {
    const char *data;
    size_t length;
} bytes;

/* A string literal, which may hold NULs. */
#define BYTES(literal)                                                                             \
    { (literal), sizeof(literal) - 1 }

/* The path of a file with this content, until the next call. */
const char *file_holding(bytes content);

/* The caller frees the data. */
bytes content_of(const char *path);
bytes gzipped(bytes plain);

/* Each of these loads a file and describes it, until the next call:
 *     a maze    "110/011 S0,0 G1,2"
 *     costs     "1,2.5/#,4 S0,0 G1,1"
 *     a volume  "[11/01][00/01] S0,0,0 G1,1,1"
 *     cases     "10 S0,0 G0,1 | 1 S0,0 G0,0"
 *     rules     "start..goal a>b c>"
 *     words     "start..goal|one|two"
 *     queries   "0,0>1,2 ..." in a grid of 4 x 6, or "a>b ..."
 *     a failure "!:LINE: cause"
 * Each warning comes first, as "?:LINE: text; ". */
typedef const char *describer(const char *path, const breadth_read_options *how);
describer describe_maze, describe_cases, describe_rules, describe_words, describe_cell_queries,
    describe_text_queries;

const char *describe_queries(const char *path, const breadth_read_options *how,
                             const breadth_grid *grid);

/* In `expected`, * stands for any text. */
typedef struct example {
    bytes content;
    const char *expected;
} example;

void assert_matches(const char *found, const char *expected);
void check_examples(describer *describe, const breadth_read_options *how, const example *examples,
                    size_t count);
#define CHECK_EXAMPLES(describe, how, examples)                                                    \
    check_examples(describe, how, examples, COUNT_OF(examples))

breadth_read_options in_format(const char *format);
breadth_read_options as_costs(const char *format);
breadth_read_options as_phase(const double *phase);

/* The caller frees the cells, which are 0 or 1. */
uint8_t *random_cells(chance *chance, size_t count);
void assert_file_has_cells(const char *path, size_t rows, size_t cols, const uint8_t *cells);

#endif
