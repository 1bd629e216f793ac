#include "grid/fields/derive.h"

#include "core/cpu.h"
#include "core/team.h"

enum { CELLS_A_THREAD = 1 << 17, CELLS_AT_ONCE = 1 << 10, RUNS_A_POLL = 1 << 10 };

typedef struct derivation {
    const grid_search *search;
    field_move moves[ALL_MOVES];
    void (*derive)(const struct derivation *job, size_t first, size_t end); /* cells, by index */
} derivation;

static void derive_share(void *context, unsigned member, unsigned members) {
    const derivation *job = context;
    const uint64_t cells = point_count(job->search->grid->size),
                   end = team_share(cells, member + 1, members);
    for (uint64_t first = team_share(cells, member, members), runs = 1; first < end;
         first += CELLS_AT_ONCE, runs++) {
        if (runs % RUNS_A_POLL == 0 && !team_poll(job->search->run, member)) return;
        job->derive(job, first, least_of(first + CELLS_AT_ONCE, end));
    }
}

static bool for_all_cells(derivation *job, void (*derive)(const derivation *, size_t, size_t)) {
    run *run = job->search->run;
    job->derive = derive;
    team_run(run, team_width(run, point_count(job->search->grid->size), CELLS_A_THREAD),
             derive_share, job);
    return run_ok(run);
}

uint32_t direction_bytes(breadth_shape shape, unsigned move) {
    const point given = grid_axes_given(shape);
    const struct move_step step = MOVE_STEPS[move];
    const uint32_t bytes = (uint32_t)(uint8_t)step.layer << 8 * given.layer |
                           (uint32_t)(uint8_t)step.row << 8 * given.row |
                           (uint32_t)(uint8_t)step.col << 8 * given.col;
    return shape.axes == 3 ? bytes : bytes >> 8;
}

static field_move describe_move(const grid_search *search, unsigned move) {
    const point size = search->grid->size, zero = {0};
    const struct move_step step = MOVE_STEPS[move];
    field_move made = {point_index(point_after(zero, move), size),
                       .step = direction_bytes(search->grid->shape, move)};
    const unsigned moved = (step.layer ? 4U : 0) | (step.row ? 2U : 0) | (step.col ? 1U : 0);
    for (unsigned some = 1; search->query.moves == BREADTH_MOVES_DIAGONAL && some < moved; some++)
        if (!(some & ~moved))
            made.beside[made.beside_count++] = point_index(point_part_way(zero, move, some), size);
    return made;
}

/* For cells of a row that have the same neighbours within the grid as the first has. */
static void point_cells(const derivation *job, point at, size_t first, size_t count) {
    const grid_search *search = job->search;
    field_move moves[ALL_MOVES];
    size_t move_count = 0;
    const uint32_t allowed = moves_allowed(search->grid->axes, search->query.moves);
    for (unsigned move = ALL_MOVES; move--;)
        if (allowed >> move & 1 && point_within(point_after(at, move), search->grid->size))
            moves[move_count++] = job->moves[move];
    uint32_t steps[CELLS_AT_ONCE];
    KERNEL_FOR(direction_kernel, search->kernel)
        ->point_nearer(search->answer->distances, first, count, moves, move_count, steps);
    int8_t *directions = search->answer->directions;
    if (search->grid->shape.axes == 3)
        for (size_t i = 0; i < count; i++) memcpy(directions + 3 * (first + i), &steps[i], 3);
    else
        for (size_t i = 0; i < count; i++)
            ((uint16_t *)(void *)directions)[first + i] = (uint16_t)steps[i];
}

static void point_run(const derivation *job, size_t first, size_t end) {
    const point size = job->search->grid->size;
    for (size_t count; first < end; first += count) {
        const point at = point_at_index(first, size);
        const uint64_t along = size.col > 1 ? at.col : at.row,
                       length = size.col > 1 ? size.col : size.row;
        count = along == 0 || along + 1 == length ? 1 : least_of(end - first, length - 1 - along);
        point_cells(job, at, first, count);
    }
}

/* While they are being found, labels are one more than the starts' numbers, and 0 is unknown.
 * Relaxed: threads that label the same cell give it the same label. */
static inline uint64_t label_at(distance_field labels, size_t cell) {
    if (labels.bytes_each == sizeof(int32_t))
        return __atomic_load_n((uint32_t *)labels.values + cell, __ATOMIC_RELAXED);
    return __atomic_load_n((uint64_t *)labels.values + cell, __ATOMIC_RELAXED);
}

static inline size_t cell_nearer(const int8_t *directions, breadth_shape shape, size_t cell) {
    const int8_t *step = directions + shape.axes * (cell + 1) - 2;
    const size_t layers = shape.axes == 3 ? (size_t)step[-1] : 0;
    return cell + (layers * shape.rows + (size_t)step[0]) * shape.cols + (size_t)step[1];
}

/* Each cell takes the label of the first labelled cell on its way to a start, and gives it to the
 * cells between, so no way is walked again. Most ways end at once, in the row above. */
