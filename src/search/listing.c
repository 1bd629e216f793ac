/* Hands a result's paths, distances or edges to a visitor, one at a time. */
#include "search/answer.h"
#include "search/key_set.h"
#include "search/sort.h"

enum { POLL_EVERY = 1 << 10, SUCCESSOR_WORDS = 1 << 16 };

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

static int by_key(const void *a, const void *b, void *key_bits) {
    return key_compare(*(const size_t *)key_bits, *(const uint64_t *const *)a,
                       *(const uint64_t *const *)b);
}

/* Keys in order. Those of one word come first, and sort much faster by themselves. */
typedef struct sorted_keys {
    size_t key_bits;
    list narrow, spare;
    const uint64_t **wide;
    size_t wide_count, wide_capacity;
} sorted_keys;

static void sorted_clear(sorted_keys *sorted) { sorted->narrow.count = sorted->wide_count = 0; }

/* A wide key must stay where it is. */
static bool sorted_add(run *run, sorted_keys *sorted, const uint64_t *key) {
    if (key_words(sorted->key_bits, key) == 1) return list_push(run, &sorted->narrow, *key);
    if (!memory_reserve(run, &sorted->wide, &sorted->wide_capacity, sorted->wide_count + 1,
                        sizeof key))
        return false;
    sorted->wide[sorted->wide_count++] = key;
    return true;
}

static bool sorted_finish(run *run, sorted_keys *sorted) {
    return sort_items(run, sorted->wide, sorted->wide_count, sizeof *sorted->wide, by_key,
                      &sorted->key_bits) &&
           sort_list(run, &sorted->narrow, &sorted->spare, UINT64_MAX);
}

/* NULL past the end. */
static const uint64_t *sorted_key(const sorted_keys *sorted, size_t place) {
    if (place < sorted->narrow.count) return &sorted->narrow.items[place];
    place -= sorted->narrow.count;
    return place < sorted->wide_count ? sorted->wide[place] : NULL;
}

static void sorted_free(run *run, sorted_keys *sorted) {
    memory_free(run, sorted->narrow.items);
    memory_free(run, sorted->spare.items);
    memory_free(run, sorted->wide);
}

/* Takes a state's key, its spelling and its distance. Returns false to stop. */
typedef bool state_visitor(const uint64_t *key, const char *state, size_t level, void *context);

/* Keys that are on disk last only while they are read, so wide ones are copied. */
static bool sort_level(level_cursor cursor, list *copies, sorted_keys *sorted) {
    run *run = cursor.run;
    sorted_clear(sorted);
    copies->count = 0;
    for (const uint64_t *key; (key = level_next(&cursor));) {
        const size_t words = key_words(sorted->key_bits, key);
        const bool stays = words == 1 || !history_is_spilled(cursor.history);
        if (!(stays ? sorted_add(run, sorted, key) : list_append(run, copies, key, words)))
            return false;
    }
    for (size_t at = 0; at < copies->count; at += key_words(sorted->key_bits, copies->items + at))
        if (!sorted_add(run, sorted, copies->items + at)) return false;
    return run_ok(run) && sorted_finish(run, sorted);
}

/* A level lies in the order in which threads happened to find it, so it is sorted first. */
static void each_state(run *run, const answer *answer, size_t first_level, state_visitor *visit,
                       void *context) {
    sorted_keys sorted = {.key_bits = answer->graph->key_bits};
    text string = {0};
    list block = {0}, copies = {0};
    bool going = true;
    for (size_t level = first_level; going && level < history_levels(&answer->history); level++) {
        going = sort_level(history_level(run, &answer->history, level, &block), &copies, &sorted);
        run->progress.depth = level;
        const uint64_t *key;
        for (size_t i = 0; going && (key = sorted_key(&sorted, i)); i++) {
            string.length = 0;
            going = answer->graph->spell(answer->graph, run, key, &string) &&
                    visit(key, string.bytes, level, context) &&
                    run_poll_every(run, run->progress.states++, POLL_EVERY);
        }
    }
    sorted_free(run, &sorted);
    memory_free(run, block.items);
    memory_free(run, copies.items);
    memory_free(run, string.bytes);
}

typedef struct distance_listing {
    breadth_distance_visitor *visit;
    void *context;
} distance_listing;

static bool list_distance(const uint64_t *key, const char *state, size_t level, void *context) {
    (void)key;
    const distance_listing *listing = context;
    return listing->visit(state, level, listing->context);
}

