/* How the cells of a row are laid out in a line of text. */
#ifndef BREADTH_IO_MAZE_TEXT_LAYOUT_H
#define BREADTH_IO_MAZE_TEXT_LAYOUT_H

#include "io/maze/text/cells.h"

/* In a drawing a space is a cell, so its layout is found once, from its first rows. A row of digits
 * shows its own separator. */
typedef struct layout {
    char separator;  /* between a drawing's cells, or NUL */
    uint64_t pitch;  /* characters from one of a drawing's cells to the next: over 1 if spaced */
    uint64_t indent; /* before the first cell: spaces if spaced; among digits, empty fields */
} layout;

/* Looks at the rows to come, which stay unread. */
layout layout_of_drawing(loader *load);

/* Rewrites a line that is not blank, in place, as symbols that run together. */
bool layout_join_cells(layout *layout, text_cells *cells, span *line);

/* The separator of a trimmed line of values, or NUL. */
char separator_of(span line);

/* Takes a field that may be empty, padded or quoted, and the separator after it. */
span take_cell_field(span *rest, char separator);

/* The same, where a space is part of a field unless it is the separator. */
span take_table_field(span *rest, char separator);

/* Rewrites the usual "1,0,1," at the front of `rest` as "101" at *to. Both move on. */
static inline void join_lone_digits(span *rest, char separator, char **to) {
    char *at = rest->begin, *out = *to;
    for (; rest->end - at > 2 && is_digit(at[0]) && at[1] == separator; at += at[2] == ' ' ? 3 : 2)
        *out++ = *at;
    rest->begin = at;
    *to = out;
}

#endif
