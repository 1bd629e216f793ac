/* Builds a maze's grid. A reader fills `row` with a bit for each open cell, then ends the row.
 *
 * Nothing is allocated on a header's word. The row grows as its cells arrive, and the grid as its
 * rows do, so a tiny file that declares a huge grid costs nothing. */
#ifndef BREADTH_IO_MAZE_LOADER_H
#define BREADTH_IO_MAZE_LOADER_H

#include "io/bits.h"
#include "io/input/input.h"
#include "io/maze/picture/colour_marks.h"
#include "io/maze/picture/tones.h"

/* The kinds differ in their default legends and in the ends that they imply. */
typedef enum maze_kind { MAZE_DIGITS, MAZE_DRAWING, MAZE_MAP, MAZE_PICTURE, MAZE_ROS } maze_kind;

typedef struct cell_list {
    breadth_cell *cells;
    size_t count, capacity;
} cell_list;

typedef struct loader {
    input *in;
    maze_kind kind;
    const char *format; /* for digits: the name that would settle a doubt */
    bool is_case; /* one of several: it ends with its declared rows, or else at a blank line */
    bool follows_blank_line; /* the row does, so it may start another maze */
    bool has_size_line;      /* as in a contest, whose ends are the corners come what may */
    bit_list row;
    bit_list held;                         /* cells that came before their row could be ended */
    uint64_t rows, cols;                   /* of the rows ended so far */
    uint64_t declared_rows, declared_cols; /* by a header, or 0 */
    uint64_t expected_rows;                /* if known, which spares the grid from growing */
    uint64_t first_inner_wall; /* the first row below the top with a wall between its ends, or 0 */
    cell_list starts, goals;   /* in reading order */
    breadth_grid_builder *builder;
    uint64_t builder_charge;
    breadth_grid *grid; /* once finished */
    struct {
        tones tones;
        colour_marks marks;
        breadth_cell first; /* these two are from pixels_place_row() */
        uint64_t step;
        bool is_lossy;
        unsigned orientation; /* as EXIF numbers them; 0 if there is none */
        bool ros_is_open[256];
        uint8_t unknown_grey; /* for the transparent pixels of a ROS map */
        char *path;           /* of a ROS map's picture */
    } pixels;
} loader;

/* Whether neither the caller nor a mark has given that end. */
static inline bool loader_needs_start(const loader *load) {
    return !load->in->how.ends_given && !load->in->how.start_given && !load->starts.count;
}

static inline bool loader_needs_goal(const loader *load) {
    return !load->in->how.ends_given && !load->in->how.goal_given && !load->goals.count;
}

/* Both check a size against the limits. The rows must then match one that a header declares. */
bool loader_check_size(loader *load, uint64_t rows, uint64_t cols);
bool loader_declare_size(loader *load, uint64_t rows, uint64_t cols);

/* These fail unless the row may be the maze's row of that index, from 0. */
bool loader_check_height(loader *load, uint64_t index);
bool loader_check_width(loader *load, uint64_t index);

/* Checks the row, applies `invert`, adds it to the grid and empties it. */
bool loader_end_row(loader *load);

/* Moves the row to the end of the held cells, and copies some of those to the end of the row. */
bool loader_hold_row(loader *load);
bool loader_add_held(loader *load, uint64_t first, uint64_t count);

/* Sets `grid`. */
bool loader_finish(loader *load);

/* To change a finished grid, put each row of the new one in `row` and add it, then finish again.
 * The old grid lasts until then. */
bool loader_add_row(loader *load);

/* Makes `row` a copy of one of the finished grid's. */
bool loader_get_row(loader *load, uint64_t index);

void loader_release(loader *load);

bool cell_list_add(run *run, cell_list *list, breadth_cell cell);

#endif
