/* Sums up what decides the answers, so that --resume can tell its own files from others. */
#ifndef BREADTH_CLI_BATCH_FINGERPRINT_H
#define BREADTH_CLI_BATCH_FINGERPRINT_H

#include "cli/args/request.h"

enum { FINGERPRINT_SIZE = 17 };

/* A digest of the options that decide the answers, and of the queries. */
void fingerprint_of(const request *request, char fingerprint[FINGERPRINT_SIZE]);

#endif
