/* A grid from the caller's rows, one at a time. */
#include "core/memory.h"
#include "grid/grid.h"

struct breadth_grid_builder {
    run run; /* spans the calls, so that the memory limit does */
    breadth_grid *grid;
    uint64_t rows_added, rows_expected;
    size_t capacity; /* in rows of blocks, or words of a line */
};

breadth_status breadth_grid_builder_new(uint64_t cols, const breadth_options *options,
                                        breadth_grid_builder **builder, breadth_error *error) {
    run run;
    *builder = NULL;
    if (!run_begin(&run, options, error)) return run_status(&run);
    breadth_grid *grid = grid_new(&run, 1, cols);
    if (grid) *builder = memory_alloc(&run, 1, sizeof **builder);
    if (*builder)
        **builder = (breadth_grid_builder){.run = run, .grid = grid, .capacity = words_for(cols)};
    else
        breadth_grid_free(grid);
    return run_status(&run);
}

/* A failed call leaves the builder as it was, so each starts afresh. */
static run *resume(breadth_grid_builder *builder, breadth_error *error) {
    builder->run.error = error;
    atomic_init(&builder->run.status, BREADTH_OK);
    return &builder->run;
}

static bool make_room(breadth_grid_builder *builder, size_t block_rows) {
    breadth_grid *grid = builder->grid;
    block *blocks =
        memory_resize(&builder->run, grid->blocks, block_rows, grid->pitch * sizeof(block));
    if (!blocks) return false;
    grid->blocks = blocks;
    builder->capacity = block_rows;
    return true;
}

/* One early mapping gets huge pages, where growth by steps faults in small ones and copies. */
void breadth_grid_builder_expect(breadth_grid_builder *builder, uint64_t rows) {
    resume(builder, NULL);
    builder->rows_expected = rows;
    if (builder->grid->blocks && rows / BLOCK_SIDE + 2 > builder->capacity)
        make_room(builder, rows / BLOCK_SIDE + 2);
}

/* Every grid begins as a line, and a second row of several columns ends that. */
static bool change_to_blocks(breadth_grid_builder *builder) {
    breadth_grid *line = builder->grid, *grid = grid_new(&builder->run, 2, line->cols);
    if (!grid) return false;
    grid_set_row(grid, 0, line->line);
    memory_refund(&builder->run, breadth_grid_memory(line));
    breadth_grid_free(line);
    builder->grid = grid;
    builder->capacity = grid->block_rows;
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

static bool add_block_row(breadth_grid_builder *builder) {
    breadth_grid *grid = builder->grid;
    /* By a quarter, since a few rows of a very wide grid are already a lot of memory. */
    if (grid->block_rows == builder->capacity &&
        !make_room(builder, builder->capacity + builder->capacity / 4 + 1))
        return false;
    memset(grid->blocks + grid->block_rows++ * grid->pitch, 0, grid->pitch * sizeof(block));
    return true;
}

static bool make_room_for_row(breadth_grid_builder *builder, uint64_t row) {
    const breadth_grid *grid = builder->grid;
    if (grid->cols == 1) return lengthen_column(builder, row);
    if (grid->line) return row == 0 || change_to_blocks(builder);
    return row / BLOCK_SIDE + 2 <= grid->block_rows || add_block_row(builder);
}

breadth_status breadth_grid_builder_add_row(breadth_grid_builder *builder, const uint64_t *bits,
                                            breadth_error *error) {
    run *run = resume(builder, error);
    const uint64_t row = builder->rows_added;
    if (!grid_check_size(run, row + 1, builder->grid->cols) || !make_room_for_row(builder, row))
        return run_status(run);
    grid_set_row(builder->grid, row, bits);
    builder->grid->rows = ++builder->rows_added;
    return BREADTH_OK;
}

breadth_status breadth_grid_builder_finish(breadth_grid_builder *builder, breadth_grid **grid,
                                           breadth_error *error) {
    run *run = resume(builder, error);
    breadth_grid *built = builder->grid;
    *grid = NULL;
    if (grid_check_size(run, builder->rows_added, built->cols) &&
        (built->line || make_room(builder, built->block_rows))) {
        *grid = built;
        builder->grid = NULL;
    }
    breadth_status status = run_status(run);
    breadth_grid_builder_free(builder);
    return status;
}

void breadth_grid_builder_free(breadth_grid_builder *builder) {
    if (builder) breadth_grid_free(builder->grid);
    memory_free(NULL, builder);
}
