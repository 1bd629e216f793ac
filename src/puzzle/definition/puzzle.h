/* A permutation puzzle: its pieces, its moves, and the steps that its metric makes of them. */
#ifndef BREADTH_PUZZLE_DEFINITION_PUZZLE_H
#define BREADTH_PUZZLE_DEFINITION_PUZZLE_H

#include "search/space.h"

#include <breadth/puzzle.h>

enum { MOST_PLACES = BREADTH_PUZZLE_MAX_PLACES, NOWHERE = UINT16_MAX };

/* What one place holds; a state has one for each place. A move is kept as the state that it makes
 * of the pieces 0, 1, 2..., so moves compose just as they apply. */
typedef struct placement {
    uint16_t piece, twist;
} placement;

/* The blank's moves in a sliding puzzle. Each is undone by itself ^ 1. */
enum { SLIDE_UP, SLIDE_DOWN, SLIDE_LEFT, SLIDE_RIGHT, SLIDES };

/* A step is a power of a move. */
typedef struct move_power {
    unsigned move;
    int power;
} move_power;

typedef struct puzzle {
    breadth_space space;
    breadth_piece_set *sets;
    unsigned set_count, places;
    uint8_t *twists; /* of each place's set */
    /* The numbers that users know the pieces by, sorted within each set. A piece is an index into
     * these, and identical pieces share the first of theirs. */
    uint32_t *numbers;
    placement *solved;
    text solved_text;
    size_t state_size;

    breadth_metric metric;
    unsigned move_count, stepping_moves; /* those that make steps come first */
    placement *moves;
    text name_text;
    const char **names;

    /* No two steps are the same. steps[BACKWARD] holds their inverses. */
    unsigned step_count;
    move_power *powers;
    placement *steps[2];
    bool symmetric; /* the inverse of each step is a step */

    /* A sliding puzzle has no `moves` or `steps`. Its piece 0 is the blank, which trades places
     * with a neighbour. */
    unsigned columns;
    uint16_t (*neighbours)[SLIDES];
} puzzle;

static inline bool is_sliding(const puzzle *puzzle) { return puzzle->columns > 0; }

static inline const placement *puzzle_move(const puzzle *puzzle, unsigned move) {
    return puzzle->moves + (size_t)move * puzzle->places;
}

static inline const placement *puzzle_step(const puzzle *puzzle, direction way, unsigned step) {
    return puzzle->steps[way] + (size_t)step * puzzle->places;
}

static inline void puzzle_apply(const puzzle *puzzle, const placement *state, const placement *move,
                                placement *restrict after) {
    for (unsigned i = 0; i < puzzle->places; i++) {
        placement moved = state[move[i].piece];
        unsigned twist = moved.twist + move[i].twist;
        moved.twist = (uint16_t)(twist < puzzle->twists[i] ? twist : twist - puzzle->twists[i]);
        after[i] = moved;
    }
}

static inline void puzzle_invert(const puzzle *puzzle, const placement *move,
                                 placement *restrict inverse) {
    for (unsigned i = 0; i < puzzle->places; i++)
        inverse[move[i].piece] = (placement){
            (uint16_t)i, move[i].twist ? (uint16_t)(puzzle->twists[i] - move[i].twist) : 0};
}

static inline void puzzle_identity(const puzzle *puzzle, placement *move) {
    for (unsigned i = 0; i < puzzle->places; i++) move[i] = (placement){(uint16_t)i, 0};
}

static inline bool same_placements(const puzzle *puzzle, const placement *a, const placement *b) {
    return memcmp(a, b, puzzle->places * sizeof *a) == 0;
}

/* False if the blank would leave the board. */
static inline bool puzzle_take_step(const puzzle *puzzle, const placement *state, direction way,
                                    unsigned step, placement *restrict after) {
    if (!is_sliding(puzzle)) {
        puzzle_apply(puzzle, state, puzzle_step(puzzle, way, step), after);
        return true;
    }
    unsigned blank = 0;
    while (state[blank].piece != 0) blank++;
    unsigned to = puzzle->neighbours[blank][way == FORWARD ? step : step ^ 1];
    if (to == NOWHERE) return false;
    memcpy(after, state, puzzle->places * sizeof *state);
    after[blank] = state[to];
    after[to] = state[blank];
    return true;
}

#endif
