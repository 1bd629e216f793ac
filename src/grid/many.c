#include "grid/many.h"

#include "core/batch/batch.h"
#include "grid/search.h"
#include "grid/tables.h"

typedef struct many_queries {
    const breadth_grid *grid;
    const breadth_grid_query *queries;
    grid_tactics tactics;
    tables *tables; /* optional */
} many_queries;

/* Each thread's. */
typedef struct scratch {
    breadth_workspace *workspace;
    table_group *group;
} scratch;

static void search_one(const void *context, breadth_job *job, void **kept) {
    const many_queries *many = context;
    if (!*kept) {
        run run;
        run_begin(&run, NULL, NULL);
        *kept = memory_zeroed(&run, 1, sizeof(scratch));
    }
    scratch *own = *kept;
    if (own && many->tables && tables_answer(many->tables, &own->group, job)) return;
    if (own && !own->workspace) own->workspace = breadth_workspace_new();
    job->status =
        grid_search_with(many->tactics, own ? own->workspace : NULL, many->grid,
                         &many->queries[job->index], job->options, &job->result, job->error);
}

static void free_scratch(void *kept) {
    breadth_workspace_free(((scratch *)kept)->workspace);
    memory_free(NULL, kept);
}

breadth_status grid_search_many_with(grid_tactics tactics, const breadth_grid *grid,
                                     const breadth_grid_query *queries, size_t count,
                                     const breadth_batch *batch, const breadth_options *options,
                                     breadth_error *error) {
    run run;
    if (run_begin(&run, options, error) && (!grid || (count && !queries)))
        run_record_failure(&run, BREADTH_INVALID, "an argument is NULL");
    if (!grid || !run_ok(&run)) return run_status(&run);
    const many_queries many = {grid, queries, tactics,
                               tables_new(&run, grid, queries, count, tactics.tables)};
    batch_run(
        &run, count, batch,
        &(batch_search){.search = search_one,
                        .free_scratch = free_scratch,
                        .context = &many,
                        .problem_bytes = breadth_grid_memory(grid) + tables_memory(many.tables),
                        .group = many.tables ? TABLES_AT_ONCE : 0});
    tables_free(many.tables);
    return run_status(&run);
}

breadth_status breadth_grid_search_many(const breadth_grid *grid, const breadth_grid_query *queries,
                                        size_t count, const breadth_batch *batch,
                                        const breadth_options *options, breadth_error *error) {
    return grid_search_many_with((grid_tactics){0}, grid, queries, count, batch, options, error);
}
