/* Checks a search by lengths or costs against Dijkstra's, to the last bit. */
#ifndef BREADTH_GRID_VERIFY_SUMS_H
#define BREADTH_GRID_VERIFY_SUMS_H

#include "grid/verify/checker.h"

void check_by_sums(checker *checker);

#endif
