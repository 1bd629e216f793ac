/* The ends that a maze implies where it marks none. */
#ifndef BREADTH_IO_MAZE_ENDS_H
#define BREADTH_IO_MAZE_ENDS_H

#include "io/maze/loader.h"

/* The floor all round a picture's outer wall. */
typedef struct margin {
    bool exists;
    breadth_rectangle walls;
} margin;

/* Completes the starts and goals of a finished grid, or fails if they show that its walls may have
 * been misread. `line` is where that message points. */
bool imply_ends(loader *load, uint64_t line, margin *margin);

#endif
