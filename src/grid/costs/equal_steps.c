#include "grid/costs/equal_steps.h"

#include "core/team.h"
#include "grid/costs/tortuosity.h"
#include "grid/fields/derive.h"

#include <float.h>

enum { CELLS_A_THREAD = 1 << 17, CELLS_A_POLL = 1 << 20 };

/* Looks for squares that begin in the 63 columns from `at`, a word at a time. */
static bool find_open_square(const breadth_grid *grid) {
    const point size = grid->size;
    point at = {0};
    do {
        uint64_t paired_down = 0, paired_back = 0; /* in the column before */
        const bool has_down = at.row + 1 < size.row, has_back = at.layer + 1 < size.layer;
        for (at.col = 0; at.col < size.col; at.col += 64) {
            const uint64_t here = grid_word(grid, at);
            const uint64_t down = has_down ? here & grid_word(grid, point_after(at, MOVE_DOWN)) : 0;
            const uint64_t back = has_back ? here & grid_word(grid, point_after(at, MOVE_BACK)) : 0;
            if (down & (down << 1 | paired_down) || back & (back << 1 | paired_back) ||
                (down & back && down & back & grid_word(grid, point_plus(at, (point){1, 1, 0}))))
                return true;
            paired_down = down >> 63;
            paired_back = back >> 63;
        }
    } while (box_next_row(box_of_size(size), &at));
    return false;
}

/* Relaxed: threads that look at once find the same. */
bool grid_has_open_square(const breadth_grid *grid) {
    enum { UNKNOWN, NO, YES };
    atomic_uchar *noted = &((breadth_grid *)grid)->has_open_square;
    if (atomic_load_explicit(noted, memory_order_relaxed) == UNKNOWN)
        atomic_store_explicit(noted, !grid->line && find_open_square(grid) ? YES : NO,
                              memory_order_relaxed);
    return atomic_load_explicit(noted, memory_order_relaxed) == YES;
}

/* Sums are made a step at a time, so that they round as those of any other search do. */
static double sum_of_steps(double length, uint64_t steps) {
    double sum = 0;
    if (length == 1) return (double)steps;
    while (steps--) sum += length;
    return sum;
}

static uint64_t steps_within(double length, double limit, uint64_t cells) {
    if (limit / 2 > length * (double)cells) return BREADTH_NO_LIMIT;
    if (length == 1) return (uint64_t)limit;
    uint64_t steps = 0;
    for (double sum = length; sum <= limit; steps++) sum += length; // NOLINT(cert-flp30-c)
    return steps;
}

typedef struct conversion {
    run *run;
    point size;
    distance_field field;
    double *sums; /* of each number of steps, after infinity for -1 */
} conversion;

static double read_sum(const void *context, point cell) {
    const conversion *job = context;
    return job->sums[distances_get(job->field, point_index(cell, job->size)) + 1];
}

/* In place. */
static void convert_share(void *context, unsigned member, unsigned members) {
    const conversion *job = context;
    const uint64_t cells = point_count(job->size), end = team_share(cells, member + 1, members);
    char *values = job->field.values;
    for (uint64_t first = team_share(cells, member, members);
         first < end && team_poll(job->run, member); first += CELLS_A_POLL)
        for (uint64_t i = first, last = least_of(first + CELLS_A_POLL, end); i < last; i++) {
            int64_t steps;
            memcpy(&steps, values + i * sizeof steps, sizeof steps);
            memcpy(values + i * sizeof steps, &job->sums[steps + 1], sizeof steps);
        }
}

static void convert_field(grid_search *search, double length, uint64_t depth) {
    run *run = search->run;
    conversion job = {run, search->grid->size, search->answer->distances,
                      memory_alloc(run, depth + 2, sizeof(double))};
    if (!job.sums) return;
    job.sums[0] = INFINITY;
    job.sums[1] = 0;
    for (uint64_t steps = 1; steps <= depth; steps++)
        job.sums[steps + 1] = job.sums[steps] + length;
    if (search->query.want & BREADTH_WANT_TORTUOSITY) tortuosity_measure(search, read_sum, &job);
    if (search->query.want & BREADTH_WANT_DISTANCES)
        team_run(run, team_width(run, point_count(job.size), CELLS_A_THREAD), convert_share, &job);
    else
        answer_drop_distances(run, search->answer);
    memory_free(run, job.sums);
}

void equal_steps_search(grid_search *search, const metric *metric, double length) {
    const breadth_grid_query asked = search->query;
    breadth_grid_query *query = &search->query;
    breadth_result *result = search->loop.result;
    query->moves = BREADTH_MOVES_STRAIGHT;
    query->max_steps = search->loop.max_steps =
        steps_within(length, metric->limit, point_count(search->grid->size));
    if (asked.want & BREADTH_WANT_DISTANCES)
        query->distance_bytes = sizeof(double);
    else if (asked.want & BREADTH_WANT_TORTUOSITY)
        query->want |= BREADTH_WANT_DISTANCES, query->distances = NULL;
    search_by_steps(search);
    *query = asked;

    const uint64_t steps = search->loop.exploring ? result->depth : result->steps;
    result->depth = 0;
    if (!run_ok(search->run)) return;
    search->answer->cost = sum_of_steps(length, steps);
    if (search->answer->distances.values) convert_field(search, length, steps);
}
