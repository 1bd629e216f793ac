/* Permutation puzzles as spaces, for breadth_space_search() and its kin.
 *
 * A state lists the pieces in their places, with commas between them: "3,1,2". A twisted piece is
 * PIECE:TWIST, and a slash parts the sets, as in "2:1,1:2,3/1,2". A query must name its ends, for
 * which breadth_puzzle_solved() serves; its max_length is ignored. An end that is no arrangement of
 * the puzzle's pieces is invalid. To read a puzzle from a file, see read.h. */
#ifndef BREADTH_PUZZLE_H
#define BREADTH_PUZZLE_H

#include <breadth/space.h>

#define BREADTH_PUZZLE_MAX_PLACES 4096 /* in all sets together */
#define BREADTH_PUZZLE_MAX_TWISTS 127
#define BREADTH_PUZZLE_MAX_STEPS 4096 /* moves, with the powers that the metric adds */

/* What counts as one step. */
typedef enum breadth_metric {
    BREADTH_METRIC_DEFAULT = 0, /* powers for a .tws file, and otherwise quarter */
    BREADTH_METRIC_POWERS = 1,  /* any power of a move: R, R2, R' */
    BREADTH_METRIC_QUARTER = 2, /* a move or its inverse: R, R' */
    BREADTH_METRIC_GIVEN = 3    /* a move only as written: R */
} breadth_metric;

/* Pieces that change places among themselves, such as the corners of a cube. */
typedef struct breadth_piece_set {
    uint32_t pieces;
    uint32_t twists; /* the ways in which a piece can lie in its place; 1 if it has no twist */
} breadth_piece_set;

/* Each array has an item for every place, set after set. Within a set whose places count from 0,
 *
 *     piece[i] = old_piece[from[i]]
 *     twist[i] = (old_twist[from[i]] + twists[from[i]]) mod the set's twists */
typedef struct breadth_move {
    const char *name; /* without spaces; NULL for M1, M2 and so on, by its position */
    const uint32_t *from;
    const uint32_t *twists; /* NULL: all 0 */
} breadth_move;

/* A name for moves as a scramble spells them, such as "R U R' U'". */
typedef struct breadth_sequence {
    const char *name, *moves;
} breadth_sequence;

typedef struct breadth_puzzle {
    const breadth_piece_set *sets;
    size_t set_count;
    const breadth_move *moves;
    size_t move_count;
    /* The number on the piece in each place when solved. Pieces of one set that share a number are
     * identical. NULL: each set counts from 1. */
    const uint32_t *solved;
    const uint32_t *solved_twists; /* NULL: all 0 */
    breadth_metric metric;
    /* These are never steps, but a scramble may use them. Sequences may use each other. */
    const breadth_move *rotations;
    size_t rotation_count;
    const breadth_sequence *sequences;
    size_t sequence_count;
} breadth_puzzle;

static inline breadth_puzzle breadth_puzzle_defaults(void) {
    breadth_puzzle puzzle;
    memset(&puzzle, 0, sizeof puzzle);
    return puzzle;
}

BREADTH_API void breadth_puzzle_init(breadth_puzzle *puzzle, size_t size);

/* Copies what it is given. */
BREADTH_API breadth_status breadth_space_from_puzzle(const breadth_puzzle *puzzle,
                                                     const breadth_options *options,
                                                     breadth_space **space, breadth_error *error);

/* A classic puzzle by name. Each metric gives these the same steps.
 *
 *     pancake:N          flip the top 2 to N pancakes, as F2 to FN
 *     burnt:N            flip the top 1 to N, which also turns them over
 *     sliding:ROWSxCOLS  move the blank U, D, L or R; it is piece 0, and last when solved */
BREADTH_API breadth_status breadth_puzzle_generate(const char *spec, const breadth_options *options,
                                                   breadth_space **space, breadth_error *error);

/* The same puzzle, in which only the listed moves make steps, with the powers that its metric adds.
 * The list is as "R,U", and may have powers, as in "U,R2". A scramble may still use every move. A
 * sliding puzzle is refused. */
BREADTH_API breadth_status breadth_puzzle_only(const breadth_space *puzzle, const char *moves,
                                               const breadth_options *options,
                                               breadth_space **space, breadth_error *error);

/* The solved state, owned by the space. NULL if the space is no puzzle. */
BREADTH_API const char *breadth_puzzle_solved(const breadth_space *space);

/* The bytes that hold any state of the puzzle, with its NUL. 0 if the space is no puzzle. */
BREADTH_API size_t breadth_puzzle_state_size(const breadth_space *space);

/* Writes the state to which `moves`, such as "R U2 F'", lead from the solved state. Any power of a
 * move is understood, whatever the metric. `size` is at least breadth_puzzle_state_size(). */
BREADTH_API breadth_status breadth_puzzle_scramble(const breadth_space *space, const char *moves,
                                                   char *state, size_t size,
                                                   const breadth_options *options,
                                                   breadth_error *error);

/* The metric called "powers", "quarter" or "given". False for any other name. */
BREADTH_API bool breadth_metric_from_name(const char *name, breadth_metric *metric);

#endif
