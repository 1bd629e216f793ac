/* Turns surveyed strides into a distance for every cell. */
#ifndef BREADTH_GRID_DISTANCES_H
#define BREADTH_GRID_DISTANCES_H

#include "grid/flood.h"

/* Every cell at -1. The values are NULL if it fails. */
distance_field distances_new(run *run, const breadth_grid *grid, bool wide);

void distances_record(distance_field field, const stride *stride, const list *survey);

#endif
