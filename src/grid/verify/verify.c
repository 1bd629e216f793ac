/* Checks a result against a plain search, which sees it only through the public functions. */
#include "grid/verify/steps.h"
#include "grid/verify/sums.h"

breadth_status breadth_grid_verify(const breadth_grid *grid, const breadth_grid_query *query,
                                   const breadth_result *result, const breadth_options *options,
                                   breadth_error *error) {
    run run;
    breadth_grid_query asked;
    if (!run_begin(&run, options, error) || !grid_accept_query(&run, grid, query, &asked))
        return run_status(&run);
    const breadth_shape searched = breadth_grid_result_axes(result),
                        shape = breadth_grid_shape(grid);
    if (searched.axes != shape.axes || searched.layers != shape.layers ||
        searched.rows != shape.rows || searched.cols != shape.cols) {
        run_record_failure(&run, BREADTH_INVALID,
                           "only a finished search of this grid can be verified");
        return run_status(&run);
    }
    run.progress.activity = "verifying";
    checker checker = {.run = &run, .grid = grid, .query = &asked, .result = result};
    const bool weighted = query_is_weighted(grid, &asked);
    if (weighted != breadth_grid_result_is_weighted(result))
        wrong(&checker, "the result does not measure steps as the query does");
    else if (checker_begin(&checker))
        (weighted ? check_by_sums : check_by_steps)(&checker);
    checker_end(&checker);
    return run_status(&run);
}
