/* Scenarios with their lengths, queries in volumes, and the frames of ROS maps. */
#include "io/files.h"
#include "support/scratch.h"

#include <math.h>

static const char *describe_in(const char *spec, const char *path,
                               const breadth_read_options *how) {
    breadth_grid *grid;
    assert_int_equal(breadth_grid_generate(spec, 1, NULL, &grid, NULL), BREADTH_OK);
    const char *description = describe_queries(path, how, grid);
    breadth_grid_free(grid);
    return description;
}

static const char *describe_in_volume(const char *path, const breadth_read_options *how) {
    return describe_in("open:2x3x4", path, how);
}

static void queries_in_a_volume(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("0,1,2 1,2,3\n"), "0,1,2>1,2,3"},
        {BYTES("x1,y1,z1,x2,y2,z2\n2,1,0,3,2,1\n"), "0,1,2>1,2,3"},
        {BYTES("version 1\nrock.3dmap\n2 1 0 3 2 1 1.73 1.0\n"), "0,1,2>1,2,3"},
        {BYTES("0,3,0 0,0,0\n"), "!:1: the cell 0,3,0 is outside the 2 x 3 x 4 grid*"},
        {BYTES("0,0 1,1\n"), "!:1: expected two cells*0,0,0*"},
        {BYTES("version 1\n0 a.map 4 6 0 0 1 1 1.4\n"), "!:2: *flat map*"},
        {BYTES("version 1\nrock.3dmap\n2 1 0 3 2 1 1.7\n"), "!:3: *eight fields*"},
    };
    CHECK_EXAMPLES(describe_in_volume, NULL, examples);
}

static void a_scenario_on_its_own(void **state) {
    (void)state;
    breadth_query_list *list;
    const bytes voxels =
        BYTES("version 1\nrock.3dmap\n2 1 1 0 0 0 2.5 1\n\n0 6 0 3 2 4 7,25 1\nBy us\n");
    assert_int_equal(breadth_read_scenario(file_holding(voxels), NULL, &list, NULL), BREADTH_OK);
    assert_true(list->count == 2 && list->shape.axes == 3 && list->shape.layers == 5 &&
                list->shape.rows == 7 && list->shape.cols == 4);
    assert_true(list->start_cells[0].row == 1 * 7 + 1 && list->goal_cells[1].row == 4 * 7 + 2 &&
                list->goal_cells[1].col == 3);
    assert_true(list->lengths[0] == 2.5 && list->lengths[1] == 7.25 && list->lines[0] == 3 &&
                list->lines[1] == 5);
    breadth_query_list_free(list);
    const bytes flat = BYTES("version 1\n0\tmy town.map\t6\t4\t5\t3\t0\t1\t5.82842712\n");
    assert_int_equal(breadth_read_scenario(file_holding(flat), NULL, &list, NULL), BREADTH_OK);
    assert_true(list->shape.axes == 2 && list->shape.rows == 4 && list->start_cells[0].col == 5 &&
                list->lengths[0] == 5.82842712 && list->lines[0] == 2);
    breadth_query_list_free(list);
    assert_int_equal(
        breadth_read_scenario(file_holding((bytes)BYTES("0,0 1,1\n")), NULL, &list, NULL),
        BREADTH_INVALID);
}

static breadth_maze *robots_map(const char *description) {
    write_text("hall.pgm", "P2 3 2 255 254 254 254 254 254 254");
    write_text("hall.yaml", description);
    breadth_maze *maze;
    assert_int_equal(breadth_read_maze("hall.yaml", NULL, NULL, &maze, NULL), BREADTH_OK);
    return maze;
}

static void a_map_gives_its_frame(void **state) {
    (void)state;
    breadth_maze *maze = robots_map("image: hall.pgm\nfree_thresh: 0.2\norigin:\n - -1\n - 2.5\n - "
                                    "1.5707963267948966\nresolution: 0.5\n");
    const breadth_position centre = breadth_frame_centre(maze->frame, (breadth_cell){0, 2});
    assert_true(centre.x == -1.75 && centre.y == 3.75);
    breadth_cell cell;
    assert_true(breadth_frame_cell(maze->frame, (breadth_position){-1.9, 3.6}, &cell) &&
                cell.row == 0 && cell.col == 2);
    assert_false(breadth_frame_cell(maze->frame, (breadth_position){-0.9, 3.6}, &cell));
    assert_false(breadth_frame_cell(maze->frame, (breadth_position){NAN, 3.6}, &cell));
    breadth_maze_free(maze);
    maze = robots_map("image: hall.pgm\nfree_thresh: 0.2\norigin: [0, 0, -nan]\nresolution: 0.5\n");
    assert_null(maze->frame);
    breadth_maze_free(maze);
}

static void queries_in_metres(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("0.15,-1 0.26,-0.81\n"), "3,3>0,5"},
        {BYTES("0,15;-1;0,26;-0,81\n"), "3,3>0,5"},
        {BYTES("y1,x1,y2,x2\n-1,0.15,-0.81,0.26\n"), "3,3>0,5"},
        {BYTES("(0.15, -1) (0.26, -0.81)\n"), "3,3>0,5"},
        {BYTES("0.15,(1),0.26,(0.81)\n"), "!:1: (1) may be negative*"},
        {BYTES("x1,x2,y1,y2\n0.15,0.26,-1,-0.81\n"), "!:1: the heading*"},
        {BYTES("0,-1 0.3,-1\n"), "!:1: the position 0.3,-1 is off the map"},
    };
    breadth_read_options how = in_format(NULL);
    how.frame = &(breadth_frame){.resolution = 0.05, .y = -1, .rows = 4, .cols = 6};
    CHECK_EXAMPLES(describe_cell_queries, &how, examples);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_in_a_volume),
        cmocka_unit_test(a_scenario_on_its_own),
        scratch_test(a_map_gives_its_frame),
        cmocka_unit_test(queries_in_metres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
