#include "grid/fields.h"

#include "core/team.h"

enum { CELLS_A_THREAD = 1 << 17, CELLS_A_POLL = 1 << 20 };

typedef struct derivation {
    const grid_search *search;
    void (*derive_row)(const grid_search *search, uint64_t row);
} derivation;

static void derive_share(void *context, unsigned member, unsigned members) {
    const derivation *job = context;
    const breadth_grid *grid = job->search->grid;
    const uint64_t end = team_share(grid->rows, member + 1, members),
                   period = CELLS_A_POLL / grid->cols + 1;
    for (uint64_t row = team_share(grid->rows, member, members); row < end; row++) {
        if ((row + 1) % period == 0 && !team_poll(job->search->run, member)) return;
        job->derive_row(job->search, row);
    }
}

static bool for_each_row(const grid_search *search,
                         void (*derive_row)(const grid_search *, uint64_t)) {
    const unsigned width =
        team_width(search->run, search->grid->rows * search->grid->cols, CELLS_A_THREAD);
    team_run(search->run, width, derive_share, &(derivation){search, derive_row});
    return run_ok(search->run);
}

static void point_row(const grid_search *search, uint64_t row) {
    const grid_answer *answer = search->answer;
    search->kernel->point_row(answer->distances, answer->rows, answer->cols, row,
                              search->query.moves, answer->directions + 2 * row * answer->cols);
}

/* While they are being found, labels are one more than the starts' numbers, and 0 is unknown.
 * Relaxed: threads that label the same cell give it the same label. */
static inline uint64_t label_at(distance_field labels, size_t cell) {
    if (labels.bytes_each == sizeof(int32_t))
        return __atomic_load_n((uint32_t *)labels.values + cell, __ATOMIC_RELAXED);
    return __atomic_load_n((uint64_t *)labels.values + cell, __ATOMIC_RELAXED);
}

static inline size_t cell_nearer(const int8_t *directions, size_t cols, size_t cell) {
    return cell + (size_t)directions[2 * cell] * cols + (size_t)directions[2 * cell + 1];
}

/* Each cell takes the label of the first labelled cell on its way to a start, and gives it to the
 * cells between, so no way is walked again. Most ways end at once, in the row above. */
static inline void label_row_as(const grid_answer *answer, distance_field labels, uint64_t row) {
    const int8_t *directions = answer->directions;
    const size_t cols = answer->cols;
    for (size_t cell = row * cols; cell < (row + 1) * cols; cell++) {
        const size_t next = cell_nearer(directions, cols, cell);
        uint64_t label = label_at(labels, next);
        if ((label | (next == cell)) == 0) {
            size_t known = next;
            do known = cell_nearer(directions, cols, known);
            while (!(label = label_at(labels, known)));
            for (size_t at = next; at != known; at = cell_nearer(directions, cols, at))
                distances_set_shared(labels, at, label);
        }
        distances_set_shared(labels, cell, label);
    }
}

static void label_row(const grid_search *search, uint64_t row) {
    const distance_field labels = search->answer->nearest;
    if (labels.bytes_each == sizeof(int32_t))
        label_row_as(search->answer, (distance_field){labels.values, sizeof(int32_t)}, row);
    else
        label_row_as(search->answer, (distance_field){labels.values, sizeof(int64_t)}, row);
}

static void number_row(const grid_search *search, uint64_t row) {
    const distance_field labels = search->answer->nearest;
    const size_t first = row * search->grid->cols, end = first + search->grid->cols;
    for (size_t cell = first; labels.bytes_each == sizeof(int32_t) && cell < end; cell++)
        ((int32_t *)labels.values)[cell]--;
    for (size_t cell = first; labels.bytes_each == sizeof(int64_t) && cell < end; cell++)
        ((int64_t *)labels.values)[cell]--;
}

static void label_start(const grid_search *search, breadth_cell cell, uint64_t label) {
    const size_t index = cell.row * search->grid->cols + cell.col;
    if (breadth_grid_is_open(search->grid, cell) && !label_at(search->answer->nearest, index))
        distances_set(search->answer->nearest, index, label);
}

static void label_starts(const grid_search *search) {
    const query_ends starts = query_starts(&search->query);
    const breadth_grid *mask = starts.region.mask;
    uint64_t label = 0;
    for (size_t i = 0; i < starts.count; i++) label_start(search, starts.cells[i], ++label);
    for (size_t i = 0; i < starts.region.rectangle_count; i++) {
        const breadth_rectangle area = starts.region.rectangles[i];
        for (breadth_cell at = area.first; at.row <= area.last.row; at.row++)
            for (at.col = area.first.col; at.col <= area.last.col; at.col++)
                label_start(search, at, ++label);
    }
    for (uint64_t row = 0; mask && row < mask->rows; row++)
        for (size_t word = 0; word < words_for(mask->cols); word++)
            for (uint64_t bits = grid_word(mask, row, word); bits; bits &= bits - 1)
                label_start(search,
                            (breadth_cell){row, 64 * word + (uint64_t)__builtin_ctzll(bits)},
                            ++label);
}

static uint64_t most_starts(const grid_search *search) {
    const query_ends starts = query_starts(&search->query);
    uint64_t count =
        starts.count + (starts.region.mask ? search->grid->rows * search->grid->cols : 0);
    for (size_t i = 0; i < starts.region.rectangle_count && count <= INT32_MAX; i++) {
        const breadth_rectangle area = starts.region.rectangles[i];
        count += (area.last.row - area.first.row + 1) * (area.last.col - area.first.col + 1);
    }
    return count;
}

static bool find_nearest(const grid_search *search) {
    grid_answer *answer = search->answer;
    const uint64_t cells = answer->rows * answer->cols;
    const size_t bytes = most_starts(search) > INT32_MAX || search->tactics.narrow_levels
                             ? sizeof(int64_t)
                             : sizeof(int32_t);
    /* Distances that only served for the directions save faulting in as much again. */
    if (!(search->query.want & BREADTH_WANT_DISTANCES) && answer->distances.bytes_each == bytes) {
        answer->nearest =
            (distance_field){memset(answer->distances.values, 0, cells * bytes), bytes};
        answer->distances.values = NULL;
    } else {
        answer->nearest = (distance_field){memory_zeroed(search->run, cells, bytes), bytes};
    }
    if (!answer->nearest.values) return false;
    label_starts(search);
    return for_each_row(search, label_row) && for_each_row(search, number_row);
}

bool fields_derive(grid_search *search) {
    grid_answer *answer = search->answer;
    const unsigned want = search->query.want;
    if (!(want & (BREADTH_WANT_NEAREST | BREADTH_WANT_DIRECTIONS))) return true;
    answer->directions = memory_alloc(search->run, answer->rows * answer->cols, 2);
    if (!answer->directions || !for_each_row(search, point_row) ||
        (want & BREADTH_WANT_NEAREST && !find_nearest(search)))
        return false;
    if (want & BREADTH_WANT_DIRECTIONS) return true;
    memory_free(search->run, answer->directions);
    answer->directions = NULL;
    return true;
}
