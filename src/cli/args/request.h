/* What the command line asks for, in a part for each stage of the work. */
#ifndef BREADTH_CLI_ARGS_REQUEST_H
#define BREADTH_CLI_ARGS_REQUEST_H

#include "cli/args/ends.h"
#include "cli/support/numbers.h"

#include <breadth/io.h>

/* Bits, so that an option can list the commands that take it. */
enum {
    MAZE = 1,
    REWRITE = 2,
    LADDER = 4,
    GEN = 8,
    SCALE = 16,
    PUZZLE = 32,
    SPACES = REWRITE | LADDER | PUZZLE,
    SEARCHES = MAZE | SPACES,
    ALL_COMMANDS = SEARCHES | GEN | SCALE
};

enum {
    JUDGES_REWRITE_STEPS = 10,
    MOST_THREAD_COUNTS = 64,
    MOST_SPEC_BYTES = 200,
    MOST_REPEATS = 100000
};

typedef struct word_list {
    const char **words;
    size_t count;
} word_list;

/* A value for each axis. */
typedef struct lengths {
    double each[3];
    size_t count;
} lengths;

enum { MOST_PHASES = 256 };

typedef struct phase_list {
    double each[MOST_PHASES];
    size_t count;
} phase_list;

/* Which problems, and how to read them. */
typedef struct input_request {
    word_list files, specs;
    const char *files_from;
    number_list seeds;
    bool has_seed_range, cases;
    breadth_read_options how;
    bool both_ways, ignore_case;
    const char *variables, *metric, *only, *unknown, *costs, *zero;
    phase_list phases;
} input_request;

/* What to ask of each. */
typedef struct search_request {
    word_list from, to;
    maze_ends starts, goals; /* the same, as places in a grid */
    const char *scramble, *queries, *diagonal, *checkpoint, *spill, *symmetry;
    uint64_t max_steps, max_length;
    const char *connectivity, *tortuosity;
    breadth_moves neighbours; /* what --diagonal or --connectivity comes to */
    lengths spacing;
    double max_cost, radius;
    bool has_max_cost, euclidean, world, check;
    bool weighted; /* the answers are lengths or costs */
    double checkpoint_seconds;
    uint64_t all_paths; /* how many at most; 0 without the option */
    bool reverse, explore, levels, classes, path, moves, verify;
} search_request;

/* What to write, and where. */
typedef struct output_request {
    const char *path, *distances, *image, *edges, *plot;
    const char *count, *dtype;
    size_t distance_bytes; /* for steps, 0 unless told */
    bool json, csv, summary, resume, stats, quiet;
    bool count_states;
    bool is_batch;     /* there are several inputs, so each line of an answer names its own */
    bool omit_answers; /* a summary takes their place */
    bool omit_effort;  /* leave out of JSON what differs from run to run */
} output_request;

typedef struct thread_counts {
    unsigned each[MOST_THREAD_COUNTS];
    size_t count;
} thread_counts;

/* How scale times it. A search takes only the first count of threads. */
typedef struct timing_request {
    thread_counts threads;
    uint64_t repeats;
    bool weak;
} timing_request;

typedef struct request {
    unsigned command; /* one bit; for scale, the search that it times, or none */
    bool scale, help, version;
    const char **given; /* for each row of the table of options, its last value or NULL */
    input_request input;
    search_request search;
    output_request output;
    timing_request timing;
    breadth_options machine; /* with no default left to look up, after machine_resolve() */
    const char **setting_names;
} request;

#endif
