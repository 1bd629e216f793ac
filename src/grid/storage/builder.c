/* A grid from the caller's rows, one at a time. It begins as a line, and is copied into blocks at
 * its second row, and into a volume's at its second layer. */
#include "core/memory.h"
#include "grid/storage/grid.h"

#include <inttypes.h>

struct breadth_grid_builder {
    run run; /* spans the calls, so that the memory limit does */
    breadth_grid *grid;
    uint64_t rows_added, rows_expected;
    uint64_t rows_a_layer, layers_ended;
    size_t capacity; /* in slices, or words of a column */
    /* With costs. They join the grid when it is finished. */
    cost_values costs;
    breadth_zero zero;
    size_t cost_capacity;
    uint64_t *open; /* the bits of one row */
};

/* A slice is the blocks that share their first coordinate. */
static size_t slice_bytes(const breadth_grid *grid) {
    return (grid->axes == 3 ? grid->open.back : grid->open.down) * sizeof(uint64_t);
}

static uint64_t *slices_of(breadth_grid *grid) {
    return grid->axes == 3 ? &grid->blocks.layer : &grid->blocks.row;
}

static size_t slices_to_hold(const breadth_grid *grid, uint64_t row) {
    return (grid->axes == 3 ? row / grid->size.row : row) / block_side(grid->axes) + 2;
}

breadth_status breadth_grid_builder_new(uint64_t cols, const breadth_options *options,
                                        breadth_grid_builder **builder, breadth_error *error) {
    run run;
    *builder = NULL;
    if (!run_begin(&run, options, error)) return run_status(&run);
    breadth_grid *grid = grid_new(&run, flat_shape(1, cols));
    if (grid) *builder = memory_alloc(&run, 1, sizeof **builder);
    if (*builder)
        **builder = (breadth_grid_builder){.run = run, .grid = grid, .capacity = words_for(cols)};
    else
        breadth_grid_free(grid);
    return run_status(&run);
}

breadth_status breadth_grid_builder_new_costs(uint64_t cols, breadth_cost_rule rule,
                                              const breadth_options *options,
                                              breadth_grid_builder **builder,
                                              breadth_error *error) {
    breadth_status status = breadth_grid_builder_new(cols, options, builder, error);
    breadth_grid_builder *made = *builder;
    if (!made) return status;
    made->costs = (cost_values){NULL, sizeof(float), rule.charge, EMPTY_COST_RANGE};
    made->zero = rule.zero;
    if (costs_check_rule(&made->run, rule))
        made->open = memory_alloc(&made->run, words_for(cols), sizeof *made->open);
    if (made->open) return BREADTH_OK;
    status = run_status(&made->run);
    breadth_grid_builder_free(made);
    *builder = NULL;
    return status;
}

/* A failed call leaves the builder as it was, so each starts afresh. */
static run *resume(breadth_grid_builder *builder, breadth_error *error) {
    builder->run.error = error;
    atomic_init(&builder->run.status, BREADTH_OK);
    return &builder->run;
}

static bool make_room(breadth_grid_builder *builder, size_t slices) {
    breadth_grid *grid = builder->grid;
    uint64_t *words = memory_resize(&builder->run, grid->open.words, slices, slice_bytes(grid));
    if (!words) return false;
    grid->open.words = words;
    builder->capacity = slices;
    return true;
}

static bool make_room_for_costs(breadth_grid_builder *builder, size_t cells) {
    cost_values *costs = &builder->costs;
    void *items = memory_resize(&builder->run, costs->items, cells, costs->bytes_each);
    if (!items) return false;
    costs->items = items;
    builder->cost_capacity = cells;
    return true;
}

/* One early mapping gets huge pages, where growth by steps faults in small ones and copies. */
void breadth_grid_builder_expect(breadth_grid_builder *builder, uint64_t rows) {
    resume(builder, NULL);
    builder->rows_expected = rows;
    if (!builder->grid->line && slices_to_hold(builder->grid, rows) > builder->capacity)
        make_room(builder, slices_to_hold(builder->grid, rows));
    const uint64_t cols = builder->grid->size.col;
    if (builder->open && rows <= BREADTH_MAX_GRID_CELLS / cols &&
        rows * cols > builder->cost_capacity)
        make_room_for_costs(builder, rows * cols);
}

