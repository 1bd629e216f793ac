#include "search/paths/trace.h"

#include "search/ranks.h"

enum {
    POLL_EVERY = 1 << 10,
    SUCCESSOR_WORDS = 1 << 16,
    /* To expand the keys in hand stores every neighbour, where a level's only look for one. */
    KEYS_DEARER = 2
};

bool tracer_poll(tracer *tracer) { return run_poll_every(tracer->run, tracer->work++, POLL_EVERY); }

typedef bool neighbour_visitor(tracer *tracer, key_set *set, const uint64_t *neighbour);

static bool enrol(tracer *tracer, key_set *set, const uint64_t *neighbour) {
    return key_set_add(tracer->run, set, neighbour);
}

static bool link_if_enrolled(tracer *tracer, key_set *set, const uint64_t *neighbour) {
    size_t number = key_set_find(set, neighbour);
    return number == KEY_ABSENT || list_push(tracer->run, &tracer->links, number);
}

/* Stops at the first, with no failure. */
static bool is_not_enrolled(tracer *tracer, key_set *set, const uint64_t *neighbour) {
    (void)tracer;
    return key_set_find(set, neighbour) == KEY_ABSENT;
}

static bool each_neighbour(tracer *tracer, direction way, const uint64_t *key,
                           neighbour_visitor *visit, key_set *set) {
    const graph *graph = tracer->search->graph;
    successors *out = &tracer->out;
    const uint32_t hint = 0;
    for (slice one = {key, &hint, 1, 0}; one.count;) {
        successors_clear(out);
        if (!graph->expand(graph, way, &one, out)) return false;
        const list *keys = &out->keys;
        for (size_t at = 0; at < keys->count; at += key_words(tracer->key_bits, keys->items + at))
            if (!visit(tracer, set, keys->items + at)) return false;
        if (!(keys->count > out->count ? run_poll(tracer->run) : tracer_poll(tracer))) return false;
    }
    return true;
}

bool tracer_find_links(tracer *tracer, direction way, const uint64_t *key, key_set *among) {
    tracer->links.count = 0;
    return each_neighbour(tracer, way, key, link_if_enrolled, among);
}

static bool choose(tracer *tracer, level_cursor level, const key_set *among) {
    for (const uint64_t *key; (key = level_next(&level));) {
        bool wanted = key_set_find(among, key) != KEY_ABSENT;
        if ((wanted && !key_set_add(tracer->run, &tracer->chosen, key)) || !tracer_poll(tracer))
            return false;
    }
    return true;
}

static bool choose_met(tracer *tracer) {
    const list *met = &tracer->search->met;
    key_set_clear(&tracer->chosen);
    for (size_t at = 0; at < met->count; at += key_words(tracer->key_bits, met->items + at))
        if (!key_set_add(tracer->run, &tracer->chosen, met->items + at) || !tracer_poll(tracer))
            return false;
    return true;
}

static uint64_t cost_of(const tracer *tracer, direction way, const uint64_t *key) {
    const graph *graph = tracer->search->graph;
    return key_words(tracer->key_bits, key) + (graph->cost ? graph->cost(graph, way, key) : 0);
}

/* The search may have crossed this step in one direction because the other branches widely. */
static bool level_is_cheaper(tracer *tracer, direction way, level_cursor level, const list *keys) {
    if (tracer->search->graph->forward_only) return true;
    uint64_t of_keys = 0, of_level = 0;
    for (size_t at = 0; at < keys->count && tracer_poll(tracer);
         at += key_words(tracer->key_bits, keys->items + at))
        of_keys += cost_of(tracer, opposite(way), keys->items + at);
    of_keys *= KEYS_DEARER;
    if (level.count >= of_keys) return false;
    for (const uint64_t *key;
         of_level < of_keys && tracer_poll(tracer) && (key = level_next(&level));)
        of_level += cost_of(tracer, way, key);
    return of_level < of_keys;
}

