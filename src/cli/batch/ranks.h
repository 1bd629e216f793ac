/* Other processes that can take a share of the work. This process reads the command line and
 * writes the output as ever, and calls on them here. breadth has none, and breadth-mpi supplies its
 * ranks. */
#ifndef BREADTH_CLI_BATCH_RANKS_H
#define BREADTH_CLI_BATCH_RANKS_H

#include "cli/args/machine.h"
#include "cli/batch/report.h"
#include "cli/problems/problem.h"

typedef struct ranks {
    machine_share share;
    /* Runs these jobs everywhere: a problem's queries or cases or, with no problem, inputs. */
    void (*run_jobs)(const inputs *inputs, const char *fingerprint, problem *problem,
                     const number_list *jobs, receiver *receiver);
    /* Answers the problem's own query, with the states divided among the ranks. */
    breadth_status (*search)(const problem *problem, const breadth_options *options,
                             breadth_result **result, breadth_error *error);
} ranks;

typedef enum ranks_use { RANKS_IDLE, RANKS_SHARE_JOBS, RANKS_SPAN_SEARCH } ranks_use;

/* What other ranks can do for these inputs. `why_idle` may be NULL. */
ranks_use ranks_use_for(const inputs *inputs, const char **why_idle);

#endif
