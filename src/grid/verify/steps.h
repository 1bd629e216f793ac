/* Checks a search by unit steps against a plain queue. */
#ifndef BREADTH_GRID_VERIFY_STEPS_H
#define BREADTH_GRID_VERIFY_STEPS_H

#include "grid/verify/checker.h"

void check_by_steps(checker *checker);

#endif
