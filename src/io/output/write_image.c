/* A picture of a maze with its path or its distances, and its ends. */
#include "io/bits.h"
#include "io/output/canvas.h"
#include "io/output/distances.h"

enum { CELLS_BETWEEN_POLLS = 1 << 20, MOST_LARGE_MARKERS = 32 };

/* The cells behind one pixel, or one cell behind many. */
typedef struct patch {
    uint64_t cells, open, reached;
    double total_distance;
} patch;

typedef struct painter {
    run *run;
    canvas canvas;
    const breadth_grid *grid;
    const void *distances; /* or NULL */
    size_t distance_size;
    uint64_t depth;
    uint8_t wall_ink;
    uint64_t *bits; /* one row of cells */
    patch *patches; /* one row of those, and their inks */
    uint8_t *inks;
} painter;

static void tally_distances(const painter *p, uint64_t first, uint64_t count, patch *patch) {
    uint64_t reached = 0, total = 0;
    for (uint64_t i = first; i < first + count; i++) {
        const int64_t distance = distance_at(p->distances, p->distance_size, i);
        reached += distance >= 0;
        total += distance >= 0 ? (uint64_t)distance : 0;
    }
    patch->reached += reached;
    patch->total_distance += (double)total;
}

static void tally_row(const painter *p, uint64_t row) {
    const uint64_t cols = breadth_grid_cols(p->grid), step = p->canvas.across.cells;
    breadth_grid_get_row(p->grid, row, p->bits);
    patch *patch = p->patches;
    for (uint64_t first = 0; first < cols; first += step, patch++) {
        const uint64_t end = least_of(first + step, cols);
        patch->cells += end - first;
        for (uint64_t col = first; col < end; col += 64)
            patch->open +=
                (unsigned)__builtin_popcountll(bits_from(p->bits, col, least_of(end - col, 64)));
        if (p->distances) tally_distances(p, row * cols + first, end - first, patch);
    }
}

static uint8_t ink_of(const painter *p, patch patch) {
    if (patch.reached == 0)
        return (uint8_t)(p->wall_ink +
                         patch.open * (uint8_t)(INK_FLOOR - p->wall_ink) / patch.cells);
    double share = p->depth ? patch.total_distance / (double)patch.reached / (double)p->depth : 0;
    return (uint8_t)(INK_NEAR + (share < 1 ? share : 1) * (INK_FAR - INK_NEAR));
}

static bool paint_cells(painter *p) {
    const uint64_t rows = breadth_grid_rows(p->grid), cols = breadth_grid_cols(p->grid);
    const axis across = p->canvas.across, down = p->canvas.down;
    const uint64_t rows_between_polls = CELLS_BETWEEN_POLLS / (cols + 64) + 1;
    for (uint64_t row = 0; row < rows; row++) {
        p->run->progress.share_done = (double)row / (double)rows;
        if (row % rows_between_polls == 0 && !run_poll(p->run)) return false;
        tally_row(p, row);
        if ((row + 1) % down.cells != 0 && row + 1 < rows) continue;
        for (uint64_t i = 0; i < across.patches; i++) p->inks[i] = ink_of(p, p->patches[i]);
        canvas_fill_patches(&p->canvas, row / down.cells, p->inks);
        memset(p->patches, 0, across.patches * sizeof *p->patches);
    }
    return true;
}

static bool paint_path(painter *p, const breadth_result *result) {
    canvas *canvas = &p->canvas;
    point before = {0};
    for (breadth_grid_cursor cursor = {0}; breadth_grid_result_next(result, &cursor);) {
        if (cursor.cells_read % (CELLS_BETWEEN_POLLS / 16) == 0 && !run_poll(p->run)) return false;
        point here = canvas_centre_of(canvas, cursor.cell);
        if (cursor.cells_read > 1)
            canvas_stroke(canvas, before, here, canvas->path_width, INK_PATH);
        before = here;
    }
    return true;
}

