/* The state of Eller's algorithm in one strip of rows. eller.c explains it. */
#ifndef BREADTH_GRID_GENERATE_OUTLINES_H
#define BREADTH_GRID_GENERATE_OUTLINES_H

#include <stddef.h>
#include <stdint.h>

typedef struct splice {
    uint64_t place; /* the wall's, in the plan */
    uint32_t terminals[2];
} splice;

typedef struct outlines {
    uint32_t points;    /* two a room; terminal t is point `points + t` */
    uint32_t *partners; /* of each point */
    splice *splices;    /* of two terminals, in order */
    size_t splice_count;
} outlines;

#endif
