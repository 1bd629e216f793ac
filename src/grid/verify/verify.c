/* Checks a result against a plain search, a cell at a time. It sees the grid and the result only
 * through the public functions, and shares nothing with the strategies. */
#include "core/memory.h"
#include "grid/query.h"

#include <inttypes.h>

enum {
    CELLS_A_POLL = 1 << 16,
    FIELDS = BREADTH_WANT_DISTANCES | BREADTH_WANT_NEAREST | BREADTH_WANT_DIRECTIONS
};

typedef struct queue {
    breadth_cell *cells;
    size_t count, capacity;
} queue;

typedef struct checker {
    run *run;
    const breadth_grid *grid;
    const breadth_grid_query *query;
    const breadth_result *result;
    uint64_t rows, cols;
    /* A bit a cell. The second holds some ends or, in an exploration, the cells expanded. */
    uint8_t *seen, *chosen;
    queue level, next;
} checker;

static bool differs(checker *checker, const char *what, uint64_t given, uint64_t right) {
    if (given == right) return false;
    run_record_failure(checker->run, BREADTH_WRONG_ANSWER,
                       "verification failed: %s is %" PRId64 ", but a plain search gives %" PRId64,
                       what, (int64_t)given, (int64_t)right);
    return true;
}

static bool wrong(checker *checker, const char *what) {
    return run_fail(checker->run, BREADTH_WRONG_ANSWER, "verification failed: %s", what);
}

static uint64_t index_of(const checker *checker, breadth_cell cell) {
    return cell.row * checker->cols + cell.col;
}

static bool bit_at(const uint8_t *bits, uint64_t index) { return bits[index / 8] >> index % 8 & 1; }
static void set_bit(uint8_t *bits, uint64_t index) { bits[index / 8] |= (uint8_t)(1 << index % 8); }

static bool is_step(const checker *checker, breadth_cell from, breadth_cell to) {
    uint64_t rows = to.row - from.row, cols = to.col - from.col;
    if (rows + 1 > 2 || cols + 1 > 2 || (!rows && !cols)) return false;
    if (rows && cols && checker->query->moves == BREADTH_MOVES_STRAIGHT) return false;
    if (rows && cols && checker->query->moves == BREADTH_MOVES_DIAGONAL &&
        !(breadth_grid_is_open(checker->grid, (breadth_cell){from.row, to.col}) &&
          breadth_grid_is_open(checker->grid, (breadth_cell){to.row, from.col})))
        return false;
    return breadth_grid_is_open(checker->grid, to);
}

static void enqueue(checker *checker, breadth_cell cell) {
    queue *next = &checker->next;
    if (bit_at(checker->seen, index_of(checker, cell)) ||
        !memory_reserve(checker->run, &next->cells, &next->capacity, next->count + 1, sizeof cell))
        return;
    set_bit(checker->seen, index_of(checker, cell));
    next->cells[next->count++] = cell;
}

/* Makes the waiting cells the present level. False if there are none. */
static bool take_level(checker *checker) {
    queue spent = checker->level;
    checker->level = checker->next;
    checker->next = (queue){spent.cells, 0, spent.capacity};
    return checker->level.count > 0 && run_ok(checker->run);
}

static void expand_level(checker *checker) {
    for (size_t i = 0; i < checker->level.count; i++) {
        if (!run_poll_every(checker->run, checker->run->progress.states++, CELLS_A_POLL)) return;
        breadth_cell from = checker->level.cells[i];
        for (uint64_t row = 0; row < 3; row++)
            for (uint64_t col = 0; col < 3; col++) {
                breadth_cell to = {from.row + row - 1, from.col + col - 1};
                if (is_step(checker, from, to)) enqueue(checker, to);
            }
    }
    checker->run->progress.depth++;
}

static void mark_open(const checker *checker, breadth_rectangle area, const breadth_grid *mask,
                      uint8_t *bits) {
    for (breadth_cell at = area.first; at.row <= area.last.row && run_poll(checker->run); at.row++)
        for (at.col = area.first.col; at.col <= area.last.col; at.col++)
            if (breadth_grid_is_open(checker->grid, at) &&
                (!mask || breadth_grid_is_open(mask, at)))
                set_bit(bits, index_of(checker, at));
}

