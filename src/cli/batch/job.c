#include "cli/batch/job.h"

#include "cli/output/csv.h"
#include "cli/output/json.h"
#include "cli/output/paths.h"
#include "cli/output/plain.h"
#include "cli/problems/maze.h"
#include "cli/support/process.h"
#include "cli/support/status.h"

#include <inttypes.h>
#include <math.h>

breadth_options job_options(const job *job) {
    breadth_options options = *job->slot->options;
    if (job->problem->request->machine.timeout_seconds > 0)
        options.timeout_seconds = problem_seconds_left(job->problem);
    return options;
}

bool job_may_go_on(job *job) {
    breadth_job *slot = job->slot;
    if (slot->status) return false;
    if (interrupted())
        slot->status = interruption(slot->error);
    else if (job->problem->request->machine.timeout_seconds > 0 &&
             problem_seconds_left(job->problem) <= NO_TIME)
        slot->status = fail(slot->error, BREADTH_TIMED_OUT, "ran out of time (see --timeout)");
    return !slot->status;
}

static void take_step(job *job, problem *problem, problem_step *step) {
    if (!job_may_go_on(job)) return;
    const breadth_options options = job_options(job);
    job->slot->status = step(problem, &options, job->slot->error);
}

void job_load(job *job, problem *problem) {
    const request *request = problem->request;
    if (*job->fingerprint && problem->inputs->paths)
        digest_input(request, problem->name, problem->digest);
    take_step(job, problem, problem->kind->load);
    const breadth_maze *maze = problem->cases ? problem->cases->mazes[0] : problem->maze;
    if (maze)
        job->slot->status =
            check_is_no_output(&request->output, maze->picture_path, job->slot->error);
    problem->load_seconds = now() - problem->began;
    job->report.tally.load_seconds = problem->load_seconds;
    if (problem->request->search.queries) take_step(job, problem, problem_load_queries);
}

void job_prepare(job *job, problem *problem) {
    /* Most grids need only their ends chosen, which takes less time than reading the clock. */
    const bool is_timed = !problem->grid || problem->request->search.radius > 0;
    const double began = is_timed ? now() : 0;
    take_step(job, problem, problem->kind->prepare);
    if (is_timed) problem->prepare_seconds = now() - began;
}

/* A reader's message starts with its file already. */
static bool names_file(const char *message, const char *path) {
    return strncmp(message, path, strlen(path)) == 0 && message[strlen(path)] == ':';
}

static text *begin_note(job *job, const char *kind, const char *message) {
    text *notes = &job->report.notes;
    text_add(notes, "breadth: ");
    text_add(notes, kind);
    if (job->problem->request->output.is_batch && !names_file(message, job->problem->name)) {
        text_add_field(notes, job->problem->name);
        text_add(notes, ": ");
    }
    if (job->query) text_format(notes, "query %" PRIu64 ": ", job->query);
    text_add_field(notes, message);
    return notes;
}

void job_warn(job *job, const char *message) {
    if (!job->problem->request->output.quiet && !job->problem->is_test_case)
        text_add(begin_note(job, "warning: ", message), "\n");
}

static void note_failure(job *job) {
    const breadth_job *slot = job->slot;
    const breadth_result *result = slot->result;
    text *notes = begin_note(job, is_stop(slot->status) ? "stopped: " : "", slot->error->message);
    if (result && breadth_result_outcome(result) == BREADTH_STOPPED &&
        breadth_result_states(result))
        text_format(notes, "; %" PRIu64 " states to depth %" PRIu64 " were completed",
                    breadth_result_states(result), breadth_result_depth(result));
    text_add(notes, "\n");
}

static answer answer_of(job *job) {
    const problem *problem = job->problem;
    const breadth_job *slot = job->slot;
    return (answer){.request = problem->request,
                    .text = &job->report.answer,
                    .input = problem->name,
                    .fingerprint = job->fingerprint,
                    .digest = problem->digest,
                    .no_path = problem->kind->no_path,
                    .shape = breadth_grid_result_axes(slot->result),
                    .frame = problem_frame(problem),
                    .is_blocked = problem->grid && problem->request->output.summary &&
                                  !slot->status && maze_start_is_blocked(problem, job->query),
                    .query = job->query,
                    .status = slot->status,
                    .error = slot->error,
                    .result = slot->result,
                    .load_seconds = problem->load_seconds,
                    .search_seconds =
                        slot->search_seconds + (job->query <= 1 ? problem->prepare_seconds : 0),
                    .levels_written = job->levels_written};
}

/* A grid's levels come by the million and soon, and one that is yet to be verified may be wrong. */
bool job_show_level(job *job, uint64_t level, uint64_t states) {
    const request *request = job->problem->request;
    if (job->problem->grid || request->output.json || request->search.verify ||
        request->search.classes || level != job->levels_written)
        return false;
    const answer answer = answer_of(job);
    plain_add_level(&answer, job->levels_written++, states);
    return true;
}

/* A table that goes straight to its place in the file need not wait for the earlier ones. */
static void write_table(job *job) {
    breadth_job *slot = job->slot;
    if (breadth_output_can_place_tables(job->tables))
        slot->status =
            breadth_output_place_table(job->tables, job->query - 1, slot->result, slot->error);
    else if (breadth_job_await_turn(slot))
        slot->status =
            breadth_output_add_table(job->tables, job->problem->grid, slot->result, slot->error);
}

