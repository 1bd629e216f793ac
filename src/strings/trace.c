#include "strings/trace.h"

enum { POLL_EVERY = 1 << 10, OUTBOX_WORDS = 1 << 16 };

bool tracer_poll(tracer *tracer) { return run_poll_every(tracer->run, tracer->work++, POLL_EVERY); }

typedef bool neighbour_visitor(tracer *tracer, roster *roster, const uint64_t *neighbour);

static bool enrol(tracer *tracer, roster *roster, const uint64_t *neighbour) {
    return roster_add(tracer->run, roster, neighbour);
}

static bool link_if_enrolled(tracer *tracer, roster *roster, const uint64_t *neighbour) {
    size_t number = roster_find(roster, neighbour);
    return number == ROSTER_ABSENT || list_push(tracer->run, &tracer->links, number);
}

static bool each_neighbour(tracer *tracer, direction way, const uint64_t *key,
                           neighbour_visitor *visit, roster *roster) {
    const graph *graph = tracer->engine->graph;
    outbox *outbox = &tracer->outbox;
    uint64_t as_short = *key << SHORT_HINT_BITS;
    long_state as_long = {key, 0};
    slice one = {&as_short, &as_long, key_is_short(key), !key_is_short(key), 0};
    while (slice_count(&one)) {
        outbox_clear(outbox);
        if (!graph->expand(graph, way, &one, outbox)) return false;
        for (size_t i = 0; i < outbox->shorts.count; i++) {
            uint64_t neighbour = outbox->shorts.items[i] >> SHORT_HINT_BITS;
            if (!visit(tracer, roster, &neighbour)) return false;
        }
        for (size_t at = 0; at < outbox->longs.count; at += record_words(outbox->longs.items + at))
            if (!visit(tracer, roster, outbox->longs.items + at + 1)) return false;
        if (!(outbox->longs.count ? run_poll(tracer->run) : tracer_poll(tracer))) return false;
    }
    return true;
}

bool tracer_find_links(tracer *tracer, direction way, const uint64_t *key, roster *among) {
    tracer->links.count = 0;
    return each_neighbour(tracer, way, key, link_if_enrolled, among);
}

static bool choose(tracer *tracer, slice states, const roster *among) {
    for (size_t i = 0; i < slice_count(&states); i++) {
        uint64_t room;
        const uint64_t *key = slice_key(&states, i, &room);
        bool wanted = !among || roster_find(among, key) != ROSTER_ABSENT;
        if ((wanted && !roster_add(tracer->run, &tracer->chosen, key)) || !tracer_poll(tracer))
            return false;
    }
    return true;
}

static bool choose_met(tracer *tracer) {
    roster_clear(&tracer->chosen);
    for (unsigned i = 0; i < tracer->engine->worker_count; i++) {
        const state_list *met = &tracer->engine->workers[i].met;
        if (!choose(tracer, states_slice(met, 0, states_count(met)), NULL)) return false;
    }
    return true;
}

static uint64_t cost_of(const tracer *tracer, direction way, const uint64_t *key) {
    const graph *graph = tracer->engine->graph;
    return key_words(key) + graph->cost(graph, way, key);
}

/* The search may have crossed this step in one direction because the other branches widely. */
static bool level_is_cheaper(tracer *tracer, direction way, slice level, const list *keys) {
    uint64_t of_keys = 0, of_level = 0, room;
    for (size_t at = 0; at < keys->count && tracer_poll(tracer); at += key_words(keys->items + at))
        of_keys += cost_of(tracer, opposite(way), keys->items + at);
    if (slice_count(&level) >= of_keys) return false;
    for (size_t i = 0; i < slice_count(&level) && of_level < of_keys && tracer_poll(tracer); i++)
        of_level += cost_of(tracer, way, slice_key(&level, i, &room));
    return of_level < of_keys;
}

static bool choose_by_expanding_keys(tracer *tracer, direction way, slice level, const list *keys) {
    for (size_t at = 0; at < keys->count; at += key_words(keys->items + at))
        if (!each_neighbour(tracer, opposite(way), keys->items + at, enrol, &tracer->nearby))
            return false;
    return choose(tracer, level, &tracer->nearby);
}

static bool choose_by_expanding_level(tracer *tracer, direction way, slice level,
                                      const list *keys) {
    for (size_t at = 0; at < keys->count; at += key_words(keys->items + at))
        if (!enrol(tracer, &tracer->nearby, keys->items + at) || !tracer_poll(tracer)) return false;
    for (size_t i = 0; i < slice_count(&level); i++) {
        uint64_t room;
        const uint64_t *key = slice_key(&level, i, &room);
        if (!tracer_find_links(tracer, way, key, &tracer->nearby) ||
            (tracer->links.count && !enrol(tracer, &tracer->chosen, key)))
            return false;
    }
    return true;
}

/* Chooses the states in a side's level that lead, on that side, to any of the keys. */
static bool choose_parents(tracer *tracer, direction way, size_t depth, const list *keys) {
    slice level = history_level(&tracer->engine->sides[way].history, depth);
    roster_clear(&tracer->nearby);
    roster_clear(&tracer->chosen);
    return level_is_cheaper(tracer, way, level, keys)
               ? choose_by_expanding_level(tracer, way, level, keys)
               : choose_by_expanding_keys(tracer, way, level, keys);
}

/* Copies out all that were chosen, or collectively, the least: that choice depends on nothing but
 * the query. */
static bool take_chosen(tracer *tracer, bool all, list *keys) {
    const roster *chosen = &tracer->chosen;
    if (all) return list_append(tracer->run, keys, chosen->keys.items, chosen->keys.count);
    const uint64_t *least = NULL;
    for (size_t i = 0; i < roster_count(chosen); i++)
        if (!least || key_compare(roster_key(chosen, i), least) < 0) least = roster_key(chosen, i);
    if (least) list_append(tracer->run, keys, least, key_words(least));
    return ranks_least(tracer->engine, keys);
}

list *trace_layers(tracer *tracer, bool all) {
    engine *engine = tracer->engine;
    size_t middle = engine->sides[FORWARD].depth, steps = engine->loop.result->steps;
    list *layers = memory_zeroed(tracer->run, steps + 1, sizeof *layers);
    if (!levels_agree(&engine->loop) || !layers) return layers;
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

tracer tracer_new(engine *engine) {
    return (tracer){engine, engine->run, .outbox = {.run = engine->run, .room = OUTBOX_WORDS}};
}

bool tracer_finish(tracer *tracer, list *layers) {
    run *run = tracer->run;
    for (size_t i = 0; layers && i <= tracer->engine->loop.result->steps; i++)
        memory_free(run, layers[i].items);
    memory_free(run, layers);
    memory_free(run, tracer->outbox.shorts.items);
    memory_free(run, tracer->outbox.longs.items);
    memory_free(run, tracer->links.items);
    roster_free(run, &tracer->nearby);
    roster_free(run, &tracer->chosen);
    return run_ok(run);
}

bool trace_path(engine *engine, list *keys) {
    tracer tracer = tracer_new(engine);
    list *layers = trace_layers(&tracer, false);
    for (size_t i = 0; layers && run_ok(engine->run) && i <= engine->loop.result->steps; i++)
        list_append(engine->run, keys, layers[i].items, layers[i].count);
    return tracer_finish(&tracer, layers);
}
