#include "grid/query.h"

#include "core/result.h"

#include <inttypes.h>
#include <stdio.h>

enum { WORDS_A_POLL = 1 << 16 };

/* As the command takes them. A cell outside has the layer that its row would be in. */
static spelt spelt_range(breadth_shape shape, breadth_cell first, breadth_cell last,
                         bool is_range) {
    const breadth_voxel a = breadth_voxel_of(shape, first), b = breadth_voxel_of(shape, last);
    const uint64_t ranges[][2] = {
        {a.layer, b.layer},
        {shape.axes == 3 ? a.row : first.row, shape.axes == 3 ? b.row : last.row},
        {a.col, b.col}};
    spelt all;
    size_t length = 0;
    for (unsigned axis = 3 - shape.axes; axis < 3; axis++) {
        length +=
            (size_t)sprintf(all.text + length, "%s%" PRIu64, length ? "," : "", ranges[axis][0]);
        if (is_range) length += (size_t)sprintf(all.text + length, "-%" PRIu64, ranges[axis][1]);
    }
    return all;
}

spelt spelt_cell(breadth_shape shape, breadth_cell cell) {
    return spelt_range(shape, cell, cell, false);
}

static bool is_inside(const breadth_grid *grid, breadth_cell cell) {
    return cell.row < breadth_grid_rows(grid) && cell.col < grid->shape.cols;
}

static bool refuse_outside(run *run, breadth_shape shape, const char *part, const char *role,
                           spelt end) {
    char layers[40] = "";
    if (shape.axes == 3) snprintf(layers, sizeof layers, "%" PRIu64 " layers, ", shape.layers);
    return run_fail(run, BREADTH_INVALID,
                    "%sthe %s %s is outside the grid of %s%" PRIu64 " rows and %" PRIu64
                    " columns (a cell is %sROW,COL, counted from 0)",
                    part, role, end.text, layers, shape.rows, shape.cols, *layers ? "LAYER," : "");
}

static bool check_region(run *run, const breadth_grid *grid, const char *role,
                         breadth_region region) {
    const breadth_shape shape = grid->shape;
    for (size_t i = 0; i < region.rectangle_count; i++) {
        const breadth_cell first = region.rectangles[i].first, last = region.rectangles[i].last;
        if (first.row > last.row || first.col > last.col ||
            (shape.axes == 3 && first.row % shape.rows > last.row % shape.rows))
            return run_fail(run, BREADTH_INVALID, "the %s %s has a range that runs backwards", role,
                            spelt_range(shape, first, last, true).text);
        if (!is_inside(grid, last))
            return refuse_outside(run, shape, "part of ", role,
                                  spelt_range(shape, first, last, true));
    }
    const breadth_shape mask = region.mask ? region.mask->shape : shape;
    return (mask.layers == shape.layers && mask.rows == shape.rows && mask.cols == shape.cols) ||
           run_fail(run, BREADTH_INVALID, "the mask of %ss does not have the grid's shape", role);
}

static bool check_ends(run *run, const breadth_grid *grid, query_ends ends) {
    if (!run_require(run, (!ends.count || ends.cells) &&
                              (!ends.region.rectangle_count || ends.region.rectangles)))
        return false;
    for (size_t i = 0; i < ends.count; i++)
        if (!is_inside(grid, ends.cells[i]))
            return refuse_outside(run, grid->shape, "", ends.role,
                                  spelt_cell(grid->shape, ends.cells[i]));
    return check_region(run, grid, ends.role, ends.region);
}

static bool check_unit_steps(run *run, const breadth_grid_query *query) {
    if (query->has_max_cost)
        return run_fail(run, BREADTH_INVALID,
                        "{max_cost} needs lengths or costs (see {max_steps})");
    const size_t bytes = query->distance_bytes;
    if (bytes != 2 && bytes != 4 && bytes != 8 && (bytes || query->distances))
        return run_fail(run, BREADTH_INVALID, "distance_bytes must be 2, 4 or 8");
    return !bytes || (uintptr_t)query->distances % bytes == 0 ||
           run_fail(run, BREADTH_INVALID, "the room for the distances is not aligned");
}

