#include "io/maze/ends.h"

#include "io/maze/border.h"
#include "io/maze/text/legend.h"

static breadth_rectangle whole_grid(const loader *load) {
    return (breadth_rectangle){{0, 0}, {load->rows - 1, load->cols - 1}};
}

static bool set_start(loader *load, breadth_cell start) {
    return load->starts.count || cell_list_add(&load->in->run, &load->starts, start);
}

static bool set_goal(loader *load, breadth_cell goal) {
    return load->goals.count || cell_list_add(&load->in->run, &load->goals, goal);
}

/* A kind of end that is marked is left as it is. */
static bool set_ends(loader *load, breadth_cell start, breadth_cell goal) {
    return set_start(load, start) && set_goal(load, goal);
}

static bool is_open(const loader *load, breadth_cell cell) {
    return breadth_grid_is_open(load->grid, cell);
}

/* The ends are the two gaps in the outer wall. If there is floor all round that wall it becomes
 * wall too, or else the shortest way between the gaps would often be round the outside. */
static bool imply_gaps(loader *load, margin *margin) {
    const breadth_read_options *how = &load->in->how;
    border edge = border_walk(load, whole_grid(load), true);
    if (border_has_two_ends(edge)) return set_ends(load, edge.gaps[0], edge.gaps[1]);
    const bool has_margin = load->kind == MAZE_PICTURE && edge.gap_cells == edge.cells;
    const bool may_fill = load->kind != MAZE_DIGITS && loader_needs_start(load);
    if (!has_margin && !may_fill) return true;
    uint64_t walls;
    if (!border_find_walls(load, &margin->walls, &walls)) return false;
    if (!walls) return true;
    edge = border_walk(load, margin->walls, true);
    if (may_fill && border_has_two_ends(edge))
        return border_fill_margin(load, margin->walls) &&
               set_ends(load, edge.gaps[0], edge.gaps[1]);
    /* Scattered obstacles have no outer wall, and the way round them is as good as any. */
    margin->exists = has_margin && edge.gap_count > 0 && 4 * edge.gap_cells <= edge.cells &&
                     !how->threshold_given;
    return true;
}

/* A mask in a picture's format has a picture's ends if it is like a maze, and otherwise an array's.
 */
static bool imply_in_picture(loader *load, margin *margin) {
    const breadth_rectangle whole = whole_grid(load);
    if (!imply_gaps(load, margin)) return false;
    return !load->pixels.is_array || margin->exists || !is_open(load, whole.first) ||
           !is_open(load, whole.last) || set_ends(load, whole.first, whole.last);
}

/* Marks within an outer wall are joined by a way within it. Otherwise they may stand in the margin
 * before its gaps, and the caller must see whether the path goes round. */
static bool close_margin_round_marks(loader *load, margin *margin) {
    if (!imply_gaps(load, margin)) return false;
    if (!margin->exists || !rectangle_holds(margin->walls, load->starts.cells[0]) ||
        !rectangle_holds(margin->walls, load->goals.cells[0]))
        return true;
    margin->exists = false;
    return border_fill_margin(load, margin->walls);
}

/* Read the wrong way round, a maze's outer wall is a corridor that joins its corners. */
static bool has_open_outer_wall(loader *load) {
    if (!load->first_inner_wall || load->first_inner_wall == load->rows - 1) return false;
    const border edge = border_walk(load, whole_grid(load), false);
    /* Long openings at the corners are not gaps, but what any path from corner to corner leaves. */
    return edge.gap_count <= 2 && !(edge.has_corner_gap && 4 * edge.gap_cells > edge.cells);
}

/* The same in a volume, where a few obstacles in open space are commoner still, and no maze. */
static bool has_open_faces(loader *load) {
    const breadth_shape shape = loader_shape(load);
    if (!load->first_inner_wall || shape.layers < 3 || shape.rows < 3) return false;
    uint64_t outer = 0, inner = 0; /* walls */
    for (uint64_t row = 0; row < load->rows && outer <= 2 && loader_get_row(load, row); row++) {
        const breadth_voxel at = breadth_voxel_of(shape, (breadth_cell){row, 0});
        const uint64_t *words = load->row.words;
        uint64_t walls = shape.cols;
        for (size_t i = 0; i < words_for(shape.cols); i++)
            walls -= (unsigned)__builtin_popcountll(words[i]);
        const bool is_face = at.layer % (shape.layers - 1) == 0 || at.row % (shape.rows - 1) == 0;
        const uint64_t on_faces =
            is_face ? walls : (uint64_t)!bit_at(words, 0) + !bit_at(words, shape.cols - 1);
        outer += on_faces;
        inner += walls - on_faces;
    }
    return outer <= 2 && inner > 2 &&
           5 * inner >= (shape.layers - 2) * (shape.rows - 2) * (shape.cols - 2);
}

/* Half of the world writes 1 for open, and half for wall. */
static bool check_digits(loader *load) {
    input *in = load->in;
    const breadth_rectangle whole = whole_grid(load);
    const bool needs_start = loader_needs_start(load);
    const char *corner = needs_start && !is_open(load, whole.first)              ? "top left"
                         : loader_needs_goal(load) && !is_open(load, whole.last) ? "bottom right"
                                                                                 : NULL;
    if (corner)
        return input_fail(in,
                          "the %s corner is 0, which is a wall; give {invert} if 0 is open, "
                          "{format} %s if it is not, or {ends_given}",
                          corner, load->format);
    return !needs_start || !(load->layer_rows ? has_open_faces : has_open_outer_wall)(load) ||
           input_fail(in,
                      "the border is 1, which is open; give {invert} if 1 is the wall, or "
                      "{format} %s if it is not",
                      load->format);
}

bool imply_ends(loader *load, uint64_t line, margin *margin) {
    input *in = load->in;
    const breadth_rectangle whole = whole_grid(load);
    const bool is_marked = load->starts.count || load->goals.count;
    if (load->kind == MAZE_ROS) return true;
    if (load->kind == MAZE_PICTURE && !load->layer_rows)
        return is_marked ? close_margin_round_marks(load, margin) : imply_in_picture(load, margin);
    if (load->kind == MAZE_DIGITS && load->has_size_line)
        return set_ends(load, whole.first, whole.last);

    const bool may_have_gaps =
        load->kind != MAZE_MAP && load->kind != MAZE_VALUES && !load->layer_rows;
    if (may_have_gaps && !is_marked && !(is_open(load, whole.first) && is_open(load, whole.last)) &&
        !imply_gaps(load, margin))
        return false;
    const bool is_literal =
        in->is_literal || in->how.invert || legend_is_given(&in->how) || load->has_size_line;
    const uint64_t next_line = in->line;
    in->line = line;
    if (load->kind == MAZE_DIGITS && !is_literal && !check_digits(load)) return false;
    in->line = next_line;
    /* A wall in a corner of a drawing or a map says that its ends lie elsewhere. */
    const bool takes_walls = load->kind == MAZE_DIGITS || load->has_size_line;
    return (!(takes_walls || is_open(load, whole.first)) || set_start(load, whole.first)) &&
           (!(takes_walls || is_open(load, whole.last)) || set_goal(load, whole.last));
}
