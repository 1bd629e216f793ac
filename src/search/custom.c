/* A caller's own space. A key is the state's bytes, filled out to whole words with zeros. */
#include "core/fnv.h"
#include "core/team.h"
#include "search/key_set.h"
#include "search/space.h"

#include <breadth/custom.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a key's spare bits must be its highest");

/* A caller's function may be slow, or may emit without end. */
enum { STATES_A_POLL = 16, EMISSIONS_A_POLL = 1 << 12 };

typedef struct custom_space {
    breadth_space base;
    breadth_step_function *steps[2]; /* by direction */
    breadth_goal_function *goal_test;
    breadth_canonical_function *canonical;
    breadth_bound_function *lower_bound;
    void *context;
    bool symmetric;
    uint64_t fingerprint;
} custom_space;

typedef struct custom_graph {
    graph graph;
    const custom_space *space;
    direction centre; /* the side whose ends must make up whole classes */
} custom_graph;

struct breadth_emitter {
    run *run;
    unsigned member;
    size_t state_bytes, emitted;
    /* One of the two. */
    successors *keys;
    text *states;
};

static size_t state_words(size_t state_bytes) {
    return key_words(state_bytes * CHAR_BIT, &(uint64_t){0});
}

static void write_key(uint64_t *key, const void *state, size_t state_bytes) {
    key[state_words(state_bytes) - 1] = 0;
    memcpy(key, state, state_bytes);
}

bool breadth_emit(breadth_emitter *emitter, const void *state) {
    run *run = emitter->run;
    if (!state) return run_fail(run, BREADTH_INVALID, "an emitted state is NULL");
    if (!run_ok(run)) return false;
    if (++emitter->emitted % EMISSIONS_A_POLL == 0 && !team_poll(run, emitter->member))
        return false;
    if (emitter->states) return text_append(run, emitter->states, state, emitter->state_bytes);
    successors *out = emitter->keys;
    size_t words = state_words(emitter->state_bytes);
    if (!successors_reserve(out, 1, words)) return false;
    write_key(out->keys.items + out->keys.count, state, emitter->state_bytes);
    successors_commit(out, words, 0);
    return true;
}

/* Takes what one of the caller's functions returned. */
static bool accept_status(run *run, breadth_status status, breadth_error *error) {
    if (status == BREADTH_OK) return run_ok(run);
    error->message[sizeof error->message - 1] = 0;
    return run_fail(run, status, "%s",
                    *error->message ? error->message : "one of the space's functions failed");
}

static bool step(const custom_space *space, direction way, const void *state,
                 breadth_emitter *emitter) {
    breadth_error error;
    *error.message = 0;
    emitter->state_bytes = space->base.state_bytes;
    return accept_status(emitter->run, space->steps[way](state, emitter, space->context, &error),
                         &error);
}

static bool test_goal(run *run, const custom_space *space, const void *state, bool *goal) {
    breadth_error error;
    *error.message = 0;
    *goal = false;
    return accept_status(run, space->goal_test(state, goal, space->context, &error), &error);
}

static const custom_space *space_of(const graph *graph) {
    return ((const custom_graph *)graph)->space;
}

static void canonize(const graph *graph, uint64_t *key) {
    space_of(graph)->canonical(key, space_of(graph)->context);
}

static uint64_t weigh(const graph *graph, direction way, const uint64_t *keys, size_t count) {
    if (way != ((const custom_graph *)graph)->centre) return count;
    const size_t words = words_for(graph->key_bits);
    uint64_t states = 0, copy[BREADTH_MAX_STATE_BYTES / sizeof *keys];
    for (size_t i = 0; i < count; i++) {
        memcpy(copy, keys + i * words, words * sizeof *keys);
        states += most_of(space_of(graph)->canonical(copy, space_of(graph)->context), 1);
    }
    return states;
}

static bool find_symmetry(graph *graph, run *run) {
    const direction centre = ((const custom_graph *)graph)->centre;
    const list *ends = &graph->ends[centre];
    const size_t words = words_for(graph->key_bits);
    key_set states = {.key_bits = graph->key_bits}, classes = states;
    uint64_t copy[BREADTH_MAX_STATE_BYTES / sizeof *ends->items];
    for (size_t at = 0; at < ends->count && run_poll(run); at += words) {
        canonize(graph, memcpy(copy, ends->items + at, words * sizeof *copy));
        if (key_set_add(run, &states, ends->items + at)) key_set_add(run, &classes, copy);
    }
    if (run_ok(run) && weigh(graph, centre, classes.keys.items, key_set_count(&classes)) ==
                           key_set_count(&states)) {
        graph->canonize = canonize;
        graph->weigh = weigh;
        graph->reduction |= 1;
    }
    key_set_free(run, &states);
    key_set_free(run, &classes);
    return run_ok(run);
}

