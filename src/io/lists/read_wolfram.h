/* Rules as a list in the Wolfram Language: {"A" -> "AB", "B" -> "A"}. */
#ifndef BREADTH_IO_LISTS_READ_WOLFRAM_H
#define BREADTH_IO_LISTS_READ_WOLFRAM_H

#include "io/lists/rule_file.h"

bool is_wolfram(input *in, span text);
bool read_wolfram(input *in, span text, rule_file *file);

#endif