bool grid_check_spacing(run *run, breadth_shape shape, const double spacing[3]) {
    if (spacing[0] == 0 && spacing[1] == 0 && spacing[2] == 0) return true;
    if (shape.axes == 2 && spacing[2] != 0)
        return run_fail(run, BREADTH_INVALID,
                        "{spacing} has three sizes, but the grid has two axes");
    for (unsigned axis = 0; axis < shape.axes; axis++)
        if (!(spacing[axis] >= 1e-100 && spacing[axis] <= 1e100))
            return run_fail(
                run, BREADTH_INVALID,
                "{spacing} needs a positive size, from 1e-100 to 1e100, for each of the "
                "grid's %u axes",
                shape.axes);
    return true;
}

cell_sides grid_cell_sides(breadth_shape shape, const double spacing[3]) {
    double given[3] = {1, 1, 1};
    if (spacing[0] != 0) memcpy(given + 3 - shape.axes, spacing, shape.axes * sizeof *given);
    const point stored = grid_axes_given(shape);
    return (cell_sides){{given[stored.layer], given[stored.row], given[stored.col]}};
}

uint64_t shape_side(breadth_shape shape, unsigned axis) {
    return (uint64_t[]){shape.layers, shape.rows, shape.cols}[3 - shape.axes + axis];
}

breadth_rectangle shape_face(breadth_shape shape, unsigned axis, bool last) {
    uint64_t from[] = {0, 0, 0}, to[] = {shape.layers - 1, shape.rows - 1, shape.cols - 1};
    axis += 3 - shape.axes;
    from[axis] = to[axis] = last ? to[axis] : 0;
    return (breadth_rectangle){{from[0] * shape.rows + from[1], from[2]},
                               {to[0] * shape.rows + to[1], to[2]}};
}

static bool check_weighted(run *run, const breadth_grid_query *query) {
    if (query->max_steps != BREADTH_NO_LIMIT)
        return run_fail(run, BREADTH_INVALID,
                        "{max_steps} cannot limit a search by lengths or costs (see {max_cost})");
    if (query->want & BREADTH_WANT_LEVELS)
        return run_fail(run, BREADTH_INVALID, "a search by lengths or costs has no levels");
    if (query->distance_bytes)
        return run_fail(run, BREADTH_INVALID,
                        "{distance_bytes} is for steps: a field of lengths or costs holds doubles");
    if (query->has_max_cost && !(query->max_cost >= 0))
        return run_fail(run, BREADTH_INVALID, "{max_cost} must be a number, and not negative");
    return (uintptr_t)query->distances % sizeof(double) == 0 ||
           run_fail(run, BREADTH_INVALID, "the room for the distances is not aligned");
}

static bool check_tortuosity(run *run, breadth_shape shape, const breadth_grid_query *query) {
    if (ends_given(query_starts(query)) || ends_given(query_goals(query)) || query->has_max_cost)
        return run_fail(
            run, BREADTH_INVALID,
            "tortuosity is measured between two faces, with no other ends and no limit");
    if (query->axis >= shape.axes)
        return run_fail(run, BREADTH_INVALID, "the grid has no axis %u: its axes are 0 to %u",
                        query->axis, shape.axes - 1);
    return shape_side(shape, query->axis) > 1 ||
           run_fail(run, BREADTH_INVALID, "tortuosity needs at least two cells along axis %u",
                    query->axis);
}