/* On the steps between a state and the other side's ends. */
static uint64_t bound_for_side(const graph *graph, direction way, const uint64_t *key) {
    const custom_space *space = space_of(graph);
    if (graph->is_goal) return space->lower_bound(key, NULL, space->context);
    const list *ends = &graph->ends[opposite(way)];
    uint64_t least = BREADTH_NO_LIMIT;
    for (size_t at = 0; at < ends->count; at += words_for(graph->key_bits)) {
        const uint64_t *end = ends->items + at;
        least = least_of(least, way == FORWARD ? space->lower_bound(key, end, space->context)
                                               : space->lower_bound(end, key, space->context));
    }
    return least;
}

static uint64_t bound(const graph *graph, const uint64_t *key) {
    return bound_for_side(graph, FORWARD, key);
}

/* Takes the successors from `first` on to their classes, and drops those that are out of reach. A
 * class's states are not equally far from the starts, so no bound on that holds for a class. */
static void reduce(const graph *graph, direction way, size_t first, successors *out) {
    const size_t words = words_for(graph->key_bits), end = out->count;
    const bool by_class = graph->canonize && !out->unreduced;
    const bool bounded =
        graph->bound && graph->reach != BREADTH_NO_LIMIT && !(by_class && way == BACKWARD);
    if (!by_class && !bounded) return;
    out->count = first;
    for (size_t i = first; i < end; i++) {
        uint64_t *key = out->keys.items + i * words;
        if (by_class) canonize(graph, key);
        const uint64_t steps = bounded ? bound_for_side(graph, way, key) : 0;
        if (steps <= graph->reach)
            memmove(out->keys.items + out->count++ * words, key, words * sizeof *key);
        else
            out->pruned |= steps != BREADTH_NO_LIMIT;
    }
    out->keys.count = out->count * words;
}

static bool expand(const graph *graph, direction way, slice *states, successors *out) {
    breadth_emitter emitter = {out->run, out->member, .keys = out};
    while (states->count && !successors_full(out)) {
        const size_t first = out->count;
        if (!step(space_of(graph), way, states->keys, &emitter)) return false;
        reduce(graph, way, first, out);
        states->keys += key_words(graph->key_bits, states->keys);
        if (--states->count % STATES_A_POLL == 1 && !team_poll(out->run, out->member)) return false;
    }
    return true;
}

static bool is_goal(const graph *graph, run *run, const uint64_t *key, bool *goal) {
    return test_goal(run, space_of(graph), key, goal);
}

static bool spell(const graph *graph, run *run, const uint64_t *key, text *out) {
    return text_append(run, out, (const char *)key, space_of(graph)->base.state_bytes);
}

static bool name_move(const graph *graph, run *run, const uint64_t *from, const uint64_t *to,
                      text *out) {
    size_t bytes = space_of(graph)->base.state_bytes, at = 0;
    assert(bytes > 0);
    text states = {0};
    if (step(space_of(graph), FORWARD, from, &(breadth_emitter){run, .states = &states})) {
        while (at < states.length && memcmp(states.bytes + at, to, bytes) != 0) at += bytes;
        char name[32];
        snprintf(name, sizeof name, "%zu", at / bytes + 1);
        if (at < states.length)
            text_append_string(run, out, name);
        else
            run_record_failure(run, BREADTH_INVALID,
                               "the space's functions do not agree with each other");
    }
    memory_free(run, states.bytes);
    return run_ok(run);
}

static void free_graph(graph *graph, run *run) {
    memory_free(run, graph->ends[FORWARD].items);
    memory_free(run, graph->ends[BACKWARD].items);
    memory_free(run, graph);
}

static bool copy_states(run *run, const breadth_space *space, const char *const *states,
                        size_t count, const char *kind, text *out) {
    for (size_t i = 0; i < count; i++) {
        if (!states[i]) return run_fail(run, BREADTH_INVALID, "%s %zu is NULL", kind, i + 1);
        if (!text_append(run, out, states[i], space->state_bytes)) return false;
    }
    return true;
}

static bool copy_ends(run *run, const breadth_space *space, const breadth_space_query *query,
                      text *ends) {
    return copy_states(run, space, query->starts, query->start_count, "start", ends) &&
           copy_states(run, space, query->goals, query->goal_count, "goal", ends);
}