static void mark_ends(const checker *checker, query_ends ends, uint8_t *bits) {
    const breadth_rectangle whole = {{0, 0}, {checker->rows - 1, checker->cols - 1}};
    memset(bits, 0, checker->rows * checker->cols / 8 + 1);
    for (size_t i = 0; i < ends.count; i++)
        mark_open(checker, (breadth_rectangle){ends.cells[i], ends.cells[i]}, NULL, bits);
    for (size_t i = 0; i < ends.region.rectangle_count; i++)
        mark_open(checker, ends.region.rectangles[i], NULL, bits);
    if (ends.region.mask) mark_open(checker, whole, ends.region.mask, bits);
}

static void start_from(checker *checker, query_ends starts) {
    const size_t bytes = checker->rows * checker->cols / 8 + 1;
    mark_ends(checker, starts, checker->chosen);
    memset(checker->seen, 0, bytes);
    checker->next.count = 0;
    for (uint64_t byte = 0; byte < bytes; byte++)
        for (uint64_t i = 8 * byte; checker->chosen[byte] && i < 8 * byte + 8; i++)
            if (bit_at(checker->chosen, i))
                enqueue(checker, (breadth_cell){i / checker->cols, i % checker->cols});
}

/* BREADTH_NO_LIMIT if no goal is reachable at all. */
static uint64_t steps_between(checker *checker, query_ends starts, query_ends goals) {
    start_from(checker, starts);
    mark_ends(checker, goals, checker->chosen);
    for (uint64_t steps = 0; take_level(checker); steps++) {
        for (size_t i = 0; i < checker->level.count; i++)
            if (bit_at(checker->chosen, index_of(checker, checker->level.cells[i]))) return steps;
        expand_level(checker);
    }
    return BREADTH_NO_LIMIT;
}

static bool same_cell(breadth_cell a, breadth_cell b) { return a.row == b.row && a.col == b.col; }

static bool is_among(checker *checker, breadth_cell cell, query_ends ends) {
    mark_ends(checker, ends, checker->chosen);
    return breadth_grid_is_open(checker->grid, cell) &&
           bit_at(checker->chosen, index_of(checker, cell));
}

static bool is_one_cell(query_ends ends) {
    return ends.count == 1 && !ends.region.rectangle_count && !ends.region.mask;
}

static bool check_path(checker *checker, breadth_cell from, breadth_cell to, uint64_t steps) {
    breadth_grid_cursor cursor = {0};
    breadth_cell at = from;
    while (breadth_grid_result_next(checker->result, &cursor)) {
        if (cursor.cells_read == 1 ? !same_cell(cursor.cell, from)
                                   : !is_step(checker, at, cursor.cell))
            return wrong(checker, "the path makes an illegal move");
        at = cursor.cell;
    }
    return !differs(checker, "the number of cells on the path", cursor.cells_read, steps + 1) &&
           (same_cell(at, to) || wrong(checker, "the path does not end at its goal"));
}

static bool check_pair(checker *checker) {
    const breadth_grid_query *query = checker->query;
    const breadth_outcome outcome = breadth_result_outcome(checker->result);
    const uint64_t steps = steps_between(checker, query_starts(query), query_goals(query));
    const bool reachable = steps != BREADTH_NO_LIMIT,
               found = reachable && steps <= query->max_steps;
    if (outcome == BREADTH_UNREACHABLE) return !reachable || wrong(checker, "there is a path");
    if (outcome == BREADTH_LIMIT)
        return (!found && query->max_steps != BREADTH_NO_LIMIT) ||
               wrong(checker, "the search did not end at a limit");
    breadth_cell from, to;
    if (!found || !breadth_grid_result_ends(checker->result, &from, &to))
        return wrong(checker, "the outcome is not that of a plain search");
    if (differs(checker, "the number of steps", breadth_result_steps(checker->result), steps))
        return false;
    if (!is_among(checker, from, query_starts(query)) || !is_among(checker, to, query_goals(query)))
        return wrong(checker, "the ends are not among those asked for");
    if (query->want & BREADTH_WANT_PATH) return check_path(checker, from, to, steps);
    return (is_one_cell(query_starts(query)) && is_one_cell(query_goals(query))) ||
           !differs(checker, "the distance between the ends", steps,
                    steps_between(checker, (query_ends){.cells = &from, .count = 1},
                                  (query_ends){.cells = &to, .count = 1}));
}

