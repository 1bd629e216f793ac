#include "grid/cases.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

breadth_grid *grid_drawn(const char *rows) {
    uint8_t cells[256];
    size_t count = 0, cols = strcspn(rows, " ");
    for (; *rows; rows++)
        if (*rows != ' ') cells[count++] = *rows == '1';
    breadth_grid *grid;
    assert_int_equal(breadth_grid_new(cols ? count / cols : 0, cols, cells, NULL, &grid, NULL),
                     BREADTH_OK);
    return grid;
}

breadth_grid *grid_generated(const char *spec, uint64_t seed) {
    breadth_grid *grid;
    assert_int_equal(breadth_grid_generate(spec, seed, NULL, &grid, NULL), BREADTH_OK);
    return grid;
}

breadth_grid *grid_shaped(const char *kind, const breadth_grid *like, const char *parameter,
                          uint64_t seed) {
    const breadth_shape shape = breadth_grid_shape(like);
    char layers[24] = "", spec[96];
    if (shape.axes == 3) snprintf(layers, sizeof layers, "%" PRIu64 "x", shape.layers);
    snprintf(spec, sizeof spec, "%s:%s%" PRIu64 "x%" PRIu64 "%s", kind, layers, shape.rows,
             shape.cols, parameter);
    return grid_generated(spec, seed);
}

breadth_grid *grid_with_flips(breadth_grid *grid, chance *chance, uint64_t flips) {
    const uint64_t rows = breadth_grid_rows(grid), cols = breadth_grid_cols(grid);
    uint8_t *cells = calloc(rows, cols);
    for (size_t i = 0; i < rows * cols; i++)
        cells[i] = breadth_grid_is_open(grid, (breadth_cell){i / cols, i % cols});
    while (flips--) cells[chance_below(chance, rows * cols)] ^= 1;
    breadth_grid_free(grid);
    assert_int_equal(breadth_grid_new(rows, cols, cells, NULL, &grid, NULL), BREADTH_OK);
    free(cells);
    return grid;
}

breadth_kernel kernel_by_turn(uint64_t turn) {
    breadth_kernel chosen;
    breadth_kernel_choose((breadth_kernel)(1 + turn % 3), &chosen, NULL);
    return chosen;
}

static uint64_t side_by_chance(chance *chance) {
    switch (chance_below(chance, 4)) {
    case 0: return 1 + chance_below(chance, 20);
    case 1: return 8 * (1 + chance_below(chance, 17)) + chance_below(chance, 3) - 1;
    default: return 1 + chance_below(chance, 170);
    }
}

breadth_grid *grid_by_chance(chance *chance) {
    static const char *const kinds[] = {"rooms", "backtracker", "kruskal", "braid", "snake"};
    static const uint64_t wall_percents[] = {0, 5, 20, 30, 38, 41, 55, 60};
    const uint64_t rows = side_by_chance(chance), cols = side_by_chance(chance);
    if (chance_below(chance, 3) == 0) {
        char spec[64];
        snprintf(spec, sizeof spec, "%s:%" PRIu64 "x%" PRIu64,
                 kinds[chance_below(chance, COUNT_OF(kinds))], rows, cols);
        return grid_generated(spec, chance_below(chance, 1000));
    }
    const uint64_t walls = wall_percents[chance_below(chance, COUNT_OF(wall_percents))];
    uint8_t *cells = malloc(rows * cols);
    for (size_t i = 0; i < rows * cols; i++) cells[i] = chance_below(chance, 100) >= walls;
    breadth_grid *grid;
    assert_int_equal(breadth_grid_new(rows, cols, cells, NULL, &grid, NULL), BREADTH_OK);
    free(cells);
    return grid;
}

breadth_shape volume_shape_by_chance(chance *chance) {
    uint64_t sides[3];
    for (int axis = 0; axis < 3; axis++) {
        const uint64_t kind = chance_below(chance, 10);
        sides[axis] = kind == 0  ? 1
                      : kind < 5 ? 4 * (1 + chance_below(chance, 6)) + chance_below(chance, 3) - 1
                                 : 2 + chance_below(chance, 18);
    }
    sides[chance_below(chance, 3)] += chance_below(chance, 2) * chance_below(chance, 70);
    return (breadth_shape){3, sides[0], sides[1], sides[2]};
}

breadth_grid *volume_by_chance(chance *chance) {
    static const char *const densities[] = {":0", ":0.1", ":0.3", ":0.5", ":0.66", ":0.85", ""};
    const char *density = densities[chance_below(chance, COUNT_OF(densities))];
    const breadth_shape shape = volume_shape_by_chance(chance);
    char spec[96];
    snprintf(spec, sizeof spec, "%s:%" PRIu64 "x%" PRIu64 "x%" PRIu64 "%s",
             *density ? "sites" : "kruskal", shape.layers, shape.rows, shape.cols, density);
    return grid_generated(spec, chance_below(chance, 1000));
}

static uint64_t coordinate_by_chance(chance *chance, uint64_t side) {
    return chance_below(chance, 5) ? chance_below(chance, side)
                                   : chance_below(chance, 2) * (side - 1);
}

breadth_cell cell_by_chance(chance *chance, const breadth_grid *grid) {
    breadth_cell cell;
    int tries = 0;
    do {
        cell.row = coordinate_by_chance(chance, breadth_grid_rows(grid));
        cell.col = coordinate_by_chance(chance, breadth_grid_cols(grid));
    } while (!breadth_grid_is_open(grid, cell) && ++tries < 4);
    return cell;
}
