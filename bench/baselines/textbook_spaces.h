/* The search that breadth's search of spaces is measured against: a queue and a hash set of whole
 * strings. */
#ifndef BREADTH_BENCH_BASELINES_TEXTBOOK_SPACES_H
#define BREADTH_BENCH_BASELINES_TEXTBOOK_SPACES_H

#include "trial.h"

#include <breadth/strings.h>

enum { MOST_PIECES = 64, MOST_MOVES = 16 };

/* Letters are ASCII. A step is given by just one of the rules, the words, the moves and the board.
 */
typedef struct space_problem {
    const char *start, *goal; /* with no goal, it counts the levels */
    uint64_t max_steps;
    breadth_rule *rules; /* tried one by one */
    const char **words;  /* every letter is tried in every place */
    size_t rule_count, word_count, move_count;
    uint32_t moves[MOST_MOVES]
                  [MOST_PIECES]; /* for each place, the one that its letter comes from */
    size_t board_cols;           /* of sliding tiles, whose blank is a space */
} space_problem;

trial textbook_space_search(const space_problem *problem);

#endif