bool grid_accept_query(run *run, const breadth_grid *grid, const breadth_grid_query *given,
                       breadth_grid_query *query) {
    if (!run_require(run, grid && given)) return false;
    *query = *given;
    if (query->want & BREADTH_WANT_TORTUOSITY) {
        if (!check_tortuosity(run, grid->shape, query)) return false;
    } else if (!ends_given(query_starts(query))) {
        return run_fail(run, BREADTH_INVALID, "a search needs a start");
    }
    if ((unsigned)query->moves > BREADTH_MOVES_EDGES_CUT)
        return run_fail(run, BREADTH_INVALID, "unknown moves");
    return result_check_wants(run, query->want) &&
           grid_check_spacing(run, grid->shape, query->spacing) &&
           (query_is_weighted(grid, query) ? check_weighted(run, query)
                                           : check_unit_steps(run, query)) &&
           check_ends(run, grid, query_starts(query)) && check_ends(run, grid, query_goals(query));
}

static bool visit_box(run *run, const breadth_grid *grid, box cells, const breadth_grid *mask,
                      ends_visitor *visit, void *context) {
    uint64_t words = 0;
    point at = cells.first;
    do
        for (at.col = cells.first.col / 64 * 64; at.col <= cells.last.col; at.col += 64) {
            uint64_t bits = mask ? grid_word(mask, at) : UINT64_MAX;
            if (at.col < cells.first.col) bits &= UINT64_MAX << cells.first.col % 64;
            if (cells.last.col - at.col < 64) bits &= UINT64_MAX >> (63 - cells.last.col % 64);
            if (bits) bits &= grid_word(grid, at);
            if ((bits && !visit(context, at, bits)) || !run_poll_every(run, words++, WORDS_A_POLL))
                return false;
        }
    while (box_next_row(cells, &at));
    return true;
}

bool ends_visit(run *run, const breadth_grid *grid, query_ends ends, ends_visitor *visit,
                void *context) {
    for (size_t i = 0; i < ends.count; i++) {
        const point at = grid_point(grid, ends.cells[i]);
        if (grid_has(grid, at) &&
            !visit(context, (point){at.layer, at.row, at.col / 8 * 8}, 1U << at.col % 8))
            return false;
    }
    for (size_t i = 0; i < ends.region.rectangle_count; i++)
        if (!visit_box(run, grid, grid_box(grid, ends.region.rectangles[i]), NULL, visit, context))
            return false;
    return !ends.region.mask ||
           visit_box(run, grid, box_of_size(grid->size), ends.region.mask, visit, context);
}

static bool note_ends(void *context, point first, uint64_t cells) {
    grid_ends *ends = context;
    const uint64_t black = UINT64_C(0x5555555555555555) << colour_of(first);
    box these = {first, first};
    these.first.col += (uint64_t)__builtin_ctzll(cells);
    these.last.col += 63 - (uint64_t)__builtin_clzll(cells);
    if (!ends->colours) ends->first = these.first;
    ends->bounds = ends->colours ? box_around(ends->bounds, these) : these;
    ends->several = !same_point(ends->bounds.first, ends->bounds.last);
    ends->colours |= (cells & black ? 1U << BLACK : 0) | (cells & ~black ? 1U << WHITE : 0);
    return true;
}

static void warn_of_walls(run *run, const breadth_grid *grid, query_ends ends) {
    size_t walled = 0;
    breadth_cell first = {0};
    for (size_t i = 0; i < ends.count; i++)
        if (!breadth_grid_is_open(grid, ends.cells[i]) && !walled++) first = ends.cells[i];
    if (walled == 1)
        run_warn(run, "the %s %s is on a wall", ends.role, spelt_cell(grid->shape, first).text);
    else if (walled)
        run_warn(run, "%zu %ss are on a wall, the first at %s", walled, ends.role,
                 spelt_cell(grid->shape, first).text);
}

bool ends_survey(run *run, const breadth_grid *grid, query_ends given, grid_ends *ends) {
    *ends = (grid_ends){.given = given};
    warn_of_walls(run, grid, given);
    return ends_visit(run, grid, given, note_ends, ends);
}
