#include "io/maze/maze.h"

#include "io/maze/border.h"
#include "io/maze/collapse.h"
#include "io/maze/ends.h"
#include "io/maze/picture/settle.h"
#include "io/maze/values/values.h"

typedef struct owned_maze {
    breadth_maze maze;
    breadth_grid *grid;
    breadth_cell *starts, *goals;
    margin margin;
    breadth_frame frame;
} owned_maze;

static bool settle_grid(loader *load) {
    input *in = load->in;
    if (!loader_finish(load) || !values_check_phases(load) ||
        (load->kind == MAZE_PICTURE && !picture_settle(load)) ||
        (load->kind != MAZE_ROS && !picture_turn_upright(load)))
        return false;
    if (!in->how.collapse) return true;
    if (load->layer_rows)
        return input_fail(in, "{collapse} is for flat grids, but this is a volume");
    /* Its cells will no longer have one size. */
    load->frame.resolution = load->cell_size[0] = load->cell_size[1] = 0;
    return collapse_grid(load);
}

breadth_maze *maze_from_loader(loader *load, uint64_t line) {
    input *in = load->in;
    margin margin = {0};
    if (loader_takes_values(load)) load->kind = MAZE_VALUES;
    if (!settle_grid(load) || !imply_ends(load, line, &margin) || !run_ok(&in->run)) return NULL;
    owned_maze *owned = memory_alloc(&in->run, 1, sizeof *owned);
    if (!owned) return NULL;
    cell_list starts = load->starts, goals = load->goals;
    *owned = (owned_maze){.maze = {load->grid, starts.cells, goals.cells, starts.count, goals.count,
                                   .picture_path = load->pixels.path,
                                   .frame = load->frame.resolution > 0 ? &owned->frame : NULL,
                                   .cell_size = {load->cell_size[0], load->cell_size[1]}},
                          .grid = load->grid,
                          .starts = starts.cells,
                          .goals = goals.cells,
                          .margin = margin,
                          .frame = load->frame};
    owned->frame.rows = load->rows;
    owned->frame.cols = load->cols;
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