static bool choose_by_expanding_keys(tracer *tracer, direction way, level_cursor level,
                                     const list *keys) {
    for (size_t at = 0; at < keys->count; at += key_words(tracer->key_bits, keys->items + at))
        if (!each_neighbour(tracer, opposite(way), keys->items + at, enrol, &tracer->nearby))
            return false;
    return choose(tracer, level, &tracer->nearby);
}

static bool choose_by_expanding_level(tracer *tracer, direction way, level_cursor level,
                                      const list *keys) {
    for (size_t at = 0; at < keys->count; at += key_words(tracer->key_bits, keys->items + at))
        if (!enrol(tracer, &tracer->nearby, keys->items + at) || !tracer_poll(tracer)) return false;
    for (const uint64_t *key; (key = level_next(&level));) {
        if (!each_neighbour(tracer, way, key, is_not_enrolled, &tracer->nearby) &&
            !(tracer_poll(tracer) && run_ok(tracer->run) && enrol(tracer, &tracer->chosen, key)))
            return false;
    }
    return true;
}

/* Chooses the states in a side's level that lead, on that side, to any of the keys. */
static bool choose_parents(tracer *tracer, direction way, size_t depth, const list *keys) {
    level_cursor level =
        history_level(tracer->run, &tracer->search->histories[way], depth, &tracer->block);
    key_set_clear(&tracer->nearby);
    key_set_clear(&tracer->chosen);
    return level_is_cheaper(tracer, way, level, keys)
               ? choose_by_expanding_level(tracer, way, level, keys)
               : choose_by_expanding_keys(tracer, way, level, keys);
}

/* Only a caller's own space can fail this. */
static bool check_some(tracer *tracer, const list *layer) {
    return layer->count || run_fail(tracer->run, BREADTH_INVALID,
                                    "the space's functions do not agree with each other");
}

static void keep_least(size_t key_bits, list *keys) {
    if (keys->count == 0) return;
    const uint64_t *least = keys->items;
    for (size_t at = 0; at < keys->count; at += key_words(key_bits, keys->items + at))
        if (key_compare(key_bits, keys->items + at, least) < 0) least = keys->items + at;
    keys->count = key_words(key_bits, least);
    memmove(keys->items, least, keys->count * sizeof *least);
}

/* Collective: copies out all that were chosen, or the least. That choice depends on nothing but the
 * query. */
static bool take_chosen(tracer *tracer, bool all, list *keys) {
    list_append(tracer->run, keys, tracer->chosen.keys.items, tracer->chosen.keys.count);
    if (!all) keep_least(tracer->key_bits, keys);
    if (!ranks_gather(&tracer->search->loop, keys)) return false;
    if (!all) keep_least(tracer->key_bits, keys);
    return check_some(tracer, keys);
}

/* Chooses the state if the classes in the set have it. */
static bool choose_if_classed(tracer *tracer, key_set *classes, const uint64_t *state) {
    const graph *graph = tracer->search->graph;
    list *class = &tracer->links;
    class->count = 0;
    if (!list_append(tracer->run, class, state, words_for(tracer->key_bits))) return false;
    if (graph->canonize) graph->canonize(graph, class->items);
    return key_set_find(classes, class->items) == KEY_ABSENT ||
           enrol(tracer, &tracer->chosen, state);
}

/* Replaces a layer of classes by the states in them that follow the layer before, or by the first.
 * The states of a class are equally far from the goals, so each of those is on a shortest path. */
