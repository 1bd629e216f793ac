/* Writes a finished text. */
#ifndef BREADTH_CLI_OUTPUT_SAVE_H
#define BREADTH_CLI_OUTPUT_SAVE_H

#include "cli/support/text.h"

/* To a file that appears whole or not at all, or to standard output for "-". */
breadth_status save_text(const char *path, const text *text, breadth_error *error);

#endif