breadth_status breadth_space_result_each_distance(const breadth_result *result,
                                                  breadth_distance_visitor *visit, void *context,
                                                  const breadth_options *options,
                                                  breadth_error *error) {
    run run;
    if (!run_begin(&run, options, error)) return run_status(&run);
    const answer *answer = answer_of(result);
    run.progress.activity = "listing distances";
    if (visit && answer && answer->want & (BREADTH_WANT_DISTANCES | BREADTH_WANT_LAST_LEVEL))
        each_state(&run, answer, answer->want & BREADTH_WANT_DISTANCES ? 0 : result->depth,
                   list_distance, &(distance_listing){visit, context});
    else
        run_record_failure(
            &run, BREADTH_INVALID,
            "listing distances takes a visitor and a search with BREADTH_WANT_DISTANCES");
    return run_status(&run);
}

/* No edge is stored: each state is expanded again. */
typedef struct edge_listing {
    run *run;
    const answer *answer;
    breadth_edge_visitor *visit;
    void *context;
    /* Only the last level can have successors that were not reached. If it may have, this is its
     * number, and `reached` has every state. Otherwise it is SIZE_MAX. */
    size_t open_level;
    key_set reached;
    successors out;
    key_set targets;
    sorted_keys sorted;
    text string;
    size_t edges;
} edge_listing;

static bool note_reached(edge_listing *listing) {
    const history *history = &listing->answer->history;
    run *run = listing->run;
    list block = {0};
    for (size_t level = 0; level < history_levels(history) && run_ok(run); level++) {
        level_cursor cursor = history_level(run, history, level, &block);
        for (const uint64_t *key; (key = level_next(&cursor));)
            if (!key_set_add(run, &listing->reached, key) ||
                !run_poll_every(run, key_set_count(&listing->reached), POLL_EVERY))
                break;
    }
    memory_free(run, block.items);
    return run_ok(run);
}

static bool find_targets(edge_listing *listing, const uint64_t *key, bool only_reached) {
    const graph *graph = listing->answer->graph;
    const list *keys = &listing->out.keys;
    key_set_clear(&listing->targets);
    for (slice one = {key, &(uint32_t){0}, 1, 0}; one.count;) {
        successors_clear(&listing->out);
        if (!graph->expand(graph, FORWARD, &one, &listing->out)) return false;
        for (size_t at = 0; at < keys->count; at += key_words(graph->key_bits, keys->items + at)) {
            const uint64_t *target = keys->items + at;
            if (key_compare(graph->key_bits, target, key) == 0) continue;
            if (only_reached && key_set_find(&listing->reached, target) == KEY_ABSENT) continue;
            if (!key_set_add(listing->run, &listing->targets, target)) return false;
        }
        if (one.count && !run_poll(listing->run)) return false;
    }
    sorted_clear(&listing->sorted);
    for (size_t i = 0; i < key_set_count(&listing->targets); i++)
        if (!sorted_add(listing->run, &listing->sorted, key_set_key(&listing->targets, i)))
            return false;
    return sorted_finish(listing->run, &listing->sorted);
}

static bool list_edges(const uint64_t *key, const char *state, size_t level, void *context) {
    edge_listing *listing = context;
    const graph *graph = listing->answer->graph;
    if (!find_targets(listing, key, level == listing->open_level)) return false;
    const uint64_t *target;
    for (size_t i = 0; (target = sorted_key(&listing->sorted, i)); i++) {
        listing->string.length = 0;
        if (!graph->spell(graph, listing->run, target, &listing->string) ||
            !listing->visit(state, listing->string.bytes, listing->context) ||
            !run_poll_every(listing->run, listing->edges++, POLL_EVERY))
            return false;
    }
    return true;
}

breadth_status breadth_space_result_each_edge(const breadth_result *result,
                                              breadth_edge_visitor *visit, void *context,
                                              const breadth_options *options,
                                              breadth_error *error) {
    run run;
    if (!run_begin(&run, options, error)) return run_status(&run);
    const answer *answer = answer_of(result);
    if (!visit || !answer || !(answer->want & BREADTH_WANT_EDGES)) {
        run_record_failure(&run, BREADTH_INVALID,
                           "listing edges takes a visitor and a search with BREADTH_WANT_EDGES");
        return run_status(&run);
    }
    run.progress.activity = "listing edges";
    size_t key_bits = answer->graph->key_bits;
    edge_listing listing = {.run = &run,
                            .answer = answer,
                            .visit = visit,
                            .context = context,
                            .open_level = result->complete ? SIZE_MAX : result->depth,
                            .reached.key_bits = key_bits,
                            .out = {.run = &run, .room = SUCCESSOR_WORDS},
                            .targets.key_bits = key_bits,
                            .sorted.key_bits = key_bits};
    if (result->complete || note_reached(&listing))
        each_state(&run, answer, 0, list_edges, &listing);
    key_set_free(&run, &listing.reached);
    key_set_free(&run, &listing.targets);
    successors_free(&listing.out);
    sorted_free(&run, &listing.sorted);
    memory_free(&run, listing.string.bytes);
    return run_status(&run);
}
