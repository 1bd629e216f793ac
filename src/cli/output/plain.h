/* Answers as lines of text. */
#ifndef BREADTH_CLI_OUTPUT_PLAIN_H
#define BREADTH_CLI_OUTPUT_PLAIN_H

#include "cli/output/answer.h"

void plain_add_answer(answer *answer);

/* One line of --levels. */
void plain_add_level(const answer *answer, uint64_t level, uint64_t states);

#endif
