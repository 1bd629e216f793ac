/* Generated grids. A spec and a seed give the same grid on every machine, at every thread count
 * and in every release.
 *
 * A spec is KIND:ROWSxCOLS[:DENSITY], such as "kruskal:8193x8193" or "noise:4096x4096:0.35". The
 * kinds are open, noise, sites, rooms, backtracker, kruskal, eller, braid and snake. Of those,
 * open, sites and kruskal also make volumes, as in "sites:64x64x64:0.6". */
#ifndef BREADTH_GENERATE_H
#define BREADTH_GENERATE_H

#include <breadth/grid.h>

BREADTH_API breadth_status breadth_grid_generate(const char *spec, uint64_t seed,
                                                 const breadth_options *options,
                                                 breadth_grid **grid, breadth_error *error);

/* Checks a spec and gives its size, without generating anything. A volume's rows are counted
 * through all its layers. */
BREADTH_API breadth_status breadth_grid_spec_size(const char *spec, uint64_t *rows, uint64_t *cols,
                                                  breadth_error *error);

/* The same with its layers apart. */
BREADTH_API breadth_status breadth_grid_spec_shape(const char *spec, breadth_shape *shape,
                                                   breadth_error *error);

/* The same for its density, to within 2^-32. That is -1 for a kind that takes none. */
BREADTH_API breadth_status breadth_grid_spec_density(const char *spec, double *density,
                                                     breadth_error *error);

#endif
