/* Prints the steps through a maze file, using both libraries. It is also valid C++. */
#include <breadth/io.h>
#include <inttypes.h>
#include <stdio.h>

/* The libraries have internal functions of these names, which must not clash with a client's. */
int memory_free = 0, run_begin = 0;

int main(int count, char **arguments) {
    breadth_error error = {"usage: client MAZE"};
    breadth_maze *maze = NULL;
    breadth_result *result = NULL;
    breadth_status status = BREADTH_INVALID;
    if (count == 2) status = breadth_read_maze(arguments[1], NULL, NULL, &maze, &error);
    if (status == BREADTH_OK) {
        breadth_grid_query query = breadth_grid_query_defaults();
        query.starts = maze->starts;
        query.start_count = maze->start_count;
        query.goals = maze->goals;
        query.goal_count = maze->goal_count;
        status = breadth_grid_search(maze->grid, &query, NULL, &result, &error);
    }
    if (status == BREADTH_OK)
        printf("%" PRIu64 "\n", breadth_result_steps(result));
    else
        fprintf(stderr, "%s\n", error.message);
    breadth_result_free(result);
    breadth_maze_free(maze);
    return status != BREADTH_OK;
}
