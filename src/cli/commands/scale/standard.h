/* The standard workloads, by which machines are compared. */
#ifndef BREADTH_CLI_COMMANDS_SCALE_STANDARD_H
#define BREADTH_CLI_COMMANDS_SCALE_STANDARD_H

#include "cli/commands/scale/workload.h"

/* The first few are generated grids, which can be grown for --weak. */
enum { STANDARD_WORKLOADS = 6, STANDARD_GRIDS = 3 };

/* Its rules or words are made here, not read from a file. It must not move. */
typedef struct standard {
    char name[80], spec[48], seeds[32], start[48];
    request request;
    inputs inputs;
    breadth_rule_list rules;
    breadth_word_list words;
} standard;

/* How many times the workloads are doubled, to give so many threads enough to do. */
unsigned standard_doublings(unsigned threads);

/* Takes what it can from the user's request. Free it whether or not this succeeds. */
breadth_status standard_init(standard *standard, size_t index, unsigned doublings,
                             const request *asked, breadth_error *error);
void standard_free(standard *standard);

/* Gives its rules or words to a workload that was made from its inputs. */
void standard_lend(const standard *standard, workload *workload);

#endif
