#include "search/paths/path_map.h"

#include "search/paths/trace.h"
#include "search/sort.h"

#include <stdlib.h>

typedef struct spelled {
    const uint64_t *key;
    size_t spelling;
} spelled;

static int by_spelling(const void *a, const void *b, void *context) {
    const path_map *map = context;
    return state_compare(map->state_bytes, map->text.bytes + ((const spelled *)a)->spelling,
                         map->text.bytes + ((const spelled *)b)->spelling);
}

static int by_value(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Adds a layer's states to the map in byte order, and to `chosen` under the same numbers. */
static bool map_states(tracer *tracer, const list *layer, path_map *map) {
    run *run = tracer->run;
    const graph *graph = tracer->search->graph;
    size_t count = 0;
    spelled *states = memory_alloc(run, layer->count, sizeof *states);
    if (!states) return false;
    for (size_t at = 0; at < layer->count; at += key_words(graph->key_bits, layer->items + at)) {
        states[count++] = (spelled){layer->items + at, map->text.length};
        if (!graph->spell(graph, run, layer->items + at, &map->text) || !tracer_poll(tracer)) break;
    }
    if (run_ok(run)) sort_items(run, states, count, sizeof *states, by_spelling, map);
    for (size_t i = 0; i < count && run_ok(run) && tracer_poll(tracer); i++)
        if (list_push(run, &map->spellings, states[i].spelling))
            key_set_add(run, &tracer->chosen, states[i].key);
    memory_free(run, states);
    return run_ok(run);
}

/* Lists a state's successors in the next layer, which begins at state `next_layer`. */
static bool map_steps(tracer *tracer, size_t state, size_t next_layer, path_map *map) {
    list *links = &tracer->links;
    if (!tracer_find_links(tracer, FORWARD, key_set_key(&tracer->chosen, state), &tracer->chosen))
        return false;
    qsort(links->items, links->count, sizeof *links->items, by_value);
    for (size_t i = 0, least = next_layer; i < links->count; i++) {
        if (links->items[i] < least) continue;
        if (!list_push(tracer->run, &map->steps, links->items[i])) return false;
        least = links->items[i] + 1;
    }
    return list_push(tracer->run, &map->first_steps, map->steps.count);
}

static bool map_layers(tracer *tracer, const list *layers, path_map *map) {
    key_set_clear(&tracer->chosen);
    if (!list_push(tracer->run, &map->first_steps, 0) || !map_states(tracer, layers, map))
        return false;
    map->start_count = map->spellings.count;
    size_t state = 0;
    for (size_t i = 1; i <= tracer->search->loop.result->steps; i++) {
        size_t next_layer = map->spellings.count;
        if (!map_states(tracer, &layers[i], map)) return false;
        for (; state < next_layer; state++)
            if (!map_steps(tracer, state, next_layer, map)) return false;
    }
    return true;
}

bool path_map_build(search *search, path_map *map) {
    tracer tracer = tracer_new(search);
    map->state_bytes = search->space->state_bytes;
    list *layers = trace_layers(&tracer, true);
    if (layers && run_ok(search->run)) map_layers(&tracer, layers, map);
    return tracer_finish(&tracer, layers);
}

void path_map_free(path_map *map) {
    memory_free(NULL, map->text.bytes);
    memory_free(NULL, map->spellings.items);
    memory_free(NULL, map->first_steps.items);
    memory_free(NULL, map->steps.items);
}
