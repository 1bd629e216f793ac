/* Rules as a stream of words, taken two at a time wherever the lines break. */
#ifndef BREADTH_IO_LISTS_READ_PAIRS_H
#define BREADTH_IO_LISTS_READ_PAIRS_H

#include "io/lists/rule_file.h"

bool read_pairs(input *in, span text, rule_file *file);

#endif
