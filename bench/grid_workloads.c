/* The grid workloads. */
#include "grid_baselines.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_STARTS = 1000 };

typedef struct recipe {
    const char *name, *spec;
    bool pair; /* corner to corner; otherwise it explores */
    unsigned want;
    breadth_moves moves;
    unsigned extra_starts;
} recipe;

typedef struct input {
    breadth_grid *grid;
    byte_grid bytes;
    breadth_cell starts[MOST_STARTS], goal;
    breadth_grid_query query;
} input;

static void *make_input(const void *argument) {
    const recipe *recipe = argument;
    input *input = checked(calloc(1, sizeof *input));
    breadth_grid_generate(recipe->spec, 1, NULL, &input->grid, NULL);
    const uint64_t rows = breadth_grid_rows(checked(input->grid));
    const uint64_t cols = breadth_grid_cols(input->grid);
    input->bytes = (byte_grid){checked(calloc(rows + 2, cols + 2)), rows + 2, cols + 2};
    for (breadth_cell cell = {0, 0}; cell.row < rows; cell.row++)
        for (cell.col = 0; cell.col < cols; cell.col++)
            input->bytes.cells[byte_grid_index(&input->bytes, cell)] =
                breadth_grid_is_open(input->grid, cell);
    for (uint64_t i = 1, chance = 1; i <= recipe->extra_starts; i++) {
        chance = chance * UINT64_C(0xd1342543de82ef95) + 1;
        input->starts[i] =
            (breadth_cell){(chance >> 40) * rows >> 24, (chance >> 16 & 0xffffff) * cols >> 24};
    }
    input->goal = (breadth_cell){rows - 1, cols - 1};
    input->query = breadth_grid_query_defaults();
    input->query.starts = input->starts;
    input->query.start_count = 1 + recipe->extra_starts;
    input->query.goals = &input->goal;
    input->query.goal_count = recipe->pair;
    input->query.want = recipe->want;
    input->query.moves = recipe->moves;
    return input;
}

static void discard_input(void *argument) {
    input *input = argument;
    breadth_grid_free(input->grid);
    free(input->bytes.cells);
    free(input);
}

static bool path_is_walkable(const input *input, const breadth_result *result) {
    breadth_grid_cursor cursor = {0};
    size_t at = byte_grid_index(&input->bytes, input->starts[0]);
    while (breadth_grid_result_next(result, &cursor)) {
        size_t next = byte_grid_index(&input->bytes, cursor.cell);
        size_t gap = next > at ? next - at : at - next;
        bool adjacent = cursor.cells_read == 1 ? gap == 0 : gap == 1 || gap == input->bytes.width;
        if (!adjacent || !input->bytes.cells[next]) return false;
        at = next;
    }
    return at == byte_grid_index(&input->bytes, input->goal) &&
           cursor.cells_read == breadth_result_steps(result) + 1;
}

static attempt run_breadth(const void *argument, const breadth_options *options) {
    const input *input = argument;
    breadth_result *result;
    const double began = now();
    breadth_status status = breadth_grid_search(input->grid, &input->query, options, &result, NULL);
    attempt attempt = attempt_from(status, result, began);
    if (!attempt.failed && input->query.want & BREADTH_WANT_PATH)
        attempt.failed = !path_is_walkable(input, result);
    size_t bytes_each;
    const uint32_t *distances =
        attempt.failed ? NULL : breadth_grid_result_distances(result, &bytes_each);
    for (size_t i = 0; distances && i < (input->goal.row + 1) * (input->goal.col + 1); i++)
        attempt.answer.distances_digest =
            digest_with(attempt.answer.distances_digest, distances[i]);
    breadth_result_free(result);
    return attempt;
}

static attempt run_textbook(const void *argument, const breadth_options *options) {
    (void)options;
    const input *input = argument;
    return textbook_grid_search(&input->bytes, &input->query);
}

static attempt run_boost(const void *argument, const breadth_options *options) {
    (void)options;
    const input *input = argument;
    return boost_grid_search(&input->bytes, &input->query);
}

static const contender BREADTH = {"breadth", run_breadth}, TEXTBOOK = {"textbook", run_textbook},
                       BOOST = {"boost", run_boost};

#define SIDE "8193x8193"
#define FAMILY(name, spec)                                                                         \
    {"explore/" name, spec, .pair = false}, { "pair/" name, spec, .pair = true }

static const recipe FAMILIES[] = {
    FAMILY("open", "open:" SIDE),
    FAMILY("noise20", "noise:" SIDE ":0.2"),
    FAMILY("noise35", "noise:" SIDE ":0.35"),
    FAMILY("rooms", "rooms:" SIDE),
    FAMILY("braid", "braid:" SIDE),
    FAMILY("kruskal", "kruskal:" SIDE),
    FAMILY("backtracker", "backtracker:" SIDE),
    FAMILY("snake", "snake:" SIDE),
};

static const recipe OTHERS[] = {
    {"levels/braid", "braid:" SIDE, .want = BREADTH_WANT_LEVELS},
    {"distances/braid", "braid:" SIDE, .want = BREADTH_WANT_DISTANCES},
    {"path/braid", "braid:" SIDE, .pair = true, .want = BREADTH_WANT_PATH},
    {"diagonal/noise30", "noise:" SIDE, .moves = BREADTH_MOVES_DIAGONAL},
    {"diagonal-cut/noise30", "noise:" SIDE, .moves = BREADTH_MOVES_DIAGONAL_CUT},
    {"1000-starts/noise30", "noise:" SIDE, .extra_starts = MOST_STARTS - 1},
    {"shape/narrow", "noise:1000000x64:0.2", .pair = false},
    {"shape/flat", "noise:64x1000000:0.2", .pair = false},
    {"shape/near-threshold", "noise:" SIDE ":0.40", .pair = false},
    {"size/2-million", "noise:1414x1414", .pair = false},
    {"size/20-million", "noise:4472x4472", .pair = false},
    {"size/200-million", "noise:14142x14142", .pair = false},
};

static workload enter(const recipe *recipe) {
    workload workload = {"", recipe, make_input, discard_input, &TEXTBOOK, 0};
    uint64_t rows = 0, cols = 0;
    breadth_grid_spec_size(recipe->spec, &rows, &cols, NULL);
    workload.cells = (double)(rows * cols);
    snprintf(workload.name, sizeof workload.name, "grid/%s", recipe->name);
    contest_enter_baseline(&workload, &TEXTBOOK);
    return workload;
}

void enter_grid_workloads(void) {
    for (size_t i = 0; i < sizeof FAMILIES / sizeof *FAMILIES; i++) {
        const workload workload = enter(&FAMILIES[i]);
        if (!FAMILIES[i].pair) contest_enter_baseline(&workload, &BOOST);
        for (breadth_kernel kernel = BREADTH_KERNEL_PORTABLE, chosen;
             kernel <= BREADTH_KERNEL_AVX512; kernel++)
            if (breadth_kernel_choose(kernel, &chosen, NULL) == BREADTH_OK)
                contest_enter_breadth(&workload, &BREADTH, kernel);
    }
    for (size_t i = 0; i < sizeof OTHERS / sizeof *OTHERS; i++) {
        const workload workload = enter(&OTHERS[i]);
        contest_enter_breadth(&workload, &BREADTH, BREADTH_KERNEL_AUTO);
    }
}
