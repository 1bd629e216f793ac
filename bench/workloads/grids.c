#include "workloads/grids.h"

#include "baselines/boost_grid.h"
#include "grid/many.h"
#include "grid/search.h"

#include <breadth/generate.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_STARTS = 1000 };

typedef struct example {
    const char *name, *kind, *density;
    uint64_t rows, cols;    /* 0: the workload's side */
    grid_overrides without; /* turns off the method that should win here */
    unsigned want;
    breadth_moves moves;
    unsigned extra_starts;
    bool pair;   /* corner to corner; otherwise it explores */
    bool fields; /* a field of distances for each start alone */
    bool cube;   /* of as many cells as the workload's side gives a flat grid */
    bool family, projected;
} example;

typedef struct input {
    const example *example;
    breadth_grid *grid;
    byte_grid *bytes; /* filled when a baseline first needs it */
    breadth_cell starts[MOST_STARTS], goal;
    breadth_grid_query query;
} input;

static const byte_grid *bytes_of(const input *input) {
    byte_grid *bytes = input->bytes;
    if (bytes->cells) return bytes;
    const breadth_shape shape = breadth_grid_shape(input->grid);
    *bytes = (byte_grid){NULL, shape.rows + 2, shape.cols + 2, shape.axes == 3 ? shape.layers : 0};
    bytes->cells = checked(calloc(byte_grid_size(bytes), 1));
    uint64_t *bits = checked(calloc(words_for(shape.cols), sizeof *bits));
    for (uint64_t row = 0; row < shape.layers * shape.rows; row++) {
        breadth_grid_get_row(input->grid, row, bits);
        uint8_t *cells = bytes->cells + byte_grid_index(bytes, (breadth_cell){row, 0});
        for (uint64_t col = 0; col < shape.cols; col++) cells[col] = bits[col / 64] >> col % 64 & 1;
    }
    free(bits);
    return bytes;
}

/* A cube's rows are counted through its layers. */
static breadth_cell size_of(const example *example, uint64_t side) {
    const uint64_t edge = (uint64_t)cbrt((double)(side * side)) | 1;
    if (example->cube) return (breadth_cell){edge * edge, edge};
    return example->rows ? (breadth_cell){example->rows, example->cols}
                         : (breadth_cell){side, side};
}

static void *make_input(const workload *workload) {
    const example *example = workload->parameters;
    const breadth_cell size = size_of(example, workload->side);
    input *input = checked(calloc(1, sizeof *input));
    input->example = example;
    char layers[24] = "", spec[128];
    if (example->cube) snprintf(layers, sizeof layers, "%zux", size.col);
    snprintf(spec, sizeof spec, "%s:%s%zux%zu%s%s", example->kind, layers,
             example->cube ? size.col : size.row, size.col, example->density ? ":" : "",
             example->density ? example->density : "");
    breadth_error error;
    if (breadth_grid_generate(spec, 1, NULL, &input->grid, &error) != BREADTH_OK) {
        fprintf(stderr, "bench: %s\n", error.message);
        exit(1);
    }
    input->bytes = checked(calloc(1, sizeof *input->bytes));
    for (uint64_t i = 1, random = 1; i <= example->extra_starts;) {
        input->starts[i].row = random_below(&random, size.row);
        input->starts[i].col = random_below(&random, size.col);
        i += breadth_grid_is_open(input->grid, input->starts[i]);
    }
    input->goal = (breadth_cell){size.row - 1, size.col - 1};
    input->query = breadth_grid_query_defaults();
    input->query.starts = input->starts;
    input->query.start_count = 1 + example->extra_starts;
    /* The corner of such a lattice may be walled in. */
    for (uint64_t i = 1; example->cube && example->density && i < least_of(size.col, 24); i++)
        input->starts[input->query.start_count++] = (breadth_cell){i * size.col + i, i};
    input->query.goals = &input->goal;
    input->query.goal_count = example->pair;
    input->query.want = example->fields ? BREADTH_WANT_DISTANCES : example->want;
    input->query.moves = example->moves;
    return input;
}

static void discard_input(void *argument) {
    input *input = argument;
    breadth_grid_free(input->grid);
    free(input->bytes->cells);
    free(input->bytes);
    free(input);
}

static size_t cell_count(const input *input) {
    return (input->goal.row + 1) * (input->goal.col + 1);
}

static uint64_t digest_of(const uint32_t *distances, size_t count) {
    uint64_t digest = 0;
    for (size_t i = 0; i < count; i++) digest = digest_with(digest, distances[i]);
    return digest;
}