static uint64_t distance_given(const checker *checker, uint64_t index) {
    size_t bytes_each;
    const void *values = breadth_grid_result_distances(checker->result, &bytes_each);
    if (bytes_each == sizeof(int16_t)) return (uint64_t)((const int16_t *)values)[index];
    return (uint64_t)(bytes_each == sizeof(int32_t) ? ((const int32_t *)values)[index]
                                                    : ((const int64_t *)values)[index]);
}

static uint64_t nearest_given(const checker *checker, uint64_t index) {
    size_t bytes_each;
    const void *values = breadth_grid_result_nearest(checker->result, &bytes_each);
    return (uint64_t)(bytes_each == sizeof(int32_t) ? ((const int32_t *)values)[index]
                                                    : ((const int64_t *)values)[index]);
}

static const int8_t *directions_given(const checker *checker) {
    return checker->query->want & BREADTH_WANT_DIRECTIONS
               ? breadth_grid_result_directions(checker->result)
               : NULL;
}

static bool was_expanded(const checker *checker, breadth_cell cell) {
    return bit_at(checker->chosen, index_of(checker, cell));
}

/* The neighbours that have been expanded are those of the level before. A label is right if one of
 * them has it too, since theirs have been checked. */
static bool check_fields(checker *checker, breadth_cell cell, uint64_t level) {
    const int8_t *directions = directions_given(checker);
    const bool labelled = checker->query->want & BREADTH_WANT_NEAREST;
    const uint64_t index = index_of(checker, cell);
    const breadth_cell pointed = {cell.row + (uint64_t)(directions ? directions[2 * index] : 0),
                                  cell.col +
                                      (uint64_t)(directions ? directions[2 * index + 1] : 0)};
    if (level == 0) return same_cell(pointed, cell) || wrong(checker, "a start has a direction");
    if (directions && !(is_step(checker, cell, pointed) && was_expanded(checker, pointed)))
        return wrong(checker, "a direction does not lead nearer to a start");
    bool label_shared = !labelled;
    for (uint64_t i = 0; i < 9 && !label_shared; i++) {
        const breadth_cell near =
            directions ? pointed : (breadth_cell){cell.row + i / 3 - 1, cell.col + i % 3 - 1};
        label_shared =
            is_step(checker, cell, near) && was_expanded(checker, near) &&
            nearest_given(checker, index_of(checker, near)) == nearest_given(checker, index);
    }
    return label_shared || wrong(checker, "a cell is labelled with a start that is not nearest");
}

static bool check_start_labels(checker *checker, breadth_rectangle area, const breadth_grid *mask,
                               uint64_t *number) {
    for (breadth_cell at = area.first; at.row <= area.last.row; at.row++)
        for (at.col = area.first.col; at.col <= area.last.col; at.col++) {
            if (mask && !breadth_grid_is_open(mask, at)) continue;
            if (breadth_grid_is_open(checker->grid, at) && !was_expanded(checker, at) &&
                differs(checker, "the number of a start",
                        nearest_given(checker, index_of(checker, at)), *number))
                return false;
            set_bit(checker->chosen, index_of(checker, at));
            ++*number;
        }
    return true;
}

/* Leaves no cell chosen, as none has been expanded. */
static bool check_starts(checker *checker, query_ends starts) {
    const size_t bytes = checker->rows * checker->cols / 8 + 1;
    const breadth_rectangle whole = {{0, 0}, {checker->rows - 1, checker->cols - 1}};
    uint64_t number = 0;
    memset(checker->chosen, 0, bytes);
    if (!(checker->query->want & BREADTH_WANT_NEAREST)) return true;
    for (size_t i = 0; i < starts.count; i++)
        check_start_labels(checker, (breadth_rectangle){starts.cells[i], starts.cells[i]}, NULL,
                           &number);
    for (size_t i = 0; i < starts.region.rectangle_count; i++)
        check_start_labels(checker, starts.region.rectangles[i], NULL, &number);
    if (starts.region.mask) check_start_labels(checker, whole, starts.region.mask, &number);
    memset(checker->chosen, 0, bytes);
    return run_ok(checker->run);
}

