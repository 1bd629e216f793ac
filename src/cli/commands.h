/* The commands. Each returns its exit status. */
#ifndef BREADTH_CLI_COMMANDS_H
#define BREADTH_CLI_COMMANDS_H

#include "cli/crew.h"

/* The whole program. The crew may be NULL. Leaves the request for the caller to free. */
int program_run(request *request, int argc, char **argv, const crew *crew);

int command_search(const request *request, const crew *crew);
int command_gen(const request *request);
int command_scale(const request *request);

void help_describe(text *help, const request *request);

/* Tells the user that the crew has nothing to do, and why. */
void warn_of_idle_crew(const request *request, const char *why);

/* Writes a file whole, or standard output for "-". */
breadth_status save_text(const char *path, const text *text, breadth_error *error);

#endif
