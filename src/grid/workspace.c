#include "grid/workspace.h"

breadth_workspace *breadth_workspace_new(void) {
    run run;
    run_begin(&run, NULL, NULL);
    return memory_zeroed(&run, 1, sizeof(breadth_workspace));
}

void workspace_empty(run *run, breadth_workspace *workspace) {
    for (int side = 0; side < 2; side++) {
        flood_free(run, &workspace->floods[side]);
        block_map_free(run, &workspace->ends[side].patches);
    }
}

void breadth_workspace_free(breadth_workspace *workspace) {
    if (workspace) workspace_empty(NULL, workspace);
    memory_free(NULL, workspace);
}

bool workspace_charge(run *run, breadth_workspace *workspace, bool exploring) {
    for (int side = 0; exploring && side < 2; side++)
        if (workspace->floods[side].setup.keep_log) flood_free(NULL, &workspace->floods[side]);
    uint64_t bytes = 0;
    for (int side = 0; side < 2; side++)
        bytes += flood_memory(&workspace->floods[side]) +
                 block_map_memory(&workspace->ends[side].patches);
    if (!run->options.max_memory || bytes <= memory_room(run)) return memory_charge(run, bytes);
    workspace_empty(NULL, workspace);
    return true;
}