static bool check_unreached(checker *checker) {
    const unsigned want = checker->query->want;
    const int8_t *directions = directions_given(checker);
    for (uint64_t i = 0; want & FIELDS && i < checker->rows * checker->cols; i++) {
        if (!run_poll_every(checker->run, i, CELLS_A_POLL)) return false;
        if (bit_at(checker->chosen, i)) continue;
        if ((want & BREADTH_WANT_DISTANCES && distance_given(checker, i) != UINT64_MAX) ||
            (want & BREADTH_WANT_NEAREST && nearest_given(checker, i) != UINT64_MAX) ||
            (directions && (directions[2 * i] || directions[2 * i + 1])))
            return wrong(checker, "a cell that is out of reach has a value");
    }
    return true;
}

static bool check_level(checker *checker, uint64_t level) {
    uint64_t count;
    const uint64_t *sizes = breadth_result_levels(checker->result, &count);
    if (checker->query->want & BREADTH_WANT_LEVELS &&
        differs(checker, "the size of a level", level < count ? sizes[level] : 0,
                checker->level.count))
        return false;
    if (!(checker->query->want & FIELDS)) return true;
    const breadth_cell *cells = checker->level.cells;
    for (size_t i = 0; i < checker->level.count; i++)
        if ((checker->query->want & BREADTH_WANT_DISTANCES &&
             differs(checker, "a distance", distance_given(checker, index_of(checker, cells[i])),
                     level)) ||
            !check_fields(checker, cells[i], level))
            return false;
    for (size_t i = 0; i < checker->level.count; i++)
        set_bit(checker->chosen, index_of(checker, cells[i]));
    return true;
}

static bool check_exploration(checker *checker) {
    const breadth_grid_query *query = checker->query;
    const breadth_result *result = checker->result;
    size_t bytes_each;
    if (breadth_result_outcome(result) != BREADTH_EXPLORED ||
        (query->want & BREADTH_WANT_DISTANCES &&
         !breadth_grid_result_distances(result, &bytes_each)) ||
        (query->want & BREADTH_WANT_NEAREST && !breadth_grid_result_nearest(result, &bytes_each)) ||
        (query->want & BREADTH_WANT_DIRECTIONS && !breadth_grid_result_directions(result)))
        return wrong(checker, "the result is not an exploration of the kind asked for");
    uint64_t levels = 0, states = 0, sizes;
    start_from(checker, query_starts(query));
    if (!check_starts(checker, query_starts(query))) return false;
    for (; take_level(checker) && levels <= query->max_steps; levels++) {
        if (!check_level(checker, levels)) return false;
        states += checker->level.count;
        expand_level(checker);
    }
    breadth_result_levels(result, &sizes);
    return !differs(checker, "the number of states", breadth_result_states(result), states) &&
           !differs(checker, "the depth", breadth_result_depth(result), levels - (levels > 0)) &&
           !differs(checker, "completeness", breadth_result_complete(result),
                    checker->level.count == 0) &&
           !differs(checker, "the number of level sizes", sizes,
                    query->want & BREADTH_WANT_LEVELS ? levels : 0) &&
           check_unreached(checker);
}

breadth_status breadth_grid_verify(const breadth_grid *grid, const breadth_grid_query *query,
                                   const breadth_result *result, const breadth_options *options,
                                   breadth_error *error) {
    run run;
    breadth_grid_query asked;
    if (!run_begin(&run, options, error) || !grid_accept_query(&run, grid, query, &asked))
        return run_status(&run);
    uint64_t rows, cols;
    if (!breadth_grid_result_shape(result, &rows, &cols) || rows != breadth_grid_rows(grid) ||
        cols != breadth_grid_cols(grid)) {
        run_record_failure(&run, BREADTH_INVALID,
                           "only a finished search of this grid can be verified");
        return run_status(&run);
    }
    run.progress.activity = "verifying";
    checker checker = {&run, grid, &asked, result, rows, cols, .seen = NULL};
    const size_t bytes = checker.rows * checker.cols / 8 + 1;
    if (memory_charge(&run, breadth_grid_memory(grid))) checker.seen = memory_alloc(&run, 2, bytes);
    if (checker.seen) {
        checker.chosen = checker.seen + bytes;
        if (ends_given(query_goals(&asked)))
            check_pair(&checker);
        else
            check_exploration(&checker);
    }
    memory_free(&run, checker.seen);
    memory_free(&run, checker.level.cells);
    memory_free(&run, checker.next.cells);
    return run_status(&run);
}
