/* One job: a question put to a loaded problem, and its answer. */
#ifndef BREADTH_CLI_JOB_H
#define BREADTH_CLI_JOB_H

#include "cli/inputs.h"
#include "cli/pool.h"
#include "cli/resume.h"

/* What all the jobs of a command share. */
typedef struct session {
    const request *request;
    const inputs *inputs;
    const struct crew *crew; /* other processes, or NULL */
    char fingerprint[FINGERPRINT_SIZE];
    breadth_output *tables; /* with --queries and --distances */
} session;

/* An input in memory. Threads may query it at once. */
typedef struct problem {
    const session *session;
    uint64_t input;
    const char *name;
    seed_name name_storage;
    double began, load_seconds, index_seconds;

    const breadth_grid *grid;
    breadth_grid *generated;
    breadth_maze *maze;

    const breadth_rule_list *rules;
    const breadth_word_list *words;
    breadth_rule_list *rule_file;
    breadth_word_list *word_file;
    breadth_space *space;

    breadth_query_list *queries;
} problem;

typedef struct job {
    const request *request;
    const problem *problem;
    worker *worker;
    uint64_t query; /* from 1; 0 without queries */
    breadth_status status;
    breadth_error error;
    breadth_result *result;
    double search_seconds;
} job;

void job_begin(job *job, const problem *problem, worker *worker);

/* For the job's next call into the library: its share of the machine, and the time it has left. */
breadth_options job_options(job *job);
breadth_options job_options_for_verifying(job *job);

/* Fails the job unless it has a start and, if it needs one, a goal. */
bool job_has_ends(job *job, size_t starts, size_t goals);

/* Whether the job has not failed, and nothing has interrupted it. */
bool job_may_go_on(job *job);
void job_warn(job *job, const char *message);

/* Searches, and does all that the options ask for besides. Failures go in the job's status. */
void job_ask_maze(job *job);
void job_ask_strings(job *job);

/* Writes the answer or the failure in the worker's report, and frees the result. */
breadth_status job_end(job *job);

/* Reads or generates the input, and its queries. */
void problem_load(problem *problem, job *job);

/* Builds what searches of strings need. This counts as searching. */
void problem_index(problem *problem, job *job);
void problem_init(problem *problem, const session *session, uint64_t input);
void problem_free(problem *problem);

#endif
