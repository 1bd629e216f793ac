#include "cli/batch/runner.h"

#include "cli/batch/job.h"
#include "cli/problems/kinds.h"
#include "cli/support/process.h"
#include "cli/support/status.h"

#include <pthread.h>
#include <stdlib.h>

/* The library takes its queries as an array, so a long list is passed a part at a time. */
enum { MOST_QUERIES_AT_ONCE = 1 << 14 };

typedef struct runner runner;
typedef void job_work(runner *runner, job *job);

struct runner {
    const session *session;
    problem *problem;
    const number_list *jobs;
    uint64_t first; /* the index in `jobs` of the batch's job 0 */
    job_work *work;
    bool spans_ranks;
    char apart[64]; /* on other cache lines, since every job reads what is above */
    /* Guards what follows: the calling thread reports progress while another may be delivering. */
    pthread_mutex_t lock;
    receiver *receiver;
    bool closed, failed;
};

/* The data of each of the library's jobs. */
typedef struct running_job {
    job job;
    runner *runner;
} running_job;

static bool put(runner *runner, const report *report) {
    pthread_mutex_lock(&runner->lock);
    runner->closed = runner->closed || !runner->receiver->put(runner->receiver, report);
    runner->failed |= report->tally.exit_status != EXIT_ANSWERED;
    const bool is_open = !runner->closed;
    pthread_mutex_unlock(&runner->lock);
    return is_open;
}

/* Passes on the report so far. */
static bool put_piece(void *context) {
    running_job *running = context;
    report *report = &running->job.report;
    if (!breadth_job_await_turn(running->job.slot)) return false;
    const bool is_wanted = put(running->runner, report);
    report->answer.length = report->notes.length = 0;
    return is_wanted;
}

/* Sets the job up on its first use, which for a query may be a warning from its search. */
static job *job_of(breadth_job *slot, runner *runner) {
    running_job *running = slot->data;
    job *job = &running->job;
    if (running->runner) return job;
    running->runner = runner;
    job->slot = slot;
    job->problem = runner->problem;
    job->fingerprint = runner->session->fingerprint;
    job->tables = runner->session->tables;
    job->report.job = number_list_at(runner->jobs, runner->first + slot->index);
    job->report.answer.spill = put_piece;
    job->report.answer.context = running;
    if (!runner->work) job->query = (job->report.job & UINT32_MAX) + 1;
    return job;
}

/* A job that runs alone need not hold its warnings and levels until the end of a long search. */
static void on_warning(breadth_job *slot, const char *message, void *context) {
    job_warn(job_of(slot, context), message);
    if (slot->side_by_side == 1) put_piece(slot->data);
}

static void on_level(breadth_job *slot, uint64_t level, uint64_t states, void *context) {
    if (slot->side_by_side == 1 && job_show_level(job_of(slot, context), level, states))
        put_piece(slot->data);
}

static bool on_progress(const breadth_progress *progress, void *context) {
    runner *runner = context;
    if (interrupted()) return false;
    if (pthread_mutex_trylock(&runner->lock) != 0) return true;
    runner->receiver->tick(runner->receiver,
                           strcmp(progress->activity, "batch") == 0 ? NULL : progress);
    const bool is_open = !runner->closed;
    pthread_mutex_unlock(&runner->lock);
    return is_open;
}

static void work(breadth_job *slot, void *context) {
    runner *runner = context;
    job *job = job_of(slot, runner);
    if (runner->work)
        runner->work(runner, job);
    else
        job_finish(job);
    job->report.is_last = true;
    slot->held_bytes = job->report.answer.capacity + job->report.notes.capacity;
}

static bool deliver(const breadth_job *slot, void *context) {
    const running_job *running = slot->data;
    return put(context, &running->job.report) && !interrupted();
}

static void free_data(void *data, void *context) {
    (void)context;
    running_job *running = data;
    text_free(&running->job.report.answer);
    text_free(&running->job.report.notes);
}

static void free_workspace(void *workspace, void *context) {
    (void)context;
    breadth_workspace_free(workspace);
}

static void answer(runner *runner, job *job) {
    breadth_job *slot = job->slot;
    const problem *problem = job->problem;
    if (job_may_go_on(job)) {
        const breadth_options options = job_options(job);
        void **workspace = runner->jobs->count > 1 ? slot->local : NULL;
        const double began = now();
        slot->status =
            runner->spans_ranks
                ? runner->session->ranks->search(problem, &options, &slot->result, slot->error)
                : problem->kind->calls->search(problem, workspace, &options, &slot->result,
                                               slot->error);
        slot->search_seconds = now() - began;
    }
    job_finish(job);
}