static inline void label_run_as(const grid_answer *answer, distance_field labels, size_t first,
                                size_t end) {
    const int8_t *directions = answer->directions;
    const breadth_shape shape = answer->shape;
    for (size_t cell = first; cell < end; cell++) {
        const size_t next = cell_nearer(directions, shape, cell);
        uint64_t label = label_at(labels, next);
        if ((label | (next == cell)) == 0) {
            size_t known = next;
            do known = cell_nearer(directions, shape, known);
            while (!(label = label_at(labels, known)));
            for (size_t at = next; at != known; at = cell_nearer(directions, shape, at))
                distances_set_shared(labels, at, label);
        }
        distances_set_shared(labels, cell, label);
    }
}

static void label_run(const derivation *job, size_t first, size_t end) {
    const grid_answer *answer = job->search->answer;
    if (answer->nearest.bytes_each == sizeof(int32_t))
        label_run_as(answer, (distance_field){answer->nearest.values, sizeof(int32_t)}, first, end);
    else
        label_run_as(answer, (distance_field){answer->nearest.values, sizeof(int64_t)}, first, end);
}

static void number_run(const derivation *job, size_t first, size_t end) {
    const distance_field labels = job->search->answer->nearest;
    for (size_t cell = first; labels.bytes_each == sizeof(int32_t) && cell < end; cell++)
        ((int32_t *)labels.values)[cell]--;
    for (size_t cell = first; labels.bytes_each == sizeof(int64_t) && cell < end; cell++)
        ((int64_t *)labels.values)[cell]--;
}

static void label_start(const grid_search *search, point cell, uint64_t label) {
    const size_t index = point_index(cell, search->grid->size);
    if (grid_has(search->grid, cell) && !label_at(search->answer->nearest, index))
        distances_set(search->answer->nearest, index, label);
}

static void label_starts(const grid_search *search) {
    const breadth_grid *grid = search->grid;
    const query_ends starts = query_starts(&search->query);
    uint64_t label = 0;
    for (size_t i = 0; i < starts.count; i++)
        label_start(search, grid_point(grid, starts.cells[i]), ++label);
    for (size_t i = 0; i < starts.region.rectangle_count; i++) {
        const box cells = grid_box(grid, starts.region.rectangles[i]);
        point at = cells.first;
        do label_start(search, at, ++label);
        while (box_next(cells, &at));
    }
    if (!starts.region.mask) return;
    point at = {0};
    do
        for (at.col = 0; at.col < grid->size.col; at.col += 64)
            for (uint64_t bits = grid_word(starts.region.mask, at); bits; bits &= bits - 1)
                label_start(search,
                            (point){at.layer, at.row, at.col + (uint64_t)__builtin_ctzll(bits)},
                            ++label);
    while (box_next_row(box_of_size(grid->size), &at));
}

static uint64_t most_starts(const grid_search *search) {
    const query_ends starts = query_starts(&search->query);
    uint64_t count = starts.count + (starts.region.mask ? point_count(search->grid->size) : 0);
    for (size_t i = 0; i < starts.region.rectangle_count && count <= INT32_MAX; i++) {
        const box cells = grid_box(search->grid, starts.region.rectangles[i]);
        count += point_count(point_minus(point_plus(cells.last, (point){1, 1, 1}), cells.first));
    }
    return count;
}

static bool find_nearest(derivation *job) {
    const grid_search *search = job->search;
    grid_answer *answer = search->answer;
    const uint64_t cells = answer_cells(answer);
    const size_t bytes = most_starts(search) > INT32_MAX || search->overrides.narrow_levels
                             ? sizeof(int64_t)
                             : sizeof(int32_t);
    /* Distances that only served for the directions save faulting in as much again. */
    if (!(search->query.want & BREADTH_WANT_DISTANCES) && answer->distances.values &&
        answer->distances.bytes_each == bytes) {
        answer->nearest =
            (distance_field){memset(answer->distances.values, 0, cells * bytes), bytes};
        answer->distances.values = NULL;
    } else {
        answer->nearest = (distance_field){memory_zeroed(search->run, cells, bytes), bytes};
    }
    if (!answer->nearest.values) return false;
    label_starts(search);
    return for_all_cells(job, label_run) && for_all_cells(job, number_run);
}

bool fields_derive(grid_search *search) {
    grid_answer *answer = search->answer;
    const unsigned want = search->query.want;
    if (!(want & (BREADTH_WANT_NEAREST | BREADTH_WANT_DIRECTIONS))) return true;
    derivation job = {.search = search};
    for (unsigned move = 0; move < ALL_MOVES; move++) job.moves[move] = describe_move(search, move);
    answer->directions = memory_alloc(search->run, answer_cells(answer), answer->shape.axes);
    return answer->directions && for_all_cells(&job, point_run) && fields_follow_directions(search);
}

bool fields_follow_directions(grid_search *search) {
    grid_answer *answer = search->answer;
    const unsigned want = search->query.want;
    if (want & BREADTH_WANT_NEAREST && !find_nearest(&(derivation){.search = search})) return false;
    if (want & BREADTH_WANT_DIRECTIONS) return true;
    memory_free(search->run, answer->directions);
    answer->directions = NULL;
    return true;
}
