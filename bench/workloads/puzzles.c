#include "workloads/puzzles.h"

#include "baselines/textbook_spaces.h"

#include <breadth/puzzle.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct input {
    space_problem problem; /* for the textbook search, with a letter for each piece or side */
    const struct example *example;
    char start[MOST_PIECES + 1];
} input;

typedef struct example {
    const char *name;
    const char *spec; /* NULL: breadth is given the same moves as the textbook search */
    void (*write)(input *input, unsigned size);
    unsigned size;
    uint64_t max_steps;
    const uint64_t *published; /* the levels and then 0, where that search would take too long */
} example;

static void use_places(input *input, unsigned places) {
    for (unsigned i = 0; i < places; i++) input->start[i] = (char)('0' + i);
}

/* Adds a move that so far changes nothing. */
static uint32_t *add_move(input *input) {
    uint32_t *from = input->problem.moves[input->problem.move_count++];
    for (uint32_t i = 0; i < MOST_PIECES; i++) from[i] = i;
    return from;
}

static void add_flips(input *input, unsigned places, unsigned step) {
    use_places(input, places);
    for (unsigned top = 2; top <= places; top += step) {
        uint32_t *from = add_move(input);
        for (unsigned i = 0; i < top; i++) from[i] = top - 1 - i;
    }
}

static void pancakes(input *input, unsigned count) { add_flips(input, count, 1); }

/* Each side of a pancake has a place. */
static void burnt_pancakes(input *input, unsigned count) { add_flips(input, 2 * count, 2); }

static void sliding_tiles(input *input, unsigned rows, unsigned cols) {
    use_places(input, rows * cols);
    input->start[rows * cols - 1] = ' ';
    input->problem.board_cols = cols;
}

static void two_rows(input *input, unsigned cols) { sliding_tiles(input, 2, cols); }
static void square(input *input, unsigned side) { sliding_tiles(input, side, side); }

/* Rotate left or right, or exchange the first two. */
static void rotate_or_swap(input *input, unsigned places) {
    use_places(input, places);
    uint32_t *left = add_move(input), *right = add_move(input), *swap = add_move(input);
    for (unsigned i = 0; i < places; i++) right[left[i] = (i + 1) % places] = i;
    swap[0] = 1;
    swap[1] = 0;
}

/* A sticker is a point with one coordinate of 2 or -2 and the others from -1 to 1. It is numbered
 * by that face, and then by the two coordinates that follow. */
static unsigned sticker_at(const int point[3]) {
    const int axis = abs(point[0]) == 2 ? 0 : abs(point[1]) == 2 ? 1 : 2;
    const int face = 2 * axis + (point[axis] > 0);
    const int spot = 3 * (point[(axis + 1) % 3] + 1) + point[(axis + 2) % 3] + 1;
    return (unsigned)(8 * face + spot - (spot > 4)); /* the centre, 4, never moves */
}

/* The quarter turns of the 3x3x3 cube. */
static void cube(input *input, unsigned stickers) {
    use_places(input, stickers);
    for (int turned = 0; turned < 6; turned++) {
        const int axis = turned / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
        uint32_t *one_way = add_move(input), *other_way = add_move(input);
        for (int i = 0; i < 6 * 9; i++) {
            const int face = i / 9, spot = i % 9;
            int from[3], to[3];
            from[face / 2] = face % 2 ? 2 : -2;
            from[(face / 2 + 1) % 3] = spot / 3 - 1;
            from[(face / 2 + 2) % 3] = spot % 3 - 1;
            if (spot == 4 || from[axis] * (turned % 2 ? 1 : -1) <= 0) continue;
            to[axis] = from[axis];
            to[u] = from[v];
            to[v] = -from[u];
            one_way[sticker_at(to)] = sticker_at(from);
            other_way[sticker_at(from)] = sticker_at(to);
        }
    }
}

static void *make_input(const workload *workload) {
    const example *example = workload->parameters;
    input *input = checked(calloc(1, sizeof *input));
    input->example = example;
    input->problem.start = input->start;
    input->problem.max_steps = example->max_steps;
    example->write(input, example->size);
    return input;
}

static breadth_status make_space(const input *input, const breadth_options *options,
                                 breadth_space **space) {
    if (input->example->spec)
        return breadth_puzzle_generate(input->example->spec, options, space, NULL);
    breadth_move moves[MOST_MOVES] = {0};
    for (size_t i = 0; i < MOST_MOVES; i++) moves[i].from = input->problem.moves[i];
    const breadth_piece_set set = {(uint32_t)strlen(input->start), 1};
    breadth_puzzle puzzle = breadth_puzzle_defaults();
    puzzle.sets = &set;
    puzzle.set_count = 1;
    puzzle.moves = moves;
    puzzle.move_count = input->problem.move_count;
    puzzle.metric = BREADTH_METRIC_GIVEN;
    return breadth_space_from_puzzle(&puzzle, options, space, NULL);
}