static bool path_is_walkable(const input *input, const breadth_result *result) {
    breadth_grid_cursor cursor = {0};
    const byte_grid *bytes = bytes_of(input);
    size_t at = byte_grid_index(bytes, input->starts[0]);
    while (breadth_grid_result_next(result, &cursor)) {
        const size_t next = byte_grid_index(bytes, cursor.cell),
                     gap = most_of(next, at) - least_of(next, at);
        const bool adjacent =
            gap == 1 || gap == bytes->width || gap == bytes->width * bytes->height;
        if (!(cursor.cells_read == 1 ? gap == 0 : adjacent) || !bytes->cells[next]) return false;
        at = next;
    }
    return at == byte_grid_index(bytes, input->goal) &&
           cursor.cells_read == breadth_result_steps(result) + 1;
}

static trial search_once(const input *input, grid_overrides overrides,
                         const breadth_options *options) {
    breadth_result *result;
    const double began = now();
    breadth_status status = grid_search_in(&(grid_context){.overrides = overrides}, input->grid,
                                           &input->query, options, &result, NULL);
    trial tried = trial_from(status, result, began);
    if (!tried.failed && input->query.want & BREADTH_WANT_PATH)
        tried.failed = !path_is_walkable(input, result);
    size_t bytes_each;
    const uint32_t *distances =
        tried.failed ? NULL : breadth_grid_result_distances(result, &bytes_each);
    if (distances) tried.answer.distances_digest = digest_of(distances, cell_count(input));
    breadth_result_free(result);
    return tried;
}

static breadth_grid_query field_query(const input *input, size_t index) {
    breadth_grid_query query = input->query;
    query.starts += index;
    query.start_count = 1;
    return query;
}

static bool count_field(const breadth_job *job, void *context) {
    trial *tried = context;
    tried->failed = job->status != BREADTH_OK;
    if (!tried->failed) tried->answer.states += breadth_result_states(job->result);
    return !tried->failed;
}

static trial fill_fields(const input *input, grid_overrides overrides,
                         const breadth_options *options) {
    const size_t count = input->query.start_count, cells = cell_count(input);
    trial tried = {0};
    breadth_batch batch = breadth_batch_defaults();
    batch.deliver = count_field;
    batch.context = &tried;
    breadth_grid_query *queries = checked(calloc(count, sizeof *queries));
    /* Touched beforehand, as is the one field that the textbook search fills again and again. */
    uint32_t *fields = checked(malloc(count * cells * sizeof *fields));
    memset(fields, 1, count * cells * sizeof *fields);
    for (size_t i = 0; i < count; i++) {
        queries[i] = field_query(input, i);
        queries[i].distance_bytes = sizeof *fields;
        queries[i].distances = fields + i * cells;
    }
    const double began = now();
    if (grid_search_many_with(overrides, input->grid, queries, count, &batch, options, NULL))
        tried.failed = true;
    tried.seconds = now() - began;
    for (size_t i = 0; i < count; i++)
        tried.answer.distances_digest =
            digest_with(tried.answer.distances_digest, digest_of(fields + i * cells, cells));
    free(fields);
    free(queries);
    return tried;
}

static trial run_with(const input *input, grid_overrides overrides,
                      const breadth_options *options) {
    return (input->example->fields ? fill_fields : search_once)(input, overrides, options);
}

static trial run_breadth(const void *input, const breadth_options *options) {
    return run_with(input, (grid_overrides){0}, options);
}

static trial run_without(const void *argument, const breadth_options *options) {
    const input *input = argument;
    return run_with(input, input->example->without, options);
}

/* A line is stored in a way that only its own method reads. A row of walls makes it a grid. */
static trial run_widened(const void *argument, const breadth_options *options) {
    input widened = *(const input *)argument;
    const byte_grid *bytes = bytes_of(&widened);
    const breadth_array rows = {
        bytes->cells + bytes->width + 1, 2, bytes->width - 2, (ptrdiff_t)bytes->width, 1, 1, 0};
    if (breadth_grid_from_array(&rows, NULL, &widened.grid, NULL)) return (trial){.failed = true};
    const trial tried = run_breadth(&widened, options);
    breadth_grid_free(widened.grid);
    return tried;
}

static trial run_textbook(const void *argument, const breadth_options *options) {
    (void)options;
    const input *input = argument;
    if (!input->example->fields) return textbook_grid_search(bytes_of(input), &input->query);
    trial all = {0};
    for (size_t i = 0; i < input->query.start_count; i++) {
        const breadth_grid_query query = field_query(input, i);
        const trial one = textbook_grid_search(bytes_of(input), &query);
        all.seconds += one.seconds;
        all.answer.states += one.answer.states;
        all.answer.distances_digest =
            digest_with(all.answer.distances_digest, one.answer.distances_digest);
    }
    return all;
}

static trial run_boost(const void *argument, const breadth_options *options) {
    (void)options;
    const input *input = argument;
    return boost_grid_search(bytes_of(input), &input->query);
}