static breadth_status write_distances(const problem *problem, const breadth_result *result,
                                      const breadth_options *options, breadth_error *error) {
    const output_request *output = &problem->request->output;
    if (!problem->grid)
        return breadth_write_space_distances(output->distances, result, options, error);
    if (!problem->request->search.weighted)
        return breadth_write_grid_distances(output->distances, problem->grid, result, options,
                                            error);
    return breadth_write_grid_costs(output->distances, problem->grid, result,
                                    output->distance_bytes, options, error);
}

static void write_files(job *job) {
    const problem *problem = job->problem;
    const output_request *output = &problem->request->output;
    breadth_job *slot = job->slot;
    const breadth_result *result = slot->result;
    breadth_options options;
    if (output->distances && job_may_go_on(job)) {
        options = job_options(job);
        slot->status = write_distances(problem, result, &options, slot->error);
    }
    if (output->edges && job_may_go_on(job)) {
        options = job_options(job);
        slot->status = breadth_write_space_edges(output->edges, result, &options, slot->error);
    }
    if (output->image && job_may_go_on(job)) {
        options = job_options(job);
        slot->status = breadth_write_image(output->image, problem->grid, &problem->query.grid,
                                           result, &options, slot->error);
    }
}

static void use_result(job *job) {
    const problem *problem = job->problem;
    const search_calls *calls = problem->kind->calls;
    breadth_job *slot = job->slot;
    const char *notice;
    slot->status = calls->review(problem, slot->result, &notice, slot->error);
    if (notice) job_warn(job, notice);
    if (!slot->status && problem->request->search.verify) {
        breadth_options options = job_options(job);
        options.on_warning = NULL; /* the search has given them */
        any_query query;
        calls->pose(problem, job->query, &query);
        slot->status = calls->verify(problem, &query, slot->result, &options, slot->error);
    }
    if (!slot->status) (job->tables ? write_table : write_files)(job);
}

static void tally_note_storage(tally *tally, const breadth_result *result) {
    const breadth_storage storage = breadth_result_storage(result);
    if (!storage.store) return;
    tally->in_table = strcmp(storage.store, "table") == 0;
    tally->in_set = !tally->in_table;
    tally->symmetries = breadth_result_symmetries_used(result);
    tally->bytes_written = storage.bytes_written;
    tally->bytes_read = storage.bytes_read;
    tally->bytes_sent = storage.bytes_sent;
    tally->most_on_disk = storage.most_on_disk;
}

static void count(job *job, const answer *answer) {
    const problem *problem = job->problem;
    const breadth_result *result = answer->result;
    const bool explores = problem->request->search.explore;
    tally *tally = &job->report.tally;
    tally->search_seconds = answer->search_seconds;
    tally->answers = 1;
    tally->threads = job->slot->side_by_side * (result ? breadth_result_threads(result) : 1);
    tally->exit_status = exit_status(answer->status);
    if (result) tally_note_storage(tally, result);
    /* A search of a grid for a goal does not count the cells that it visits. */
    if (explores || !problem->grid)
        tally->states = answer_states(answer);
    else if (!job->query && !answer->status)
        tally->cells = breadth_grid_rows(problem->grid) * breadth_grid_cols(problem->grid);

    job->report.verdict = answer_verdict(answer);
}

/* A scenario's lengths are rounded. */
static void check_length(job *job, const answer *answer) {
    const double TOLERANCE = 1e-5;
    const breadth_query_list *scenario = job->problem->queries;
    const double listed = scenario->lengths[job->query - 1];
    const double cost = answer_is_found(answer) ? breadth_grid_result_cost(answer->result) : -1;
    tally *tally = &job->report.tally;
    tally->checked = 1;
    tally->matched = fabs(cost - listed) <= TOLERANCE * listed;
    if (tally->matched || answer->status) return;

    text *notes = &job->report.notes;
    tally->exit_status = EXIT_FAILED;
    text_add(notes, "breadth: ");
    text_add_field(notes, job->problem->request->search.queries);
    text_format(notes, ":%" PRIu64 ": gives %.9g, but ", scenario->lines[job->query - 1], listed);
    if (cost < 0)
        text_add(notes, "there is no path\n");
    else
        text_format(notes, "the length is %.9g\n", cost);
}

void job_finish(job *job) {
    breadth_job *slot = job->slot;
    const output_request *output = &job->problem->request->output;
    if (!slot->status) use_result(job);
    /* A signal can surface as a broken read. */
    if (slot->status == BREADTH_IO_FAILED && interrupted())
        slot->status = interruption(slot->error);
    const breadth_options options = job_options(job);
    answer answer = answer_of(job);
    answer.options = &options;
    if (!output->omit_answers)
        (output->json ? json_add_answer : output->csv ? csv_add_answer : plain_add_answer)(&answer);
    slot->status = answer.status;
    if (slot->status && !job->report.answer.failed) note_failure(job);
    count(job, &answer);
    if (job->query && job->problem->request->search.check) check_length(job, &answer);
    breadth_result_free(slot->result);
    slot->result = NULL;
}
