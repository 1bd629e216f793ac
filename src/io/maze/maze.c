#include "io/maze/maze.h"

#include "io/maze/border.h"
#include "io/maze/collapse.h"
#include "io/maze/ends.h"
#include "io/maze/picture/settle.h"

typedef struct owned_maze {
    breadth_maze maze;
    breadth_grid *grid;
    breadth_cell *starts, *goals;
    margin margin;
} owned_maze;

breadth_maze *maze_from_loader(loader *load, uint64_t line) {
    input *in = load->in;
    margin margin = {0};
    if (!loader_finish(load) || (load->kind == MAZE_PICTURE && !picture_settle(load)) ||
        (in->how.collapse && !collapse_grid(load)) || !imply_ends(load, line, &margin) ||
        !run_ok(&in->run))
        return NULL;
    owned_maze *owned = memory_alloc(&in->run, 1, sizeof *owned);
    if (!owned) return NULL;
    cell_list starts = load->starts, goals = load->goals;
    *owned = (owned_maze){{load->grid, starts.cells, goals.cells, starts.count, goals.count,
                           .picture_path = load->pixels.path},
                          load->grid,
                          starts.cells,
                          goals.cells,
                          margin};
    load->grid = NULL;
    load->pixels.path = NULL;
    load->starts = load->goals = (cell_list){0};
    return &owned->maze;
}

bool breadth_maze_has_margin(const breadth_maze *maze) {
    return ((const owned_maze *)maze)->margin.exists;
}

bool breadth_maze_path_uses_margin(const breadth_maze *maze, const breadth_result *result) {
    const margin *margin = &((const owned_maze *)maze)->margin;
    if (!margin->exists) return false;
    for (breadth_grid_cursor cursor = {0}; breadth_grid_result_next(result, &cursor);)
        if (!rectangle_holds(margin->walls, cursor.cell)) return true;
    return false;
}

void breadth_maze_free(breadth_maze *maze) {
    owned_maze *owned = (owned_maze *)maze;
    if (!owned) return;
    breadth_grid_free(owned->grid);
    memory_free(NULL, owned->starts);
    memory_free(NULL, owned->goals);
    memory_free(NULL, (char *)maze->picture_path);
    memory_free(NULL, owned);
}
