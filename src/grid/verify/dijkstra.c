#include "grid/verify/dijkstra.h"

bool dijkstra_begin(dijkstra *search, checker *checker) {
    *search =
        (dijkstra){checker, .sums = memory_alloc(checker->run, checker->cells, sizeof(double))};
    return search->sums != NULL;
}

void dijkstra_end(dijkstra *search) {
    memory_free(search->checker->run, search->sums);
    memory_free(search->checker->run, search->heap);
}

double step_cost(const checker *checker, breadth_voxel from, breadth_voxel to) {
    const breadth_grid_query *query = checker->query;
    const bool moved[] = {from.layer != to.layer, from.row != to.row, from.col != to.col};
    double squares = 0;
    for (unsigned axis = 0; axis < checker->shape.axes; axis++) {
        const double side = query->spacing[0] != 0 ? query->spacing[axis] : 1;
        if (moved[3 - checker->shape.axes + axis]) squares += side * side;
    }
    const double length = query_has_lengths(query) ? sqrt(squares) : 1;
    if (!breadth_grid_has_costs(checker->grid) || query->want & BREADTH_WANT_TORTUOSITY)
        return length;
    const cost_values *costs = &checker->grid->costs;
    const double left = cost_at(costs, index_of(checker, from)),
                 entered = cost_at(costs, index_of(checker, to));
    if (costs->charge == BREADTH_CHARGE_MEAN) return length * (left / 2 + entered / 2);
    return length * (query->inwards && !ends_given(query_goals(query)) ? left : entered);
}

static void reach(dijkstra *search, waiting_cell cell) {
    if (cell.sum >= search->sums[cell.index] ||
        !memory_reserve(search->checker->run, &search->heap, &search->capacity, search->count + 1,
                        sizeof cell))
        return;
    search->sums[cell.index] = cell.sum;
    size_t at = search->count++;
    for (; at > 0 && search->heap[(at - 1) / 2].sum > cell.sum; at = (at - 1) / 2)
        search->heap[at] = search->heap[(at - 1) / 2];
    search->heap[at] = cell;
}

static waiting_cell take_nearest(dijkstra *search) {
    waiting_cell *heap = search->heap;
    const waiting_cell nearest = heap[0], last = heap[--search->count];
    size_t at = 0;
    for (size_t child = 1; child < search->count; at = child, child = 2 * at + 1) {
        if (child + 1 < search->count && heap[child + 1].sum < heap[child].sum) child++;
        if (last.sum <= heap[child].sum) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return nearest;
}

double dijkstra_run(dijkstra *search, query_ends starts, query_ends goals, double limit) {
    checker *checker = search->checker;
    search->count = 0;
    choose_ends(checker, starts);
    for (uint64_t i = 0; i < checker->cells; i++) {
        search->sums[i] = INFINITY;
        if (bit_at(checker->chosen, i)) reach(search, (waiting_cell){0, i});
    }
    choose_ends(checker, goals);
    search->went_past = false;
    while (search->count && keep_going(checker)) {
        const waiting_cell cell = take_nearest(search);
        if (cell.sum > search->sums[cell.index]) continue;
        search->went_past = cell.sum > limit;
        if (search->went_past) break;
        if (bit_at(checker->chosen, cell.index)) return cell.sum;
        const breadth_voxel from = voxel_at(checker, cell.index);
        for (unsigned move = 0; move < checker->move_count; move++) {
            const breadth_voxel to = moved_by(from, checker->moves[move]);
            if (is_step(checker, from, to))
                reach(search, (waiting_cell){cell.sum + step_cost(checker, from, to),
                                             index_of(checker, to)});
        }
    }
    return INFINITY;
}
