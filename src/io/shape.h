/* The shapes of grids, flat or with layers. */
#ifndef BREADTH_IO_SHAPE_H
#define BREADTH_IO_SHAPE_H

#include <breadth/grid.h>
#include <inttypes.h>
#include <stdio.h>

static inline bool same_shape(breadth_shape a, breadth_shape b) {
    return a.axes == b.axes && a.layers == b.layers && a.rows == b.rows && a.cols == b.cols;
}

static inline uint64_t shape_cells(breadth_shape shape) {
    return shape.layers * shape.rows * shape.cols;
}

/* From two sides or three. */
static inline breadth_shape shape_of_sides(const uint64_t *sides, size_t axes) {
    return (breadth_shape){(unsigned)axes, axes == 3 ? sides[0] : 1, sides[axes - 2],
                           sides[axes - 1]};
}

typedef struct spelt_numbers {
    char text[72];
} spelt_numbers;

/* The last `axes` numbers, with this between them. */
static inline spelt_numbers numbers_text(unsigned axes, breadth_voxel numbers,
                                         const char *between) {
    spelt_numbers spelt;
    const int used =
        axes == 3 ? snprintf(spelt.text, sizeof spelt.text, "%" PRIu64 "%s", numbers.layer, between)
                  : 0;
    snprintf(spelt.text + used, sizeof spelt.text - (size_t)used, "%" PRIu64 "%s%" PRIu64,
             numbers.row, between, numbers.col);
    return spelt;
}

static inline spelt_numbers sides_text(breadth_shape shape, const char *between) {
    return numbers_text(shape.axes, (breadth_voxel){shape.layers, shape.rows, shape.cols}, between);
}

static inline spelt_numbers shape_text(breadth_shape shape) { return sides_text(shape, " x "); }

#endif
