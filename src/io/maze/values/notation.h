/* How a text writes its numbers. 1,234 and 1.234 are each a fraction to some and over a thousand to
 * others, so they are read as fractions only if the rest of the file bears that out. */
#ifndef BREADTH_IO_MAZE_VALUES_NOTATION_H
#define BREADTH_IO_MAZE_VALUES_NOTATION_H

#include "io/input/input.h"

/* The first number that has a point, or a comma. */
typedef struct mark_use {
    uint64_t line; /* 0: none yet */
    excerpt number;
    bool is_proved; /* some number has this mark where no group of thousands could be */
} mark_use;

/* Starts zeroed. */
typedef struct notation {
    mark_use point, comma;
} notation;

/* Fails unless the field is a value. `col` is for the message, and counts from 0. */
bool notation_read(notation *notation, input *in, span field, uint64_t col, double *value);

/* Once all are read. A point is doubted only where the separator suggests decimal commas. */
bool notation_check(const notation *notation, input *in, bool doubts_points, const char *format);

#endif
