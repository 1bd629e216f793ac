/* The kinds whose rows need no plan. */
#ifndef BREADTH_GRID_GENERATE_PATTERNS_H
#define BREADTH_GRID_GENERATE_PATTERNS_H

#include "grid/generate/generator.h"

void generate_open(const generator *generator, row_batch batch);
void generate_sites(const generator *generator, row_batch batch);
void generate_noise(const generator *generator, row_batch batch);
void generate_rooms(const generator *generator, row_batch batch);
void generate_snake(const generator *generator, row_batch batch);

#endif
