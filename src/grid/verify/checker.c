#include "grid/verify/checker.h"

#include <inttypes.h>

static unsigned most_axes_moved(breadth_moves moves) {
    return moves == BREADTH_MOVES_STRAIGHT ? 1 : moves == BREADTH_MOVES_EDGES_CUT ? 2 : 3;
}

static unsigned axes_moved(breadth_voxel move) {
    return (unsigned)(move.layer != 0) + (move.row != 0) + (move.col != 0);
}

bool checker_begin(checker *checker) {
    checker->shape = breadth_grid_shape(checker->grid);
    checker->cells = checker->shape.layers * checker->shape.rows * checker->shape.cols;
    for (uint64_t i = 0; i < 27; i++) {
        const breadth_voxel move = {i / 9 - 1, i / 3 % 3 - 1, i % 3 - 1};
        if (axes_moved(move) && axes_moved(move) <= most_axes_moved(checker->query->moves) &&
            (checker->shape.layers > 1 || !move.layer))
            checker->moves[checker->move_count++] = move;
    }
    if (!memory_charge(checker->run, breadth_grid_memory(checker->grid))) return false;
    checker->seen = memory_alloc(checker->run, checker->cells / 8 + 1, 1);
    checker->chosen = memory_alloc(checker->run, checker->cells / 8 + 1, 1);
    return run_ok(checker->run);
}

void checker_end(checker *checker) {
    memory_free(checker->run, checker->seen);
    memory_free(checker->run, checker->chosen);
    memory_free(checker->run, checker->level.cells);
    memory_free(checker->run, checker->next.cells);
}

bool wrong(checker *checker, const char *what) {
    return run_fail(checker->run, BREADTH_WRONG_ANSWER, "verification failed: %s", what);
}

bool differs(checker *checker, const char *what, uint64_t given, uint64_t right) {
    if (given == right) return false;
    run_record_failure(checker->run, BREADTH_WRONG_ANSWER,
                       "verification failed: %s is %" PRId64 ", but a plain search gives %" PRId64,
                       what, (int64_t)given, (int64_t)right);
    return true;
}

bool sum_differs(checker *checker, const char *what, double given, double right) {
    if (given == right) return false;
    run_record_failure(checker->run, BREADTH_WRONG_ANSWER,
                       "verification failed: %s is %.17g, but a plain search gives %.17g", what,
                       given, right);
    return true;
}

void clear_bits(const checker *checker, uint8_t *bits) { memset(bits, 0, checker->cells / 8 + 1); }

bool is_open(const checker *checker, breadth_voxel cell) {
    return breadth_grid_is_open(checker->grid, breadth_cell_of(checker->shape, cell));
}

bool is_step(const checker *checker, breadth_voxel from, breadth_voxel to) {
    const breadth_voxel move = {to.layer - from.layer, to.row - from.row, to.col - from.col};
    const unsigned moved = axes_moved(move);
    if (move.layer + 1 > 2 || move.row + 1 > 2 || move.col + 1 > 2 || !moved ||
        moved > most_axes_moved(checker->query->moves) || !is_open(checker, to))
        return false;
    if (moved == 1 || checker->query->moves != BREADTH_MOVES_DIAGONAL) return true;
    for (unsigned corner = 1; corner < (move.layer ? 7 : 3); corner++)
        if (!is_open(checker, (breadth_voxel){corner & 4 ? to.layer : from.layer,
                                              corner & 2 ? to.row : from.row,
                                              corner & 1 ? to.col : from.col}))
            return false;
    return true;
}

static void choose_area(checker *checker, breadth_rectangle area, const breadth_grid *mask) {
    const box cells = {breadth_voxel_of(checker->shape, area.first),
                       breadth_voxel_of(checker->shape, area.last)};
    breadth_voxel at = cells.first;
    do
        if (is_open(checker, at) &&
            (!mask || breadth_grid_is_open(mask, breadth_cell_of(checker->shape, at))))
            set_bit(checker->chosen, index_of(checker, at));
    while (box_next(cells, &at) && keep_going(checker));
}

void choose_ends(checker *checker, query_ends ends) {
    const breadth_rectangle whole = {
        {0, 0}, {breadth_grid_rows(checker->grid) - 1, checker->shape.cols - 1}};
    clear_bits(checker, checker->chosen);
    for (size_t i = 0; i < ends.count; i++)
        choose_area(checker, (breadth_rectangle){ends.cells[i], ends.cells[i]}, NULL);
    for (size_t i = 0; i < ends.region.rectangle_count; i++)
        choose_area(checker, ends.region.rectangles[i], NULL);
    if (ends.region.mask) choose_area(checker, whole, ends.region.mask);
}

void enqueue_unseen(checker *checker, breadth_voxel cell) {
    voxel_queue *next = &checker->next;
    if (bit_at(checker->seen, index_of(checker, cell)) ||
        !memory_reserve(checker->run, &next->cells, &next->capacity, next->count + 1, sizeof cell))
        return;
    set_bit(checker->seen, index_of(checker, cell));
    next->cells[next->count++] = cell;
}

void start_from(checker *checker, query_ends starts) {
    choose_ends(checker, starts);
    clear_bits(checker, checker->seen);
    checker->next.count = 0;
    for (uint64_t byte = 0; byte <= checker->cells / 8; byte++)
        for (uint64_t i = 8 * byte; checker->chosen[byte] && i < 8 * byte + 8; i++)
            if (bit_at(checker->chosen, i)) enqueue_unseen(checker, voxel_at(checker, i));
}

bool take_level(checker *checker) {
    const voxel_queue spent = checker->level;
    checker->level = checker->next;
    checker->next = (voxel_queue){spent.cells, 0, spent.capacity};
    return checker->level.count > 0 && run_ok(checker->run);
}

void expand_level(checker *checker) {
    for (size_t i = 0; i < checker->level.count && keep_going(checker); i++)
        for (unsigned move = 0; move < checker->move_count; move++) {
            const breadth_voxel from = checker->level.cells[i],
                                to = moved_by(from, checker->moves[move]);
            if (is_step(checker, from, to)) enqueue_unseen(checker, to);
        }
    checker->run->progress.depth++;
}
