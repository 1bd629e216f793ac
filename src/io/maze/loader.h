/* Builds a maze's grid. A reader fills `row` with a bit for each open cell, or with costs, then
 * ends the row. A volume's rows are counted on through its layers.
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
typedef enum maze_kind {
    MAZE_DIGITS,
    MAZE_DRAWING,
    MAZE_MAP,
    MAZE_PICTURE,
    MAZE_ROS,
    MAZE_VALUES /* of any form, read as costs or phases */
} maze_kind;

typedef struct cell_list {
    breadth_cell *cells;
    size_t count, capacity;
} cell_list;

/* When the cells are costs, a bit_list only counts them, and these hold them. */
typedef struct cost_list {
    double *costs;
    size_t capacity;
} cost_list;

typedef struct loader {
    input *in;
    maze_kind kind;
    const char *format; /* for digits: the name that would settle a doubt */
    bool is_case; /* one of several: it ends with its declared rows, or else at a blank line */
    bool follows_blank_line; /* the row does, so it may start another maze */
    bool has_size_line;      /* as in a contest, whose ends are the corners come what may */
    bit_list row;
    bit_list held; /* cells that came before their row could be ended */
    cost_list row_costs, held_costs;
    uint64_t rows, cols;                   /* of the rows ended so far */
    uint64_t layer_rows;                   /* 0 in a flat grid, and until a volume's are known */
    uint64_t declared_rows, declared_cols; /* by a header, or 0 */
    uint64_t expected_rows;                /* if known, which spares the grid from growing */
    uint64_t first_inner_wall; /* the first row below the top with a wall between its ends, or 0 */
    cell_list starts, goals;   /* in reading order */
    breadth_grid_builder *builder;
    uint64_t builder_charge;
    breadth_grid *grid;  /* once finished */
    breadth_frame frame; /* if it has a resolution */
    double cell_size[2];

    struct {
        bool has_no_data, has_met_phase;
        bool has_greys; /* they could be read as a picture too */
        double no_data; /* the value that the file declares to be none */
        /* The bits that are set in any value but zero, and those that are clear in any. If none is
         * both, there is one such value. A sign is the top bit. */
        uint64_t set_bits, clear_bits;
    } values;
    struct {
        tones tones;
        colour_marks marks;
        breadth_cell first; /* these two are from pixels_place_row() */
        uint64_t step;
        bool is_lossy;
        bool is_array;        /* they are a mask's, whose ends may be its corners */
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

static inline bool loader_takes_values(const loader *load) {
    return load->in->how.costs || load->in->how.phase_count;
}

/* These check a size against the limits. The rows must then match one that a header declares. */
bool loader_check_size(loader *load, uint64_t rows, uint64_t cols);
bool loader_declare_size(loader *load, uint64_t rows, uint64_t cols);
bool loader_declare_shape(loader *load, breadth_shape shape);

/* The shape that was declared, or else that of the rows so far. */
breadth_shape loader_shape(const loader *load);

/* These fail unless the row may be the maze's row of that index, from 0. */
bool loader_check_height(loader *load, uint64_t index);
bool loader_check_width(loader *load, uint64_t index);

/* Checks the row, applies `invert`, adds it to the grid and empties it. */
bool loader_end_row(loader *load);

/* For a volume of no declared shape: the last `rows` rows, whether ended or held, are a layer. */
bool loader_end_layer(loader *load, uint64_t rows);

/* Adds `count` costs to the row, and returns them to be filled, or NULL. */
double *loader_extend_costs(loader *load, uint64_t count);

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
