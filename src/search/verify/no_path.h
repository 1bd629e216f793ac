/* Checks a claim that there is no path against a plain search. */
#ifndef BREADTH_SEARCH_VERIFY_NO_PATH_H
#define BREADTH_SEARCH_VERIFY_NO_PATH_H

#include "search/verify/verifier.h"

bool verify_no_path(verifier *verifier);

#endif
