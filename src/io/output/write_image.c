/* A picture of a maze with its path or its distances, and its ends. */
#include "io/output/shading.h"

enum { CELLS_BETWEEN_POLLS = 1 << 16, MOST_LARGE_MARKERS = 32 };

static bool is_inside(const canvas *canvas, breadth_cell cell) {
    return cell.row < canvas->shape.layers * canvas->shape.rows && cell.col < canvas->shape.cols;
}

static point centre_of(const canvas *canvas, view_name view, breadth_cell cell) {
    return canvas_centre_of(canvas, view, breadth_voxel_of(canvas->shape, cell));
}

static bool paint_path(run *run, canvas *canvas, view_name view, const breadth_result *result) {
    point before = {0};
    for (breadth_grid_cursor cursor = {0}; breadth_grid_result_next(result, &cursor);) {
        if (cursor.cells_read % CELLS_BETWEEN_POLLS == 0 && !run_poll(run)) return false;
        const point here = centre_of(canvas, view, cursor.cell);
        if (cursor.cells_read > 1)
            canvas_stroke(canvas, before, here, canvas->path_width, INK_PATH);
        before = here;
    }
    return true;
}

static void paint_ends(canvas *canvas, view_name view, const breadth_cell *ends, size_t count,
                       uint8_t ink) {
    /* A crowd of large markers would hide the maze. */
    bool large = count <= MOST_LARGE_MARKERS;
    int width = large ? canvas->marker_width : canvas->path_width, halo = 2 * (width / 10 + 1);
    for (size_t i = 0; i < count; i++) {
        if (!is_inside(canvas, ends[i])) continue;
        point centre = centre_of(canvas, view, ends[i]);
        if (large) canvas_disc(canvas, centre, width + halo, INK_HALO);
        canvas_disc(canvas, centre, width, ink);
    }
}

/* Only the outlines of its rectangles, since the cells within may be very many. */
static void paint_region(canvas *canvas, view_name view, const breadth_region *region,
                         uint8_t ink) {
    for (size_t i = 0; i < region->rectangle_count; i++) {
        const breadth_rectangle box = region->rectangles[i];
        if (!is_inside(canvas, box.last) || box.first.row > box.last.row ||
            box.first.col > box.last.col)
            continue;
        const point first = centre_of(canvas, view, box.first),
                    last = centre_of(canvas, view, box.last);
        const point corners[] = {first, {last.x, first.y}, last, {first.x, last.y}, first};
        for (size_t side = 0; side < 4; side++)
            canvas_stroke(canvas, corners[side], corners[side + 1], canvas->path_width, ink);
    }
}

static bool paint(run *run, canvas *canvas, shading *shading, const breadth_grid_query *query,
                  const breadth_result *result) {
    const breadth_shape shape = breadth_grid_shape(shading->grid);
    run->progress.activity = "drawing";
    const bool is_finished = result && breadth_result_outcome(result) != BREADTH_STOPPED;
    if ((is_finished && !output_check_shape(run, result, shape)) ||
        !canvas_begin(run, canvas, shape))
        return false;
    if (is_finished) {
        shading->field = field_of(result);
        shading->farthest = shading->field.has_costs ? breadth_grid_result_cost(result)
                                                     : (double)breadth_result_depth(result);
        /* Fine walls blur into a mid grey, against which a thin red line is hard to see. */
        const bool has_path = breadth_grid_result_next(result, &(breadth_grid_cursor){0});
        if (has_path && canvas->is_fine && !shows_terrain(shading))
            shading->wall_ink = INK_PALE_WALL;
    }
    if (!shade_canvas(run, canvas, shading)) return false;
    /* The start's green is among the hues of distance. */
    const uint8_t start_ink = shading->field.items ? INK_PATH : INK_START;
    for (view_name view = FROM_FRONT; view < canvas->view_count; view++) {
        if (is_finished && !paint_path(run, canvas, view, result)) return false;
        paint_region(canvas, view, &query->goal_region, INK_GOAL);
        paint_region(canvas, view, &query->start_region, start_ink);
        paint_ends(canvas, view, query->goals, query->goal_count, INK_GOAL);
        paint_ends(canvas, view, query->starts, query->start_count, start_ink);
    }
    run->progress.activity = "writing";
    return true;
}

static const uint8_t *canvas_row(void *context, uint64_t row) {
    const canvas *canvas = context;
    return canvas->inks + row * (uint64_t)canvas->width;
}

breadth_status breadth_write_image(const char *path, const breadth_grid *grid,
                                   const breadth_grid_query *query, const breadth_result *result,
                                   const breadth_options *options, breadth_error *error) {
    breadth_output *output;
    breadth_status status = output_open_for(BREADTH_CONTENT_IMAGE, path, options, &output, error);
    if (status != BREADTH_OK) return status;
    canvas canvas = {0};
    shading shading = {.grid = grid, .wall_ink = INK_WALL};
    if (paint(&output->run, &canvas, &shading, query ? query : &(breadth_grid_query){0}, result)) {
        colour palette[INK_COUNT];
        canvas_palette(palette, shows_terrain(&shading));
        png_picture_put(output, &(png_picture){(uint64_t)canvas.width, (uint64_t)canvas.height,
                                               palette, canvas_row, &canvas});
    }
    memory_free(&output->run, canvas.inks);
    return breadth_output_commit(output, error);
}