/* A stored row of the new grid is a row of the old, or else a run of its column. */
static void copy_rows(const breadth_grid *old, breadth_grid *grid, uint64_t rows, uint64_t *bits) {
    const uint64_t cols = grid->size.col;
    for (uint64_t row = 0; row < rows; row++) {
        if (old->size.col == cols) grid_get_row(old, (point){0, row, 0}, bits);
        for (uint64_t col = 0; old->size.col != cols && col < cols; col++)
            bits[col / 64] = (col % 64 ? bits[col / 64] : 0) |
                             (uint64_t)line_has(old->line, row * cols + col) << col % 64;
        grid_set_row(grid, grid_row_start(grid, row), bits);
    }
}

static bool change_shape(breadth_grid_builder *builder, breadth_shape shape, uint64_t rows) {
    run *run = &builder->run;
    breadth_grid *old = builder->grid, *grid = grid_new(run, shape);
    uint64_t *bits = grid ? memory_alloc(run, words_for(grid->size.col), sizeof *bits) : NULL;
    if (bits) {
        copy_rows(old, grid, rows, bits);
        builder->grid = grid;
        builder->capacity = *slices_of(grid);
    }
    breadth_grid *spare = bits ? old : grid;
    if (spare) memory_refund(run, breadth_grid_memory(spare));
    breadth_grid_free(spare);
    memory_free(run, bits);
    return run_ok(run);
}

static bool gain_an_axis(breadth_grid_builder *builder, breadth_shape shape) {
    if (!change_shape(builder, shape, builder->rows_added)) return false;
    breadth_error *error = builder->run.error;
    breadth_grid_builder_expect(builder, builder->rows_expected);
    resume(builder, error);
    return true;
}

static bool lengthen_column(breadth_grid_builder *builder, uint64_t row) {
    uint64_t **line = &builder->grid->line;
    if (row % 64) return true;
    if (!memory_reserve(&builder->run, line, &builder->capacity, row / 64 + 1, sizeof **line))
        return false;
    (*line)[row / 64] = 0;
    return true;
}

static bool add_slice(breadth_grid_builder *builder) {
    breadth_grid *grid = builder->grid;
    uint64_t *slices = slices_of(grid);
    /* By a quarter, since a few slices of a very wide grid are already a lot of memory. */
    if (*slices == builder->capacity &&
        !make_room(builder, builder->capacity + builder->capacity / 4 + 1))
        return false;
    memset((char *)grid->open.words + (*slices)++ * slice_bytes(grid), 0, slice_bytes(grid));
    return true;
}

static bool make_room_for_row(breadth_grid_builder *builder, uint64_t row) {
    breadth_grid *grid = builder->grid;
    const uint64_t cols = grid->size.col;
    if (cols == 1) return lengthen_column(builder, row);
    if (grid->line) return row == 0 || gain_an_axis(builder, flat_shape(2, cols));
    if (row == builder->rows_a_layer && row > 1)
        return gain_an_axis(builder, (breadth_shape){3, 2, row, cols});
    return slices_to_hold(grid, row) <= *slices_of(grid) || add_slice(builder);
}

static breadth_shape shape_with(const breadth_grid_builder *builder, uint64_t rows) {
    const uint64_t each = builder->rows_a_layer, cols = builder->grid->size.col;
    return each ? (breadth_shape){3, divide_up(rows, each), each, cols} : flat_shape(rows, cols);
}

static bool add_row(breadth_grid_builder *builder, const uint64_t *bits) {
    const uint64_t row = builder->rows_added;
    if (!grid_check_shape(&builder->run, shape_with(builder, row + 1)) ||
        !make_room_for_row(builder, row))
        return false;
    grid_set_row(builder->grid, grid_row_start(builder->grid, row), bits);
    builder->rows_added++;
    return true;
}

breadth_status breadth_grid_builder_add_row(breadth_grid_builder *builder, const uint64_t *bits,
                                            breadth_error *error) {
    run *run = resume(builder, error);
    if (builder->open)
        run_record_failure(run, BREADTH_INVALID, "this builder takes rows of costs");
    else
        add_row(builder, bits);
    return run_status(run);
}

