/* The ends that a maze implies where it marks none, and warnings that its walls were misread. */
#ifndef BREADTH_IO_MAZE_ENDS_H
#define BREADTH_IO_MAZE_ENDS_H

#include "io/maze/loader.h"

/* The floor all round a picture's walls. */
typedef struct margin {
    bool exists;
    breadth_rectangle walls;
} margin;

/* Completes the starts and goals of a finished grid. `line` is where warnings point. */
bool imply_ends(loader *load, uint64_t line, margin *margin);

#endif
