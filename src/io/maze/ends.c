#include "io/maze/ends.h"

#include "io/maze/border.h"

#define GAPS_FORMAT "{starts} %" PRIu64 ",%" PRIu64 " {goals} %" PRIu64 ",%" PRIu64
#define GAPS_OF(edge) (edge).gaps[0].row, (edge).gaps[0].col, (edge).gaps[1].row, (edge).gaps[1].col

static breadth_rectangle whole_grid(const loader *load) {
    return (breadth_rectangle){{0, 0}, {load->rows - 1, load->cols - 1}};
}

/* A kind of end that is marked is left as it is. */
static bool set_ends(loader *load, breadth_cell start, breadth_cell goal) {
    run *run = &load->in->run;
    return (load->starts.count || cell_list_add(run, &load->starts, start)) &&
           (load->goals.count || cell_list_add(run, &load->goals, goal));
}

static bool start_is_implied(const loader *load) {
    return !load->in->how.ends_given && !load->in->how.start_given && !load->starts.count;
}

/* The ends are the two gaps in the outer wall. If there is floor all round that wall it becomes
 * wall too, or else the shortest way between the gaps would often be round the outside. */
static bool imply_gaps(loader *load, margin *margin) {
    border edge = border_walk(load, whole_grid(load), true);
    if (border_has_two_ends(edge)) return set_ends(load, edge.gaps[0], edge.gaps[1]);
    margin->exists = load->kind == MAZE_PICTURE && edge.gap_cells == edge.cells;
    if (!margin->exists && !start_is_implied(load)) return true;
    uint64_t walls;
    if (!border_find_walls(load, &margin->walls, &walls)) return false;
    if (!walls || !start_is_implied(load)) return true;
    edge = border_walk(load, margin->walls, true);
    if (!border_has_two_ends(edge)) return true;
    margin->exists = false;
    return border_fill_margin(load, margin->walls) && set_ends(load, edge.gaps[0], edge.gaps[1]);
}

static void warn_of_walled_corner(loader *load, uint64_t line, const char *corner) {
    border edge = border_walk(load, whole_grid(load), true);
    if (border_has_two_ends(edge))
        input_warn_at(load->in, line,
                      "the %s corner is a wall (see {invert}); to go between the gaps in the outer "
                      "wall, give " GAPS_FORMAT,
                      corner, GAPS_OF(edge));
    else
        input_warn_at(
            load->in, line,
            "the %s corner is a wall; if open and wall are the wrong way round, see {invert}",
            corner);
}

/* Read the wrong way round, a maze's outer wall is a corridor that joins its corners. */
static void warn_of_open_outer_wall(loader *load, uint64_t line) {
    if (!load->first_inner_wall || load->first_inner_wall == load->rows - 1) return;
    border edge = border_walk(load, whole_grid(load), false);
    /* Long openings at the corners are not gaps, but what any path from corner to corner leaves. */
    if (edge.gap_count > 2 || (edge.has_corner_gap && 4 * edge.gap_cells > edge.cells)) return;
    if (border_has_two_ends(edge))
        input_warn_at(
            load->in, line,
            "the border is all 1, which is open, but for two gaps; if 1 is the wall, give "
            "{invert} " GAPS_FORMAT,
            GAPS_OF(edge));
    else
        input_warn_at(load->in, line,
                      "the border is %sall 1, which is open; if 1 is the wall, give {invert}",
                      edge.gap_count ? "nearly " : "");
}

/* Half of the world writes 1 for open, and half for wall. */
static void check_digit_corners(loader *load, uint64_t line) {
    const breadth_read_options *how = &load->in->how;
    const breadth_rectangle whole = whole_grid(load);
    const bool goal_is_implied = !how->ends_given && !how->goal_given && !load->goals.count;
    if (start_is_implied(load) && !breadth_grid_is_open(load->grid, whole.first))
        warn_of_walled_corner(load, line, "top left");
    else if (goal_is_implied && !breadth_grid_is_open(load->grid, whole.last))
        warn_of_walled_corner(load, line, "bottom right");
    else if (start_is_implied(load) && !how->invert && !how->wall_symbols && !how->open_symbols)
        warn_of_open_outer_wall(load, line);
}

bool imply_ends(loader *load, uint64_t line, margin *margin) {
    const breadth_rectangle whole = whole_grid(load);
    if (load->kind == MAZE_ROS) return true;
    if (load->kind == MAZE_PICTURE) return imply_gaps(load, margin);
    if (load->kind == MAZE_DIGITS) check_digit_corners(load, line);
    const bool has_walled_corner = !breadth_grid_is_open(load->grid, whole.first) ||
                                   !breadth_grid_is_open(load->grid, whole.last);
    if (load->kind == MAZE_DRAWING && !load->starts.count && !load->goals.count &&
        has_walled_corner && !imply_gaps(load, margin))
        return false;
    return set_ends(load, whole.first, whole.last);
}
