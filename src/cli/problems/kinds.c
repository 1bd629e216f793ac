#include "cli/problems/kinds.h"

#include "cli/problems/maze.h"
#include "cli/problems/space.h"

static const problem_kind KINDS[] = {
    {MAZE, .can_span_ranks = false, "-1", maze_load, maze_prepare, &GRID_CALLS},
    {REWRITE, .can_span_ranks = true, "NO ANSWER!", rules_load, rules_prepare, &SPACE_CALLS},
    {LADDER, .can_span_ranks = false, "0", words_load, words_prepare, &SPACE_CALLS},
    {PUZZLE, .can_span_ranks = true, "-1", puzzle_load, puzzle_prepare, &SPACE_CALLS},
};

const problem_kind *problem_kind_of(unsigned command) {
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (KINDS[i].command == command) return &KINDS[i];
    return NULL;
}