static const solver BREADTH = {"breadth", run_breadth}, WITHOUT = {"without", run_without},
                    WIDENED = {"without", run_widened}, TEXTBOOK = {"textbook", run_textbook},
                    BOOST = {"boost", run_boost};

#define FAMILY(name, kind, density, is_projected)                                                  \
    {"explore/" name, kind, density, .family = true, .projected = (is_projected)}, {               \
        "pair/" name, kind, density, .family = true, .pair = true                                  \
    }
#define FIELDS(side, count)                                                                        \
    .rows = (side), .cols = (side), .fields = true, .extra_starts = (count)-1

static const example EXAMPLES[] = {
    FAMILY("open", "open", NULL, false),
    FAMILY("noise20", "noise", "0.2", true),
    FAMILY("noise35", "noise", "0.35", true),
    FAMILY("rooms", "rooms", NULL, true),
    FAMILY("braid", "braid", NULL, true),
    FAMILY("kruskal", "kruskal", NULL, true),
    FAMILY("backtracker", "backtracker", NULL, true),
    FAMILY("eller", "eller", NULL, true),
    FAMILY("snake", "snake", NULL, false),

    {"levels/braid", "braid", .want = BREADTH_WANT_LEVELS},
    {"distances/braid", "braid", .want = BREADTH_WANT_DISTANCES},
    {"path/braid", "braid", .pair = true, .want = BREADTH_WANT_PATH},
    {"levels/snake", "snake", .want = BREADTH_WANT_LEVELS},
    {"distances/snake", "snake", .want = BREADTH_WANT_DISTANCES},
    {"path/snake", "snake", .pair = true, .want = BREADTH_WANT_PATH},
    {"diagonal/noise30", "noise", .moves = BREADTH_MOVES_DIAGONAL},
    {"diagonal-cut/noise30", "noise", .moves = BREADTH_MOVES_DIAGONAL_CUT},
    {"1000-starts/noise30", "noise", .extra_starts = MOST_STARTS - 1},
    {"shape/narrow", "noise", "0.2", .rows = 1000000, .cols = 64},
    {"shape/flat", "noise", "0.2", .rows = 64, .cols = 1000000},
    {"shape/near-threshold", "noise", .density = "0.40"},
    {"size/2-million", "noise", .rows = 1414, .cols = 1414},
    {"size/20-million", "noise", .rows = 4472, .cols = 4472},
    {"size/200-million", "noise", .rows = 14142, .cols = 14142},

    {"fields/noise-32", "noise", "0.2", FIELDS(32, 1000)},
    {"fields/noise-256", "noise", "0.2", FIELDS(256, 256)},
    {"fields/rooms-257", "rooms", FIELDS(257, 256)},
    {"fields/kruskal-129", "kruskal", FIELDS(129, 256)},

    {"volume/open", "open", .cube = true},
    {"volume/sites50", "sites", "0.5", .cube = true, .family = true, .projected = true},
    {"volume/sites66", "sites", "0.66", .cube = true, .projected = true},
    {"volume/kruskal", "kruskal", .cube = true},
    {"volume/26-neighbours", "sites", "0.66", .cube = true, .moves = BREADTH_MOVES_DIAGONAL_CUT},
    {"volume/distances", "sites", "0.5", .cube = true, .want = BREADTH_WANT_DISTANCES},
    {"volume/path", "kruskal", .cube = true, .pair = true, .want = BREADTH_WANT_PATH},
    {"strategy/line", "open", .rows = 1, .cols = 20000000},
    {"strategy/direct-walk", "noise", "0.2", .pair = true, .without.direct = NEVER},
    {"strategy/length-bound", "rooms", .pair = true, .without.bound = NEVER},
    {"strategy/tree-walk", "backtracker", .without.tree = NEVER},
    {"strategy/groups", "braid", FIELDS(257, 256), .without.groups = NEVER},
};

void each_grid_workload(workload_visitor *visit, uint64_t side) {
    for (size_t i = 0; i < sizeof EXAMPLES / sizeof *EXAMPLES; i++) {
        const example *example = &EXAMPLES[i];
        const grid_overrides off = example->without;
        const breadth_cell size = size_of(example, side);
        workload made = {.parameters = example,
                         .side = side,
                         .make = make_input,
                         .discard = discard_input,
                         .reference = &TEXTBOOK,
                         .breadth = &BREADTH,
                         .rival =
                             example->family && !example->pair && !example->cube ? &BOOST : NULL,
                         .without = off.direct || off.bound || off.tree || off.groups ? &WITHOUT
                                    : size.row == 1                                   ? &WIDENED
                                                                                      : NULL,
                         .cells = (double)(size.row * size.col),
                         .each_kernel = example->family,
                         .projected = example->projected};
        snprintf(made.name, sizeof made.name, "grid/%s", example->name);
        visit(&made);
    }
}
