#include "grid/answer.h"

static void free_answer(void *detail) {
    grid_answer *answer = detail;
    memory_free(NULL, answer->moves);
    memory_free(NULL, answer->distances.values);
    memory_free(NULL, answer);
}

grid_answer *answer_attach(run *run, breadth_result *result, const breadth_grid *grid) {
    grid_answer *answer = memory_alloc(run, 1, sizeof *answer);
    if (answer) *answer = (grid_answer){.rows = grid->rows, .cols = grid->cols};
    result->free_detail = free_answer;
    return result->detail = answer;
}

bool answer_begin_path(run *run, grid_answer *answer, uint64_t steps, breadth_moves moves) {
    answer->move_bits = moves == BREADTH_MOVES_STRAIGHT ? 2 : 4;
    answer->moves = memory_zeroed(run, steps * answer->move_bits / 8 + 1, 1);
    return answer->moves != NULL;
}

static const grid_answer *answer_if(const breadth_result *result, breadth_outcome outcome) {
    return result && result->outcome == outcome ? result_detail(result, free_answer) : NULL;
}

bool breadth_grid_result_shape(const breadth_result *result, uint64_t *rows, uint64_t *cols) {
    const grid_answer *answer = result_detail(result, free_answer);
    *rows = answer ? answer->rows : 0;
    *cols = answer ? answer->cols : 0;
    return answer != NULL;
}

bool breadth_grid_result_ends(const breadth_result *result, breadth_cell *from, breadth_cell *to) {
    const grid_answer *answer = answer_if(result, BREADTH_FOUND);
    if (!answer) return false;
    *from = answer->from;
    *to = answer->to;
    return true;
}

size_t breadth_grid_result_copy_path(const breadth_result *result, breadth_grid_cursor *cursor,
                                     breadth_cell *cells, size_t most) {
    const grid_answer *answer = answer_if(result, BREADTH_FOUND);
    if (!answer || !answer->moves || cursor->cells_read > result->steps) return 0;
    const size_t count = least_of(most, result->steps + 1 - cursor->cells_read);
    breadth_cell cell = cursor->cells_read ? cursor->cell : answer->from;
    for (uint64_t i = 0, step = cursor->cells_read; i < count; i++, step++)
        cells[i] = cell = step ? cell_after(cell, answer_move(answer, step - 1)) : cell;
    *cursor = (breadth_grid_cursor){cursor->cells_read + count, cell};
    return count;
}

bool breadth_grid_result_next(const breadth_result *result, breadth_grid_cursor *cursor) {
    breadth_cell cell;
    return breadth_grid_result_copy_path(result, cursor, &cell, 1) == 1;
}

const void *breadth_grid_result_distances(const breadth_result *result, size_t *bytes_each) {
    const grid_answer *answer = answer_if(result, BREADTH_EXPLORED);
    *bytes_each = answer && answer->distances.wide ? sizeof(int64_t) : sizeof(int32_t);
    return answer ? answer->distances.values : NULL;
}
