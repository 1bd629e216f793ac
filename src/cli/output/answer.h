/* One search's answer, and what its plain, JSON and CSV forms have in common. */
#ifndef BREADTH_CLI_OUTPUT_ANSWER_H
#define BREADTH_CLI_OUTPUT_ANSWER_H

#include "cli/args/request.h"
#include "cli/output/totals.h"
#include "cli/support/text.h"

/* Listing every path is work that can be stopped, so writing an answer may change its status. */
typedef struct answer {
    const request *request;
    text *text; /* where it is written */
    const char *input, *fingerprint, *digest;
    const char *no_path;        /* how the plain form says so */
    uint64_t query;             /* from 1; 0 without queries */
    breadth_shape shape;        /* of a grid */
    const breadth_frame *frame; /* with --world */
    bool is_blocked;            /* for a summary: the start is on a wall */
    breadth_status status;
    breadth_error *error;
    const breadth_result *result;   /* may be NULL after a failure */
    const breadth_options *options; /* for listing paths */
    double load_seconds, search_seconds;
    uint64_t levels_written; /* while the search ran */
} answer;

bool answer_is_found(const answer *answer);

/* "found", "stopped" and so on. */
const char *answer_status_name(const answer *answer);

/* Whether it has states and a depth, and those. */
bool answer_has_counts(const answer *answer);
uint64_t answer_states(const answer *answer);
uint64_t answer_depth(const answer *answer);

/* By lengths or costs: that of the path, or the greatest explored. Otherwise NAN. */
double answer_cost(const answer *answer);

verdict answer_verdict(const answer *answer);

/* Writes a cell's numbers, or its position, parted by commas. */
void answer_add_cell(const answer *answer, breadth_cell cell);

/* Calls `add` with each of the shortest paths that were asked for, numbered from 0. */
typedef void path_adder(answer *answer, const char *const *states, uint64_t count, uint64_t number);
void answer_each_path(answer *answer, path_adder *add);

/* Writes the name of each move on the path that was found, with `between` between them. */
void answer_add_moves(const answer *answer, void (*add)(text *, const char *), const char *between);

#endif
