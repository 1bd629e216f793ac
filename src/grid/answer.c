#include "grid/answer.h"

static void free_answer(void *detail) {
    grid_answer *answer = detail;
    for (int way = TO_START; way <= TO_GOAL; way++) memory_free(NULL, answer->walks[way].moves);
    answer_drop_distances(NULL, answer);
    memory_free(NULL, answer->nearest.values);
    memory_free(NULL, answer->directions);
    memory_free(NULL, answer);
}

grid_answer *answer_attach(run *run, breadth_result *result, const breadth_grid *grid) {
    grid_answer *answer = memory_alloc(run, 1, sizeof *answer);
    if (answer) *answer = (grid_answer){.shape = grid->shape};
    result->free_detail = free_answer;
    return result->detail = answer;
}

uint64_t answer_memory(const grid_answer *answer) {
    return memory_size(answer->walks[TO_START].moves) + memory_size(answer->walks[TO_GOAL].moves) +
           (answer->owns_distances ? memory_size(answer->distances.values) : 0) +
           (answer->pool ? answer_cells(answer) * answer->distances.bytes_each : 0) +
           memory_size(answer->nearest.values) + memory_size(answer->directions);
}

bool answer_begin_path(run *run, grid_answer *answer, uint64_t to_start, uint64_t to_goal,
                       uint32_t moves) {
    const unsigned bits = moves >> 16 ? 8 : moves >> 4 ? 4 : 2;
    for (int way = TO_START; way <= TO_GOAL; way++) {
        const uint64_t steps = way == TO_START ? to_start : to_goal;
        answer->walks[way] =
            (walk){memory_zeroed(run, steps * bits / 8 + sizeof(uint64_t), 1), steps, bits};
    }
    return answer->has_path = run_ok(run);
}

bool answer_begin_distances(run *run, grid_answer *answer, void *room, size_t bytes_each) {
    answer->owns_distances = !room;
    answer->distances = (distance_field){
        room ? room : memory_alloc(run, answer_cells(answer), bytes_each), bytes_each};
    return answer->distances.values != NULL;
}

void answer_drop_distances(run *run, grid_answer *answer) {
    if (answer->pool) field_pool_give_back(answer->pool, answer->distances.values);
    if (answer->owns_distances) memory_free(run, answer->distances.values);
    answer->distances.values = NULL;
}

static unsigned walk_move(const walk *walk, uint64_t step) {
    const uint64_t bit = step * walk->move_bits;
    return ((unsigned)walk->moves[bit / 8] >> bit % 8) % (1U << walk->move_bits);
}

static unsigned answer_move(const grid_answer *answer, uint64_t step) {
    const walk *back = &answer->walks[TO_START];
    return step < back->steps ? walk_move(back, back->steps - 1 - step) ^ 1
                              : walk_move(&answer->walks[TO_GOAL], step - back->steps);
}

static const grid_answer *answer_if(const breadth_result *result, breadth_outcome outcome) {
    return result && result->outcome == outcome ? result_detail(result, free_answer) : NULL;
}

bool breadth_grid_result_shape(const breadth_result *result, uint64_t *rows, uint64_t *cols) {
    const grid_answer *answer = result_detail(result, free_answer);
    *rows = answer ? answer->shape.layers * answer->shape.rows : 0;
    *cols = answer ? answer->shape.cols : 0;
    return answer != NULL;
}

breadth_shape breadth_grid_result_axes(const breadth_result *result) {
    const grid_answer *answer = result_detail(result, free_answer);
    return answer ? answer->shape : (breadth_shape){0};
}

bool breadth_grid_result_ends(const breadth_result *result, breadth_cell *from, breadth_cell *to) {
    const grid_answer *answer = answer_if(result, BREADTH_FOUND);
    if (!answer) return false;
    *from = grid_cell(answer->shape, answer->from);
    *to = grid_cell(answer->shape, answer->to);
    return true;
}

size_t breadth_grid_result_copy_path(const breadth_result *result, breadth_grid_cursor *cursor,
                                     breadth_cell *cells, size_t most) {
    const grid_answer *answer = answer_if(result, BREADTH_FOUND);
    if (!answer || !answer->has_path || cursor->cells_read > result->steps) return 0;
    const size_t count = least_of(most, result->steps + 1 - cursor->cells_read);
    breadth_cell cell = cursor->cells_read ? cursor->cell : grid_cell(answer->shape, answer->from);
    for (uint64_t i = 0, step = cursor->cells_read; i < count; i++, step++) {
        /* The caller's cell is linear in the stored one. */
        const breadth_cell by = grid_cell(
            answer->shape, point_after((point){0}, step ? answer_move(answer, step - 1) : NO_MOVE));
        cells[i] = cell = (breadth_cell){cell.row + by.row, cell.col + by.col};
    }
    *cursor = (breadth_grid_cursor){cursor->cells_read + count, cell};
    return count;
}

bool breadth_grid_result_next(const breadth_result *result, breadth_grid_cursor *cursor) {
    breadth_cell cell;
    return breadth_grid_result_copy_path(result, cursor, &cell, 1) == 1;
}

static const void *field_of(const distance_field *field, size_t *bytes_each) {
    *bytes_each = field && field->values ? field->bytes_each : sizeof(int32_t);
    return field ? field->values : NULL;
}

const void *breadth_grid_result_distances(const breadth_result *result, size_t *bytes_each) {
    const grid_answer *answer = answer_if(result, BREADTH_EXPLORED);
    return field_of(answer && !answer->weighted ? &answer->distances : NULL, bytes_each);
}

const double *breadth_grid_result_costs(const breadth_result *result) {
    const grid_answer *answer = answer_if(result, BREADTH_EXPLORED);
    return answer && answer->weighted ? answer->distances.values : NULL;
}

bool breadth_grid_result_is_weighted(const breadth_result *result) {
    const grid_answer *answer = result_detail(result, free_answer);
    return answer && answer->weighted;
}

double breadth_grid_result_cost(const breadth_result *result) {
    const grid_answer *found = answer_if(result, BREADTH_FOUND),
                      *answer = found ? found : answer_if(result, BREADTH_EXPLORED);
    if (!answer) return INFINITY;
    return answer->weighted ? answer->cost : (double)(found ? result->steps : result->depth);
}

bool breadth_grid_result_tortuosity(const breadth_result *result, breadth_tortuosity *figures) {
    const grid_answer *answer = answer_if(result, BREADTH_EXPLORED);
    if (!answer || !answer->has_tortuosity) return false;
    *figures = answer->tortuosity;
    return true;
}

const void *breadth_grid_result_nearest(const breadth_result *result, size_t *bytes_each) {
    const grid_answer *answer = answer_if(result, BREADTH_EXPLORED);
    return field_of(answer ? &answer->nearest : NULL, bytes_each);
}

const int8_t *breadth_grid_result_directions(const breadth_result *result) {
    const grid_answer *answer = answer_if(result, BREADTH_EXPLORED);
    return answer ? answer->directions : NULL;
}
