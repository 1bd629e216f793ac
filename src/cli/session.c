#include "cli/session.h"

#include "cli/console.h"
#include "cli/crew.h"
#include "cli/process.h"

/* Of so few jobs one may well be most of the work, so each in turn gets every thread. */
enum { FEW_JOBS = 3 };

crew_use crew_use_for(const inputs *inputs, const char **why_idle) {
    const request *request = inputs->request;
    bool many = request->queries || inputs->count > 1;
    const char *why = NULL;
    if (many && inputs->has_stream)
        why = "only one rank can read a pipe or standard input";
    else if (request->distances)
        why = "--distances cannot be spread";
    else if (!many && request->command != REWRITE)
        why = "one search of a maze or a word list cannot be spread";
    else if (!many && request->all_paths)
        why = "--all-paths cannot be spread";
    if (why_idle) *why_idle = why;
    return why ? CREW_IDLES : many ? CREW_SHARES_JOBS : CREW_SPANS_SEARCH;
}

static breadth_status ask(job *job) {
    if (job_may_go_on(job)) (job->problem->grid ? job_ask_maze : job_ask_strings)(job);
    return job_end(job);
}

static breadth_status run_input(void *context, uint64_t input, worker *worker) {
    problem problem;
    job job;
    problem_init(&problem, context, input);
    job_begin(&job, &problem, worker);
    problem_load(&problem, &job);
    problem_index(&problem, &job);
    breadth_status status = ask(&job);
    problem_free(&problem);
    return status;
}

static breadth_status run_query(void *context, uint64_t number, worker *worker) {
    const problem *problem = context;
    job job;
    job_begin(&job, problem, worker);
    if (problem->queries) job.query = (number & UINT32_MAX) + 1;
    if (job.query <= 1) job.search_seconds = problem->index_seconds;
    return ask(&job);
}

static breadth_status run_load(void *context, uint64_t number, worker *worker) {
    (void)number;
    problem *problem = context;
    job job;
    job_begin(&job, problem, worker);
    problem_load(problem, &job);
    worker->report->tally.load_seconds = problem->load_seconds;
    return job.status ? job_end(&job) : BREADTH_OK;
}

static breadth_status run_index(void *context, uint64_t number, worker *worker) {
    (void)number;
    job job;
    job_begin(&job, context, worker);
    problem_index(context, &job);
    return job.status ? job_end(&job) : BREADTH_OK;
}

static uint64_t first_job_of(const problem *problem) { return problem->input << QUERY_BITS; }

bool session_load(problem *problem, feed *feed) {
    jobs load = {run_load, problem, problem->session->request->machine.threads, 1};
    return !pool_run_one(&load, first_job_of(problem), feed);
}

bool session_index(problem *problem, feed *feed) {
    jobs index = {run_index, problem, problem->session->request->machine.threads, 1};
    return !pool_run_one(&index, first_job_of(problem), feed);
}

jobs session_jobs(const session *session, problem *problem, uint64_t count) {
    /* A stream could not be read again for a second try. */
    bool in_turn = count <= FEW_JOBS || (!problem && session->inputs->has_stream);
    return (jobs){problem ? run_query : run_input, problem ? (void *)problem : (void *)session,
                  session->request->machine.threads, in_turn ? 1 : count};
}

static void run_jobs(const session *session, problem *problem, uint64_t total, ledger *ledger) {
    uint64_t first = problem ? first_job_of(problem) : 0;
    uint64_t count = ledger_offer(ledger, first, total);
    if (!count) return;
    jobs jobs = session_jobs(session, problem, count);
    if (session->crew && crew_use_for(session->inputs, NULL) == CREW_SHARES_JOBS)
        session->crew->share(session, problem, count, &ledger->feed);
    else if (total == 1)
        pool_run_one(&jobs, first, &ledger->feed);
    else
        pool_run(&jobs, &ledger->feed);
}

/* The file of tables appears only if every query added its own. */
static breadth_status fill_tables(session *session, problem *problem, ledger *ledger,
                                  breadth_error *error) {
    uint64_t count = problem->queries->count;
    breadth_options options = session->request->machine;
    options.on_progress = until_interrupted;
    breadth_status status =
        breadth_output_open(session->request->distances, &options, &session->tables, error);
    if (!status) status = breadth_output_begin_tables(session->tables, problem->grid, count, error);
    if (!status) run_jobs(session, problem, count, ledger);
    if (!status && ledger->done == count && !ledger->tally.exit_status)
        status = breadth_output_commit(session->tables, error);
    else
        breadth_output_free(session->tables);
    session->tables = NULL;
    return status;
}

void session_ask(session *session, problem *problem, ledger *ledger) {
    if (!problem->queries || !session->request->distances) {
        run_jobs(session, problem, problem->queries ? problem->queries->count : 1, ledger);
        return;
    }
    breadth_error error;
    breadth_status status = fill_tables(session, problem, ledger, &error);
    if (status) ledger->tally.exit_status = console_conclude(status, &error);
}

void session_run(session *session, ledger *ledger) {
    if (!session->request->queries) {
        run_jobs(session, NULL, session->inputs->count, ledger);
        return;
    }
    for (uint64_t input = 0; input < session->inputs->count && ledger_is_open(ledger); input++) {
        problem problem;
        problem_init(&problem, session, input);
        if (session_load(&problem, &ledger->feed) && session_index(&problem, &ledger->feed))
            session_ask(session, &problem, ledger);
        problem_free(&problem);
    }
}
