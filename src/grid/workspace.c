#include "grid/workspace.h"

#include "core/cpu.h"

breadth_workspace *breadth_workspace_new(void) {
    run run;
    run_begin(&run, NULL, NULL);
    return memory_zeroed(&run, 1, sizeof(breadth_workspace));
}

void workspace_empty(run *run, breadth_workspace *workspace) {
    for (int side = 0; side < 2; side++) flood_free(run, &workspace->floods[side]);
    cost_frontier_free(run, &workspace->costs);
}

void breadth_workspace_free(breadth_workspace *workspace) {
    if (workspace) workspace_empty(NULL, workspace);
    memory_free(NULL, workspace);
}

bool workspace_charge(run *run, breadth_workspace *workspace, bool exploring) {
    for (int side = 0; exploring && side < 2; side++)
        if (workspace->floods[side].setup.keeps == KEEP_LOG)
            flood_free(NULL, &workspace->floods[side]);
    const uint64_t bytes = flood_memory(&workspace->floods[0]) +
                           flood_memory(&workspace->floods[1]) +
                           cost_frontier_memory(&workspace->costs);
    if (!run->options.max_memory || bytes <= memory_room(run)) return memory_charge(run, bytes);
    workspace_empty(NULL, workspace);
    return true;
}

flood_setup workspace_flood_setup(const grid_search *search, flood_record keeps,
                                  uint64_t last_level) {
    return (flood_setup){.run = search->run,
                         .kernel = search->grid->axes == 3
                                       ? KERNEL_FOR(volume_kernel, search->kernel)
                                       : KERNEL_FOR(flat_kernel, search->kernel),
                         .grid = search->grid,
                         .moves = search->query.moves,
                         .planes = PLANES_TO_SEARCH,
                         .last_level = last_level,
                         .keeps = keeps};
}

void offer_shortcut(shortcut **shortcut, grid_search *search, const flood *flood) {
    if (!*shortcut || !levels_left(&search->loop) || !(*shortcut)(search, flood)) return;
    *shortcut = NULL;
    search->loop.work = 0; /* the round's time now says nothing of the team's speed */
}
