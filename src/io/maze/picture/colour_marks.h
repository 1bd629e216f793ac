/* The strongly coloured pixels of a picture, of which a green blot and a red one mark its ends. */
#ifndef BREADTH_IO_MAZE_PICTURE_COLOUR_MARKS_H
#define BREADTH_IO_MAZE_PICTURE_COLOUR_MARKS_H

#include "core/memory.h"

#include <breadth/grid.h>

typedef enum hue { HUE_NONE, HUE_GREEN, HUE_RED, HUE_OTHER, HUES } hue;

/* Pixels of one hue, side by side in a row. */
typedef struct pixel_run {
    uint64_t row, first, end;
} pixel_run;

typedef struct blot {
    uint64_t pixels, walls; /* the second are those that their grey makes walls */
    pixel_run *runs;        /* no more than a mark could have */
    size_t count, capacity;
} blot;

typedef struct colour_marks {
    blot blots[HUES];
} colour_marks;

bool colour_marks_add(run *run, colour_marks *marks, hue hue, breadth_cell at, bool is_wall);

/* Whether the pixels of this hue lie together, as one mark. If so it sorts them into reading order,
 * and gives one in their middle. */
bool colour_marks_find(colour_marks *marks, hue hue, bool is_lossy, breadth_cell *middle);

void colour_marks_free(run *run, colour_marks *marks);

#endif
