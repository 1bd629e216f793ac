#include "workloads/costs.h"

#include "baselines/textbook_costs.h"
#include "grid/search.h"

#include <stdio.h>
#include <stdlib.h>

typedef double cost_maker(point at, uint64_t side, uint64_t *random);

static double fraction(uint64_t *random) { return random_below(random, 1 << 24) * 0x1p-24; }

static double hill(point at) {
    const double row = (double)at.row, col = (double)at.col, layer = (double)at.layer;
    return sin(row / 70 + layer / 20) * cos(col / 50) + sin((row + col) / 23);
}

static double digits(point at, uint64_t side, uint64_t *random) {
    (void)at, (void)side;
    return 1 + random_below(random, 9);
}

static double terrain(point at, uint64_t side, uint64_t *random) {
    (void)side;
    return 2.5 + hill(at) + fraction(random) / 4;
}

static double wide_range(point at, uint64_t side, uint64_t *random) {
    (void)at, (void)side;
    return pow(10, 18 * fraction(random) - 9);
}

static double plateaus(point at, uint64_t side, uint64_t *random) {
    (void)side;
    return hill(at) > -0.2 ? 0 : 1 + fraction(random);
}

/* Every other ring is cheap, and each is cut, and joined to the next, beside the diagonal. */
static double spiral(point at, uint64_t side, uint64_t *random) {
    (void)random;
    const uint64_t ring = least_of(least_of(at.row, at.col), side - 1 - most_of(at.row, at.col));
    return (ring % 2 == 0) != (at.col == ring && at.row == ring + 1) ? 1 : 1e9;
}

/* The corners are clear. */
static double scattered(point at, uint64_t side, uint64_t *random) {
    const uint64_t along = at.row + at.col;
    return random_below(random, 4) == 0 && along > 16 && along < 2 * side - 16 ? INFINITY : 1;
}

/* No square of four cells is open, so no diagonal move is possible. */
static double streets(point at, uint64_t side, uint64_t *random) {
    (void)side;
    return at.col % 2 && (at.row % 2 || random_below(random, 2)) ? INFINITY : 1;
}

typedef struct example {
    const char *name;
    cost_maker *cost;
    breadth_moves moves;
    breadth_charge charge;
    grid_overrides without; /* turns off the method that should win here */
    bool walls_only, pair, cube, projected;
} example;

typedef struct input {
    const example *example;
    cost_problem problem;
    breadth_grid *grid;
} input;

static breadth_shape shape_of(const example *example, uint64_t side) {
    const uint64_t half = side / 2 | 1, edge = (uint64_t)cbrt((double)(half * half)) | 1;
    return example->cube ? (breadth_shape){3, edge, edge, edge} : flat_shape(half, half);
}

static void *make_input(const workload *workload) {
    const example *example = workload->parameters;
    const breadth_shape shape = shape_of(example, workload->side);
    const point size = {shape.layers, shape.rows, shape.cols};
    float *costs = checked(calloc(point_count(size), sizeof *costs));
    uint8_t *open = checked(calloc(point_count(size), 1));
    for (uint64_t i = 0, random = 1; i < point_count(size); i++) {
        costs[i] = (float)example->cost(point_at_index(i, size), shape.cols, &random);
        open[i] = costs[i] < INFINITY;
    }
    input *input = checked(calloc(1, sizeof *input));
    *input = (struct input){
        example, {shape, costs, example->charge, example->moves, example->pair}, NULL};
    const ptrdiff_t bytes = example->walls_only ? 1 : sizeof *costs,
                    row = bytes * (ptrdiff_t)shape.cols, layer = row * (ptrdiff_t)shape.rows;
    const breadth_array array = {example->walls_only ? (void *)open : costs,
                                 shape.rows,
                                 shape.cols,
                                 row,
                                 bytes,
                                 (size_t)bytes,
                                 0};
    if (!example->walls_only)
        breadth_grid_from_costs(&array, example->cube ? shape.layers : 0, layer, BREADTH_FLOAT,
                                (breadth_cost_rule){example->charge, BREADTH_ZERO_FREE}, NULL,
                                &input->grid, NULL);
    else if (example->cube)
        breadth_grid_from_layers(&array, shape.layers, layer, NULL, &input->grid, NULL);
    else
        breadth_grid_from_array(&array, NULL, &input->grid, NULL);
    checked(input->grid);
    free(open);
    return input;
}

