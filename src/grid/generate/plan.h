/* A maze as its walls, before it is drawn in cells. */
#ifndef BREADTH_GRID_GENERATE_PLAN_H
#define BREADTH_GRID_GENERATE_PLAN_H

#include <stddef.h>
#include <stdint.h>

/* Rooms are the cells at even coordinates, in reading order. Each owns the walls to its east and
 * south, which are numbered 2 * room and 2 * room + 1. */
typedef struct maze_plan {
    uint64_t rows, cols; /* of rooms */
    size_t pitch;        /* bytes in a row */
    /* A bit for each wall, set if it is open. Each row starts a byte, and a word may be read from
     * any byte. */
    uint8_t *walls;
} maze_plan;

enum { EAST_WALL = 1, SOUTH_WALL = 2, ROOMS_A_BYTE = 4, ROOMS_A_WORD = 32 };
enum { MOST_VECTOR_WORDS = 4 };

#define EAST_WALLS UINT64_C(0x5555555555555555)
#define SOUTH_WALLS (EAST_WALLS << 1)

/* Of the word that holds bits 64 * word on, those before bit `end`. */
static inline uint64_t bits_before(uint64_t end, size_t word) {
    if (end <= 64 * word) return 0;
    return end - 64 * word >= 64 ? UINT64_MAX : ~(UINT64_MAX << end % 64);
}

#endif
