#include "cli/commands/gen.h"

#include "cli/args/inputs.h"
#include "cli/output/console.h"
#include "cli/support/process.h"

#include <unistd.h>

static bool on_progress(const breadth_progress *progress, void *context) {
    (void)context;
    console_progress(0, 1, progress);
    return !interrupted();
}

int command_gen(const request *request) {
    const char *path = request->output.path ? request->output.path : "-";
    if (!request->output.quiet && !(is_standard(path) && isatty(STDOUT_FILENO)))
        console_allow_progress();
    breadth_options options = request->machine;
    options.on_progress = on_progress;
    breadth_error error;
    breadth_grid *grid = NULL;
    breadth_status status = breadth_output_check_name(path, BREADTH_CONTENT_GRID, &error);
    if (!status)
        status = breadth_grid_generate(request->input.specs.words[0],
                                       number_list_at(&request->input.seeds, 0), &options, &grid,
                                       &error);
    if (!status) status = breadth_write_grid(path, grid, &options, &error);
    breadth_grid_free(grid);
    return console_conclude(status, &error);
}
