/* A string rewriting system of the Termination Problems Data Base: (RULES a b -> b a , c -> ). */
#ifndef BREADTH_IO_LISTS_READ_TPDB_H
#define BREADTH_IO_LISTS_READ_TPDB_H

#include "io/lists/rule_file.h"

bool is_tpdb(input *in, span text);
bool read_tpdb(input *in, span text, rule_file *file);

#endif
