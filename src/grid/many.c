#include "grid/many.h"

#include "core/batch/batch.h"
#include "grid/plan.h"

typedef struct many_queries {
    const breadth_grid *grid;
    const breadth_grid_query *queries;
    grid_overrides overrides;
    field_batch *fields; /* optional */
} many_queries;

/* Each thread's. */
typedef struct scratch {
    breadth_workspace *workspace;
    field_group *group;
} scratch;

static void search_one(const void *context, breadth_job *job, void **kept) {
    const many_queries *many = context;
    if (!*kept) {
        run run;
        run_begin(&run, NULL, NULL);
        *kept = memory_zeroed(&run, 1, sizeof(scratch));
    }
    scratch *own = *kept;
    if (own && many->fields && !query_is_weighted(many->grid, &many->queries[job->index]) &&
        field_group_answer(many->fields, &own->group, job))
        return;
    if (own && !own->workspace) own->workspace = breadth_workspace_new();
    const grid_context shared = {many->overrides, own ? own->workspace : NULL,
                                 field_batch_memory(many->fields) +
                                     (own ? field_group_memory(own->group) : 0)};
    job->status = grid_search_in(&shared, many->grid, &many->queries[job->index], job->options,
                                 &job->result, job->error);
}

static void free_scratch(void *kept) {
    breadth_workspace_free(((scratch *)kept)->workspace);
    field_group_free(((scratch *)kept)->group);
    memory_free(NULL, kept);
}

breadth_status grid_search_many_with(grid_overrides overrides, const breadth_grid *grid,
                                     const breadth_grid_query *queries, size_t count,
                                     const breadth_batch *batch, const breadth_options *options,
                                     breadth_error *error) {
    run run;
    if (!run_begin(&run, options, error) || !run_require(&run, grid && (!count || queries)))
        return run_status(&run);
    many_queries many = {grid, queries, overrides, NULL};
    if (count && !query_is_weighted(grid, queries) && plan_groups(grid, count, overrides))
        many.fields = field_batch_new(&run, grid, queries, count, overrides.groups == ALWAYS);
    batch_run(&run, count, batch,
              &(batch_search){.search = search_one,
                              .free_scratch = free_scratch,
                              .context = &many,
                              .problem_bytes =
                                  breadth_grid_memory(grid) + field_batch_memory(many.fields),
                              .group = many.fields ? FIELDS_AT_ONCE : 0});
    field_batch_free(many.fields);
    return run_status(&run);
}

breadth_status breadth_grid_search_many(const breadth_grid *grid, const breadth_grid_query *queries,
                                        size_t count, const breadth_batch *batch,
                                        const breadth_options *options, breadth_error *error) {
    return grid_search_many_with((grid_overrides){0}, grid, queries, count, batch, options, error);
}
