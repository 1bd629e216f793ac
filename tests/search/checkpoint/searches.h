/* Searches with a checkpoint in the folder "saved", and ways to cut them short. */
#ifndef BREADTH_TESTS_CHECKPOINT_SEARCHES_H
#define BREADTH_TESTS_CHECKPOINT_SEARCHES_H

#include "strings/cases.h"
#include "support/scratch.h"

#define NOT_RESUMED UINT64_MAX

/* How one run is made. */
typedef struct conditions {
    unsigned threads;    /* if not 0, so many under stress */
    uint64_t polls;      /* if not 0, it is cancelled at this poll */
    uint64_t max_memory; /* if not 0 */
    double seconds;      /* between checkpoints */
    const breadth_cluster *cluster;
    bool spills;  /* to the folder "spilled"; under stress, from its second level on */
    bool unsaved; /* it has no checkpoint */
} conditions;

typedef struct outcome {
    breadth_status status;
    breadth_error error, warning;
    unsigned warnings;
    uint64_t resumed_at; /* or NOT_RESUMED */
    uint64_t depth, peak_memory, most_disk_shown;
    breadth_storage storage;
    uint64_t levels_reported; /* to on_level, in order from 0 */
    uint64_t answer;          /* a hash of all that a finished search gave */
} outcome;

/* Any thread may call it. */
outcome run_saving(const breadth_space *space, const breadth_space_query *query, conditions how);

/* What the search gives with no checkpoint, once verified. */
uint64_t right_answer(const breadth_space *space, const breadth_space_query *query);

/* Runs to the end, and checks the answer. */
outcome finish(const breadth_space *space, const breadth_space_query *query, uint64_t answer);

breadth_space *puzzle_from(const char *spec);

/* A caller's own space: the numbers below 100 as two digits, with a step to one more or to three
 * times as many. A state has its NUL, so that it reads as text. If asked, a test finds "97". */
breadth_space *numbers_space(const char *name, bool goal_test);

/* The files in "spilled", with names or without. */
size_t count_spilled(void);
void remove_saved(void);
size_t count_saved(const char *pattern);

/* A hash of the names and contents of the folder's files. */
uint64_t hash_saved(void);

#endif
