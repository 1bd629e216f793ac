/* Answers as comma-separated rows. */
#ifndef BREADTH_CLI_OUTPUT_CSV_H
#define BREADTH_CLI_OUTPUT_CSV_H

#include "cli/output/answer.h"

void csv_add_header(text *csv, const search_request *search);
void csv_add_answer(answer *answer);

#endif
