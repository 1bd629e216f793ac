#include "core/cpu.h"
#include "core/memory.h"
#include "core/team.h"
#include "grid/generate/generator.h"
#include "grid/generate/random.h"
#include "grid/grid.h"

#include <breadth/generate.h>

enum { WORDS_A_THREAD = 1 << 15, WORDS_A_BATCH = 1 << 10, BATCHES_A_POLL = 16 };

typedef struct filling {
    const generator *generator;
    breadth_grid *grid;
} filling;

/* Shares part between rows of blocks, so that no two members write to one block. */
static uint64_t first_row_of(const breadth_grid *grid, unsigned member, unsigned members) {
    uint64_t edge = team_share(grid->block_rows, member, members) * BLOCK_SIDE;
    return edge ? least_of(edge - MARGIN, grid->rows) : 0;
}

static void fill_share(void *context, unsigned member, unsigned members) {
    const generator *generator = ((filling *)context)->generator;
    breadth_grid *grid = ((filling *)context)->grid;
    const uint64_t first = first_row_of(grid, member, members);
    const uint64_t end = first_row_of(grid, member + 1, members);
    const size_t words = words_for(grid->cols);
    const uint64_t batch_rows = most_of(WORDS_A_BATCH / words, 1);
    uint64_t short_rows[WORDS_A_BATCH + MOST_VECTOR_WORDS], *long_row = NULL;
    if (words > WORDS_A_BATCH) {
        long_row = memory_alloc(generator->run, words + MOST_VECTOR_WORDS, sizeof *long_row);
        if (!long_row) return;
    }
    row_batch batch = {.end_row = first, .words = words, .bits = long_row ? long_row : short_rows};
    for (uint64_t done = 0; batch.end_row < end; done++) {
        batch.first_row = batch.end_row;
        batch.end_row = least_of(batch.first_row + batch_rows, end);
        if ((long_row || done % BATCHES_A_POLL == 0) &&
            !generator_poll(generator->run, member, batch.first_row - first, end - first))
            break;
        generator->kind->make_rows(generator, batch);
        for (uint64_t row = batch.first_row; row < batch.end_row; row++)
            grid_set_row(grid, row, batch_row(batch, row));
    }
    memory_free(generator->run, long_row);
}

static void fill(generator *generator, breadth_grid *grid) {
    run *run = generator->run;
    if (!generator->kind->carve || maze_carve(generator)) {
        run->progress.activity = "generating";
        unsigned width = team_width(run, grid->rows * words_for(grid->cols), WORDS_A_THREAD);
        team_run(run, (unsigned)least_of(width, grid->block_rows), fill_share,
                 &(filling){generator, grid});
    }
    memory_free(run, generator->maze.walls);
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
    breadth_grid *made = grid_new(&run, generator.rows, generator.cols);
    if (made) fill(&generator, made);
    if (run_ok(&run))
        *grid = made;
    else
        breadth_grid_free(made);
    return run_status(&run);
}

breadth_status breadth_grid_spec_size(const char *spec, uint64_t *rows, uint64_t *cols,
                                      breadth_error *error) {
    run run;
    generator generator = {.run = &run};
    bool valid = run_begin(&run, NULL, error) && generator_read_spec(&generator, spec);
    *rows = valid ? generator.rows : 0;
    *cols = valid ? generator.cols : 0;
    return run_status(&run);
}

breadth_status breadth_grid_spec_density(const char *spec, double *density, breadth_error *error) {
    run run;
    generator generator = {.run = &run};
    bool has_one = run_begin(&run, NULL, error) && generator_read_spec(&generator, spec) &&
                   generator.kind->takes_density;
    *density = has_one ? (double)generator.density / (double)ODDS_CERTAIN : -1;
    return run_status(&run);
}