/* The time includes making the space. */
static trial run_breadth(const void *argument, const breadth_options *options) {
    const input *input = argument;
    breadth_space *space;
    breadth_result *result = NULL;
    const double began = now();
    breadth_status status = make_space(input, options, &space);
    if (status == BREADTH_OK) {
        const char *solved = breadth_puzzle_solved(space);
        breadth_space_query query = breadth_space_query_defaults();
        query.starts = &solved;
        query.start_count = 1;
        query.max_steps = input->problem.max_steps;
        query.want = BREADTH_WANT_LEVELS;
        status = breadth_space_search(space, &query, options, &result, NULL);
    }
    const trial tried = trial_from(status, result, began);
    breadth_result_free(result);
    breadth_space_free(space);
    return tried;
}

static trial run_textbook(const void *argument, const breadth_options *options) {
    (void)options;
    const input *input = argument;
    return textbook_space_search(&input->problem);
}

static trial look_up(const void *argument, const breadth_options *options) {
    (void)options;
    const input *input = argument;
    size_t count = 0;
    while (input->example->published[count]) count++;
    return trial_of_levels(input->example->published, count);
}

static const solver BREADTH = {"breadth", run_breadth}, TEXTBOOK = {"textbook", run_textbook},
                    PUBLISHED = {NULL, look_up};

static const uint64_t TWELVE_PANCAKES[] = {
    1,        11,       110,       1099,      9883,      77937,    533397, 3064788,
    14141929, 49337252, 118420043, 169332213, 111050066, 13032704, 167,    0};

static const uint64_t CUBE_BY_QUARTERS[] = {1,      12,      114,      1068,      10011, 93840,
                                            878880, 8221632, 76843595, 717789576, 0};

static const example EXAMPLES[] = {
    {"huge/cube-to-9-quarters", NULL, cube, 48, 9, CUBE_BY_QUARTERS},
    {"puzzle/10-pancakes", "pancake:10", pancakes, 10, BREADTH_NO_LIMIT, NULL},
    {"puzzle/8-burnt-pancakes", "burnt:8", burnt_pancakes, 8, BREADTH_NO_LIMIT, NULL},
    {"puzzle/2x5-tiles", "sliding:2x5", two_rows, 5, BREADTH_NO_LIMIT, NULL},
    {"puzzle/rotate-or-swap-10", NULL, rotate_or_swap, 10, BREADTH_NO_LIMIT, NULL},
    {"puzzle/4x4-tiles-to-21", "sliding:4x4", square, 4, 21, NULL},
    {"puzzle/cube-to-7-quarters", NULL, cube, 48, 7, NULL},
    {"huge/12-pancakes", "pancake:12", pancakes, 12, BREADTH_NO_LIMIT, TWELVE_PANCAKES},
};

/* Two states of a named puzzle, and the published steps between them. */
typedef struct scramble {
    const char *name, *spec, *start, *goal;
    uint64_t steps;
} scramble;

static void *take_scramble(const workload *workload) {
    return memcpy(checked(malloc(sizeof(scramble))), workload->parameters, sizeof(scramble));
}

static trial solve_scramble(const void *argument, const breadth_options *options) {
    const scramble *scramble = argument;
    breadth_space *space;
    breadth_result *result = NULL;
    const double began = now();
    breadth_status status = breadth_puzzle_generate(scramble->spec, options, &space, NULL);
    if (status == BREADTH_OK) {
        breadth_space_query query = breadth_space_query_defaults();
        query.starts = &scramble->start;
        query.goals = &scramble->goal;
        query.start_count = query.goal_count = 1;
        query.want = BREADTH_WANT_MOVES;
        status = breadth_space_search(space, &query, options, &result, NULL);
    }
    const trial tried = trial_from(status, result, began);
    breadth_result_free(result);
    breadth_space_free(space);
    return tried;
}

static trial look_up_steps(const void *argument, const breadth_options *options) {
    (void)options;
    return (trial){.answer.steps = ((const scramble *)argument)->steps};
}

static const solver SOLVER = {"breadth", solve_scramble}, PUBLISHED_STEPS = {NULL, look_up_steps};

#define TILES_IN_ORDER "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15"

/* From Korf, "Depth-first iterative-deepening" (1985). */
static const scramble SCRAMBLES[] = {
    {"puzzle/korf-2", "sliding:4x4", "13,5,4,10,9,12,8,14,2,3,7,1,0,15,11,6", TILES_IN_ORDER, 55},
    {"puzzle/korf-3", "sliding:4x4", "14,7,8,2,13,11,10,4,9,12,5,0,3,6,1,15", TILES_IN_ORDER, 59},
};

void each_puzzle_workload(workload_visitor *visit) {
    for (size_t i = 0; i < sizeof SCRAMBLES / sizeof *SCRAMBLES; i++) {
        workload made = {.parameters = &SCRAMBLES[i],
                         .make = take_scramble,
                         .discard = free,
                         .reference = &PUBLISHED_STEPS,
                         .breadth = &SOLVER};
        snprintf(made.name, sizeof made.name, "%s", SCRAMBLES[i].name);
        visit(&made);
    }
    for (size_t i = 0; i < sizeof EXAMPLES / sizeof *EXAMPLES; i++) {
        workload made = {.parameters = &EXAMPLES[i],
                         .make = make_input,
                         .discard = free,
                         .reference = EXAMPLES[i].published ? &PUBLISHED : &TEXTBOOK,
                         .breadth = &BREADTH,
                         .projected = true};
        snprintf(made.name, sizeof made.name, "%s", EXAMPLES[i].name);
        visit(&made);
    }
}
