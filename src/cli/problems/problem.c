#include "cli/problems/problem.h"

#include "cli/support/process.h"
#include "cli/support/status.h"

#include <stdlib.h>

static void begin(problem *problem, const problem_kind *kind, const inputs *inputs,
                  uint64_t input) {
    memset(problem, 0, offsetof(struct problem, name_buffer));
    problem->request = inputs->request;
    problem->kind = kind;
    problem->inputs = inputs;
    problem->input = input;
    problem->began = now();
}

void problem_init(problem *problem, const problem_kind *kind, const inputs *inputs,
                  uint64_t input) {
    begin(problem, kind, inputs, input);
    problem->name = inputs_name(inputs, input, &problem->name_buffer);
}

void problem_init_case(problem *problem, const struct problem *file, uint64_t index) {
    begin(problem, file->kind, file->inputs, file->input);
    problem->name = numbered_name(file->name, '#', index + 1, &problem->name_buffer);
    problem->load_seconds = file->load_seconds;
    memcpy(problem->digest, file->digest, sizeof problem->digest);
    problem->maze = file->cases->mazes[index];
    problem->grid = problem->given_grid = problem->maze->grid;
}

breadth_status problem_load_queries(problem *problem, const breadth_options *options,
                                    breadth_error *error) {
    const search_request *search = &problem->request->search;
    breadth_read_options how = breadth_read_options_defaults();
    how.encoding = problem->request->input.how.encoding;
    if (problem->rules && problem->request->input.how.format &&
        strcmp(problem->request->input.how.format, "pairs") == 0)
        how.format = "pairs";
    if (problem->maze && !is_stream(problem->name)) how.maze_path = problem->name;
    how.frame = problem_frame(problem);
    breadth_status status = breadth_read_queries(search->queries, problem->grid, search->explore,
                                                 &how, options, &problem->queries, error);
    if (!status && search->check && !problem->queries->lengths)
        return refuse(error, "%s: --check needs a Moving AI scenario, which gives lengths",
                      search->queries);
    if (status || problem->queries->count < UINT32_MAX) return status;
    return refuse(error, "%s: too many queries", search->queries);
}

double problem_seconds_left(const problem *problem) {
    const double left = problem->began + problem->request->machine.timeout_seconds - now();
    return left > NO_TIME ? left : NO_TIME;
}

uint64_t problem_part_count(const problem *problem) {
    return problem->cases ? problem->cases->count : problem->queries->count;
}

breadth_status problem_check_ends(const problem *problem, size_t starts, size_t goals,
                                  breadth_error *error) {
    const search_request *search = &problem->request->search;
    const bool lacks_goal = !goals && !search->explore;
    if (search->queries || (starts && !lacks_goal)) return BREADTH_OK;
    const char *form = problem->request->command == PUZZLE ? ", --scramble or --explore" : "";
    if (problem->grid)
        form = search->world                                 ? " as X,Y"
               : breadth_grid_shape(problem->grid).axes == 3 ? " as LAYER,ROW,COL"
                                                             : " as ROW,COL";
    return refuse(error, "%s: does not say where to %s; give %s%s", problem->name,
                  starts ? "end" : "start",
                  starts       ? "--to"
                  : lacks_goal ? "--from and --to"
                               : "--from",
                  form);
}

void problem_free(problem *problem) {
    breadth_query_list_free(problem->queries);
    free(problem->scrambled);
    free(problem->typed_ends);
    breadth_space_free(problem->space);
    breadth_word_list_free(problem->word_file);
    breadth_rule_list_free(problem->rule_file);
    placed_ends_free(&problem->starts);
    placed_ends_free(&problem->goals);
    breadth_grid_free(problem->inflated);
    breadth_maze_list_free(problem->cases);
    breadth_maze_free(problem->maze_file);
    breadth_grid_free(problem->generated);
}
