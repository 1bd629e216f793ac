#include "core/cpu.h"
#include "core/memory.h"
#include "core/team.h"
#include "grid/generate/generator.h"
#include "grid/generate/maze.h"
#include "grid/generate/random.h"
#include "grid/generate/spec.h"
#include "grid/storage/grid.h"
#include "grid/storage/transpose.h"

#include <breadth/generate.h>

enum { WORDS_A_THREAD = 1 << 15, WORDS_A_BATCH = 1 << 10, WORDS_A_POLL = 1 << 14 };

/* A row of more words is made alone, to save memory. */
enum { MOST_WORDS_BY_BLOCKS = 1 << 12, SPARE_WORDS = 1 + MOST_VECTOR_WORDS };

typedef struct filling {
    const generator *generator;
    breadth_grid *grid;
} filling;

/* Writes the blocks of one word of columns, counting the margin. Rows above the grid wrap round to
 * numbers below it. */
static void store_blocks(breadth_grid *grid, row_batch batch, size_t block_row, size_t word) {
    const uint64_t within = bits_before(grid->size.col + MARGIN, word) & ~bits_before(MARGIN, word);
    row_pair pairs[ROW_PAIRS];
#pragma GCC unroll 8
    for (size_t i = 0; i < ROW_PAIRS; i++) {
        const uint64_t row = block_row * BLOCK_SIDE - MARGIN + 2 * i;
        uint64_t even = 0, odd = 0;
        if (row < grid->size.row) {
            const char *cells = (const char *)(batch_row(batch, row) + word) - MARGIN / 8;
            memcpy(&even, cells, sizeof even);
            if (row + 1 < grid->size.row)
                memcpy(&odd, cells + batch.words * sizeof odd, sizeof odd);
        }
        pairs[i] = (row_pair){even, odd} & within;
    }
    const size_t first = word * BLOCKS_A_WORD;
    blocks_set_rows(grid_block(grid, block_row, first), grid->blocks.col - first, pairs);
}

/* The batch has all of the grid's rows in some rows of blocks. */
static void store_block_rows(breadth_grid *grid, row_batch batch) {
    const size_t end = divide_up(batch.end_row + MARGIN, BLOCK_SIDE);
    for (size_t row = (batch.first_row + MARGIN) / BLOCK_SIDE; row < end; row++)
        for (size_t word = 0; word < words_for(grid->size.col + MARGIN); word++)
            store_blocks(grid, batch, row, word);
}

static void store_rows(breadth_grid *grid, row_batch batch) {
    point first = grid_row_start(grid, batch.first_row);
    for (uint64_t row = batch.first_row; row < batch.end_row; row++) {
        grid_set_row(grid, first, batch_row(batch, row));
        box_next_row(box_of_size(grid->size), &first);
    }
}

static void fill_share(void *context, unsigned member, unsigned members) {
    const generator *generator = ((filling *)context)->generator;
    breadth_grid *grid = ((filling *)context)->grid;
    const uint64_t first = grid_first_row_of_share(grid, member, members);
    const uint64_t end = grid_first_row_of_share(grid, member + 1, members);
    const size_t words = words_for(grid->size.col);
    const bool by_blocks = grid->axes == FLAT && !grid->line && words <= MOST_WORDS_BY_BLOCKS;
    const uint64_t unit = by_blocks ? BLOCK_SIDE : 1, offset = by_blocks ? MARGIN : 0;
    const uint64_t batch_rows = most_of(WORDS_A_BATCH / words / unit, 1) * unit;
    uint64_t small[WORDS_A_BATCH + SPARE_WORDS], *large = NULL;
    if (batch_rows * words > WORDS_A_BATCH) {
        large = memory_alloc(
            generator->run, least_of(batch_rows, end - first) * words + SPARE_WORDS, sizeof *large);
        if (!large) return;
    }
    row_batch batch = {.end_row = first, .words = words, .bits = (large ? large : small) + 1};
    for (uint64_t next_poll = first; batch.end_row < end;) {
        batch.first_row = batch.end_row;
        batch.end_row =
            least_of(batch.first_row + batch_rows - (batch.first_row + offset) % unit, end);
        if (batch.first_row >= next_poll) {
            if (!generator_poll(generator->run, member, batch.first_row - first, end - first))
                break;
            next_poll = batch.first_row + WORDS_A_POLL / words;
        }
        generator->kind->make_rows(generator, batch);
        (by_blocks ? store_block_rows : store_rows)(grid, batch);
    }
    memory_free(generator->run, large);
}

static void fill(generator *generator, breadth_grid *grid) {
    run *run = generator->run;
    generator->layers = grid->size.layer;
    generator->rows = grid->size.row;
    generator->cols = grid->size.col;
    const bool is_flat = grid->axes == FLAT;
    if (!is_flat) generator->kind = generator->kind->in_a_volume;
    if (!generator->kind->carve || (is_flat ? maze_carve : generator->kind->carve)(generator)) {
        run->progress.activity = "generating";
        const uint64_t words = grid->size.layer * grid->size.row * words_for(grid->size.col);
        const uint64_t shares = is_flat ? grid->blocks.row : grid->blocks.layer;
        team_run(run, (unsigned)least_of(team_width(run, words, WORDS_A_THREAD), shares),
                 fill_share, &(filling){generator, grid});
    }
    memory_free(run, generator->maze.walls);
    memory_free(run, generator->room_walls);
}

breadth_status breadth_grid_generate(const char *spec, uint64_t seed,
                                     const breadth_options *options, breadth_grid **grid,
                                     breadth_error *error) {
    run run;
    generator generator = {
        .run = &run, .key = random_draw(seed, 0), .second_key = random_draw(seed, 1)};
    *grid = NULL;
    breadth_kernel kernel;
    if (!run_begin(&run, options, error) || !generator_read_spec(&generator, spec) ||
        !cpu_choose_kernel(&run, &kernel))
        return run_status(&run);
    generator.kernel = KERNEL_FOR(generator_kernel, kernel);
    breadth_grid *made = grid_new(&run, generator.shape);
    if (made) fill(&generator, made);
    if (run_ok(&run))
        *grid = made;
    else
        breadth_grid_free(made);
    return run_status(&run);
}

breadth_status breadth_grid_spec_shape(const char *spec, breadth_shape *shape,
                                       breadth_error *error) {
    run run;
    generator generator = {.run = &run};
    const bool valid = run_begin(&run, NULL, error) && generator_read_spec(&generator, spec);
    *shape = valid ? generator.shape : (breadth_shape){0};
    return run_status(&run);
}

breadth_status breadth_grid_spec_size(const char *spec, uint64_t *rows, uint64_t *cols,
                                      breadth_error *error) {
    breadth_shape shape;
    const breadth_status status = breadth_grid_spec_shape(spec, &shape, error);
    *rows = shape.layers * shape.rows;
    *cols = shape.cols;
    return status;
}

breadth_status breadth_grid_spec_density(const char *spec, double *density, breadth_error *error) {
    run run;
    generator generator = {.run = &run};
    bool has_one = run_begin(&run, NULL, error) && generator_read_spec(&generator, spec) &&
                   generator.kind->takes_density;
    *density = has_one ? (double)generator.density / (double)ODDS_CERTAIN : -1;
    return run_status(&run);
}
