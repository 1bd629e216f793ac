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

static const example EXAMPLES[] = {
    {"puzzle/10-pancakes", "pancake:10", pancakes, 10, BREADTH_NO_LIMIT, NULL},
    {"puzzle/8-burnt-pancakes", "burnt:8", burnt_pancakes, 8, BREADTH_NO_LIMIT, NULL},
    {"puzzle/2x5-tiles", "sliding:2x5", two_rows, 5, BREADTH_NO_LIMIT, NULL},
    {"puzzle/rotate-or-swap-10", NULL, rotate_or_swap, 10, BREADTH_NO_LIMIT, NULL},
    {"puzzle/4x4-tiles-to-21", "sliding:4x4", square, 4, 21, NULL},
    {"puzzle/cube-to-7-quarters", NULL, cube, 48, 7, NULL},
    {"huge/12-pancakes", "pancake:12", pancakes, 12, BREADTH_NO_LIMIT, TWELVE_PANCAKES},
};

void each_puzzle_workload(workload_visitor *visit) {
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
