/* Puzzles of one set that are built to have symmetries, and a count of those by brute force. */
#ifndef BREADTH_TESTS_PUZZLE_SYMMETRIC_H
#define BREADTH_TESTS_PUZZLE_SYMMETRIC_H

#include "puzzle/cases.h"

enum { MOST_POINTS = 48, MOST_SYMMETRIC_MOVES = 12 };

/* Point p * twists + t is place p with twist t. After a move, a point shows what its image did. */
typedef struct point_map {
    uint8_t of[MOST_POINTS];
} point_map;

typedef struct symmetric_puzzle {
    unsigned places, twists, move_count;
    point_map moves[MOST_SYMMETRIC_MOVES];
    point_map solved; /* the face that each point shows: its piece * twists + its twist */
    breadth_metric metric;
    bool as_stickers; /* each point is given as a place of its own */
    char names[4 * MOST_SYMMETRIC_MOVES];
} symmetric_puzzle;

/* The moves are the images of a few under a rearrangement or two. The solved state may keep those,
 * or spoil some. */
symmetric_puzzle symmetric_by_chance(chance *chance, unsigned places, unsigned twists);
breadth_space *symmetric_space(const symmetric_puzzle *puzzle);

typedef struct brute_counts {
    uint64_t symmetries, levels, classes[256];
} brute_counts;

/* Tries every rearrangement, and lists every state. False unless the moves are taken as given, all
 * differ, and can take a piece to every place. */
bool count_by_brute_force(const symmetric_puzzle *puzzle, brute_counts *counts);

#endif
