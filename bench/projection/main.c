/* breadth-projection: how the wide workloads would scale on more cores than this machine has. */
#include "projection/virtual_team.h"
#include "workloads/costs.h"
#include "workloads/grids.h"
#include "workloads/puzzles.h"
#include "workloads/strings.h"

#include <getopt.h>
#include <inttypes.h>
#include <math.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static const char USAGE[] =
    "usage: breadth-projection [--side CELLS] [--repeat RUNS] [--bandwidth GB] [--filter REGEX]\n"
    "  --side       of flat grids (default 32769); volumes have as many cells, and\n"
    "               grids with costs a sixteenth as many\n"
    "  --repeat     each time is the least of so many runs (default 3)\n"
    "  --bandwidth  of the memory, in GB a second (default 150)\n"
    "  --filter     the workloads to run (default: all but huge/...)\n";

enum { REAL_ONE, REAL_TWO, TWO, TEAM_COUNT = 5 };
static const unsigned THREADS[TEAM_COUNT] = {1, 2, 2, 16, 64};

static struct {
    unsigned long side, repeat, bandwidth;
    regex_t filter;
    virtual_machine machine;
    unsigned workloads_run;
} projection = {.side = 32769, .repeat = 3, .bandwidth = 150};

typedef struct timing {
    double seconds, memory_seconds;
    team_costs costs;
} timing;

/* Without counters, the traffic is a model. All memory is cleared, read and written back once. A
 * space also reads and writes a cache line for each state or, if less, all its memory each level.
 */
static double bytes_moved(const workload *workload, const trial *tried) {
    const double held = (double)tried->peak_memory;
    const double again =
        fmin(64 * (double)tried->answer.states, held * (double)tried->answer.depth);
    return 3 * held + (workload->cells > 0 ? 0 : 2 * again);
}

/* A virtual machine's host may take back pages that lie free, and is then a hundred times slower to
 * supply them. Those that were freed last are handed out first. */
static void warm_free_pages(size_t bytes) {
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) return;
    madvise(pages, bytes, MADV_HUGEPAGE);
    memset(pages, 1, bytes);
    munmap(pages, bytes);
}

static timing time_team(const workload *workload, const void *input, const trial *reference,
                        unsigned threads, bool is_virtual) {
    breadth_options options = breadth_options_defaults();
    options.threads = threads;
    warm_free_pages(2 * reference->peak_memory + ((size_t)8 << 20) * threads);
    if (is_virtual) virtual_team_begin(threads, &projection.machine);
    const trial tried = workload->breadth->run(input, &options);
    timing timed = {.seconds = tried.seconds};
    if (is_virtual) timed.costs = virtual_team_end();
    if (!trial_agrees(&tried, reference)) {
        fprintf(stderr,
                "\n%s on %u threads: %s (%" PRIu64 " states to depth %" PRIu64 ", for %" PRIu64
                " to %" PRIu64 ")\n",
                workload->name, threads, tried.failed ? "the search failed" : "wrong answer",
                tried.answer.states, tried.answer.depth, reference->answer.states,
                reference->answer.depth);
        exit(1);
    }
    timed.memory_seconds = bytes_moved(workload, &tried) / projection.machine.bytes_a_second;
    if (is_virtual && timed.costs.tasks)
        timed.seconds = fmax(timed.seconds, timed.costs.serial + timed.memory_seconds);
    return timed;
}

static void project(const workload *workload) {
    if (!workload->projected || regexec(&projection.filter, workload->name, 0, NULL, 0)) return;
    void *input = workload->make(workload);
    /* The textbook would take minutes at these sizes. breadth-bench holds each workload to it. */
    breadth_options alone = breadth_options_defaults();
    alone.threads = 1;
    const trial reference = workload->breadth->run(input, &alone);
    /* In turns, since a machine's speed drifts. */
    timing best[TEAM_COUNT] = {0};
    for (unsigned long run = 0; run < projection.repeat; run++)
        for (size_t i = 0; i < TEAM_COUNT; i++) {
            const timing timed = time_team(workload, input, &reference, THREADS[i], i > REAL_TWO);
            if (run == 0 || timed.seconds < best[i].seconds) best[i] = timed;
        }
    const double one = best[REAL_ONE].seconds, real = best[REAL_TWO].seconds;
    printf("%-28s %8.3f | %8.3f %9.3f %+5.0f%%", workload->name, one, real, best[TWO].seconds,
           100 * (best[TWO].seconds / real - 1));
    for (const timing *many = &best[TWO + 1]; many < best + TEAM_COUNT; many++)
        printf(" | %7.1fx %4u %5.0f%% %5.0f%% %5.2fx %5lu", one / many->seconds,
               many->costs.widest ? many->costs.widest : 1,
               100 * many->costs.serial / many->seconds, 100 * many->memory_seconds / many->seconds,
               many->costs.work / one, many->costs.tasks);
    putchar('\n');
    fflush(stdout);
    workload->discard(input);
    projection.workloads_run++;
}

static bool read_count(const char *text, unsigned long *count) {
    char *end;
    *count = strtoul(text, &end, 10);
    return *text != '-' && *count > 0 && !*end;
}

static bool read_arguments(int argc, char **argv) {
    static const struct option OPTIONS[] = {{"side", required_argument, NULL, 's'},
                                            {"repeat", required_argument, NULL, 'r'},
                                            {"bandwidth", required_argument, NULL, 'b'},
                                            {"filter", required_argument, NULL, 'f'},
                                            {0}};
    const char *filter = "^(grid|costs|rules|puzzle)/";
    for (int option; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
        if (option == 'f')
            filter = optarg;
        else if (option == '?' || !read_count(optarg, option == 's'   ? &projection.side
                                                      : option == 'b' ? &projection.bandwidth
                                                                      : &projection.repeat))
            return false;
    }
    return optind == argc && regcomp(&projection.filter, filter, REG_EXTENDED | REG_NOSUB) == 0;
}

int main(int argc, char **argv) {
    if (!read_arguments(argc, argv)) {
        fputs(USAGE, stderr);
        return 2;
    }
    projection.machine.bytes_a_second = 1e9 * (double)projection.bandwidth;
    const delay *after_wait = projection.machine.delays.after_wait;
    if (!delays_measure(&projection.machine.delays)) {
        fputs("breadth-projection: measuring a barrier takes two CPUs\n", stderr);
        return 1;
    }
    printf("Projections, but for the first two times. Grids are %lu cells square.\n"
           "A signal between threads takes %.2f us, and %.0f us to one that has fallen asleep.\n"
           "The memory is taken to move %lu GB a second.\n\n",
           projection.side, 1e6 * after_wait[0].waiter, 1e6 * after_wait[WAIT_CLASSES - 1].waiter,
           projection.bandwidth);
    printf("%-28s %8s | %-25s | %-40s | %s\n", "", "1 thread", "2 threads, seconds",
           "16 threads, projected", "64 threads, projected");
    const char *large = "speed-up used serial memory   work tasks";
    printf("%-28s %8s | %8s %9s %6s | %s | %s\n", "workload", "seconds", "real", "projected",
           "error", large, large);
    each_grid_workload(project, projection.side);
    each_cost_workload(project, projection.side / 2); /* a cell with a cost takes far longer */
    each_string_workload(project);
    each_puzzle_workload(project);
    regfree(&projection.filter);
    return projection.workloads_run == 0;
}
