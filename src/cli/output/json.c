#include "cli/output/json.h"

#include "cli/output/keys.h"
#include "cli/output/tortuosity.h"

#include <math.h>

static text *add_key(const answer *answer, answer_key key) {
    text_add(answer->text, key == KEY_INPUT ? "{" : ",");
    text_add(answer->text, KEYS[key].quoted);
    return answer->text;
}

static void add_cell(const answer *answer, text *json, breadth_cell cell) {
    text_add(json, "[");
    answer_add_cell(answer, cell);
    text_add(json, "]");
}

static void add_real(text *json, double number) {
    if (isfinite(number))
        text_add_real(json, number);
    else
        text_add(json, "null");
}

static void add_strings(text *json, const char *const *strings, uint64_t count) {
    for (uint64_t i = 0; i < count; i++) {
        if (i) text_add(json, ",");
        text_add_json(json, strings[i]);
    }
}

static void add_one_of_paths(answer *answer, const char *const *states, uint64_t count,
                             uint64_t number) {
    text_add(answer->text, number ? ",[" : "[");
    add_strings(answer->text, states, count);
    text_add(answer->text, "]");
}

static void add_all_paths(answer *answer) { answer_each_path(answer, add_one_of_paths); }
static void add_moves(answer *answer) { answer_add_moves(answer, text_add_json, ","); }

static void add_path(answer *answer) {
    const breadth_result *result = answer->result;
    if (answer->request->command != MAZE) {
        add_strings(answer->text, breadth_space_result_path(result),
                    breadth_result_steps(result) + 1);
        return;
    }
    for (breadth_grid_cursor at = {0}; breadth_grid_result_next(result, &at);) {
        if (at.cells_read > 1) text_add(answer->text, ",");
        add_cell(answer, answer->text, at.cell);
    }
}

/* Empty if there is no path, and left out after a failure. */
static void add_array(answer *answer, answer_key key, void (*add_items)(struct answer *)) {
    if (answer->status) return;
    text_add(add_key(answer, key), "[");
    if (answer_is_found(answer)) add_items(answer);
    text_add(answer->text, "]");
}

static void add_steps_and_ends(const answer *answer) {
    text *json = add_key(answer, KEY_STEPS);
    if (answer_is_found(answer))
        text_add_number(json, breadth_result_steps(answer->result));
    else
        text_add(json, "null");
    if (answer->request->search.weighted) add_real(add_key(answer, KEY_COST), answer_cost(answer));
    if (answer->is_blocked) text_add(add_key(answer, KEY_BLOCKED), "true");
    if (!answer_is_found(answer)) return;
    breadth_cell from_cell, to_cell;
    const char *from, *to;
    if (breadth_grid_result_ends(answer->result, &from_cell, &to_cell)) {
        add_cell(answer, add_key(answer, KEY_FROM), from_cell);
        add_cell(answer, add_key(answer, KEY_TO), to_cell);
    } else if (breadth_space_result_ends(answer->result, &from, &to)) {
        text_add_json(add_key(answer, KEY_FROM), from);
        text_add_json(add_key(answer, KEY_TO), to);
    }
}

static void add_numbers(text *json, const uint64_t *numbers, uint64_t count) {
    text_add(json, "[");
    for (uint64_t i = 0; i < count; i++) {
        if (i) text_add(json, ",");
        text_add_number(json, numbers[i]);
    }
    text_add(json, "]");
}

static void add_counts(const answer *answer) {
    const breadth_result *result = answer->result;
    text_add_number(add_key(answer, KEY_STATES), answer_states(answer));
    if (!answer->request->search.weighted)
        text_add_number(add_key(answer, KEY_DEPTH), answer_depth(answer));
    if (!answer->request->search.explore) return;
    bool complete = !answer->status && breadth_result_complete(result);
    text_add(add_key(answer, KEY_COMPLETE), complete ? "true" : "false");
    if (!answer->request->search.levels) return;
    uint64_t count = 0;
    const uint64_t *levels = result ? breadth_result_levels(result, &count) : NULL;
    add_numbers(add_key(answer, KEY_LEVELS), levels, count);
    if (!result || !breadth_result_classes(result)) return;
    add_numbers(add_key(answer, KEY_CLASSES), breadth_result_classes(result), count);
    add_real(add_key(answer, KEY_SYMMETRIES), breadth_result_symmetries(result));
}

static void add_effort(const answer *answer) {
    const breadth_result *result = answer->result;
    uint64_t level;
    if (result && answer->request->search.checkpoint &&
        breadth_space_result_resumed_at(result, &level))
        text_add_number(add_key(answer, KEY_RESUMED_AT), level);
    text_add_number(add_key(answer, KEY_THREADS), result ? breadth_result_threads(result) : 1);
    if (result && breadth_result_storage(result).store)
        text_add_json(add_key(answer, KEY_STORE), breadth_result_storage(result).store);
    text_add_seconds(add_key(answer, KEY_LOAD_SECONDS), answer->load_seconds);
    text_add_seconds(add_key(answer, KEY_SEARCH_SECONDS), answer->search_seconds);
}

void json_add_answer(answer *answer) {
    const search_request *search = &answer->request->search;
    text_add_json(add_key(answer, KEY_INPUT), answer->input);
    if (*answer->fingerprint) text_add_json(add_key(answer, KEY_JOB), answer->fingerprint);
    if (*answer->digest) text_add_json(add_key(answer, KEY_DIGEST), answer->digest);
    if (answer->query) text_add_number(add_key(answer, KEY_QUERY), answer->query);
    /* Before the status, which must say so if the list is cut short. */
    if (search->all_paths) add_array(answer, KEY_PATHS, add_all_paths);
    text_add_json(add_key(answer, KEY_STATUS), answer_status_name(answer));
    add_steps_and_ends(answer);
    if (search->path) add_array(answer, KEY_PATH, add_path);
    if (search->moves) add_array(answer, KEY_MOVES, add_moves);
    if (answer_has_counts(answer)) add_counts(answer);
    for (unsigned i = 0; search->tortuosity && i < TORTUOSITY_FIGURES; i++)
        add_real(add_key(answer, KEY_POROSITY + i), tortuosity_figure(answer, i));
    if (answer->status) text_add_json(add_key(answer, KEY_ERROR), answer->error->message);
    if (!answer->request->output.omit_effort) add_effort(answer);
    text_add(answer->text, "}\n");
}
