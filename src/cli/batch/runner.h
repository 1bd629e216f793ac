/* Runs jobs in this process, as a batch of the library's, and passes their reports on in order. */
#ifndef BREADTH_CLI_BATCH_RUNNER_H
#define BREADTH_CLI_BATCH_RUNNER_H

#include "cli/batch/ranks.h"

/* What all the jobs of a command share. */
typedef struct session {
    const inputs *inputs;
    const ranks *ranks;      /* or NULL */
    const char *fingerprint; /* empty unless the answers are to carry one */
    breadth_output *tables;  /* with --queries and --distances */
} session;

/* With no problem, the jobs are inputs. Otherwise they are a prepared problem's queries, its cases,
 * or its one question. */
void run_jobs(const session *session, problem *problem, const number_list *jobs,
              receiver *receiver);

/* Each takes a problem one step, with every thread. A failure is reported as the input's answer. */
bool run_load(const session *session, problem *problem, receiver *receiver);
bool run_prepare(const session *session, problem *problem, receiver *receiver);

#endif
