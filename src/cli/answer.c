#include "cli/answer.h"

typedef struct path_walk {
    job *job;
    path_adder *add;
    uint64_t made;
} path_walk;

static bool visit_path(const char *const *states, uint64_t count, void *context) {
    path_walk *walk = context;
    job *job = walk->job;
    walk->add(job, states, count, walk->made++);
    return walk->made < job->request->all_paths && !job->worker->report->answer.failed;
}

void answer_each_path(job *job, path_adder *add) {
    breadth_options options = job_options(job);
    job->status = breadth_space_result_each_path(job->result, visit_path, &(path_walk){job, add, 0},
                                                 &options, &job->error);
}
