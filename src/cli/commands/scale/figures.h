/* What scale has measured, for people, for scripts and as a plot. */
#ifndef BREADTH_CLI_COMMANDS_SCALE_FIGURES_H
#define BREADTH_CLI_COMMANDS_SCALE_FIGURES_H

#include "cli/commands/scale/measure.h"
#include "cli/commands/scale/platform.h"

void figures_add(text *out, scale_series *series, bool is_first, const platform *platform,
                 const request *request);

breadth_status figures_plot(scale_series *series, size_t count, const platform *platform,
                            const request *request, breadth_error *error);

#endif
