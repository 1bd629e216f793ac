/* The state of Eller's algorithm in one strip of rows. eller.c explains it. */
#ifndef BREADTH_GRID_GENERATE_OUTLINES_H
#define BREADTH_GRID_GENERATE_OUTLINES_H

#include <stddef.h>
#include <stdint.h>

typedef struct splice {
    uint64_t place; /* the wall's, in the plan */
    uint32_t terminals[2];
} splice;

/* Splice p is that of points p and p + 1. Room r lies between points 2r and 2r + 1, so its south
 * wall is splice 2r, and its east wall splice 2r + 1. */
#define SOUTH_SPLICES UINT64_C(0x5555555555555555)
#define EAST_SPLICES (SOUTH_SPLICES << 1)

typedef struct outlines {
    uint32_t points;    /* terminal t is point `points + t` */
    uint32_t *partners; /* of each point */
    splice *splices;    /* of two terminals, in order */
    size_t splice_count;
    /* A bit a splice: */
    uint64_t *paired;  /* some of those whose points are partners */
    uint64_t *pending; /* those of the last half row, which wait to see the next */
} outlines;

/* A row's east or south splices. Those that close an outline are cleared from the row's bits. */
typedef struct half_row {
    uint64_t *bits, which;
    uint64_t place; /* where the row starts in the plan */
} half_row;

#endif
