/* What stands above a maze's rows: titles, a size line, a map's header, or a count of mazes. */
#ifndef BREADTH_IO_MAZE_TEXT_HEADING_H
#define BREADTH_IO_MAZE_TEXT_HEADING_H

#include "io/maze/loader.h"

typedef struct heading {
    bool is_array; /* the rows are nested arrays, and not lines */
    uint64_t title_count, title_line;
    excerpt first_title;
    size_t longest_run; /* of 0 and 1 in any title */
} heading;

/* Reads as far as the first row. Sets the loader's kind, and its size if one is declared. */
bool heading_read(loader *load, heading *heading);

/* Once the rows are read: fails if a title may have been one of them. */
bool heading_check_titles(loader *load, const heading *heading);

/* Takes the count that a file of several mazes may start with. False if it has none. */
bool heading_take_count(input *in, uint64_t *count);

/* Passes over blank lines, and the "0 0" that may follow mazes that are `sized`. */
bool heading_has_next_case(input *in, bool sized);

#endif
