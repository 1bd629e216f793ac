#include "cli/commands/scale/workload.h"

#include "cli/batch/session.h"
#include "cli/output/console.h"
#include "cli/problems/kinds.h"
#include "cli/support/process.h"
#include "cli/support/status.h"

#include <inttypes.h>
#include <math.h>
#include <omp.h>
#include <stdlib.h>

/* A maze's side stays odd, or even. */
static uint64_t grow_side(uint64_t side, double factor) {
    return side + 2 * (uint64_t)llround((double)side * (factor - 1) / 2);
}

/* A grid keeps its shape, and a side of one cell stays so. */
static void add_grown_spec(text *specs, const char *spec, double growth) {
    breadth_shape shape;
    breadth_grid_spec_shape(spec, &shape, NULL);
    const uint64_t sides[] = {shape.layers, shape.rows, shape.cols};
    const int growing = (shape.layers > 1) + (shape.rows > 1) + (shape.cols > 1);
    const char *size = strchr(spec, ':') + 1;
    text_add_bytes(specs, spec, (size_t)(size - spec));
    for (unsigned axis = 3 - shape.axes; axis < 3; axis++) {
        const double factor = sides[axis] > 1         ? pow(growth, 1.0 / growing)
                              : !growing && axis == 2 ? growth
                                                      : 1;
        text_format(specs, "%" PRIu64 "%s", grow_side(sides[axis], factor),
                    axis < 2 ? "x" : size + strcspn(size, ":"));
    }
    text_add_bytes(specs, "", 1);
}

static breadth_status grow_specs(workload *workload, double growth, breadth_error *error) {
    word_list *specs = &workload->request.input.specs;
    for (size_t i = 0; i < specs->count; i++)
        add_grown_spec(&workload->specs, specs->words[i], growth);
    specs->words = calloc(specs->count + 1, sizeof *specs->words);
    if (!specs->words || workload->specs.failed) return no_memory(error);
    const char *spec = workload->specs.bytes;
    for (size_t i = 0; i < specs->count; i++, spec += strlen(spec) + 1) {
        uint64_t rows, cols;
        const breadth_status status = breadth_grid_spec_size(spec, &rows, &cols, error);
        if (status) return status;
        specs->words[i] = spec;
        workload->cells += (double)(rows * cols);
    }
    return BREADTH_OK;
}

static void borrow_inputs(workload *workload, const inputs *inputs) {
    workload->request = *inputs->request;
    workload->inputs = *inputs;
    workload->inputs.request = &workload->request;
}

static void init_problem(workload *workload) {
    problem_init(&workload->problem, problem_kind_of(workload->request.command), &workload->inputs,
                 0);
}

breadth_status workload_init(workload *workload, const inputs *inputs, double growth,
                             breadth_error *error) {
    memset(workload, 0, sizeof *workload);
    borrow_inputs(workload, inputs);
    output_request *output = &workload->request.output;
    output->json = output->omit_effort = true;
    output->csv = false;
    const breadth_status status =
        workload->request.timing.weak ? grow_specs(workload, growth, error) : BREADTH_OK;
    if (status) return status;
    init_problem(workload);
    summary_add_name(&workload->name, &workload->inputs);
    return workload->name.failed ? no_memory(error) : BREADTH_OK;
}

void workload_free(workload *workload) {
    problem_free(&workload->problem);
    if (workload->request.timing.weak) free((void *)workload->request.input.specs.words);
    text_free(&workload->specs);
    text_free(&workload->name);
}

int workload_load(workload *workload) {
    if (workload->is_loaded || workload->request.output.is_batch) return EXIT_ANSWERED;
    const session session = {.inputs = &workload->inputs, .fingerprint = ""};
    collector collector;
    collector_init(&collector);
    workload->problem.began = now();
    workload->is_loaded = run_load(&session, &workload->problem, &collector.receiver);
    if (collector.writer.status)
        return console_conclude(collector.writer.status, &collector.writer.error);
    return collector.tally.exit_status;
}

/* One search is timed as --json times it; a batch or a list of queries, by the clock. */
static double run(workload *workload, collector *collector) {
    session session = {.inputs = &workload->inputs, .fingerprint = ""};
    const bool is_batch = workload->request.output.is_batch;
    const double began = workload->problem.began = now();
    if (is_batch)
        session_run(&session, collector);
    else if (run_prepare(&session, &workload->problem, &collector->receiver))
        session_ask(&session, &workload->problem, collector);
    const double seconds = is_batch || workload->request.search.queries
                               ? now() - began
                               : collector->tally.search_seconds;
    return fmax(seconds, NO_TIME);
}

int workload_run(workload *workload, unsigned threads, timing *timing) {
    collector collector;
    collector_init(&collector);
    workload->request.machine.threads = threads;
    timing->seconds = run(workload, &collector);
    timing->tally = collector.tally;
    timing->digest = collector.writer.digest;
    if (workload->is_loaded) timing->tally.load_seconds = workload->problem.load_seconds;
    workload->request.output.quiet = true; /* each warning once */
    if (collector.writer.status)
        return console_conclude(collector.writer.status, &collector.writer.error);
    return collector.tally.exit_status ? collector.tally.exit_status
           : interrupted()             ? EXIT_INTERRUPTED
                                       : EXIT_ANSWERED;
}

/* A copy that fails is no fault of the workload's, so its messages are dropped. */
typedef struct silent_collector {
    collector collector;
    bool (*put)(receiver *receiver, const report *report);
} silent_collector;

static bool put_silently(receiver *receiver, const report *given) {
    report silent = *given;
    silent.notes.length = 0;
    return ((silent_collector *)receiver)->put(receiver, &silent) && !given->tally.exit_status;
}

/* A copy shares what was loaded, which is read-only, and prepares the rest for itself. */
static double run_copy(const workload *original, unsigned copies) {
    workload copy = {0};
    borrow_inputs(&copy, &original->inputs);
    copy.request.machine.threads = 1;
    copy.request.machine.max_memory = copy.request.machine.max_memory / copies + 1;
    copy.request.output.quiet = true;
    init_problem(&copy);
    const problem *loaded = &original->problem;
    const bool loads_space = copy.request.command == PUZZLE;
    problem *problem = &copy.problem;
    problem->grid = problem->given_grid = loaded->given_grid;
    problem->maze = loaded->maze;
    problem->rules = loaded->rules;
    problem->words = loaded->words;
    problem->queries = loaded->queries;
    if (loads_space) problem->space = loaded->space;

    silent_collector silent;
    collector_init(&silent.collector);
    silent.put = silent.collector.receiver.put;
    silent.collector.receiver.put = put_silently;
    const double seconds = run(&copy, &silent.collector);
    problem->queries = NULL;
    if (loads_space) problem->space = NULL;
    problem_free(problem);
    const bool failed = silent.collector.tally.exit_status || !collector_is_open(&silent.collector);
    return failed ? (double)NAN : seconds;
}

/* OpenMP's threads, since they follow the binding that the searches' threads do. */
double workload_run_copies(const workload *workload, unsigned copies) {
    double sum = 0;
#pragma omp parallel num_threads(copies) reduction(+ : sum)
    {
#pragma omp barrier
        sum += (unsigned)omp_get_num_threads() == copies ? run_copy(workload, copies) : (double)NAN;
    }
    return sum / copies;
}
