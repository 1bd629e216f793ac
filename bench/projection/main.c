/* breadth-projection: how the wide workloads would scale on more cores than this machine has. */
#include "projection/virtual_team.h"
#include "workloads/grids.h"
#include "workloads/puzzles.h"
#include "workloads/strings.h"

#include <getopt.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

static const char USAGE[] =
    "usage: breadth-projection [--side CELLS] [--repeat RUNS] [--filter REGEX]\n"
    "  --side    of the grids (default 32769)\n"
    "  --repeat  each time is the least of so many runs (default 3)\n"
    "  --filter  the workloads to run (default: all but huge/...)\n";

static const unsigned LARGE_TEAMS[] = {16, 64};

static struct {
    unsigned long side, repeat;
    regex_t filter;
    delays delays;
    unsigned workloads_run;
} projection = {.side = 32769, .repeat = 3};

typedef struct timing {
    double seconds;
    team_costs costs;
} timing;

static timing time_team(const workload *workload, const void *input, const trial *reference,
                        unsigned threads, bool is_virtual) {
    breadth_options options = breadth_options_defaults();
    options.threads = threads;
    timing best = {0};
    for (unsigned long i = 0; i < projection.repeat; i++) {
        if (is_virtual) virtual_team_begin(threads, &projection.delays);
        const trial tried = workload->breadth->run(input, &options);
        const team_costs costs = is_virtual ? virtual_team_end() : (team_costs){0};
        if (!trial_agrees(&tried, reference)) {
            fprintf(stderr, "\n%s on %u threads: %s\n", workload->name, threads,
                    tried.failed ? "the search failed" : "wrong answer");
            exit(1);
        }
        if (i == 0 || tried.seconds < best.seconds) best = (timing){tried.seconds, costs};
    }
    return best;
}

static void project(const workload *workload) {
    if (!workload->projected || regexec(&projection.filter, workload->name, 0, NULL, 0)) return;
    void *input = workload->make(workload);
    /* The textbook would take minutes at these sizes. breadth-bench holds each workload to it. */
    breadth_options alone = breadth_options_defaults();
    alone.threads = 1;
    const trial reference = workload->breadth->run(input, &alone);
    const double one = time_team(workload, input, &reference, 1, true).seconds;
    const double real = time_team(workload, input, &reference, 2, false).seconds;
    const double two = time_team(workload, input, &reference, 2, true).seconds;
    printf("%-26s %8.3f | %8.3f %9.3f %+5.0f%%", workload->name, one, real, two,
           100 * (two / real - 1));
    for (size_t i = 0; i < sizeof LARGE_TEAMS / sizeof *LARGE_TEAMS; i++) {
        const timing many = time_team(workload, input, &reference, LARGE_TEAMS[i], true);
        printf(" | %7.1fx %5.0f%% %6.2fx %8lu", one / many.seconds,
               100 * many.costs.serial / many.seconds, many.costs.work / one, many.costs.barriers);
    }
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
                                            {"filter", required_argument, NULL, 'f'},
                                            {0}};
    const char *filter = "^(grid|rules|puzzle)/";
    for (int option; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
        if (option == 'f')
            filter = optarg;
        else if (option == '?' ||
                 !read_count(optarg, option == 's' ? &projection.side : &projection.repeat))
            return false;
    }
    return optind == argc && regcomp(&projection.filter, filter, REG_EXTENDED | REG_NOSUB) == 0;
}

int main(int argc, char **argv) {
    if (!read_arguments(argc, argv)) {
        fputs(USAGE, stderr);
        return 2;
    }
    if (!delays_measure(&projection.delays)) {
        fputs("breadth-projection: measuring a barrier takes two CPUs\n", stderr);
        return 1;
    }
    printf("Projections, but for the first two times. Grids are %lu cells square.\n"
           "A barrier of two threads takes %.2f us, and %.0f us once one has fallen asleep.\n\n",
           projection.side, 1e6 * projection.delays.after_wait[0],
           1e6 * projection.delays.after_wait[WAIT_CLASSES - 1]);
    printf("%-26s %8s | %-25s | %-32s | %s\n", "", "1 thread", "2 threads, seconds",
           "16 threads, projected", "64 threads, projected");
    const char *large = "speed-up serial    work barriers";
    printf("%-26s %8s | %8s %9s %6s | %s | %s\n", "workload", "seconds", "real", "projected",
           "error", large, large);
    each_grid_workload(project, projection.side);
    each_string_workload(project);
    each_puzzle_workload(project);
    regfree(&projection.filter);
    return projection.workloads_run == 0;
}
