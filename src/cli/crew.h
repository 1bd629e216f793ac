/* Other processes that can take a share of the work. This process reads the command line and
 * writes the output as ever, and calls on them here. breadth has none; breadth-mpi has its ranks.
 */
#ifndef BREADTH_CLI_CREW_H
#define BREADTH_CLI_CREW_H

#include "cli/job.h"

typedef struct crew {
    unsigned neighbours; /* processes on this machine, this one included */
    /* Runs the feed's jobs everywhere: the problem's queries or, with no problem, the inputs. */
    void (*share)(const session *session, problem *problem, uint64_t count, feed *feed);
    /* breadth_space_search(), with the states divided among the processes. */
    breadth_status (*search)(const problem *problem, const breadth_space_query *query,
                             const breadth_options *options, breadth_result **result,
                             breadth_error *error);
} crew;

typedef enum crew_use { CREW_IDLES, CREW_SHARES_JOBS, CREW_SPANS_SEARCH } crew_use;

/* What a crew can do for these inputs. `why_idle` may be NULL. */
crew_use crew_use_for(const inputs *inputs, const char **why_idle);

#endif
