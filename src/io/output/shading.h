/* Colours a canvas by the cells behind each pixel: by a field, by their costs, or by their walls.
 */
#ifndef BREADTH_IO_OUTPUT_SHADING_H
#define BREADTH_IO_OUTPUT_SHADING_H

#include "io/output/canvas.h"
#include "io/output/field.h"

typedef struct shading {
    const breadth_grid *grid;
    field field;     /* perhaps with no items */
    double farthest; /* in that */
    uint8_t wall_ink;
} shading;

static inline bool shows_terrain(const shading *shading) {
    return !shading->field.items && breadth_grid_has_costs(shading->grid);
}

bool shade_canvas(run *run, canvas *canvas, const shading *shading);

#endif
