/* Brings an input into memory. */
#include "cli/job.h"
#include "cli/process.h"
#include "cli/status.h"

void problem_init(problem *problem, const session *session, uint64_t input) {
    *problem = (struct problem){.session = session, .input = input, .began = now()};
    problem->name = inputs_name(session->inputs, input, &problem->name_storage);
}

static breadth_read_options read_options(const request *request) {
    breadth_read_options how = breadth_read_options_defaults();
    how.invert = request->invert;
    how.threshold = (unsigned)request->threshold;
    how.wall_symbols = request->wall_symbols;
    how.open_symbols = request->open_symbols;
    how.start_symbols = request->start_symbols;
    how.goal_symbols = request->goal_symbols;
    how.collapse = request->collapse;
    how.ignore_marks = request->ignore_marks;
    how.start_given = request->from.count && !request->to.count;
    how.format = request->format;
    how.encoding = request->encoding;
    how.ends_given =
        request->queries || (request->from.count && (request->to.count || request->explore));
    return how;
}

static breadth_status read_input(problem *problem, job *job) {
    const request *request = job->request;
    breadth_read_options how = read_options(request);
    breadth_options options = job_options(job);
    breadth_error *error = &job->error;
    if (request->spec)
        return breadth_grid_generate(request->spec, request->seeds.first + problem->input, &options,
                                     &problem->generated, error);
    if (request->command == MAZE)
        return breadth_read_maze(problem->name, &how, &options, &problem->maze, error);
    if (request->command == REWRITE)
        return breadth_read_rules(problem->name, &how, &options, &problem->rule_file, error);
    return breadth_read_words(problem->name, &how, &options, &problem->word_file, error);
}

void problem_load(problem *problem, job *job) {
    const request *request = job->request;
    if (job_may_go_on(job)) job->status = read_input(problem, job);
    problem->load_seconds = now() - problem->began;
    problem->grid = problem->maze ? problem->maze->grid : problem->generated;
    problem->rules = problem->rule_file;
    problem->words = problem->word_file;
    if (!request->queries || !job_may_go_on(job)) return;
    breadth_read_options how = breadth_read_options_defaults();
    how.encoding = request->encoding;
    breadth_options options = job_options(job);
    job->status = breadth_read_queries(request->queries, problem->grid, request->explore, &how,
                                       &options, &problem->queries, &job->error);
    if (!job->status && problem->queries->count >= UINT32_MAX)
        job->status = refuse(&job->error, "%s: too many queries", request->queries);
}

void problem_index(problem *problem, job *job) {
    if (problem->grid || !job_may_go_on(job)) return;
    breadth_space_free(problem->space);
    problem->space = NULL;
    double began = now();
    breadth_options options = job_options(job);
    unsigned flags = (job->request->both_ways ? BREADTH_RULES_BOTH_WAYS : 0) |
                     (job->request->ignore_case ? BREADTH_WORDS_IGNORE_CASE : 0);
    job->status = problem->rules
                      ? breadth_space_from_rules(problem->rules->rules, problem->rules->count,
                                                 flags, &options, &problem->space, &job->error)
                      : breadth_space_from_words(problem->words->words, problem->words->count,
                                                 flags, &options, &problem->space, &job->error);
    job->search_seconds = problem->index_seconds = now() - began;
}

void problem_free(problem *problem) {
    breadth_query_list_free(problem->queries);
    breadth_space_free(problem->space);
    breadth_word_list_free(problem->word_file);
    breadth_rule_list_free(problem->rule_file);
    breadth_maze_free(problem->maze);
    breadth_grid_free(problem->generated);
}
