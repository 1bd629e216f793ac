#include "strings/answer.h"

#include "strings/sort.h"

#include <stdlib.h>

enum { POLL_EVERY = 1 << 10 };

static void free_answer(void *detail) {
    answer *answer = detail;
    memory_free(NULL, answer->text.bytes);
    memory_free(NULL, answer->path);
    memory_free(NULL, answer->map.text.bytes);
    memory_free(NULL, answer->map.spellings.items);
    memory_free(NULL, answer->map.first_steps.items);
    memory_free(NULL, answer->map.steps.items);
    history_free(NULL, &answer->history);
    arena_free(NULL, answer->arena);
    if (answer->graph) answer->graph->free(answer->graph, NULL);
    memory_free(NULL, answer);
}

bool answer_needs_history(const breadth_space_query *query) {
    if (query->goal_count == 0) return query->want & BREADTH_WANT_DISTANCES;
    /* With a choice of ends, only a path can tell which two were joined. */
    return query->want || query->start_count > 1 || query->goal_count > 1;
}

static bool spell_path(engine *engine, const list *keys, answer *answer) {
    for (size_t at = 0; at < keys->count; at += key_words(keys->items + at)) {
        const uint64_t *key = keys->items + at;
        bool is_end = at == 0 || at + key_words(key) == keys->count;
        if (!is_end && !answer->has_path) continue;
        if (!engine->graph->spell(engine->graph, engine->run, key, &answer->text)) return false;
        if (!run_poll_every(engine->run, answer->path_count++, POLL_EVERY)) return false;
    }
    answer->path = memory_alloc(engine->run, answer->path_count, sizeof *answer->path);
    if (!answer->path) return false;
    const char *string = answer->text.bytes;
    for (size_t i = 0; i < answer->path_count; i++, string += strlen(string) + 1)
        answer->path[i] = string;
    return true;
}

static void add_paths(engine *engine, unsigned want, answer *answer) {
    const list *ends = engine->graph->ends;
    list keys = {0};
    answer->has_path = want & BREADTH_WANT_PATH;
    if (engine->keep_history)
        trace_path(engine, &keys);
    else if (list_append(engine->run, &keys, ends[FORWARD].items, ends[FORWARD].count))
        list_append(engine->run, &keys, ends[BACKWARD].items, ends[BACKWARD].count);
    if (run_ok(engine->run) && spell_path(engine, &keys, answer) && want & BREADTH_WANT_ALL_PATHS)
        trace_map(engine, &answer->map);
    memory_free(engine->run, keys.items);
}

static void add_distances(engine *engine, answer *answer) {
    answer->history = engine->sides[FORWARD].history;
    engine->sides[FORWARD].history = (history){0};
    answer->graph = engine->graph;
    engine->graph = NULL;
    for (unsigned i = 0; i < engine->worker_count; i++)
        arena_adopt(&answer->arena, &engine->workers[i].stock.arena);
}

void answer_build(engine *engine, unsigned want) {
    breadth_result *result = engine->loop.result;
    answer *answer = memory_zeroed(engine->run, 1, sizeof *answer);
    result->detail = answer;
    result->free_detail = free_answer;
    if (!levels_agree(&engine->loop) || !answer) return;
    if (result->outcome == BREADTH_FOUND) add_paths(engine, want, answer);
    if (want & BREADTH_WANT_DISTANCES) add_distances(engine, answer);
}

static const answer *answer_of(const breadth_result *result) {
    return result ? result_detail(result, free_answer) : NULL;
}

bool breadth_space_result_ends(const breadth_result *result, const char **from, const char **to) {
    const answer *answer = answer_of(result);
    bool found = answer && answer->path;
    if (from) *from = found ? answer->path[0] : NULL;
    if (to) *to = found ? answer->path[answer->path_count - 1] : NULL;
    return found;
}

const char *const *breadth_space_result_path(const breadth_result *result) {
    const answer *answer = answer_of(result);
    return answer && answer->has_path ? answer->path : NULL;
}

/* Where a walk through the map stands at one depth: the choices that it has not finished with. */
typedef struct choices {
    size_t at, end;
} choices;

