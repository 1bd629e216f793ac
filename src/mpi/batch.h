/* Spreads inputs, queries or cases over the ranks. Each rank reads its inputs itself. */
#ifndef BREADTH_MPI_BATCH_H
#define BREADTH_MPI_BATCH_H

#include "cli/problems/problem.h"
#include "mpi/order.h"

void batch_lead(const inputs *inputs, const char *fingerprint, problem *problem,
                const number_list *jobs, receiver *receiver);
void batch_follow(const inputs *inputs, const order *order);

#endif
