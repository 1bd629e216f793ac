/* Rules as LEFT -> RIGHT, one a line, under a line START GOAL or above one word. */
#ifndef BREADTH_IO_LISTS_READ_ARROWS_H
#define BREADTH_IO_LISTS_READ_ARROWS_H

#include "io/lists/rule_file.h"

/* Whether some line is LEFT ARROW [RIGHT], or one word with an arrow inside. */
bool has_arrow_rule(input *in, span text);
bool read_arrows(input *in, span text, rule_file *file);

#endif
