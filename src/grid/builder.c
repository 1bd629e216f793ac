/* Grids from the caller's cells. */
#include "core/memory.h"
#include "grid/grid.h"

struct breadth_grid_builder {
    run run; /* spans the calls, so that the memory limit does */
    breadth_grid *grid;
    uint64_t rows_added;
    size_t capacity; /* in rows of blocks */
};

breadth_status breadth_grid_builder_new(uint64_t cols, const breadth_options *options,
                                        breadth_grid_builder **builder, breadth_error *error) {
    run run;
    *builder = NULL;
    if (!run_begin(&run, options, error)) return run_status(&run);
    breadth_grid *grid = grid_new(&run, 1, cols);
    if (grid) *builder = memory_alloc(&run, 1, sizeof **builder);
    if (*builder)
        **builder = (breadth_grid_builder){.run = run, .grid = grid, .capacity = grid->block_rows};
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
    if (rows / BLOCK_SIDE + 2 > builder->capacity) make_room(builder, rows / BLOCK_SIDE + 2);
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

breadth_status breadth_grid_builder_add_row(breadth_grid_builder *builder, const uint64_t *bits,
                                            breadth_error *error) {
    run *run = resume(builder, error);
    breadth_grid *grid = builder->grid;
    uint64_t row = builder->rows_added;
    if (!grid_check_size(run, row + 1, grid->cols)) return run_status(run);
    if (row / BLOCK_SIDE + 2 > grid->block_rows && !add_block_row(builder)) return run_status(run);
    grid_set_row(grid, row, bits);
    grid->rows = ++builder->rows_added;
    return BREADTH_OK;
}

breadth_status breadth_grid_builder_finish(breadth_grid_builder *builder, breadth_grid **grid,
                                           breadth_error *error) {
    run *run = resume(builder, error);
    breadth_grid *built = builder->grid;
    *grid = NULL;
    if (grid_check_size(run, builder->rows_added, built->cols) &&
        make_room(builder, built->block_rows)) {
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

static void copy_cells(run *run, breadth_grid *grid, const uint8_t *cells) {
    size_t words = words_for(grid->cols);
    uint64_t *bits = memory_alloc(run, words, sizeof *bits);
    for (uint64_t row = 0; bits && row < grid->rows; row++) {
        if (row % BLOCK_SIDE == 0 && !run_poll(run)) break;
        memset(bits, 0, words * sizeof *bits);
        for (uint64_t col = 0; col < grid->cols; col++)
            bits[col / 64] |= (uint64_t)(*cells++ != 0) << col % 64;
        grid_set_row(grid, row, bits);
    }
    memory_free(run, bits);
}

breadth_status breadth_grid_new(uint64_t rows, uint64_t cols, const uint8_t *cells,
                                const breadth_options *options, breadth_grid **grid,
                                breadth_error *error) {
    run run;
    *grid = run_begin(&run, options, error) ? grid_new(&run, rows, cols) : NULL;
    if (*grid) copy_cells(&run, *grid, cells);
    if (!run_ok(&run)) {
        breadth_grid_free(*grid);
        *grid = NULL;
    }
    return run_status(&run);
}