static void paint_ends(painter *p, const breadth_cell *ends, size_t count, uint8_t ink) {
    canvas *canvas = &p->canvas;
    /* A crowd of large markers would hide the maze. */
    bool large = count <= MOST_LARGE_MARKERS;
    int width = large ? canvas->marker_width : canvas->path_width, halo = 2 * (width / 10 + 1);
    for (size_t i = 0; i < count; i++) {
        if (ends[i].row >= breadth_grid_rows(p->grid) || ends[i].col >= breadth_grid_cols(p->grid))
            continue;
        point centre = canvas_centre_of(canvas, ends[i]);
        if (large) canvas_disc(canvas, centre, width + halo, INK_HALO);
        canvas_disc(canvas, centre, width, ink);
    }
}

/* Only the outlines of its rectangles, since the cells within may be very many. */
static void paint_region(painter *p, const breadth_region *region, uint8_t ink) {
    canvas *canvas = &p->canvas;
    for (size_t i = 0; i < region->rectangle_count; i++) {
        const breadth_cell first = region->rectangles[i].first, last = region->rectangles[i].last;
        if (last.row >= breadth_grid_rows(p->grid) || last.col >= breadth_grid_cols(p->grid) ||
            first.row > last.row || first.col > last.col)
            continue;
        const breadth_cell corners[] = {
            first, {first.row, last.col}, last, {last.row, first.col}, first};
        for (size_t side = 0; side < 4; side++)
            canvas_stroke(canvas, canvas_centre_of(canvas, corners[side]),
                          canvas_centre_of(canvas, corners[side + 1]), canvas->path_width, ink);
    }
}

static bool paint(painter *p, const breadth_grid_query *query, const breadth_result *result) {
    run *run = p->run;
    const uint64_t cols = breadth_grid_cols(p->grid);
    run->progress.activity = "drawing";
    const bool is_finished = result && breadth_result_outcome(result) != BREADTH_STOPPED;
    if (is_finished && !output_check_shape(run, result, breadth_grid_rows(p->grid), cols))
        return false;
    if (!canvas_begin(run, &p->canvas, breadth_grid_rows(p->grid), cols)) return false;
    p->bits = memory_alloc(run, words_for(cols), sizeof *p->bits);
    p->patches = memory_zeroed(run, p->canvas.across.patches, sizeof *p->patches);
    p->inks = memory_alloc(run, p->canvas.across.patches, sizeof *p->inks);
    if (result) {
        p->distances = breadth_grid_result_distances(result, &p->distance_size);
        p->depth = breadth_result_depth(result);
        /* Fine walls blur into a mid grey, against which a thin red line is hard to see. */
        bool has_path = breadth_grid_result_next(result, &(breadth_grid_cursor){0});
        p->wall_ink = has_path && p->canvas.is_fine ? INK_PALE_WALL : INK_WALL;
    }
    if (!p->bits || !p->patches || !p->inks || !paint_cells(p) ||
        (result && !paint_path(p, result)))
        return false;
    paint_region(p, &query->goal_region, INK_GOAL);
    paint_region(p, &query->start_region, p->distances ? INK_PATH : INK_START);
    paint_ends(p, query->goals, query->goal_count, INK_GOAL);
    /* The start's green is among the hues of distance. */
    paint_ends(p, query->starts, query->start_count, p->distances ? INK_PATH : INK_START);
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
    painter p = {.run = &output->run, .grid = grid};
    if (paint(&p, query ? query : &(breadth_grid_query){0}, result)) {
        colour palette[INK_COUNT];
        canvas_palette(palette);
        png_picture_put(output, &(png_picture){(uint64_t)p.canvas.width, (uint64_t)p.canvas.height,
                                               palette, canvas_row, &p.canvas});
    }
    memory_free(p.run, p.canvas.inks);
    memory_free(p.run, p.bits);
    memory_free(p.run, p.patches);
    memory_free(p.run, p.inks);
    return breadth_output_commit(output, error);
}
