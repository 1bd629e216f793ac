/* What stands above and beside a table of numbers: titles, a size line, headings and labels.
 *
 * The risk is to pass over a row or a column of cells, or to take one of labels for cells. Either
 * is dropped only where it could be nothing else. */
#ifndef BREADTH_IO_MAZE_VALUES_TABLE_HEADING_H
#define BREADTH_IO_MAZE_VALUES_TABLE_HEADING_H

#include "io/input/text.h"
#include "io/maze/loader.h"

typedef enum row_labels {
    LABELS_NONE,
    LABELS_ANY,     /* a heading shows that the first column is labels */
    LABELS_WORDS,   /* that holds only as long as they are no numbers */
    LABELS_COUNTING /* or as long as they count up */
} row_labels;

typedef struct table_layout {
    bool is_array;  /* nested arrays follow, and the rest of this is unset */
    char separator; /* NUL: a row is one value, or digits that run together */
    bool has_digits_together, has_heading;
    size_t margin;       /* empty columns at the left */
    size_t width;        /* in cells, if a heading gives it */
    uint64_t empty_rows; /* at the top, where no title explains them */
    row_labels labels;
} table_layout;

/* Reads as far as the first row. */
bool table_heading_read(loader *load, table_layout *layout);

/* Blank, bare separators, a code fence, or a comment as NumPy writes them. */
bool table_line_is_blank(span line);

/* Of such lines, one that could be a row of empty cells. */
static inline bool table_line_is_empty_row(span line) {
    return span_is_empty(span_trim(line, CSV_PUNCTUATION)) && !span_is_empty(span_trim(line, " "));
}

#endif
