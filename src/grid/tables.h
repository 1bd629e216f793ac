/* Many distance tables of one small map, as planners for many agents need.
 *
 * On such a map a level is a few hundred cells, too few to fill a flood's vectors. So the vectors
 * are filled with tables instead. Each node holds 32 distances, and takes the least of its
 * neighbours' plus the edge until none falls: Bellman and Ford's method. Passes run from each
 * corner in turn, as in the fast sweeping method, so one pass follows a path for as long as it
 * keeps its heading. Districts where nothing has changed are skipped. */
#ifndef BREADTH_GRID_TABLES_H
#define BREADTH_GRID_TABLES_H

#include "grid/strategy.h"
#include "grid/table_graph.h"

/* What the threads of one batch share. */
typedef struct tables tables;

/* One thread's group of tables. It lasts as long as the rest. */
typedef struct table_group table_group;

/* NULL if the queries are better answered one by one, or memory is short. Never fails the run. */
tables *tables_new(run *batch, const breadth_grid *grid, const breadth_grid_query *queries,
                   size_t count, strategy_use use);
uint64_t tables_memory(const tables *tables);

/* After every result that they gave has been freed. */
void tables_free(tables *tables);

/* Answers the job, computing the rest of its group too if that has not been done. False if the job
 * must be answered another way. `*group` is its thread's, and NULL at first. */
bool tables_answer(tables *tables, table_group **group, breadth_job *job);

#endif
