#include "search/paths/trace.h"

#include "search/ranks.h"

enum { POLL_EVERY = 1 << 10, SUCCESSOR_WORDS = 1 << 16 };

bool tracer_poll(tracer *tracer) { return run_poll_every(tracer->run, tracer->work++, POLL_EVERY); }

typedef bool neighbour_visitor(tracer *tracer, key_set *set, const uint64_t *neighbour);

static bool enrol(tracer *tracer, key_set *set, const uint64_t *neighbour) {
    return key_set_add(tracer->run, set, neighbour);
}

static bool link_if_enrolled(tracer *tracer, key_set *set, const uint64_t *neighbour) {
    size_t number = key_set_find(set, neighbour);
    return number == KEY_ABSENT || list_push(tracer->run, &tracer->links, number);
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
        if (!tracer_find_links(tracer, way, key, &tracer->nearby) ||
            (tracer->links.count && !enrol(tracer, &tracer->chosen, key)))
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
                                    "the space's successors and predecessors do not agree");
}

/* Copies out all that were chosen, or collectively, the least: that choice depends on nothing but
 * the query. */
static bool take_chosen(tracer *tracer, bool all, list *keys) {
    const key_set *chosen = &tracer->chosen;
    if (all)
        return list_append(tracer->run, keys, chosen->keys.items, chosen->keys.count) &&
               check_some(tracer, keys);
    const uint64_t *least = NULL;
    for (size_t i = 0; i < key_set_count(chosen); i++)
        if (!least || key_compare(tracer->key_bits, key_set_key(chosen, i), least) < 0)
            least = key_set_key(chosen, i);
    if (least) list_append(tracer->run, keys, least, key_words(tracer->key_bits, least));
    return ranks_least(&tracer->search->loop, tracer->key_bits, keys) && check_some(tracer, keys);
}

list *trace_layers(tracer *tracer, bool all) {
    search *search = tracer->search;
    size_t middle = search->sides[FORWARD].depth, steps = search->loop.result->steps;
    list *layers = memory_zeroed(tracer->run, steps + 1, sizeof *layers);
    if (!levels_agree(&search->loop) || !layers) return layers;
    /* A failure to choose shows in take_chosen(), or failing that in the caller. */
    choose_met(tracer);
    bool ok = take_chosen(tracer, all, &layers[middle]);
    for (size_t at = middle; ok && at > 0; at--) {
        choose_parents(tracer, FORWARD, at - 1, &layers[at]);
        ok = take_chosen(tracer, all, &layers[at - 1]);
    }
    for (size_t at = middle; ok && at < steps; at++) {
        choose_parents(tracer, BACKWARD, steps - at - 1, &layers[at]);
        ok = take_chosen(tracer, all, &layers[at + 1]);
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
