/* Checks a path that was found against a plain search. */
#ifndef BREADTH_SEARCH_VERIFY_FOUND_H
#define BREADTH_SEARCH_VERIFY_FOUND_H

#include "search/verify/verifier.h"

bool verify_found(verifier *verifier);

#endif
