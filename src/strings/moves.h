/* The names of moves between strings. */
#ifndef BREADTH_STRINGS_MOVES_H
#define BREADTH_STRINGS_MOVES_H

#include "strings/space.h"

/* Appends "RULE@POSITION" and a NUL. Rules count from 1, and are negative from right to left. */
bool move_write(run *run, text *out, int64_t rule, size_t letters_before);

/* Spells two states, and appends the name of the first of a literal rule set's moves that leads
 * from one to the other. */
bool move_of_rules(run *run, const string_space *space, const graph *graph, const uint64_t *from,
                   const uint64_t *to, text *out);

/* The same for a ladder, as "LETTER@POSITION". */
bool move_of_words(run *run, const char *from, const char *to, text *out);

#endif
