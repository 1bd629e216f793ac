/* A spec is either refused, or gives a grid of the size that it states, with both corners open
 * unless it is of `sites`. */
#include "fuzz.h"

#include <strings.h>

bool fuzz_spec(const uint8_t *data, size_t size) {
    char *spec = strndup((const char *)data, size);
    require(spec != NULL, "the input can be copied");
    breadth_options options = breadth_options_defaults();
    options.threads = 1;
    options.max_memory = 256 << 10;
    options.stress = size % 2;
    uint64_t rows, cols;
    breadth_grid *grid;
    breadth_error error;
    bool valid = breadth_grid_spec_size(spec, &rows, &cols, NULL) == BREADTH_OK;
    breadth_status status = breadth_grid_generate(spec, size, &options, &grid, &error);
    require(valid ? grid || status == BREADTH_OUT_OF_MEMORY : status == BREADTH_INVALID,
            "both functions take the same specs");
    require(!grid || (breadth_grid_rows(grid) == rows && breadth_grid_cols(grid) == cols),
            "the grid has its size");
    require(!grid || strncasecmp(spec, "sites", 5) == 0 ||
                (breadth_grid_is_open(grid, (breadth_cell){0, 0}) &&
                 breadth_grid_is_open(grid, (breadth_cell){rows - 1, cols - 1})),
            "the grid has its ends");
    breadth_grid_free(grid);
    free(spec);
    return valid;
}
