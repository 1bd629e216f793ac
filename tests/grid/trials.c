#include "grid/trials.h"

static const unsigned THREADS[] = {1, 2, 3, 8};

static size_t fill_ends(chance *chance, const breadth_grid *grid, breadth_cell *ends) {
    size_t count = chance_below(chance, 3)
                       ? 1
                       : 1 + chance_below(chance, 2) * chance_below(chance, MOST_ENDS - 1) +
                             chance_below(chance, 2);
    for (size_t i = 0; i < count; i++) ends[i] = cell_by_chance(chance, grid);
    return count;
}

static breadth_rectangle rectangle_by_chance(chance *chance, const breadth_grid *grid) {
    const breadth_shape shape = breadth_grid_shape(grid);
    const point a = breadth_voxel_of(shape, cell_by_chance(chance, grid));
    const point b = breadth_voxel_of(shape, cell_by_chance(chance, grid));
    const point first = point_least(a, b), most = point_plus(first, (point){9, 5, shape.cols});
    return (breadth_rectangle){breadth_cell_of(shape, first),
                               breadth_cell_of(shape, point_least(point_most(a, b), most))};
}

static void add_regions(trial *trial, chance *chance, bool with_goals) {
    breadth_grid_query *query = &trial->query;
    breadth_region *regions[] = {&query->start_region, &query->goal_region};
    for (int side = 0; side <= with_goals; side++) {
        trial->rectangles[side] = rectangle_by_chance(chance, trial->grid);
        *regions[side] = (breadth_region){&trial->rectangles[side], chance_below(chance, 2), NULL};
    }
    if (chance_below(chance, 2)) return;
    regions[with_goals]->mask = trial->mask =
        grid_shaped("sites", trial->grid, ":0.99", trial->seed);
}

void begin_trial_on(trial *trial, breadth_grid *grid, uint64_t seed, bool with_goals) {
    chance chance = {~seed};
    trial->seed = seed;
    trial->grid = grid;
    trial->mask = NULL;
    trial->overrides = (grid_overrides){0};
    breadth_grid_query *query = &trial->query;
    *query = breadth_grid_query_defaults();
    query->starts = trial->starts;
    query->goals = trial->goals;
    query->start_count = fill_ends(&chance, trial->grid, trial->starts);
    query->goal_count = with_goals ? fill_ends(&chance, trial->grid, trial->goals) : 0;
    query->moves = (breadth_moves)(chance_below(&chance, 2) * (1 + chance_below(&chance, 3)));
    query->want = (unsigned)chance_below(&chance, 64);
    if (chance_below(&chance, 4) == 0) query->max_steps = chance_below(&chance, 100);
    if (chance_below(&chance, 5) == 0) add_regions(trial, &chance, with_goals);
    query->distance_bytes = (size_t)2 << chance_below(&chance, 3);
}

breadth_result *verified(const trial *trial, const breadth_options *options) {
    breadth_result *result;
    breadth_error error;
    if (grid_search_in(&(grid_context){.overrides = trial->overrides}, trial->grid, &trial->query,
                       options, &result, &error) ||
        breadth_grid_verify(trial->grid, &trial->query, result, NULL, &error))
        fail_msg("seed %llu, %u threads: %s", (unsigned long long)trial->seed, options->threads,
                 error.message);
    return result;
}

void assert_same(const breadth_result *a, const breadth_result *b) {
    assert_int_equal(breadth_result_outcome(a), breadth_result_outcome(b));
    assert_int_equal(breadth_result_steps(a), breadth_result_steps(b));
    breadth_cell ends[2][2] = {0};
    breadth_grid_result_ends(a, &ends[0][0], &ends[0][1]);
    breadth_grid_result_ends(b, &ends[1][0], &ends[1][1]);
    assert_memory_equal(ends[0], ends[1], sizeof ends[0]);
    breadth_grid_cursor along_a = {0}, along_b = {0};
    while (breadth_grid_result_next(a, &along_a) && breadth_grid_result_next(b, &along_b))
        assert_memory_equal(&along_a, &along_b, sizeof along_a);
    uint64_t rows, cols;
    size_t bytes_each;
    breadth_grid_result_shape(a, &rows, &cols);
    if (breadth_grid_result_nearest(a, &bytes_each))
        assert_true(!memcmp(breadth_grid_result_nearest(a, &bytes_each),
                            breadth_grid_result_nearest(b, &bytes_each), rows * cols * bytes_each));
    if (breadth_grid_result_directions(a))
        assert_true(!memcmp(breadth_grid_result_directions(a), breadth_grid_result_directions(b),
                            breadth_grid_result_axes(a).axes * rows * cols));
}

grid_method run_trial(trial *trial, breadth_workspace *workspace) {
    const breadth_options usual = breadth_options_defaults();
    breadth_result *first = verified(trial, &usual);
    grid_method method = BY_FLOOD;
    trial->query.workspace = workspace;
    for (size_t i = 0; i < COUNT_OF(THREADS); i++) {
        breadth_options options = stressed(THREADS[i]);
        options.kernel = kernel_by_turn(trial->seed + i);
        breadth_result *result = verified(trial, &options);
        assert_same(first, result);
        method = method_of(result);
        breadth_result_free(result);
    }
    breadth_result_free(first);
    breadth_grid_free(trial->grid);
    breadth_grid_free(trial->mask);
    return method;
}

int make_workspace(void **workspace) { return !(*workspace = breadth_workspace_new()); }

int free_workspace(void **workspace) {
    breadth_workspace_free(*workspace);
    return 0;
}
