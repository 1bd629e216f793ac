/* The ends of a search in a maze, as --from and --to give them. */
#ifndef BREADTH_CLI_ARGS_ENDS_H
#define BREADTH_CLI_ARGS_ENDS_H

#include <breadth/grid.h>

/* A rectangle as it was written, or a side, whose place depends on the grid. */
typedef struct area {
    breadth_rectangle rectangle;
    const char *word; /* NULL for a side */
} area;

typedef struct maze_ends {
    const char *option;
    breadth_cell *cells;
    area *areas;
    size_t cell_count, area_count;
} maze_ends;

/* Free the ends whether or not this succeeds. */
breadth_status ends_read(maze_ends *ends, const char *option, const char *const *words,
                         size_t count, breadth_error *error);

/* Gives a rectangle for each area in a grid of this size, and refuses one that is not inside it.
 * With NULL for the rectangles, it only checks. */
breadth_status ends_place(const maze_ends *ends, uint64_t rows, uint64_t cols,
                          breadth_rectangle *rectangles, breadth_error *error);
void ends_free(maze_ends *ends);

#endif
