/* What every maze reader feeds: it fills `row` with open cells, then calls loader_end_row().
 *
 * Nothing is allocated on a header's word. The row grows as its cells arrive, and the grid as its
 * rows do, so a tiny file that promises a huge grid costs nothing. */
#ifndef BREADTH_IO_MAZE_LOADER_H
#define BREADTH_IO_MAZE_LOADER_H

#include "io/bits.h"
#include "io/input/text.h"

typedef struct cell_list {
    breadth_cell *cells;
    size_t count, capacity;
} cell_list;

typedef struct loader {
    input in;
    bit_list row;
    uint64_t rows, cols;                   /* of the rows ended so far */
    uint64_t promised_rows, promised_cols; /* by a header, or 0 */
    breadth_grid_builder *builder;
    cell_list starts, goals; /* that the file marks */
    bool is_picture;
    bool is_case; /* one of several: it ends with its promised rows, or else at a blank line */
    uint64_t mid_greys; /* pixels that are neither clearly dark nor clearly light */
} loader;

/* Checks a header's size against the limits. The rows must then match it. */
bool loader_promise(loader *load, uint64_t rows, uint64_t cols);

/* Applies --invert, adds the row to the grid and empties it. */
bool loader_end_row(loader *load);

/* Whether the rows read so far make a whole case. */
static inline bool loader_case_is_full(const loader *load, uint64_t rows) {
    return load->is_case && load->promised_rows && rows == load->promised_rows;
}

/* NULL on failure. */
breadth_grid *loader_finish(loader *load);
void loader_release(loader *load);

bool cell_list_add(run *run, cell_list *list, breadth_cell cell);

/* Whether the line can only be ROWS COLS. read_digits() takes it, even above a drawing. */
bool is_size_line(span line);

/* The readers. Those that take a line are given their first, which has been read already. */
bool read_text_maze(loader *load); /* passes over titles, and picks one of the next four */
bool read_digits(loader *load, span line);
bool read_drawn(loader *load, span line);
bool read_map(loader *load, span line);
bool read_json_rows(loader *load);
bool read_png(loader *load);
bool read_pnm(loader *load);
bool read_npy(loader *load);

#endif
