#include "core/memory.h"
#include "core/team.h"
#include "grid/generate/generator.h"
#include "grid/generate/random.h"
#include "grid/grid.h"

#include <breadth/generate.h>

enum { WORDS_A_THREAD = 1 << 15, WORDS_A_POLL = 1 << 14 };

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
    uint64_t *bits = memory_alloc(generator->run, words, sizeof *bits);
    for (uint64_t row = first, next_poll = first; bits && row < end; row++) {
        if (row == next_poll) {
            if (!generator_poll(generator->run, member, row - first, end - first)) break;
            next_poll += WORDS_A_POLL / words + 1;
        }
        generator->kind->make_row(generator, row, bits);
        grid_set_row(grid, row, bits);
    }
    memory_free(generator->run, bits);
}

static bool carve(generator *generator) {
    maze_plan *maze = &generator->maze;
    maze->rows = (generator->rows + 1) / 2;
    maze->cols = (generator->cols + 1) / 2;
    maze->rooms = memory_zeroed(generator->run, maze->rows, maze->cols);
    generator->run->progress.activity = "carving";
    return maze->rooms && generator->kind->carve(generator);
}

static void fill(generator *generator, breadth_grid *grid) {
    run *run = generator->run;
    if (!generator->kind->carve || carve(generator)) {
        run->progress.activity = "generating";
        unsigned width = team_width(run, grid->rows * words_for(grid->cols), WORDS_A_THREAD);
        team_run(run, (unsigned)least_of(width, grid->block_rows), fill_share,
                 &(filling){generator, grid});
    }
    memory_free(run, generator->maze.rooms);
}

breadth_status breadth_grid_generate(const char *spec, uint64_t seed,
                                     const breadth_options *options, breadth_grid **grid,
                                     breadth_error *error) {
    run run;
    generator generator = {
        .run = &run, .key = random_draw(seed, 0), .second_key = random_draw(seed, 1)};
    *grid = NULL;
    if (!run_begin(&run, options, error) || !generator_read_spec(&generator, spec))
        return run_status(&run);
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
