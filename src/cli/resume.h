/* Works out what a file of answers from an earlier run is still good for. */
#ifndef BREADTH_CLI_RESUME_H
#define BREADTH_CLI_RESUME_H

#include "cli/inputs.h"

/* Consecutive jobs whose answers are consecutive lines. */
typedef struct kept_run {
    uint64_t first_job, end_job, first_byte, end_byte;
} kept_run;

typedef struct kept_answers {
    kept_run *runs;
    size_t count, capacity;
    const char *changed_input; /* the first of theirs that is newer than the file, or NULL */
} kept_answers;

enum { FINGERPRINT_SIZE = 17 };

/* A digest of the options that decide the answers, and of the queries. */
void resume_fingerprint(const request *request, char fingerprint[FINGERPRINT_SIZE]);

/* Only reads the file. Refuses one with a line that this request could not have written. */
breadth_status resume_scan(kept_answers *kept, const inputs *inputs, const char *fingerprint,
                           breadth_error *error);

#endif
