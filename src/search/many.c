/* Many queries of one space. */
#include "core/batch/batch.h"
#include "search/solve.h"

typedef struct many_queries {
    const breadth_space *space;
    const breadth_space_query *queries;
    perimeter perimeter;
} many_queries;

static void search_one(const void *context, breadth_job *job, void **scratch) {
    (void)scratch;
    const many_queries *many = context;
    job->status = solve_query(many->space, &many->queries[job->index], &many->perimeter,
                              job->options, &job->result, job->error);
}

static bool check_queries(run *run, many_queries many, size_t count) {
    if (!many.space || (count && !many.queries))
        return run_fail(run, BREADTH_INVALID, "an argument is NULL");
    for (size_t i = 0; i < count; i++) {
        const breadth_space_query *query = &many.queries[i];
        if (query->cluster) return run_fail(run, BREADTH_INVALID, "query %zu has a cluster", i + 1);
    }
    return true;
}

/* A search that spills holds dozens of files open. */
static bool any_spills(const breadth_space_query *queries, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (queries[i].spill) return true;
    return false;
}

breadth_status breadth_space_search_many(const breadth_space *space,
                                         const breadth_space_query *queries, size_t count,
                                         const breadth_batch *batch, const breadth_options *options,
                                         breadth_error *error) {
    run run;
    many_queries many = {space, queries, {0}};
    if (!run_begin(&run, options, error) || !check_queries(&run, many, count) ||
        !run_require(&run, batch))
        return run_status(&run);
    breadth_batch asked = *batch;
    asked.in_turn |= any_spills(queries, count);
    if (perimeter_make(&run, &many.perimeter, space, queries, count))
        batch_run(
            &run, count, &asked,
            &(batch_search){.search = search_one,
                            .context = &many,
                            .problem_bytes = breadth_space_memory(space) + many.perimeter.memory});
    perimeter_free(&many.perimeter);
    return run_status(&run);
}