static void discard_input(void *argument) {
    input *input = argument;
    breadth_grid_free(input->grid);
    free((void *)input->problem.costs);
    free(input);
}

static trial search_once(const input *input, grid_overrides overrides,
                         const breadth_options *options) {
    const uint64_t rows = breadth_grid_rows(input->grid), cols = breadth_grid_cols(input->grid);
    const breadth_cell start = {0, 0}, goal = {rows - 1, cols - 1};
    const bool pair = input->example->pair;
    const breadth_grid_query query = {&start,
                                      1,
                                      &goal,
                                      pair,
                                      BREADTH_NO_LIMIT,
                                      pair ? BREADTH_WANT_PATH : BREADTH_WANT_DISTANCES,
                                      input->example->moves,
                                      .euclidean = true};
    breadth_result *result;
    const double began = now();
    const breadth_status status = grid_search_in(&(grid_context){.overrides = overrides},
                                                 input->grid, &query, options, &result, NULL);
    trial tried = {.seconds = now() - began, .failed = status != BREADTH_OK};
    if (!tried.failed) {
        const double cost = breadth_grid_result_cost(result);
        tried.peak_memory = breadth_result_peak_memory(result);
        tried.answer.distances_digest =
            pair ? digest_of_sums(&cost, 1, 0)
                 : digest_of_sums(breadth_grid_result_costs(result), rows * cols, 0);
    }
    breadth_result_free(result);
    return tried;
}

static trial by_breadth(const void *input, const breadth_options *options) {
    return search_once(input, (grid_overrides){0}, options);
}

static trial without_its_method(const void *argument, const breadth_options *options) {
    const input *input = argument;
    return search_once(input, input->example->without, options);
}

static trial by_heap(const void *argument, const breadth_options *options) {
    (void)options;
    return textbook_dijkstra(&((const input *)argument)->problem);
}

void each_cost_workload(workload_visitor *visit, uint64_t side) {
    static const solver HEAP = {"textbook", by_heap}, BREADTH = {"breadth", by_breadth},
                        WITHOUT = {"without", without_its_method};
    static const example EXAMPLES[] = {
        {"digits", digits, .without = {.cells = ALWAYS}, .projected = true},
        {"terrain", terrain, BREADTH_MOVES_DIAGONAL, BREADTH_CHARGE_MEAN, .projected = true},
        {"terrain-path", terrain, BREADTH_MOVES_DIAGONAL, BREADTH_CHARGE_MEAN, .pair = true},
        {"scattered", scattered, BREADTH_MOVES_DIAGONAL, .walls_only = true, .projected = true},
        {"scattered-path", scattered, BREADTH_MOVES_DIAGONAL, .walls_only = true, .pair = true},
        {"streets", streets, BREADTH_MOVES_DIAGONAL, .without = {.steps = NEVER},
         .walls_only = true},
        {"spiral", spiral, .without = {.cells = NEVER}},
        {"wide-range", wide_range, .moves = BREADTH_MOVES_DIAGONAL_CUT},
        {"plateaus", plateaus, .pair = false},
        {"plateaus-path", plateaus, .pair = true},
        {"tissue", terrain, BREADTH_MOVES_DIAGONAL_CUT, .cube = true, .projected = true},
        {"pores", scattered, BREADTH_MOVES_DIAGONAL_CUT, .walls_only = true, .cube = true,
         .projected = true},
    };
    for (const example *example = EXAMPLES; example < EXAMPLES + sizeof EXAMPLES / sizeof *EXAMPLES;
         example++) {
        const breadth_shape shape = shape_of(example, side);
        workload made = {.parameters = example,
                         .side = side,
                         .make = make_input,
                         .discard = discard_input,
                         .reference = &HEAP,
                         .breadth = &BREADTH,
                         .without =
                             example->without.cells || example->without.steps ? &WITHOUT : NULL,
                         .cells = (double)(shape.layers * shape.rows * shape.cols),
                         .each_kernel = example->projected,
                         .projected = example->projected};
        snprintf(made.name, sizeof made.name, "costs/%s", example->name);
        visit(&made);
    }
}
