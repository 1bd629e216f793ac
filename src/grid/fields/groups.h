/* Many fields of one small map, as planners for many agents need.
 *
 * On such a map a level is a few hundred cells, too few to fill a flood's vectors. So the vectors
 * are filled with fields instead. Each node holds 32 distances, and takes the least of its
 * neighbours' plus the edge until none falls: Bellman and Ford's method. Passes run from each
 * corner in turn, as in the fast sweeping method, so one pass follows a path for as long as it
 * keeps its heading. Tiles where nothing has changed are skipped. */
#ifndef BREADTH_GRID_FIELDS_GROUPS_H
#define BREADTH_GRID_FIELDS_GROUPS_H

#include "grid/fields/contraction.h"
#include "grid/search.h"

/* What the threads of one batch share, and what each has of its own. */
typedef struct field_batch field_batch;
typedef struct field_group field_group;

/* NULL if the queries are better answered one by one, or memory is short. Never fails the run. */
field_batch *field_batch_new(run *batch, const breadth_grid *grid,
                             const breadth_grid_query *queries, size_t count, bool forced);
uint64_t field_batch_memory(const field_batch *batch);
void field_batch_free(field_batch *batch);

/* Answers the job, computing the rest of its group too if that has not been done. False if the job
 * must be answered another way. `*group` is its thread's, and NULL at first. */
bool field_group_answer(field_batch *batch, field_group **group, breadth_job *job);

/* These take NULL too. */
uint64_t field_group_memory(const field_group *group);
void field_group_free(field_group *group);

#endif
