/* Linked into a copy of the command: given several threads, its grid search moves diagonally. */
#include <breadth/grid.h>

typedef breadth_status grid_search(const breadth_grid *grid, const breadth_grid_query *query,
                                   const breadth_options *options, breadth_result **result,
                                   breadth_error *error);

grid_search true_search __asm__("__real_breadth_grid_search");
grid_search lying_search __asm__("__wrap_breadth_grid_search");

breadth_status lying_search(const breadth_grid *grid, const breadth_grid_query *query,
                            const breadth_options *options, breadth_result **result,
                            breadth_error *error) {
    breadth_grid_query other = *query;
    if (options->threads > 1) other.moves = BREADTH_MOVES_DIAGONAL;
    return true_search(grid, &other, options, result, error);
}
