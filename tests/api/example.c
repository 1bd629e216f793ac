/* Solves a maze and a word ladder that are held in memory. */
#include <breadth/breadth.h>
#include <inttypes.h>
#include <stdio.h>

static breadth_status solve_maze(breadth_error *error) {
    const uint8_t cells[] = {1, 1, 0, 1, /* 1 is open */
                             0, 1, 1, 0, /* 0 is a wall */
                             1, 0, 1, 1};
    breadth_grid *grid;
    breadth_status status = breadth_grid_new(3, 4, cells, NULL, &grid, error);
    if (status != BREADTH_OK) return status;

    const breadth_cell start = {0, 0}, goal = {2, 3};
    breadth_grid_query query = breadth_grid_query_defaults();
    query.starts = &start;
    query.goals = &goal;
    query.start_count = query.goal_count = 1;
    query.want = BREADTH_WANT_PATH;

    breadth_result *result;
    status = breadth_grid_search(grid, &query, NULL, &result, error);
    if (status == BREADTH_OK && breadth_result_outcome(result) == BREADTH_FOUND) {
        printf("%" PRIu64 " steps:", breadth_result_steps(result));
        for (breadth_grid_cursor at = {0}; breadth_grid_result_next(result, &at);)
            printf(" %" PRIu64 ",%" PRIu64, at.cell.row, at.cell.col);
        putchar('\n');
    }
    breadth_result_free(result);
    breadth_grid_free(grid);
    return status;
}

static breadth_status solve_ladder(breadth_error *error) {
    const char *words[] = {"bold", "cord", "card", "ward", "warm"};
    breadth_space *space;
    breadth_status status = breadth_space_from_words(words, 5, 0, NULL, &space, error);
    if (status != BREADTH_OK) return status;

    const char *start = "cold", *goal = "warm";
    breadth_space_query query = breadth_space_query_defaults();
    query.starts = &start;
    query.goals = &goal;
    query.start_count = query.goal_count = 1;
    query.want = BREADTH_WANT_PATH;

    breadth_options options = breadth_options_defaults();
    options.threads = 2;
    options.max_memory = 256 << 20;

    breadth_result *result;
    status = breadth_space_search(space, &query, &options, &result, error);
    if (status == BREADTH_OK && breadth_result_outcome(result) == BREADTH_FOUND) {
        printf("%" PRIu64 " steps:", breadth_result_steps(result));
        for (uint64_t i = 0; i <= breadth_result_steps(result); i++)
            printf(" %s", breadth_space_result_path(result)[i]);
        putchar('\n');
    }
    breadth_result_free(result);
    breadth_space_free(space);
    return status;
}

int main(void) {
    breadth_error error;
    if (solve_maze(&error) == BREADTH_OK && solve_ladder(&error) == BREADTH_OK) return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}
