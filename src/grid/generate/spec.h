/* Reads a spec such as "noise:100x100:0.3". */
#ifndef BREADTH_GRID_GENERATE_SPEC_H
#define BREADTH_GRID_GENERATE_SPEC_H

#include "grid/generate/generator.h"

/* Sets the kind, shape and density. */
bool generator_read_spec(generator *generator, const char *spec);

#endif
