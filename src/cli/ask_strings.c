/* Puts a job's question to a rule set or a word list. */
#include "cli/crew.h"
#include "cli/process.h"

static void choose_ends(const job *job, breadth_space_query *query) {
    const request *request = job->request;
    const problem *problem = job->problem;
    const char *const *start = problem->rules ? &problem->rules->start : &problem->words->start;
    const char *const *goal = problem->rules ? &problem->rules->goal : &problem->words->goal;
    if (job->query) start = &problem->queries->start_texts[job->query - 1];
    query->starts = request->from.count ? request->from.words : start;
    query->start_count = request->from.count ? request->from.count : *start != NULL;
    if (request->explore) return;
    if (job->query) goal = &problem->queries->goal_texts[job->query - 1];
    query->goals = request->to.count ? request->to.words : goal;
    query->goal_count = request->to.count ? request->to.count : *goal != NULL;
}

static unsigned wants(const request *request) {
    return (request->path ? BREADTH_WANT_PATH : 0) |
           (request->all_paths ? BREADTH_WANT_ALL_PATHS : 0) |
           (request->levels ? BREADTH_WANT_LEVELS : 0) |
           (request->distances ? BREADTH_WANT_DISTANCES : 0);
}

static bool cut_short_by_default(const job *job) {
    const request *request = job->request;
    return request->command == REWRITE && request->explore &&
           !breadth_result_complete(job->result) &&
           breadth_result_depth(job->result) == DEFAULT_REWRITE_STEPS &&
           !request_has(request, "max-steps");
}

void job_ask_strings(job *job) {
    const request *request = job->request;
    const problem *problem = job->problem;
    breadth_space_query query = breadth_space_query_defaults();
    choose_ends(job, &query);
    if (!job_has_ends(job, query.start_count, query.goal_count)) return;
    query.max_steps = request->max_steps;
    query.max_length = request->max_length;
    query.want = wants(request);

    const crew *crew = problem->session->crew;
    breadth_options options = job_options(job);
    double began = now();
    job->status =
        crew && crew_use_for(problem->session->inputs, NULL) == CREW_SPANS_SEARCH
            ? crew->search(problem, &query, &options, &job->result, &job->error)
            : breadth_space_search(problem->space, &query, &options, &job->result, &job->error);
    job->search_seconds += now() - began;
    if (job->status) return;

    if (cut_short_by_default(job))
        job_warn(job, "stopped at the default of 10 steps; --max-steps N or none looks deeper");
    if (request->verify) {
        options = job_options_for_verifying(job);
        job->status =
            breadth_space_verify(problem->space, &query, job->result, &options, &job->error);
    }
    if (request->distances && job_may_go_on(job)) {
        options = job_options(job);
        job->status =
            breadth_write_space_distances(request->distances, job->result, &options, &job->error);
    }
}
