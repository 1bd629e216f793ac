#include "search/answer.h"

#include "search/paths/trace.h"

enum { POLL_EVERY = 1 << 10, LISTS_STATES = BREADTH_WANT_DISTANCES | BREADTH_WANT_EDGES };

static void free_answer(void *detail) {
    answer *answer = detail;
    memory_free(NULL, answer->text.bytes);
    memory_free(NULL, answer->path);
    memory_free(NULL, answer->move_text.bytes);
    memory_free(NULL, answer->moves);
    path_map_free(&answer->map);
    history_free(NULL, &answer->history);
    if (answer->graph) answer->graph->free(answer->graph, NULL);
    memory_free(NULL, answer);
}

bool answer_needs_history(const breadth_space *space, const breadth_space_query *query) {
    if (query_explores(space, query)) return query->want & LISTS_STATES;
    /* With a choice of ends, only a path can tell which two were joined. */
    return query->want || query->start_count > 1 || query->goal_count != 1;
}

static bool spell_path(search *search, const list *keys, answer *answer) {
    for (size_t at = 0; at < keys->count;
         at += key_words(search->graph->key_bits, keys->items + at)) {
        const uint64_t *key = keys->items + at;
        bool is_end = at == 0 || at + key_words(search->graph->key_bits, key) == keys->count;
        if (!is_end && !(answer->want & BREADTH_WANT_PATH)) continue;
        if (!search->graph->spell(search->graph, search->run, key, &answer->text)) return false;
        if (!run_poll_every(search->run, answer->path_count++, POLL_EVERY)) return false;
    }
    answer->path = memory_alloc(search->run, answer->path_count, sizeof *answer->path);
    if (!answer->path) return false;
    const char *string = answer->text.bytes;
    for (size_t i = 0; i < answer->path_count; i++, string += state_size(search->space, string))
        answer->path[i] = string;
    return true;
}

static bool name_moves(search *search, const list *keys, answer *answer) {
    const graph *graph = search->graph;
    size_t steps = search->loop.result->steps;
    const uint64_t *from = keys->items;
    for (size_t i = 0; i < steps; i++) {
        const uint64_t *to = from + key_words(graph->key_bits, from);
        if (!graph->name_move(graph, search->run, from, to, &answer->move_text) ||
            !run_poll(search->run))
            return false;
        from = to;
    }
    answer->moves = memory_alloc(search->run, steps, sizeof *answer->moves);
    if (!answer->moves) return false;
    const char *name = answer->move_text.bytes;
    for (size_t i = 0; i < steps; i++, name = next_string(name)) answer->moves[i] = name;
    return true;
}

static bool find_path(search *search) {
    const list *ends = search->graph->ends;
    list *keys = &search->path;
    if (keys->count) return true;
    if (search->keep_history) return trace_path(search, keys);
    return list_append(search->run, keys, ends[FORWARD].items, ends[FORWARD].count) &&
           list_append(search->run, keys, ends[BACKWARD].items, ends[BACKWARD].count);
}

static void add_paths(search *search, unsigned want, answer *answer) {
    if (find_path(search)) spell_path(search, &search->path, answer);
    if (run_ok(search->run) && want & BREADTH_WANT_MOVES) name_moves(search, &search->path, answer);
    if (run_ok(search->run) && want & BREADTH_WANT_ALL_PATHS) path_map_build(search, &answer->map);
}

static void add_levels(search *search, answer *answer) {
    answer->history = search->histories[FORWARD];
    search->histories[FORWARD] = (history){0};
    answer->graph = search->graph;
    search->graph = NULL;
}

void answer_build(search *search, unsigned want) {
    breadth_result *result = search->loop.result;
    answer *answer = memory_zeroed(search->run, 1, sizeof *answer);
    result->detail = answer;
    result->free_detail = free_answer;
    if (!levels_agree(&search->loop) || !answer) return;
    answer->want = want;
    answer->state_bytes = search->space->state_bytes;
    if (result->outcome == BREADTH_FOUND) add_paths(search, want, answer);
    if (want & (LISTS_STATES | BREADTH_WANT_LAST_LEVEL)) add_levels(search, answer);
}

const answer *answer_of(const breadth_result *result) {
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
    return answer && answer->want & BREADTH_WANT_PATH ? answer->path : NULL;
}

const char *const *breadth_space_result_moves(const breadth_result *result) {
    const answer *answer = answer_of(result);
    return answer ? answer->moves : NULL;
}

size_t breadth_space_result_state_bytes(const breadth_result *result) {
    const answer *answer = answer_of(result);
    return answer ? answer->state_bytes : 0;
}
