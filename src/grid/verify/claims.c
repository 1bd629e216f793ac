#include "grid/verify/claims.h"

static bool is_among(checker *checker, breadth_cell cell, query_ends ends) {
    choose_ends(checker, ends);
    return breadth_grid_is_open(checker->grid, cell) &&
           bit_at(checker->chosen, cell.row * checker->shape.cols + cell.col);
}

bool check_outcome(checker *checker, bool reachable, bool limited, bool within_limit,
                   path_ends *ends) {
    const breadth_outcome outcome = breadth_result_outcome(checker->result);
    if (!run_ok(checker->run)) return false;
    if (outcome == BREADTH_UNREACHABLE) return reachable && wrong(checker, "there is a path");
    if (outcome == BREADTH_LIMIT)
        return (within_limit || !limited) && wrong(checker, "the search did not end at a limit");
    if (!within_limit || !breadth_grid_result_ends(checker->result, &ends->from, &ends->to))
        return wrong(checker, "the outcome is not that of a plain search");
    return (is_among(checker, ends->from, query_starts(checker->query)) &&
            is_among(checker, ends->to, query_goals(checker->query))) ||
           wrong(checker, "the ends are not among those asked for");
}

static bool is_one_cell(query_ends ends) {
    return ends.count == 1 && !ends.region.rectangle_count && !ends.region.mask;
}

bool has_one_pair(const breadth_grid_query *query) {
    return is_one_cell(query_starts(query)) && is_one_cell(query_goals(query));
}

bool check_path(checker *checker, path_ends ends) {
    breadth_grid_cursor cursor = {0};
    breadth_voxel at = breadth_voxel_of(checker->shape, ends.from);
    while (breadth_grid_result_next(checker->result, &cursor) && keep_going(checker)) {
        const breadth_voxel next = breadth_voxel_of(checker->shape, cursor.cell);
        if (cursor.cells_read == 1 ? !same_point(next, at) : !is_step(checker, at, next))
            return wrong(checker, "the path makes an illegal move");
        at = next;
    }
    return !differs(checker, "the number of cells on the path", cursor.cells_read,
                    breadth_result_steps(checker->result) + 1) &&
           (same_point(at, breadth_voxel_of(checker->shape, ends.to)) ||
            wrong(checker, "the path does not end at its goal"));
}

static bool wants(const checker *checker, unsigned want) { return checker->query->want & want; }

static uint64_t nearest_given(const checker *checker, breadth_voxel cell) {
    size_t bytes_each;
    const void *values = breadth_grid_result_nearest(checker->result, &bytes_each);
    const uint64_t index = index_of(checker, cell);
    return (uint64_t)(bytes_each == sizeof(int32_t) ? ((const int32_t *)values)[index]
                                                    : ((const int64_t *)values)[index]);
}

static bool points_to(const checker *checker, breadth_voxel cell, breadth_voxel target) {
    if (!wants(checker, BREADTH_WANT_DIRECTIONS)) return true;
    const unsigned axes = checker->shape.axes;
    const int8_t *step =
        breadth_grid_result_directions(checker->result) + axes * index_of(checker, cell);
    return same_point(target, moved_by(cell, (breadth_voxel){axes == 3 ? (uint64_t)step[0] : 0,
                                                             (uint64_t)step[axes - 2],
                                                             (uint64_t)step[axes - 1]}));
}

bool leads_back(const checker *checker, breadth_voxel cell, breadth_voxel neighbour) {
    return points_to(checker, cell, neighbour) &&
           (!wants(checker, BREADTH_WANT_NEAREST) ||
            nearest_given(checker, cell) == nearest_given(checker, neighbour));
}

static void check_area_of_starts(checker *checker, breadth_rectangle area, const breadth_grid *mask,
                                 uint64_t *number) {
    const box cells = {breadth_voxel_of(checker->shape, area.first),
                       breadth_voxel_of(checker->shape, area.last)};
    breadth_voxel at = cells.first;
    do {
        if (mask && !breadth_grid_is_open(mask, breadth_cell_of(checker->shape, at))) continue;
        if (!points_to(checker, at, at)) wrong(checker, "a start has a direction");
        if (wants(checker, BREADTH_WANT_NEAREST) && is_open(checker, at) &&
            !bit_at(checker->chosen, index_of(checker, at)))
            differs(checker, "the number of a start", nearest_given(checker, at), *number);
        set_bit(checker->chosen, index_of(checker, at));
        ++*number;
    } while (box_next(cells, &at) && keep_going(checker));
}

bool check_starts(checker *checker, query_ends starts) {
    const breadth_result *result = checker->result;
    size_t bytes_each;
    if (breadth_result_outcome(result) != BREADTH_EXPLORED ||
        (wants(checker, BREADTH_WANT_DISTANCES) &&
         !breadth_grid_result_distances(result, &bytes_each) &&
         !breadth_grid_result_costs(result)) ||
        (wants(checker, BREADTH_WANT_NEAREST) &&
         !breadth_grid_result_nearest(result, &bytes_each)) ||
        (wants(checker, BREADTH_WANT_DIRECTIONS) && !breadth_grid_result_directions(result)))
        return wrong(checker, "the result is not an exploration of the kind asked for");
    const breadth_rectangle whole = {
        {0, 0}, {breadth_grid_rows(checker->grid) - 1, checker->shape.cols - 1}};
    uint64_t number = 0;
    clear_bits(checker, checker->chosen);
    for (size_t i = 0; i < starts.count; i++)
        check_area_of_starts(checker, (breadth_rectangle){starts.cells[i], starts.cells[i]}, NULL,
                             &number);
    for (size_t i = 0; i < starts.region.rectangle_count; i++)
        check_area_of_starts(checker, starts.region.rectangles[i], NULL, &number);
    if (starts.region.mask) check_area_of_starts(checker, whole, starts.region.mask, &number);
    clear_bits(checker, checker->chosen);
    return run_ok(checker->run);
}

bool check_unreached(checker *checker, const uint8_t *reached) {
    if (!wants(checker, BREADTH_WANT_NEAREST | BREADTH_WANT_DIRECTIONS)) return true;
    for (uint64_t i = 0; i < checker->cells && keep_going(checker); i++) {
        if (bit_at(reached, i)) continue;
        const breadth_voxel cell = voxel_at(checker, i);
        if (!points_to(checker, cell, cell) ||
            (wants(checker, BREADTH_WANT_NEAREST) && nearest_given(checker, cell) != UINT64_MAX))
            return wrong(checker, "a cell that is out of reach has a value");
    }
    return run_ok(checker->run);
}
