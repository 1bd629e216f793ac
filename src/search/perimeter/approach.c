#include "search/perimeter/approach.h"

#include "search/key_set.h"

enum { POLL_EVERY = 1 << 8, HINT_SHIFT = 48 };

typedef struct walker {
    run *run;
    const graph *graph;
    const distance_table *table;
    key_set seen; /* which is also the queue */
    list origins; /* for each of those, its hint over its parent's number */
    successors out;
    list classes; /* of the successors */
} walker;

static bool expand(walker *w, const uint64_t *key, uint32_t hint) {
    successors_clear(&w->out);
    return w->graph->expand(w->graph, FORWARD, &(slice){key, &hint, 1, 0}, &w->out);
}

static bool expand_seen(walker *w, size_t number) {
    return expand(w, key_set_key(&w->seen, number),
                  (uint32_t)(w->origins.items[number] >> HINT_SHIFT)) &&
           run_poll_every(w->run, number, POLL_EVERY);
}

/* The first successor that is fewer than `beyond` steps from the goal, or NULL. It gives its steps
 * there. */
static const uint64_t *first_nearer(walker *w, unsigned *beyond) {
    const size_t words = w->table->words;
    w->classes.count = 0;
    if (!list_append(w->run, &w->classes, w->out.keys.items, w->out.keys.count)) return NULL;
    uint64_t *classes = w->classes.items;
    for (size_t at = 0; at < w->classes.count; at += words) {
        if (w->graph->canonize) w->graph->canonize(w->graph, classes + at);
        __builtin_prefetch(
            (const void *)&w->table->tags[distances_home(w->table, key_hash(classes + at, words))]);
    }
    for (size_t at = 0; at < w->classes.count; at += words) {
        const unsigned steps =
            distances_find(w->table, classes + at, key_hash(classes + at, words));
        if (steps >= *beyond) continue;
        *beyond = steps;
        return w->out.keys.items + at;
    }
    return NULL;
}

static bool keep_successors(walker *w, size_t parent) {
    for (size_t i = 0; i < w->out.count; i++) {
        const uint64_t hint = w->graph->hint_bits ? w->out.hints[i] : 0;
        if (!key_set_add(w->run, &w->seen, w->out.keys.items + i * w->table->words) ||
            (key_set_count(&w->seen) > w->origins.count &&
             !list_push(w->run, &w->origins, hint << HINT_SHIFT | parent)))
            return false;
    }
    return true;
}

/* Writes the path from the start to a state that has been seen, so many steps on. */
static bool retrace(walker *w, size_t number, size_t steps, list *path) {
    const size_t words = w->table->words;
    if (!list_reserve(w->run, path, (steps + 1) * words)) return false;
    path->count = (steps + 1) * words;
    for (size_t at = steps + 1; at-- > 0; number = w->origins.items[number] & low_bits(HINT_SHIFT))
        memcpy(path->items + at * words, key_set_key(&w->seen, number),
               words * sizeof *path->items);
    return true;
}

/* Starts from the start as the only successor. Each level is tried against the table before it is
 * made, so the last is never stored. Leaves in `path` what leads to the state that it returns. */
static const uint64_t *meet_table(walker *w, approach_limits *limits, unsigned *steps_left,
                                  list *path) {
    const uint64_t *met = first_nearer(w, steps_left);
    if (met || !keep_successors(w, 0)) return met;
    for (size_t depth = 0, first = 0, end = 1;
         first < end && depth + w->table->depth < limits->max_steps; depth++) {
        for (size_t i = first; i < end; i++) {
            if (!expand_seen(w, i)) return NULL;
            limits->successors -= least_of(w->out.count, limits->successors);
            if (!limits->successors) return NULL;
            if ((met = first_nearer(w, steps_left))) return retrace(w, i, depth, path) ? met : NULL;
        }
        for (size_t i = first; i < end; i++)
            if (!expand_seen(w, i) || !keep_successors(w, i)) return NULL;
        first = end;
        end = key_set_count(&w->seen);
    }
    return NULL;
}

static bool find_path(walker *w, approach_limits *limits, list *path) {
    const size_t words = w->table->words;
    unsigned steps_left = NOT_NEAR;
    for (const uint64_t *next = meet_table(w, limits, &steps_left, path); next;
         next = first_nearer(w, &steps_left)) {
        if (!list_append(w->run, path, next, words)) return false;
        const uint64_t *last = path->items + path->count - words;
        /* A start that is out of reach may have a key whose class is taken for another's. */
        if (steps_left == 0)
            return key_compare(w->graph->key_bits, last, w->graph->ends[BACKWARD].items) == 0 &&
                   path->count / words - 1 <= limits->max_steps;
        if (!expand(w, last, 0)) return false;
    }
    return false;
}

bool approach_goal(run *run, const graph *graph, const distance_table *table, const char *start,
                   approach_limits *limits, list *path) {
    walker w = {run, graph, table, .seen.key_bits = graph->key_bits,
                .out = {.run = run, .room = SIZE_MAX, .unreduced = true}};
    if (graph->read(graph, run, start, &w.classes) && w.classes.count &&
        successors_add(&w.out, w.classes.items, table->words, 0) && !find_path(&w, limits, path))
        path->count = 0;
    key_set_free(run, &w.seen);
    successors_free(&w.out);
    memory_free(run, w.origins.items);
    memory_free(run, w.classes.items);
    return run_ok(run);
}
