/* The ends of a search in a maze, as --from and --to give them. */
#ifndef BREADTH_CLI_ARGS_ENDS_H
#define BREADTH_CLI_ARGS_ENDS_H

#include <breadth/read.h>

typedef enum end_form { END_CELL, END_BOX, END_SIDE, END_POSITION } end_form;

typedef struct typed_end {
    const char *word;
    end_form form;
    unsigned axes;    /* that the grid must have, or 0 for a side that any has */
    bool is_optional; /* a face of the border that a flat grid lacks */
    breadth_voxel first, last;
    breadth_position position;
} typed_end;

typedef struct maze_ends {
    const char *option;
    typed_end *each;
    size_t count;
} maze_ends;

/* The same in one grid. */
typedef struct placed_ends {
    breadth_cell *cells;
    breadth_rectangle *boxes;
    size_t cell_count, box_count;
} placed_ends;

/* Free the ends whether or not these succeed. */
breadth_status ends_read(maze_ends *ends, const char *option, const char *const *words,
                         size_t count, bool in_world, breadth_error *error);
/* Positions need the frame. */
breadth_status ends_place(const maze_ends *ends, breadth_shape shape, const breadth_frame *frame,
                          placed_ends *placed, breadth_error *error);

void placed_ends_free(placed_ends *placed);

#endif