static void walk_map(run *run, const path_map *map, size_t steps, choices *stack,
                     const char **strings, breadth_path_visitor *visit, void *context) {
    size_t depth = 0, work = 0;
    stack[0] = (choices){0, map->start_count};
    while (depth > 0 || stack[0].at < stack[0].end) {
        if (stack[depth].at == stack[depth].end) {
            depth--;
            continue;
        }
        size_t choice = stack[depth].at++, state = depth ? map->steps.items[choice] : choice;
        strings[depth] = map->text.bytes + map->spellings.items[state];
        if (depth < steps) {
            const uint64_t *first = map->first_steps.items + state;
            stack[++depth] = (choices){first[0], first[1]};
            continue;
        }
        if (!visit(strings, steps + 1, context)) return;
        work += steps + 1;
        if (work < POLL_EVERY) continue;
        work = 0;
        if (!run_poll(run)) return;
    }
}

breadth_status breadth_space_result_each_path(const breadth_result *result,
                                              breadth_path_visitor *visit, void *context,
                                              const breadth_options *options,
                                              breadth_error *error) {
    run run;
    if (!run_begin(&run, options, error)) return run_status(&run);
    const answer *answer = answer_of(result);
    bool no_path =
        answer && (result->outcome == BREADTH_UNREACHABLE || result->outcome == BREADTH_LIMIT);
    if (no_path) return BREADTH_OK;
    if (!visit || !answer || !answer->map.start_count) {
        run_record_failure(
            &run, BREADTH_INVALID,
            "listing paths takes a visitor and a search with BREADTH_WANT_ALL_PATHS");
        return run_status(&run);
    }
    run.progress.activity = "listing paths";
    choices *stack = memory_alloc(&run, result->steps + 1, sizeof *stack);
    const char **strings = memory_alloc(&run, result->steps + 1, sizeof *strings);
    if (stack && strings)
        walk_map(&run, &answer->map, result->steps, stack, strings, visit, context);
    memory_free(&run, stack);
    memory_free(&run, strings);
    return run_status(&run);
}

static int by_key(const void *a, const void *b) {
    return key_compare(((const long_state *)a)->key, ((const long_state *)b)->key);
}

/* A level lies in the order in which threads happened to find it. */
static bool copy_in_order(run *run, slice level, state_list *copy, list *spare) {
    states_clear(copy);
    if (!states_append(run, copy, level)) return false;
    if (copy->long_count) qsort(copy->longs, copy->long_count, sizeof *copy->longs, by_key);
    return sort_list(run, &copy->shorts, spare, ~low_bits(SHORT_HINT_BITS));
}

static void list_distances(run *run, const answer *answer, breadth_distance_visitor *visit,
                           void *context) {
    state_list sorted = {0};
    list spare = {0};
    text string = {0};
    bool going = true;
    for (size_t level = 0; going && level < history_levels(&answer->history); level++) {
        going = copy_in_order(run, history_level(&answer->history, level), &sorted, &spare);
        slice states = states_slice(&sorted, 0, states_count(&sorted));
        run->progress.depth = level;
        for (size_t i = 0; going && i < slice_count(&states); i++) {
            uint64_t room;
            string.length = 0;
            going =
                answer->graph->spell(answer->graph, run, slice_key(&states, i, &room), &string) &&
                visit(string.bytes, level, context) &&
                run_poll_every(run, run->progress.states++, POLL_EVERY);
        }
    }
    states_free(run, &sorted);
    memory_free(run, spare.items);
    memory_free(run, string.bytes);
}

breadth_status breadth_space_result_each_distance(const breadth_result *result,
                                                  breadth_distance_visitor *visit, void *context,
                                                  const breadth_options *options,
                                                  breadth_error *error) {
    run run;
    if (!run_begin(&run, options, error)) return run_status(&run);
    const answer *answer = answer_of(result);
    run.progress.activity = "listing distances";
    if (visit && answer && answer->graph)
        list_distances(&run, answer, visit, context);
    else
        run_record_failure(
            &run, BREADTH_INVALID,
            "listing distances takes a visitor and a search with BREADTH_WANT_DISTANCES");
    return run_status(&run);
}
