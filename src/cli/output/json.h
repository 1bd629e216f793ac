/* Answers as JSON, an object a line. */
#ifndef BREADTH_CLI_OUTPUT_JSON_H
#define BREADTH_CLI_OUTPUT_JSON_H

#include "cli/output/answer.h"

void json_add_answer(answer *answer);

#endif
