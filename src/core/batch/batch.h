/* The scheduler behind <breadth/batch.h>. */
#ifndef BREADTH_CORE_BATCH_BATCH_H
#define BREADTH_CORE_BATCH_BATCH_H

#include "core/run.h"

#include <breadth/batch.h>

/* The search that a _search_many() function puts before each job's `work`. */
typedef struct batch_search {
    /* Sets the job's status and result. `scratch` is its thread's, and NULL at first. */
    void (*search)(const void *context, breadth_job *job, void **scratch);
    void (*free_scratch)(void *scratch);
    const void *context;
    uint64_t problem_bytes; /* counted by every job, though held only once */
    /* Optional: a thread takes jobs in whole groups of this size, to share work among them. After
     * a job has been deferred, a thread with new scratch may begin in the middle of a group. */
    uint64_t group;
} batch_search;

/* The search may be NULL. */
void batch_run(run *run, uint64_t count, const breadth_batch *batch, const batch_search *search);

#endif
