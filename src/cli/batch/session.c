#include "cli/batch/session.h"

#include "cli/output/console.h"
#include "cli/problems/kinds.h"
#include "cli/support/process.h"

static void run_missing(const session *session, problem *problem, uint64_t count,
                        collector *collector) {
    number_list jobs = {0};
    if (collector_expect(collector, problem ? problem->input << PART_BITS : 0, count, &jobs)) {
        if (session->ranks && ranks_use_for(session->inputs, NULL) == RANKS_SHARE_JOBS)
            session->ranks->run_jobs(session->inputs, session->fingerprint, problem, &jobs,
                                     &collector->receiver);
        else
            run_jobs(session, problem, &jobs, &collector->receiver);
    }
    number_list_free(&jobs);
}

/* The file of tables appears only if every query added its own. */
static breadth_status fill_tables(session *session, problem *problem, collector *collector,
                                  breadth_error *error) {
    const request *request = problem->request;
    const uint64_t count = problem->queries->count;
    breadth_options options = request->machine;
    options.on_progress = until_interrupted;
    breadth_status status =
        breadth_output_open(request->output.distances, &options, &session->tables, error);
    if (!status)
        status = (request->search.weighted ? breadth_output_begin_cost_tables
                                           : breadth_output_begin_tables)(
            session->tables, problem->grid, count, request->output.distance_bytes, error);
    if (!status) run_missing(session, problem, count, collector);
    if (!status && collector->done == count && !collector->tally.exit_status)
        status = breadth_output_commit(session->tables, error);
    else
        breadth_output_free(session->tables);
    session->tables = NULL;
    return status;
}

void session_ask(session *session, problem *problem, collector *collector) {
    if (!problem->queries || !problem->request->output.distances) {
        run_missing(session, problem,
                    inputs_have_parts(session->inputs) ? problem_part_count(problem) : 1,
                    collector);
        return;
    }
    breadth_error error;
    breadth_status status = fill_tables(session, problem, collector, &error);
    if (status) collector->tally.exit_status = console_conclude(status, &error);
}

void session_run(session *session, collector *collector) {
    const inputs *inputs = session->inputs;
    if (!inputs_have_parts(inputs)) {
        run_missing(session, NULL, inputs->count, collector);
        return;
    }
    for (uint64_t input = 0; input < inputs->count && collector_is_open(collector); input++) {
        problem problem;
        problem_init(&problem, problem_kind_of(inputs->request->command), inputs, input);
        if (run_load(session, &problem, &collector->receiver) &&
            run_prepare(session, &problem, &collector->receiver))
            session_ask(session, &problem, collector);
        problem_free(&problem);
    }
}
