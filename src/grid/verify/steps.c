#include "grid/verify/steps.h"

#include "grid/verify/claims.h"

/* BREADTH_NO_LIMIT if no goal is reachable at all. */
static uint64_t steps_between(checker *checker, query_ends starts, query_ends goals) {
    start_from(checker, starts);
    choose_ends(checker, goals);
    for (uint64_t steps = 0; take_level(checker); steps++) {
        for (size_t i = 0; i < checker->level.count; i++)
            if (bit_at(checker->chosen, index_of(checker, checker->level.cells[i]))) return steps;
        expand_level(checker);
    }
    return BREADTH_NO_LIMIT;
}

static void check_pair(checker *checker) {
    const breadth_grid_query *query = checker->query;
    const uint64_t steps = steps_between(checker, query_starts(query), query_goals(query));
    const bool reachable = steps != BREADTH_NO_LIMIT;
    path_ends ends;
    if (!check_outcome(checker, reachable, query->max_steps != BREADTH_NO_LIMIT,
                       reachable && steps <= query->max_steps, &ends) ||
        differs(checker, "the number of steps", breadth_result_steps(checker->result), steps))
        return;
    if (query->want & BREADTH_WANT_PATH)
        check_path(checker, ends);
    else if (!has_one_pair(query))
        differs(checker, "the distance between the ends", steps,
                steps_between(checker, (query_ends){.cells = &ends.from, .count = 1},
                              (query_ends){.cells = &ends.to, .count = 1}));
}

static bool distance_differs(checker *checker, uint64_t index, uint64_t right) {
    if (!(checker->query->want & BREADTH_WANT_DISTANCES)) return false;
    size_t bytes_each;
    const void *values = breadth_grid_result_distances(checker->result, &bytes_each);
    const int64_t given = bytes_each == sizeof(int16_t)   ? ((const int16_t *)values)[index]
                          : bytes_each == sizeof(int32_t) ? ((const int32_t *)values)[index]
                                                          : ((const int64_t *)values)[index];
    return differs(checker, "a distance", (uint64_t)given, right);
}

/* The neighbours that have been expanded are those of the level before, and have been checked. */
static bool check_way_back(checker *checker, breadth_voxel cell) {
    for (unsigned move = 0; move < checker->move_count; move++) {
        const breadth_voxel near = moved_by(cell, checker->moves[move]);
        if (is_step(checker, cell, near) && bit_at(checker->chosen, index_of(checker, near)) &&
            leads_back(checker, cell, near))
            return true;
    }
    return wrong(checker, "a cell's direction or label is not that of a nearest start");
}

static bool check_level(checker *checker, uint64_t level) {
    const unsigned want = checker->query->want;
    const breadth_voxel *cells = checker->level.cells;
    uint64_t count;
    const uint64_t *sizes = breadth_result_levels(checker->result, &count);
    if (want & BREADTH_WANT_LEVELS &&
        differs(checker, "the size of a level", level < count ? sizes[level] : 0,
                checker->level.count))
        return false;
    for (size_t i = 0; i < checker->level.count; i++)
        if (distance_differs(checker, index_of(checker, cells[i]), level) ||
            (level && want & (BREADTH_WANT_NEAREST | BREADTH_WANT_DIRECTIONS) &&
             !check_way_back(checker, cells[i])))
            return false;
    for (size_t i = 0; i < checker->level.count; i++)
        set_bit(checker->chosen, index_of(checker, cells[i]));
    return true;
}

static void check_exploration(checker *checker) {
    const breadth_grid_query *query = checker->query;
    const breadth_result *result = checker->result;
    uint64_t levels = 0, states = 0, sizes;
    start_from(checker, query_starts(query));
    if (!check_starts(checker, query_starts(query))) return;
    for (; take_level(checker) && levels <= query->max_steps; levels++) {
        if (!check_level(checker, levels)) return;
        states += checker->level.count;
        expand_level(checker);
    }
    breadth_result_levels(result, &sizes);
    if (differs(checker, "the number of states", breadth_result_states(result), states) ||
        differs(checker, "the depth", breadth_result_depth(result), levels - (levels > 0)) ||
        differs(checker, "completeness", breadth_result_complete(result),
                checker->level.count == 0) ||
        differs(checker, "the number of level sizes", sizes,
                query->want & BREADTH_WANT_LEVELS ? levels : 0) ||
        !check_unreached(checker, checker->chosen))
        return;
    for (uint64_t i = 0;
         query->want & BREADTH_WANT_DISTANCES && i < checker->cells && keep_going(checker); i++)
        if (!bit_at(checker->chosen, i) && distance_differs(checker, i, UINT64_MAX)) return;
}

void check_by_steps(checker *checker) {
    if (ends_given(query_goals(checker->query)))
        check_pair(checker);
    else
        check_exploration(checker);
}
