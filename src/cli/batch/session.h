/* Turns a command's inputs into jobs, and has those that lack an answer run, here or by all ranks.
 */
#ifndef BREADTH_CLI_BATCH_SESSION_H
#define BREADTH_CLI_BATCH_SESSION_H

#include "cli/batch/collector.h"
#include "cli/batch/runner.h"

/* Answers every input. */
void session_run(session *session, collector *collector);

/* Answers a prepared problem's question, or its queries or cases. */
void session_ask(session *session, problem *problem, collector *collector);

#endif