static bool lift_layer(tracer *tracer, bool all, const list *before, list *layer) {
    const size_t words = words_for(tracer->key_bits);
    const list *from = before ? before : &tracer->search->graph->ends[FORWARD];
    key_set_clear(&tracer->nearby);
    key_set_clear(&tracer->chosen);
    for (size_t at = 0; at < layer->count; at += words)
        if (!enrol(tracer, &tracer->nearby, layer->items + at) || !tracer_poll(tracer))
            return false;
    tracer->out.unreduced = true;
    for (size_t at = 0; at < from->count; at += words)
        if (!(before ? each_neighbour(tracer, FORWARD, from->items + at, choose_if_classed,
                                      &tracer->nearby)
                     : choose_if_classed(tracer, &tracer->nearby, from->items + at)))
            return false;
    const list *chosen = &tracer->chosen.keys;
    layer->count = 0;
    return list_append(tracer->run, layer, chosen->items,
                       all ? chosen->count : least_of(chosen->count, words)) &&
           check_some(tracer, layer);
}

/* Chooses the classes in a level of the goals' side that follow any of these states. */
static bool choose_after_states(tracer *tracer, size_t depth, const list *states) {
    const graph *graph = tracer->search->graph;
    list classes = {0};
    tracer->out.unreduced = false;
    if (list_append(tracer->run, &classes, states->items, states->count)) {
        for (size_t at = 0; graph->canonize && at < classes.count;
             at += words_for(tracer->key_bits))
            graph->canonize(graph, classes.items + at);
        choose_parents(tracer, BACKWARD, depth, &classes);
    }
    memory_free(tracer->run, classes.items);
    return run_ok(tracer->run);
}

list *trace_layers(tracer *tracer, bool all) {
    search *search = tracer->search;
    size_t middle = search->sides[FORWARD].depth, steps = search->loop.result->steps;
    list *layers = memory_zeroed(tracer->run, steps + 1, sizeof *layers);
    if (!levels_agree(&search->loop) || !layers) return layers;
    /* The first path in order can only be chosen from all that lead to where the sides met. */
    const bool in_order = search->graph->in_order, whole = all || in_order;
    /* A failure to choose or to lift shows in the next take_chosen(), or else in the caller. */
    choose_met(tracer);
    bool ok = take_chosen(tracer, whole, &layers[middle]);
    for (size_t at = middle; ok && at > 0; at--) {
        choose_parents(tracer, FORWARD, at - 1, &layers[at]);
        ok = take_chosen(tracer, whole, &layers[at - 1]);
    }
    for (size_t at = 0; ok && in_order && at <= middle && run_ok(tracer->run); at++)
        lift_layer(tracer, all, at ? &layers[at - 1] : NULL, &layers[at]);
    for (size_t at = middle; ok && at < steps; at++) {
        if (run_ok(tracer->run)) choose_after_states(tracer, steps - at - 1, &layers[at]);
        ok = take_chosen(tracer, whole, &layers[at + 1]);
        if (ok && in_order) lift_layer(tracer, all, &layers[at], &layers[at + 1]);
    }
    return layers;
}

tracer tracer_new(search *search) {
    size_t key_bits = search->graph->key_bits;
    return (tracer){search,
                    search->run,
                    key_bits,
                    .nearby.key_bits = key_bits,
                    .chosen.key_bits = key_bits,
                    .out = {.run = search->run, .room = SUCCESSOR_WORDS}};
}

bool tracer_finish(tracer *tracer, list *layers) {
    run *run = tracer->run;
    for (size_t i = 0; layers && i <= tracer->search->loop.result->steps; i++)
        memory_free(run, layers[i].items);
    memory_free(run, layers);
    successors_free(&tracer->out);
    memory_free(run, tracer->links.items);
    memory_free(run, tracer->block.items);
    key_set_free(run, &tracer->nearby);
    key_set_free(run, &tracer->chosen);
    return run_ok(run);
}

bool trace_path(search *search, list *keys) {
    tracer tracer = tracer_new(search);
    list *layers = trace_layers(&tracer, false);
    for (size_t i = 0; layers && run_ok(search->run) && i <= search->loop.result->steps; i++)
        list_append(search->run, keys, layers[i].items, layers[i].count);
    return tracer_finish(&tracer, layers);
}