/* Stores the next row's costs, and leaves its bits in `open`. */
static bool convert_costs(breadth_grid_builder *builder, const double *values, cost_range *range) {
    run *run = &builder->run;
    cost_values *costs = &builder->costs;
    const uint64_t row = builder->rows_added, cols = builder->grid->size.col;
    if (!memory_reserve(run, &costs->items, &builder->cost_capacity, (row + 1) * cols,
                        costs->bytes_each))
        return false;
    for (uint64_t col = 0; col < cols; col += 64) {
        const size_t count = least_of(64, cols - col);
        double some[64];
        memcpy(some, values + col, count * sizeof *some);
        builder->open[col / 64] = costs_from_values(builder->zero, some, count, range);
        if (range->least == 0 && builder->zero == BREADTH_ZERO_REFUSED) {
            while (values[col] != 0) col++;
            return costs_refuse_zero(run, shape_with(builder, row + 1), (breadth_cell){row, col});
        }
        if (range->needs_doubles && costs->bytes_each == sizeof(float) &&
            !costs_widen(run, costs, row * cols + col, builder->cost_capacity))
            return false;
        costs_store(costs, row * cols + col, some, count);
    }
    return true;
}

breadth_status breadth_grid_builder_add_costs(breadth_grid_builder *builder, const double *costs,
                                              breadth_error *error) {
    run *run = resume(builder, error);
    cost_range range = builder->costs.range;
    if (!builder->open)
        run_record_failure(run, BREADTH_INVALID, "this builder takes rows of bits");
    else if (convert_costs(builder, costs, &range) && add_row(builder, builder->open))
        builder->costs.range = range;
    return run_status(run);
}

static bool has_whole_layers(breadth_grid_builder *builder, uint64_t layers) {
    const uint64_t each = builder->rows_a_layer, before = builder->layers_ended * each;
    return builder->rows_added == layers * each ||
           run_fail(&builder->run, BREADTH_INVALID,
                    "layer %" PRIu64 " has %" PRIu64 " rows, but the first has %" PRIu64,
                    builder->layers_ended, builder->rows_added - before, each);
}

breadth_status breadth_grid_builder_end_layer(breadth_grid_builder *builder, breadth_error *error) {
    run *run = resume(builder, error);
    const breadth_shape first = {3, 1, builder->rows_added, builder->grid->size.col};
    if (!builder->layers_ended && grid_check_shape(run, first))
        builder->rows_a_layer = builder->rows_added;
    if (run_ok(run) && has_whole_layers(builder, builder->layers_ended + 1))
        builder->layers_ended++;
    return run_status(run);
}

static bool complete(breadth_grid_builder *builder) {
    breadth_grid *grid = builder->grid;
    const breadth_shape shape = shape_with(builder, builder->rows_added);
    if (!grid_check_shape(&builder->run, shape) ||
        (shape.axes == 3 && !has_whole_layers(builder, builder->layers_ended)))
        return false;
    if (grid->line && shape.layers > 1 && shape.rows > 1)
        return change_shape(builder, shape, shape.layers);
    grid->shape = shape;
    if (grid->axes == 3)
        grid->size.layer = shape.layers;
    else
        grid->size.row = builder->rows_added;
    return grid->line || make_room(builder, *slices_of(grid));
}

breadth_status breadth_grid_builder_finish(breadth_grid_builder *builder, breadth_grid **grid,
                                           breadth_error *error) {
    run *run = resume(builder, error);
    *grid = NULL;
    if (complete(builder) &&
        (!builder->open || make_room_for_costs(builder, point_count(builder->grid->size)))) {
        *grid = builder->grid;
        (*grid)->costs = builder->costs;
        builder->costs.items = NULL;
        builder->grid = NULL;
    }
    breadth_status status = run_status(run);
    breadth_grid_builder_free(builder);
    return status;
}

void breadth_grid_builder_free(breadth_grid_builder *builder) {
    if (!builder) return;
    breadth_grid_free(builder->grid);
    memory_free(NULL, builder->costs.items);
    memory_free(NULL, builder->open);
    memory_free(NULL, builder);
}
