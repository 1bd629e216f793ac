/* What the command line asks for. */
#ifndef BREADTH_CLI_REQUEST_H
#define BREADTH_CLI_REQUEST_H

#include <breadth/io.h>

/* Bits, so that an option can list the commands that take it. */
enum {
    MAZE = 1,
    REWRITE = 2,
    LADDER = 4,
    GEN = 8,
    SCALE = 16,
    SEARCHES = MAZE | REWRITE | LADDER,
    ALL_COMMANDS = SEARCHES | GEN | SCALE
};

enum {
    DEFAULT_REWRITE_STEPS = 10,
    MOST_THREAD_COUNTS = 64,
    MOST_SPEC_BYTES = 200,
    MOST_REPEATS = 100000
};

typedef struct word_list {
    const char **words;
    size_t count;
} word_list;

typedef struct seed_range {
    uint64_t first, last;
    bool is_range;
} seed_range;

typedef struct thread_counts {
    unsigned each[MOST_THREAD_COUNTS];
    size_t count;
} thread_counts;

typedef struct request {
    unsigned command; /* one bit; for scale, the search that it times, or none */
    bool scale, help, version;
    uint64_t given; /* a bit for each row of the table of options */

    word_list files;
    const char *files_from, *spec, *queries, *format, *encoding;
    seed_range seeds;
    uint64_t threshold;
    const char *wall_symbols, *open_symbols, *start_symbols, *goal_symbols;
    bool invert, collapse, ignore_marks, both_ways, ignore_case;

    word_list from, to;
    breadth_cell *start_cells, *goal_cells;
    uint64_t max_steps, max_length;
    const char *diagonal;
    breadth_moves moves;
    bool explore, verify;

    const char *count, *output, *distances, *image, *plot;
    uint64_t all_paths; /* how many at most; 0 without the option */
    bool count_states, path, levels, json, resume, stats, quiet;
    bool omit_costs; /* leave out of JSON what differs from run to run */

    thread_counts thread_counts;
    uint64_t repeats;
    breadth_options machine; /* with no default left to look up, after request_resolve() */
} request;

/* Free the request whether or not this succeeds. It refers to the arguments. */
breadth_status request_parse(request *request, int argc, char **argv, breadth_error *error);

/* Fills in what the options imply, and refuses those that contradict each other. */
breadth_status request_settle(request *request, breadth_error *error);

/* Looks up the machine's limits, of which this process is one of `neighbours` users. */
breadth_status request_resolve(request *request, unsigned neighbours, breadth_error *error);

/* No more threads than there are CPUs, except under stress. */
unsigned request_clamp_threads(const request *request, unsigned threads);

bool request_has(const request *request, const char *option_name);

/* Whether there are several inputs, so that each line of an answer names its own. */
bool request_is_batch(const request *request);
void request_free(request *request);

#endif
