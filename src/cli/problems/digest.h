/* Sums up the bytes of an input, so that --resume can tell that it has been edited. */
#ifndef BREADTH_CLI_PROBLEMS_DIGEST_H
#define BREADTH_CLI_PROBLEMS_DIGEST_H

#include "cli/args/request.h"

enum { DIGEST_SIZE = 17 };

/* Of the file and of any picture that it names. Empty for one that cannot be read again. */
void digest_input(const request *request, const char *path, char digest[DIGEST_SIZE]);

#endif
