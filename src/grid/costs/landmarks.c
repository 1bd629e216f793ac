#include "grid/costs/landmarks.h"

#include "core/memory.h"

#include <float.h>

typedef struct survey {
    run *run;
    const breadth_grid *grid;
    breadth_grid_query query; /* for a field */
    double *field;
    float *nearest; /* each cell's least sum from any of the fields so far; -1 if out of reach */
    breadth_cell farthest;
    double greatest;
} survey;

static bool explore(survey *survey) {
    const run *run = survey->run;
    breadth_options options = run->options;
    options.on_warning = NULL;
    options.on_progress = NULL;
    breadth_result *result;
    const bool explored =
        breadth_grid_search(survey->grid, &survey->query, &options, &result, NULL) == BREADTH_OK &&
        breadth_result_states(result) > 1;
    if (explored) survey->greatest = higher_of(breadth_grid_result_cost(result), survey->greatest);
    breadth_result_free(result);
    return explored && survey->greatest < FLT_MAX / 2;
}

/* The next landmark is the cell that is farthest from all so far. */
static void choose_next(survey *survey, bool afresh) {
    const uint64_t cells = point_count(survey->grid->size), cols = survey->grid->shape.cols;
    uint64_t farthest = 0;
    float most = -1;
    for (uint64_t cell = 0; cell < cells; cell++) {
        float sum = survey->field[cell] < INFINITY ? (float)survey->field[cell] : -1;
        if (!afresh && survey->nearest[cell] < sum) sum = survey->nearest[cell];
        survey->nearest[cell] = sum;
        if (sum > most) {
            most = sum;
            farthest = cell;
        }
    }
    survey->farthest = (breadth_cell){farthest / cols, farthest % cols};
    survey->query.starts = &survey->farthest;
}

static bool place_landmarks(survey *survey, landmarks *made) {
    const uint64_t cells = point_count(survey->grid->size);
    if (!explore(survey)) return false;
    for (unsigned i = 0; i < LANDMARKS; i++) {
        choose_next(survey, i < 2); /* the first field is no landmark's */
        if (!explore(survey)) return false;
        for (uint64_t cell = 0; cell < cells; cell++)
            made->sums[cell].from[i] =
                survey->field[cell] < INFINITY ? (float)survey->field[cell] : 0;
    }
    made->error = survey->greatest * (2 * FLT_EPSILON + (double)cells * DBL_EPSILON) + FLT_MIN;
    return true;
}

landmarks *landmarks_new(run *batch, const breadth_grid *grid, const breadth_grid_query *query) {
    const uint64_t cells = point_count(grid->size);
    run attempt;
    survey survey = {.run = &attempt, .grid = grid};
    run_begin(&attempt, &batch->options, NULL);
    /* The searches must still have room. */
    if (!grid_accept_query(&attempt, grid, query, &survey.query) || !query->start_count ||
        8 * cells * sizeof(landmark_sums) > memory_room(&attempt))
        return NULL;
    landmarks *made = memory_zeroed(&attempt, 1, sizeof *made);
    if (!made) return NULL;
    metric_init(&made->metric, grid, query);
    made->sums = memory_alloc(&attempt, cells, sizeof *made->sums);
    survey.field = memory_alloc(&attempt, cells, sizeof *survey.field);
    survey.nearest = memory_alloc(&attempt, cells, sizeof *survey.nearest);
    survey.query = (breadth_grid_query){.starts = query->starts,
                                        .start_count = 1,
                                        .max_steps = BREADTH_NO_LIMIT,
                                        .want = BREADTH_WANT_DISTANCES,
                                        .moves = query->moves,
                                        .distances = survey.field,
                                        .euclidean = query->euclidean};
    memcpy(survey.query.spacing, query->spacing, sizeof query->spacing);
    if (!run_ok(&attempt) || !place_landmarks(&survey, made)) {
        landmarks_free(made);
        made = NULL;
    }
    memory_free(NULL, survey.field);
    memory_free(NULL, survey.nearest);
    return made;
}

uint64_t landmarks_memory(const landmarks *landmarks) {
    return landmarks ? memory_size(landmarks) + memory_size(landmarks->sums) : 0;
}

void landmarks_free(landmarks *landmarks) {
    if (landmarks) memory_free(NULL, landmarks->sums);
    memory_free(NULL, landmarks);
}
