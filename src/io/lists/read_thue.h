/* A Thue program: rules as LEFT::=RIGHT, then ::= alone, then the first string. */
#ifndef BREADTH_IO_LISTS_READ_THUE_H
#define BREADTH_IO_LISTS_READ_THUE_H

#include "io/lists/rule_file.h"

bool is_thue(input *in, span text);
bool read_thue(input *in, span text, rule_file *file);

/* Fails for a right side that would print or read, which no search can do. */
bool thue_check_right_side(input *in, span right);

#endif
