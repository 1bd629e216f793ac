/* Which columns of a drawing are cells. Spaces may be floor, or only an indent or padding. */
#ifndef BREADTH_IO_MAZE_TEXT_OUTLINE_H
#define BREADTH_IO_MAZE_TEXT_OUTLINE_H

#include "io/maze/loader.h"

/* Columns count from the start of the line. Starts zeroed. */
typedef struct outline {
    uint64_t rows;              /* those that are not blank */
    uint64_t indent, ink_end;   /* of all that is not a space */
    uint64_t shortest, longest; /* with their trailing spaces */
    uint64_t empty_lines;       /* between rows */
    bool is_table;              /* separators part the cells */
    /* Once settled: the columns that are cells, and whether those beside them might be too. */
    uint64_t first, width;
    bool doubts_left, doubts_right, doubts_lines;
} outline;

void outline_add_row(outline *outline, uint64_t indent, uint64_t ink_end, uint64_t length);

/* `blank_is_floor` if no other symbol is. */
void outline_settle(outline *outline, const loader *load, bool blank_is_floor);

/* Fails if a blank margin, were it floor, would join open cells in the first or the last column. */
bool outline_check(const outline *outline, input *in, uint64_t open_at_left,
                   uint64_t open_at_right);

#endif
