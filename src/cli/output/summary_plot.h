/* --plot for a summary of generated grids. */
#ifndef BREADTH_CLI_OUTPUT_SUMMARY_PLOT_H
#define BREADTH_CLI_OUTPUT_SUMMARY_PLOT_H

#include "cli/args/request.h"
#include "cli/output/totals.h"

/* The density in a spec that has been checked, or NAN if its kind has none. */
double density_written(const char *spec);

/* There are totals for each spec. */
breadth_status summary_plot(const request *request, const totals *totals, breadth_error *error);

#endif