static graph *make_graph(run *run, const breadth_space *base, const breadth_space_query *query) {
    const custom_space *space = (const custom_space *)base;
    custom_graph *made = memory_alloc(run, 1, sizeof *made);
    if (!made) return NULL;
    const bool explores = query_explores(base, query);
    *made = (custom_graph){
        {.key_bits = base->state_bytes * CHAR_BIT,
         .forward_only = !base->reversible,
         .symmetric = space->symmetric,
         .in_order = space->canonical || space->lower_bound,
         .find_symmetry = space->canonical && query_allows_symmetry(query) ? find_symmetry : NULL,
         .bound = space->lower_bound && !explores ? bound : NULL,
         .reach = BREADTH_NO_LIMIT,
         .stride = 1,
         .degree = 1,
         .expand = expand,
         .is_goal = query_tests_goals(base, query) ? is_goal : NULL,
         .spell = spell,
         .name_move = name_move,
         .free = free_graph},
        space,
        explores ? FORWARD : BACKWARD};
    text ends = {0};
    size_t words = state_words(base->state_bytes);
    bool ok = copy_ends(run, base, query, &ends);
    for (size_t i = 0; ok && i < query->start_count + query->goal_count; i++) {
        list *keys = &made->graph.ends[i < query->start_count ? FORWARD : BACKWARD];
        ok = list_reserve(run, keys, words);
        if (!ok) break;
        assert(ends.bytes);
        write_key(keys->items + keys->count, ends.bytes + i * base->state_bytes, base->state_bytes);
        keys->count += words;
    }
    memory_free(run, ends.bytes);
    if (ok) return &made->graph;
    free_graph(&made->graph, run);
    return NULL;
}

static bool plain_step(plain_steps *steps, const char *state, bool backwards,
                       bool *pruned) { // NOLINT(readability-non-const-parameter)
    (void)pruned;
    return step((const custom_space *)steps->space, backwards ? BACKWARD : FORWARD, state,
                &(breadth_emitter){steps->run, .states = &steps->successors});
}

static bool plain_move(plain_steps *steps, const char *state, const char *move) {
    if (!plain_step(steps, state, false, NULL)) return false;
    text *all = &steps->successors;
    size_t bytes = steps->space->state_bytes, place = strtoull(move, NULL, 10) - 1;
    bool exists = place < all->length / bytes;
    if (exists) memmove(all->bytes, all->bytes + place * bytes, bytes);
    all->length = exists ? bytes : 0;
    return true;
}

static bool plain_is_goal(plain_steps *steps, const char *state, bool *goal) {
    return test_goal(steps->run, (const custom_space *)steps->space, state, goal);
}

static uint64_t fingerprint(const breadth_space *space) {
    return ((const custom_space *)space)->fingerprint;
}

static void free_space(breadth_space *space) { memory_free(NULL, space); }

static const space_kind custom_kind = {
    .make_graph = make_graph,
    .fingerprint = fingerprint,
    .free = free_space,
    .normal_ends = copy_ends,
    .plain_successors = plain_step,
    .plain_move = plain_move,
    .plain_is_goal = plain_is_goal,
};

static custom_space *make_space(run *run, const breadth_custom *given) {
    if (!run_require(run, given)) return NULL;
    breadth_custom custom = *given;
    if (!custom.successors)
        run_record_failure(run, BREADTH_INVALID, "the space has no function for successors");
    if (custom.state_bytes == 0 || custom.state_bytes > BREADTH_MAX_STATE_BYTES)
        run_record_failure(run, BREADTH_INVALID, "a state must have from 1 to %d bytes",
                           BREADTH_MAX_STATE_BYTES);
    custom_space *space = run_ok(run) ? memory_alloc(run, 1, sizeof *space) : NULL;
    if (!space) return NULL;
    if (custom.symmetric) custom.predecessors = custom.successors;
    const char *name = custom.name ? custom.name : "";
    const uint64_t shape[] = {custom.state_bytes, custom.symmetric, custom.predecessors != NULL,
                              custom.goal_test != NULL};
    *space = (custom_space){
        .base = {.kind = &custom_kind,
                 .state_bytes = custom.state_bytes,
                 .reversible = custom.predecessors != NULL,
                 .finite = custom.canonical || custom.lower_bound,
                 .tests_goals = custom.goal_test != NULL},
        .canonical = custom.canonical,
        .lower_bound = custom.lower_bound,
        .steps = {custom.successors, custom.predecessors},
        .goal_test = custom.goal_test,
        .context = custom.context,
        .symmetric = custom.symmetric,
        .fingerprint = fnv_add(fnv_add(FNV_START, shape, sizeof shape), name, strlen(name)),
    };
    return space;
}

breadth_status breadth_space_from_custom(const breadth_custom *custom,
                                         const breadth_options *options, breadth_space **space,
                                         breadth_error *error) {
    run run;
    run_begin(&run, options, error);
    if (!custom || !space) run_record_failure(&run, BREADTH_INVALID, "an argument is NULL");
    custom_space *made = run_ok(&run) ? make_space(&run, custom) : NULL;
    return space_deliver(&run, (breadth_space *)made, space);
}
