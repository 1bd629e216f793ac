/* One job of a batch, from its search to its report. */
#ifndef BREADTH_CLI_BATCH_JOB_H
#define BREADTH_CLI_BATCH_JOB_H

#include "cli/batch/report.h"
#include "cli/problems/problem.h"

typedef struct job {
    breadth_job *slot; /* the library's side of it, which holds the status and the result */
    const problem *problem;
    const char *fingerprint;
    breadth_output *tables; /* with --queries and --distances */
    uint64_t query;         /* from 1; 0 without queries */
    uint64_t levels_written;
    report report;
} job;

/* For the job's next call into the library: its share of the machine, and the time it has left. */
breadth_options job_options(const job *job);

/* Whether the job has not failed, and nothing has interrupted it. */
bool job_may_go_on(job *job);

/* These do nothing once the job has failed. The problem is the job's. */
void job_load(job *job, problem *problem);
void job_prepare(job *job, problem *problem);

void job_warn(job *job, const char *message);

/* Writes a level that has just been completed, if levels are to be shown so. */
bool job_show_level(job *job, uint64_t level, uint64_t states);

/* After the search: does all else that the options ask for, fills in the report, and frees the
 * result. */
void job_finish(job *job);

#endif
