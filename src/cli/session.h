/* Turns a command's inputs and queries into jobs. */
#ifndef BREADTH_CLI_SESSION_H
#define BREADTH_CLI_SESSION_H

#include "cli/job.h"
#include "cli/ledger.h"

/* Answers every input. */
void session_run(session *session, ledger *ledger);

/* Loads a problem and its queries. A failure is reported to the feed as the input's answer. */
bool session_load(problem *problem, feed *feed);

/* Indexes a loaded problem, and reports a failure in the same way. */
bool session_index(problem *problem, feed *feed);

/* Answers an indexed problem's question, or its queries. */
void session_ask(session *session, problem *problem, ledger *ledger);

/* The jobs of a problem's queries or, with no problem, of the inputs, when this process can expect
 * about `count` of them. */
jobs session_jobs(const session *session, problem *problem, uint64_t count);

#endif
