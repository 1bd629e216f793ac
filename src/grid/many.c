/* Many queries of one grid. */
#include "core/batch.h"
#include "grid/search.h"

typedef struct many_queries {
    const breadth_grid *grid;
    const breadth_grid_query *queries;
} many_queries;

static void search_one(const void *context, breadth_job *job, void **scratch) {
    const many_queries *many = context;
    if (!*scratch) *scratch = breadth_workspace_new();
    job->status =
        grid_search_with(USUAL_TACTICS, *scratch, many->grid, sized_item(many->queries, job->index),
                         job->options, &job->result, job->error);
}

static void free_scratch(void *scratch) { breadth_workspace_free(scratch); }

breadth_status breadth_grid_search_many(const breadth_grid *grid, const breadth_grid_query *queries,
                                        size_t count, const breadth_batch *batch,
                                        const breadth_options *options, breadth_error *error) {
    run run;
    const many_queries many = {grid, queries};
    if (run_begin(&run, options, error) && (!grid || (count && !queries)))
        run_record_failure(&run, BREADTH_INVALID, "an argument is NULL");
    if (run_ok(&run))
        batch_run(&run, count, batch,
                  &(batch_search){search_one, free_scratch, &many, breadth_grid_memory(grid), 0});
    return run_status(&run);
}