/* An input or a case, which is a problem for as long as its job lasts. */
static void solve(runner *runner, job *job) {
    const inputs *inputs = runner->session->inputs;
    problem problem;
    job->problem = &problem;
    if (runner->problem) {
        problem_init_case(&problem, runner->problem, job->report.job & UINT32_MAX);
    } else {
        problem_init(&problem, problem_kind_of(inputs->request->command), inputs, job->report.job);
        job_load(job, &problem);
    }
    job_prepare(job, &problem);
    answer(runner, job);
    problem_free(&problem);
    job->problem = NULL;
}

static void load(runner *runner, job *job) {
    job_load(job, runner->problem);
    if (job->slot->status) job_finish(job);
}

static void prepare(runner *runner, job *job) {
    job_prepare(job, runner->problem);
    if (job->slot->status) job_finish(job);
}

static breadth_status run_queries(runner *runner, const breadth_batch *batch,
                                  breadth_options *options) {
    const problem *problem = runner->problem;
    const search_calls *calls = problem->kind->calls;
    const double timeout = problem->request->machine.timeout_seconds;
    const uint64_t total = runner->jobs->count;
    const size_t most = total < MOST_QUERIES_AT_ONCE ? total : MOST_QUERIES_AT_ONCE;
    char *queries = calloc(most, calls->query_size);
    breadth_status status = queries ? BREADTH_OK : BREADTH_OUT_OF_MEMORY;
    for (; !status && runner->first < total && !runner->closed; runner->first += most) {
        const size_t count = total - runner->first < most ? total - runner->first : most;
        for (size_t i = 0; i < count; i++)
            calls->pose(problem, (number_list_at(runner->jobs, runner->first + i) & UINT32_MAX) + 1,
                        queries + i * calls->query_size);
        if (timeout > 0) options->timeout_seconds = problem_seconds_left(problem);
        status = calls->search_many(problem, queries, count, batch, options, NULL);
    }
    free(queries);
    return status;
}

/* Each job counts its own case, and knows nothing of the others that are in memory. */
static uint64_t memory_beside(const breadth_maze_list *cases, uint64_t limit) {
    uint64_t all = 0, largest = 0;
    for (size_t i = 0; i < cases->count; i++) {
        const uint64_t bytes = breadth_grid_memory(cases->mazes[i]->grid);
        all += bytes;
        if (bytes > largest) largest = bytes;
    }
    return all - largest < limit ? limit - (all - largest) : 1;
}

/* With no work, the jobs are queries. False if any job failed, or none could be run. */
static bool run_batch(const session *session, problem *problem, const number_list *jobs,
                      job_work *each, receiver *receiver) {
    const inputs *inputs = session->inputs;
    runner runner = {session,
                     problem,
                     jobs,
                     .work = each,
                     .spans_ranks =
                         session->ranks && ranks_use_for(inputs, NULL) == RANKS_SPAN_SEARCH,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .receiver = receiver};
    const breadth_batch batch = {.work = work,
                                 .deliver = deliver,
                                 .on_warning = inputs->request->output.quiet ? NULL : on_warning,
                                 .on_level = inputs->request->command == MAZE ? NULL : on_level,
                                 .free_data = free_data,
                                 .free_local = free_workspace,
                                 .context = &runner,
                                 .data_size = sizeof(running_job),
                                 /* A stream could not be read again for a second try, and a search
                                    that spills opens many files. */
                                 .in_turn = (!problem && inputs->has_stream) ||
                                            inputs->request->search.spill};
    breadth_options options = inputs->request->machine;
    options.timeout_seconds = 0; /* it is for each input */
    options.on_progress = on_progress;
    options.context = &runner;
    if (problem && problem->cases)
        options.max_memory = memory_beside(problem->cases, options.max_memory);
    const breadth_status status = each ? breadth_batch_run(jobs->count, &batch, &options, NULL)
                                       : run_queries(&runner, &batch, &options);
    /* Short of a signal, a batch as a whole can only lack memory. */
    if (status && status != BREADTH_CANCELLED)
        put(&runner, &(report){number_list_at(jobs, 0), .is_last = true, .answer.failed = true});
    return !status && !runner.failed && !runner.closed;
}

void run_jobs(const session *session, problem *problem, const number_list *jobs,
              receiver *receiver) {
    job_work *each = !problem || problem->cases ? solve : problem->queries ? NULL : answer;
    run_batch(session, problem, jobs, each, receiver);
}

static bool run_step(const session *session, problem *problem, job_work *step, receiver *receiver) {
    number_range first = {problem->input << PART_BITS, problem->input << PART_BITS, 0};
    return run_batch(session, problem, &(number_list){&first, 1, .count = 1}, step, receiver);
}

bool run_load(const session *session, problem *problem, receiver *receiver) {
    return run_step(session, problem, load, receiver);
}

bool run_prepare(const session *session, problem *problem, receiver *receiver) {
    return run_step(session, problem, prepare, receiver);
}
