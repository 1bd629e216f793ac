/* --summary: a row for each group of inputs. */
#ifndef BREADTH_CLI_OUTPUT_SUMMARY_H
#define BREADTH_CLI_OUTPUT_SUMMARY_H

#include "cli/args/inputs.h"
#include "cli/output/totals.h"

/* Given each group's totals, prints the rows and saves any plot. With no answer among them, they
 * replace no earlier result. */
breadth_status summary_write(const inputs *inputs, const totals *totals, bool has_answer,
                             breadth_error *error);

/* The first file, and how many follow it; or the same for specs with their seeds. */
void summary_add_name(text *name, const inputs *inputs);

#endif
