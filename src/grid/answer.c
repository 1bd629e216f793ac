#include "grid/answer.h"

static void free_answer(void *detail) {
    grid_answer *answer = detail;
    memory_free(NULL, answer->moves);
    memory_free(NULL, answer->distances.values);
    memory_free(NULL, answer);
}

grid_answer *answer_attach(run *run, breadth_result *result) {
    result->free_detail = free_answer;
    return result->detail = memory_zeroed(run, 1, sizeof(grid_answer));
}

bool answer_begin_path(run *run, grid_answer *answer, uint64_t steps, breadth_moves moves) {
    answer->move_bits = moves == BREADTH_MOVES_STRAIGHT ? 2 : 4;
    answer->moves = memory_zeroed(run, steps * answer->move_bits / 8 + 1, 1);
    return answer->moves != NULL;
}

static const grid_answer *answer_if(const breadth_result *result, breadth_outcome outcome) {
    return result->outcome == outcome ? result_detail(result, free_answer) : NULL;
}

bool breadth_grid_result_ends(const breadth_result *result, breadth_cell *from, breadth_cell *to) {
    const grid_answer *answer = answer_if(result, BREADTH_FOUND);
    if (!answer) return false;
    *from = answer->from;
    *to = answer->to;
    return true;
}

bool breadth_grid_result_next(const breadth_result *result, breadth_grid_cursor *cursor) {
    const grid_answer *answer = answer_if(result, BREADTH_FOUND);
    if (!answer || !answer->moves || cursor->cells_read > result->steps) return false;
    if (cursor->cells_read == 0) {
        cursor->cell = answer->from;
    } else {
        uint64_t bit = (cursor->cells_read - 1) * answer->move_bits;
        unsigned move = (unsigned)answer->moves[bit / 8] >> bit % 8;
        cursor->cell = cell_after(cursor->cell, move % (1U << answer->move_bits));
    }
    cursor->cells_read++;
    return true;
}

const void *breadth_grid_result_distances(const breadth_result *result, size_t *bytes_each) {
    const grid_answer *answer = answer_if(result, BREADTH_EXPLORED);
    *bytes_each = answer && answer->distances.wide ? sizeof(int64_t) : sizeof(int32_t);
    return answer ? answer->distances.values : NULL;
}
