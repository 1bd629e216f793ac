/* Checks an exploration against a plain search. */
#ifndef BREADTH_SEARCH_VERIFY_EXPLORED_H
#define BREADTH_SEARCH_VERIFY_EXPLORED_H

#include "search/verify/verifier.h"

bool verify_explored(verifier *verifier);

#endif
