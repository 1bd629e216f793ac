/* Arrays of small whole numbers, to be stored in some form and compared with what is read back. */
#ifndef BREADTH_TESTS_IO_SAMPLES_H
#define BREADTH_TESTS_IO_SAMPLES_H

#include "io/files.h"

#include <math.h>

typedef struct sample {
    breadth_shape shape;
    size_t count;
    uint8_t *values; /* in reading order; the test frees them */
} sample;

/* From 0 to bound - 1, and the first is the largest. */
static inline sample random_sample(chance *chance, breadth_shape shape, unsigned bound) {
    sample made = {shape, shape.layers * shape.rows * shape.cols, NULL};
    made.values = calloc(made.count, 1);
    for (size_t i = 0; i < made.count; i++)
        made.values[i] = (uint8_t)(i ? chance_below(chance, bound) : bound - 1);
    return made;
}

/* The file holds the values times `scale`. It is read as costs, by its first cell's phase, and as a
 * mask if it is one. */
static inline void assert_file_has_sample(const char *path, sample sample, double scale) {
    const double phase = sample.values[0] * scale;
    const breadth_read_options ways[] = {as_costs(NULL), as_phase(&phase), in_format(NULL)};
    double *row = malloc(sample.shape.cols * sizeof *row);
    for (size_t way = 0; way < (sample.values[0] == 1 ? 3U : 2U); way++) {
        breadth_read_options how = ways[way];
        how.cost_rule.zero = BREADTH_ZERO_WALL;
        how.ends_given = true;
        breadth_maze *maze;
        breadth_error error;
        if (breadth_read_maze(path, &how, NULL, &maze, &error) != BREADTH_OK) {
            fail_msg("%s", error.message);
            break;
        }
        const breadth_shape shape = breadth_grid_shape(maze->grid);
        assert_true(shape.axes == sample.shape.axes && shape.layers == sample.shape.layers &&
                    shape.rows == sample.shape.rows && shape.cols == sample.shape.cols);
        for (size_t i = 0; i < sample.count; i++) {
            if (i % shape.cols == 0) breadth_grid_get_costs(maze->grid, i / shape.cols, row);
            const double value = sample.values[i] * scale;
            const double expected = how.costs && value > 0 ? value
                                    : value == phase       ? 1
                                                           : (double)INFINITY;
            if (row[i % shape.cols] != expected)
                fail_msg("way %zu: cell %zu is %g, not %g", way, i, row[i % shape.cols], expected);
        }
        breadth_maze_free(maze);
    }
    free(row);
}

/* A value below 256 as an item of that kind (b, u, i or f) and size, in this machine's order. */
static inline uint64_t item_of(unsigned value, char kind, size_t size) {
    if (kind != 'f' || !value) return value;
    const unsigned fraction_bits = size == 2   ? 10
                                   : size == 4 ? 23
                                               : 52,
                   bias = size == 2   ? 15
                          : size == 4 ? 127
                                      : 1023;
    const unsigned top = 31 - (unsigned)__builtin_clz(value);
    return (uint64_t)(bias + top) << fraction_bits | (uint64_t)(value ^ 1U << top)
                                                         << (fraction_bits - top);
}

#endif
