/* Many jobs side by side, within one limit of threads and memory, with their results in order.
 *
 * The threads and the memory are divided among the jobs that run at once. A job that outgrows its
 * share is run again alone, and while most do, fewer run at once. Three jobs or fewer run in turn,
 * each with every thread.
 *
 * The options' timeout is for the whole batch: the jobs that it cuts off are still delivered, as
 * BREADTH_TIMED_OUT. Once on_progress has cancelled it, no more jobs begin. That callback runs on
 * the calling thread, perhaps while another is in one of those below. It gets a long job's own
 * figures if only one runs at a time, and otherwise the share done, under the activity "batch".
 * The options' on_warning and on_level go unused: the batch has its own, which are told the job. */
#ifndef BREADTH_BATCH_H
#define BREADTH_BATCH_H

#include <breadth/result.h>

/* Owned by the library, and valid during a callback. */
typedef struct breadth_job {
    uint64_t index;        /* from 0 */
    unsigned side_by_side; /* the jobs that may run at once, this one included */
    /* For the calls that `work` makes: the job's share of the machine, and the time left. */
    const breadth_options *options;
    /* `work` may keep what it likes here, for the later jobs of its thread. NULL at first. */
    void **local;

    /* The outcome. The _search_many() functions set these four before `work`, which may change
     * them. The library frees the result, unless `work` has done so and left NULL. */
    breadth_status status;
    breadth_error *error; /* meaningful only with a status */
    breadth_result *result;
    double search_seconds;

    /* The batch's data_size bytes, zeroed at first, that carry things from `work` to `deliver`. */
    void *data;
    /* `work` notes here what else the data holds, so that waiting jobs cannot fill the memory. */
    uint64_t held_bytes;
} breadth_job;

/* Every callback is optional. */
typedef struct breadth_batch {
    /* Called side by side on any threads, and again if the job is run again. After the timeout,
     * breadth_batch_run() no longer calls it. */
    void (*work)(breadth_job *job, void *context);
    /* Called once for each job, in order and one at a time, on any thread, and perhaps within a
     * call that a later job makes with its options. Return false to end the batch, which is no
     * error. */
    bool (*deliver)(const breadth_job *job, void *context);
    /* Called on the job's thread by the calls that use its options. */
    void (*on_warning)(breadth_job *job, const char *message, void *context);
    void (*on_level)(breadth_job *job, uint64_t level, uint64_t states, void *context);
    /* Called for each job's data after delivery, or in its place, and for each thread's `local`. */
    void (*free_data)(void *data, void *context);
    void (*free_local)(void *local, void *context);
    void *context;
    size_t data_size;
    bool in_turn; /* one job at a time, and so never a second try */
} breadth_batch;

static inline breadth_batch breadth_batch_defaults(void) {
    breadth_batch batch;
    memset(&batch, 0, sizeof batch);
    return batch;
}

BREADTH_API void breadth_batch_init(breadth_batch *batch, size_t size);

/* Runs `count` jobs of the caller's own. Like the _search_many() functions, it fails only if the
 * batch as a whole does: each job has its own status. */
BREADTH_API breadth_status breadth_batch_run(uint64_t count, const breadth_batch *batch,
                                             const breadth_options *options, breadth_error *error);

/* For `work` with more output than it can hold: waits until all earlier jobs are delivered. The job
 * is then never run again, and is delivered before its thread begins another. If false, it must
 * return with nothing written; it will be run again unless the batch has ended. */
BREADTH_API bool breadth_job_await_turn(breadth_job *job);

#endif
