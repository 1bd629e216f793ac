#include "grid/verify/sums.h"

#include "grid/verify/claims.h"
#include "grid/verify/dijkstra.h"

#include <float.h>

static const query_ends NO_ENDS = {0};

static double limit_of(const breadth_grid_query *query) {
    return query->has_max_cost && query->max_cost < DBL_MAX ? query->max_cost : DBL_MAX;
}

static double sum_along_path(const checker *checker, breadth_cell from) {
    breadth_voxel at = breadth_voxel_of(checker->shape, from);
    double sum = 0;
    for (breadth_grid_cursor cursor = {1, from};
         breadth_grid_result_next(checker->result, &cursor);) {
        sum += step_cost(checker, at, breadth_voxel_of(checker->shape, cursor.cell));
        at = breadth_voxel_of(checker->shape, cursor.cell);
    }
    return sum;
}

static void check_pair(checker *checker, dijkstra *search) {
    const breadth_grid_query *query = checker->query;
    const double cost = dijkstra_run(search, query_starts(query), query_goals(query), DBL_MAX);
    path_ends ends;
    if (!check_outcome(checker, cost < INFINITY, query->has_max_cost, cost <= limit_of(query),
                       &ends) ||
        sum_differs(checker, "the cost", breadth_grid_result_cost(checker->result), cost))
        return;
    if (query->want & BREADTH_WANT_PATH) {
        if (check_path(checker, ends))
            sum_differs(checker, "the cost of the path", sum_along_path(checker, ends.from), cost);
    } else if (!has_one_pair(query)) {
        sum_differs(checker, "the cost between the ends", cost,
                    dijkstra_run(search, (query_ends){.cells = &ends.from, .count = 1},
                                 (query_ends){.cells = &ends.to, .count = 1}, DBL_MAX));
    }
}

/* Whether a step leads beyond the limit, if only by overflowing. */
static bool has_more(checker *checker, const dijkstra *search) {
    for (uint64_t i = 0; !search->went_past && i < checker->cells && keep_going(checker); i++)
        for (unsigned move = 0; search->sums[i] < INFINITY && move < checker->move_count; move++) {
            const breadth_voxel from = voxel_at(checker, i),
                                to = moved_by(from, checker->moves[move]);
            if (point_within(
                    to, (point){checker->shape.layers, checker->shape.rows, checker->shape.cols}) &&
                search->sums[index_of(checker, to)] == INFINITY && is_step(checker, from, to))
                return true;
        }
    return search->went_past;
}

/* Makes infinity of the sums beyond the limit. */
static bool check_field(checker *checker, dijkstra *search) {
    const breadth_result *result = checker->result;
    const double *given =
        checker->query->want & BREADTH_WANT_DISTANCES ? breadth_grid_result_costs(result) : NULL;
    const bool complete = !has_more(checker, search);
    uint64_t states = 0;
    double greatest = 0;
    for (uint64_t i = 0; i < checker->cells && keep_going(checker); i++) {
        double *sum = &search->sums[i];
        if (*sum > limit_of(checker->query)) *sum = INFINITY;
        if (given && sum_differs(checker, "a cell's cost", given[i], *sum)) return false;
        states += *sum < INFINITY;
        if (*sum<INFINITY && * sum> greatest) greatest = *sum;
    }
    return !differs(checker, "the number of states", breadth_result_states(result), states) &&
           !sum_differs(checker, "the greatest cost", breadth_grid_result_cost(result), greatest) &&
           !differs(checker, "completeness", breadth_result_complete(result), complete);
}

/* Steps that cost nothing could be followed in a circle. So the ways back are followed outwards
 * from the starts, and must come to every cell. */
static bool check_ways_back(checker *checker, const double *sums, query_ends starts) {
    uint64_t reached = 0;
    for (start_from(checker, starts); take_level(checker); reached += checker->level.count)
        for (size_t i = 0; i < checker->level.count && keep_going(checker); i++)
            for (unsigned move = 0; move < checker->move_count; move++) {
                const breadth_voxel from = checker->level.cells[i],
                                    to = moved_by(from, checker->moves[move]);
                if (is_step(checker, from, to) && sums[index_of(checker, to)] < INFINITY &&
                    sums[index_of(checker, from)] + step_cost(checker, from, to) ==
                        sums[index_of(checker, to)] &&
                    leads_back(checker, to, from))
                    enqueue_unseen(checker, to);
            }
    return (reached == breadth_result_states(checker->result) ||
            wrong(checker, "a cell's direction or label is not that of a nearest start")) &&
           check_unreached(checker, checker->seen);
}

static bool check_exploration(checker *checker, dijkstra *search, query_ends starts) {
    if (!check_starts(checker, starts)) return false;
    dijkstra_run(search, starts, NO_ENDS, limit_of(checker->query));
    return check_field(checker, search) &&
           (!(checker->query->want & (BREADTH_WANT_NEAREST | BREADTH_WANT_DIRECTIONS)) ||
            check_ways_back(checker, search->sums, starts));
}

/* A mean depends on how it is summed. Both may be NaN. */
static bool figure_differs(checker *checker, const char *what, double given, double right) {
    const bool close = fabs(given - right) <= 1e-9 * right || (isnan(given) && isnan(right));
    return !close && sum_differs(checker, what, given, right);
}

static void check_tortuosity(checker *checker, dijkstra *search) {
    const breadth_grid_query *query = checker->query;
    const breadth_rectangle first = shape_face(checker->shape, query->axis, false),
                            last = shape_face(checker->shape, query->axis, true);
    breadth_tortuosity given;
    if (!breadth_grid_result_tortuosity(checker->result, &given))
        wrong(checker, "the result has no tortuosity");
    if (!run_ok(checker->run) ||
        !check_exploration(checker, search, (query_ends){.region = {&first, 1, NULL}}))
        return;
    start_from(checker, (query_ends){.region = {&last, 1, NULL}});
    while (take_level(checker)) expand_level(checker);
    double open = 0, spanning = 0, arrived = 0, total = 0, least = NAN;
    for (uint64_t i = 0; i < checker->cells && keep_going(checker); i++) {
        open += is_open(checker, voxel_at(checker, i));
        if (search->sums[i] == INFINITY) continue;
        spanning += bit_at(checker->seen, i);
        if (!bit_at(checker->chosen, i)) continue;
        arrived++;
        total += search->sums[i];
        least = fmin(least, search->sums[i]);
    }
    const double cells = (double)checker->cells;
    const double straight = (double)(shape_side(checker->shape, query->axis) - 1) *
                            (query->spacing[0] != 0 ? query->spacing[query->axis] : 1);
    figure_differs(checker, "the porosity", given.porosity, open / cells);
    figure_differs(checker, "the spanning porosity", given.spanning_porosity, spanning / cells);
    figure_differs(checker, "the tortuosity", given.tortuosity,
                   arrived > 0 ? total / arrived / straight : NAN);
    figure_differs(checker, "the least tortuosity", given.least_tortuosity, least / straight);
}

void check_by_sums(checker *checker) {
    dijkstra search;
    if (!dijkstra_begin(&search, checker)) return;
    if (checker->query->want & BREADTH_WANT_TORTUOSITY)
        check_tortuosity(checker, &search);
    else if (ends_given(query_goals(checker->query)))
        check_pair(checker, &search);
    else
        check_exploration(checker, &search, query_starts(checker->query));
    dijkstra_end(&search);
}
