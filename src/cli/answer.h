/* Writes a job's answer in its worker's report. Making every path is work that can be stopped, so
 * these may change the job's status. */
#ifndef BREADTH_CLI_ANSWER_H
#define BREADTH_CLI_ANSWER_H

#include "cli/job.h"

void answer_plainly(job *job);
void answer_in_json(job *job);

/* Calls `add` with each of the shortest paths that were asked for, numbered from 0. */
typedef void path_adder(job *job, const char *const *states, uint64_t count, uint64_t number);
void answer_each_path(job *job, path_adder *add);

static inline bool answer_found(const job *job) {
    return !job->status && breadth_result_outcome(job->result) == BREADTH_FOUND;
}

#endif
