/* Tells the lines that may stand above a maze from its rows.
 *
 * The risk is to pass over a damaged first row as if it were a title, and so to solve a different
 * maze. A line that is mostly cells is therefore a row, and its reader reports the damage. */
#ifndef BREADTH_IO_MAZE_TEXT_LINE_KIND_H
#define BREADTH_IO_MAZE_TEXT_LINE_KIND_H

#include "io/input/text.h"

typedef enum line_kind {
    LINE_FILLER, /* blank, bare separators, a code fence or "sep=;" */
    LINE_WORDS,
    LINE_UNKNOWN, /* neither words nor symbols that have a meaning, such as XX.XX */
    LINE_DIGITS,
    LINE_DRAWING,
    LINE_MAP_HEADER,
    LINE_ARRAY, /* it opens nested arrays */
} line_kind;

line_kind line_kind_of(const breadth_read_options *how, span line);

/* Whether it has three lower-case letters in a row, and not all the same. */
bool line_has_prose(span line);

/* Passes over filler, and peeks at the next line. LINE_FILLER at the end. */
line_kind line_peek_content(input *in, lookahead *ahead, span *line);

/* The same for the line after that, with nothing read. */
line_kind line_peek_further(lookahead *ahead, span *line);

size_t line_count_cells(span line);

/* A line of two integers or three, which may be a maze's size. For any other, the count is 0. */
typedef struct integers {
    size_t count;
    uint64_t sizes[3], least, most;
    bool has_minus;
} integers;

integers line_integers(span line);

/* Where the line opens an array of rows, perhaps after "grid =" or "array("; or NULL. */
char *line_array_start(const breadth_read_options *how, span line);

#endif
