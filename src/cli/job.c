#include "cli/job.h"

#include "cli/answer.h"
#include "cli/process.h"
#include "cli/status.h"

#include <inttypes.h>

void job_begin(job *job, const problem *problem, worker *worker) {
    *job = (struct job){.request = problem->session->request, .problem = problem, .worker = worker};
}

/* A reader's message starts with its file already. */
static bool names_file(const char *message, const char *path) {
    return path && strncmp(message, path, strlen(path)) == 0 && message[strlen(path)] == ':';
}

static void begin_note(job *job, const char *kind, const char *message) {
    text *notes = &job->worker->report->notes;
    text_format(notes, "breadth: %s", kind);
    if (request_is_batch(job->request) && !names_file(message, job->problem->name)) {
        text_add_field(notes, job->problem->name);
        text_add(notes, ": ");
    }
    if (job->query) text_format(notes, "query %" PRIu64 ": ", job->query);
    text_add_field(notes, message);
}

void job_warn(job *job, const char *message) {
    if (job->request->quiet) return;
    begin_note(job, "warning: ", message);
    text_add(&job->worker->report->notes, "\n");
}

static void on_warning(const char *message, void *context) { job_warn(context, message); }

static bool on_progress(const breadth_progress *progress, void *context) {
    job *job = context;
    /* A call reports once as it starts, and most calls in a batch end there. */
    return !interrupted() && (progress->seconds < 0.01 || worker_tick(job->worker, progress));
}

static double seconds_left(const job *job) {
    return job->problem->began + job->request->machine.timeout_seconds - now();
}

static uint64_t memory_share(const job *job) {
    const problem *problem = job->problem;
    uint64_t limit = job->request->machine.max_memory, common = 0;
    if (job->query && problem->grid) common = breadth_grid_memory(problem->grid);
    if (job->query && problem->space) common = breadth_space_memory(problem->space);
    return common < limit ? common + (limit - common - 1) / job->worker->sharers + 1 : limit;
}

breadth_options job_options(job *job) {
    breadth_options options = job->request->machine;
    options.threads = job->worker->threads;
    options.max_memory = memory_share(job);
    if (options.timeout_seconds > 0) {
        double left = seconds_left(job);
        options.timeout_seconds = left > 0 ? left : 1e-9; /* zero would mean no limit */
    }
    options.on_progress = on_progress;
    options.on_warning = on_warning;
    options.context = job;
    return options;
}

breadth_options job_options_for_verifying(job *job) {
    breadth_options options = job_options(job);
    options.on_warning = NULL; /* the search has given them */
    return options;
}

bool job_has_ends(job *job, size_t starts, size_t goals) {
    bool lacks_goal = !goals && !job->request->explore;
    if (starts && !lacks_goal) return true;
    job->status = refuse(&job->error, "%s: does not say where to %s; give %s%s", job->problem->name,
                         starts ? "end" : "start",
                         starts       ? "--to"
                         : lacks_goal ? "--from and --to"
                                      : "--from",
                         job->problem->grid ? " as ROW,COL" : "");
    return false;
}

bool job_may_go_on(job *job) {
    if (job->status) return false;
    if (interrupted())
        job->status = interruption(&job->error);
    else if (job->request->machine.timeout_seconds > 0 && seconds_left(job) <= 0)
        job->status = fail(&job->error, BREADTH_TIMED_OUT, "ran out of time (see --timeout)");
    return !job->status;
}

static void note_failure(job *job) {
    text *notes = &job->worker->report->notes;
    const breadth_result *result = job->result;
    begin_note(job, is_stop(job->status) ? "stopped: " : "", job->error.message);
    if (result && breadth_result_outcome(result) == BREADTH_STOPPED &&
        breadth_result_states(result))
        text_format(notes, "; %" PRIu64 " states to depth %" PRIu64 " were completed",
                    breadth_result_states(result), breadth_result_depth(result));
    text_add(notes, "\n");
}

static tally tally_of(const job *job) {
    const problem *problem = job->problem;
    tally tally = {.load_seconds = job->query ? 0 : problem->load_seconds,
                   .search_seconds = job->search_seconds,
                   .answers = 1,
                   .threads = job->worker->sharers,
                   .exit_status = exit_status(job->status)};
    if (!job->result) return tally;
    tally.threads *= breadth_result_threads(job->result);
    /* A search of a grid for a goal does not count the cells that it visits. */
    if (job->request->explore || !problem->grid)
        tally.states = breadth_result_states(job->result);
    else if (!job->query && !job->status)
        tally.cells = breadth_grid_rows(problem->grid) * breadth_grid_cols(problem->grid);
    return tally;
}

breadth_status job_end(job *job) {
    /* A signal can surface as a broken read. */
    if (job->status == BREADTH_IO_FAILED && interrupted()) job->status = interruption(&job->error);
    if (job->request->json)
        answer_in_json(job);
    else
        answer_plainly(job);
    if (job->status && !job->worker->report->answer.failed) note_failure(job);
    job->worker->report->tally = tally_of(job);
    breadth_result_free(job->result);
    return job->status;
}
