/* Makes a small problem of the bytes, and has the plain search check the engine's answer. */
#include "fuzz.h"

enum { MOST_SIDE = 96, MOST_ENDS = 3, MOST_TEXTS = 32, MOST_TEXT_BYTES = 96 };

typedef struct tape {
    const uint8_t *data;
    size_t size, used;
} tape;

/* From 0 to bound - 1. The bytes repeat, so that a short input can still fill a grid. */
static unsigned draw(tape *tape, unsigned bound) {
    return tape->data[tape->used++ % tape->size] % bound;
}

static breadth_options draw_options(tape *tape) {
    breadth_options options = breadth_options_defaults();
    options.threads = draw(tape, 8) == 7 ? 3 : 1;
    options.stress = draw(tape, 2);
    options.kernel = draw(tape, 2) ? BREADTH_KERNEL_AUTO : BREADTH_KERNEL_PORTABLE;
    return options;
}

static void compare_grids(tape *tape, const breadth_options *options) {
    unsigned rows = 1 + draw(tape, MOST_SIDE), cols = 1 + draw(tape, MOST_SIDE);
    breadth_cell ends[2 * MOST_ENDS];
    for (unsigned i = 0; i < 2 * MOST_ENDS; i++) {
        ends[i].row = draw(tape, rows);
        ends[i].col = draw(tape, cols);
    }
    breadth_grid_query query = breadth_grid_query_defaults();
    query.starts = ends;
    query.goals = ends + MOST_ENDS;
    query.start_count = 1 + draw(tape, MOST_ENDS);
    query.goal_count = draw(tape, MOST_ENDS + 1);
    query.want = draw(tape, 16);
    query.moves = (breadth_moves)draw(tape, 3);
    if (draw(tape, 4) == 3) query.max_steps = draw(tape, 256);
    uint8_t cells[MOST_SIDE * MOST_SIDE];
    unsigned one_wall_in = 2 + draw(tape, 6);
    for (unsigned i = 0; i < rows * cols; i++) cells[i] = draw(tape, one_wall_in) != 1;

    breadth_grid *grid = NULL;
    breadth_result *result = NULL;
    breadth_error error;
    require(breadth_grid_new(rows, cols, cells, options, &grid, &error) == BREADTH_OK &&
                breadth_grid_search(grid, &query, options, &result, &error) == BREADTH_OK &&
                breadth_grid_verify(grid, &query, result, NULL, &error) == BREADTH_OK,
            error.message);
    breadth_result_free(result);
    breadth_grid_free(grid);
}

/* The padding takes some strings past what fits in a packed key. */
static void draw_text(tape *tape, char *text, unsigned letters, unsigned padding) {
    static const char *const alphabet[] = {"a", "b", "c", "A", "가"};
    memset(text, 'z', padding);
    text += padding;
    *text = '\0';
    while (letters--) text = stpcpy(text, alphabet[draw(tape, 5)]);
}

static breadth_status draw_space(tape *tape, bool ladder, unsigned padding, breadth_space **space,
                                 breadth_error *error) {
    char texts[MOST_TEXTS][MOST_TEXT_BYTES];
    const char *words[MOST_TEXTS];
    breadth_rule rules[MOST_TEXTS / 2];
    unsigned count = draw(tape, ladder ? MOST_TEXTS + 1 : 10), flag = draw(tape, 2);
    for (unsigned i = 0; i < count; i++) {
        unsigned letters = ladder ? 2 + draw(tape, 2) : i % 2 ? draw(tape, 4) : 1 + draw(tape, 2);
        draw_text(tape, texts[i], flag && letters == 0 ? 1 : letters, ladder ? padding : 0);
        words[i] = texts[i];
        if (i % 2) rules[i / 2] = (breadth_rule){texts[i - 1], texts[i]};
    }
    if (ladder)
        return breadth_space_from_words(words, count, flag * BREADTH_WORDS_IGNORE_CASE, NULL, space,
                                        error);
    return breadth_space_from_rules(rules, count / 2, flag * BREADTH_RULES_BOTH_WAYS, NULL, space,
                                    error);
}

static void compare_spaces(tape *tape, const breadth_options *options, bool ladder) {
    unsigned padding = draw(tape, 2) ? draw(tape, 70) : 0;
    char texts[2 * MOST_ENDS][MOST_TEXT_BYTES];
    const char *ends[2 * MOST_ENDS];
    for (unsigned i = 0; i < 2 * MOST_ENDS; i++) {
        draw_text(tape, texts[i], ladder ? 2 + draw(tape, 2) : 1 + draw(tape, 5), padding);
        ends[i] = texts[i];
    }
    breadth_space_query query = breadth_space_query_defaults();
    query.starts = ends;
    query.goals = ends + MOST_ENDS;
    query.start_count = 1 + draw(tape, MOST_ENDS);
    query.goal_count = draw(tape, MOST_ENDS + 1);
    query.want = draw(tape, 16);
    query.max_steps = draw(tape, ladder ? 16 : 5);
    if (tape->size % 4 == 0) query.spill = "/tmp"; /* which is used only under stress */
    if (!ladder && draw(tape, 2)) query.max_length = padding + draw(tape, 12);

    breadth_space *space = NULL;
    breadth_result *result = NULL;
    breadth_error error;
    require(draw_space(tape, ladder, padding, &space, &error) == BREADTH_OK, error.message);
    if (breadth_space_search(space, &query, options, &result, &error) == BREADTH_OK)
        require(breadth_space_verify(space, &query, result, NULL, &error) == BREADTH_OK,
                error.message);
    else
        require(strstr(error.message, "only in another case"), error.message);
    breadth_result_free(result);
    breadth_space_free(space);
}

bool fuzz_engines(const uint8_t *data, size_t size) {
    if (size == 0) return false;
    tape tape = {data, size, 0};
    unsigned problem = draw(&tape, 3);
    breadth_options options = draw_options(&tape);
    if (problem == 0)
        compare_grids(&tape, &options);
    else
        compare_spaces(&tape, &options, problem == 2);
    return true;
}
