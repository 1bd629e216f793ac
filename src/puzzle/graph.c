#include "puzzle/graph.h"

#include "puzzle/bounds/bounds.h"
#include "puzzle/definition/moves.h"
#include "puzzle/definition/spelling.h"
#include "puzzle/encoding/pages.h"
#include "puzzle/encoding/successors.h"
#include "puzzle/symmetry/classes.h"

typedef struct puzzle_graph {
    graph graph;
    const puzzle *puzzle;
    orbits orbits;
    key_layout layout;
    expander expanders[2];
    numbering *numbering;
    bounds bounds;
    classes *classes; /* NULL unless symmetry is in use */
    direction centre; /* the side whose one end the symmetries keep */
    symmetry_use use;
} puzzle_graph;

static bool expand(const graph *graph, direction way, slice *states, successors *out) {
    const puzzle_graph *g = (const puzzle_graph *)graph;
    const expander *expander = &g->expanders[way];
    assert(expander->layout);
    if (graph->bound && bounds_can_exceed(&g->bounds, graph->reach))
        return bounds_expand(&g->bounds, expander, graph->reach, states, out);
    const size_t first = out->count;
    return expander_run(expander, g->classes || out->unreduced, states, out) &&
           (!g->classes || out->unreduced || classes_canonize_successors(g->classes, first, out));
}

static uint64_t bound(const graph *graph, const uint64_t *key) {
    return bounds_to_goals(&((const puzzle_graph *)graph)->bounds, key);
}

static bool sharpen(graph *graph, run *run, uint64_t entries) {
    bounds *bounds = &((puzzle_graph *)graph)->bounds;
    const bool ok = bounds_sharpen(run, bounds, graph->ends[BACKWARD].items, entries);
    graph->sharper_forwards = bounds->patterns.steps;
    return ok;
}

static void canonize(const graph *graph, uint64_t *key) {
    classes_canonize(((const puzzle_graph *)graph)->classes, key);
}

/* Only the centre's side is sure to have reached the whole of each class. */
static uint64_t weigh(const graph *graph, direction way, const uint64_t *keys, size_t count) {
    const puzzle_graph *g = (const puzzle_graph *)graph;
    return way == g->centre ? classes_weigh(g->classes, keys, count) : count;
}

static bool find_symmetry(graph *graph, run *run) {
    puzzle_graph *g = (puzzle_graph *)graph;
    const list *starts = &graph->ends[FORWARD];
    classes *found = classes_find(run, &g->layout, graph->ends[g->centre].items, g->use);
    if (!found) return run_ok(run);
    for (size_t at = 0; at < starts->count && g->centre == BACKWARD; at += g->layout.words) {
        if (classes_cover(found, starts->items + at) && run_poll(run)) continue;
        classes_free(run, found);
        return run_ok(run);
    }
    g->classes = found;
    graph->canonize = canonize;
    graph->weigh = weigh;
    graph->symmetries = found->group.order;
    graph->symmetries_used = classes_symmetries_used(found);
    graph->reduction |= classes_fingerprint(found);
    return true;
}

static bool spell(const graph *graph, run *run, const uint64_t *key, text *out) {
    const puzzle_graph *g = (const puzzle_graph *)graph;
    placement state[MOST_PLACES];
    keys_unpack(&g->layout, key, state);
    orbits_make_global(&g->orbits, state);
    return spelling_append(run, g->puzzle, state, out);
}

static bool name_move(const graph *graph, run *run, const uint64_t *from, const uint64_t *to,
                      text *out) {
    const puzzle_graph *g = (const puzzle_graph *)graph;
    placement before[MOST_PLACES], wanted[MOST_PLACES], after[MOST_PLACES];
    keys_unpack(&g->layout, from, before);
    keys_unpack(&g->layout, to, wanted);
    for (unsigned step = 0; step < g->puzzle->step_count; step++)
        if (puzzle_take_step(g->puzzle, before, FORWARD, step, after) &&
            same_placements(g->puzzle, after, wanted))
            return moves_name_step(run, g->puzzle, step, out);
    return run_fail(run, BREADTH_WRONG_ANSWER, "no move joins two states of the path");
}

static void free_graph(graph *graph, run *run) {
    puzzle_graph *g = (puzzle_graph *)graph;
    pages_free(run, g->numbering);
    bounds_free(run, &g->bounds);
    classes_free(run, g->classes);
    for (direction way = FORWARD; way <= BACKWARD; way++) {
        expander_free(run, &g->expanders[way]);
        memory_free(run, graph->ends[way].items);
    }
    keys_free(run, &g->layout);
    orbits_free(run, &g->orbits);
    memory_free(run, g);
}

static bool read_state(const graph *graph, run *run, const char *spelt, list *keys) {
    const puzzle_graph *g = (const puzzle_graph *)graph;
    placement state[MOST_PLACES];
    if (!spelling_read(run, g->puzzle, spelt, state) || !list_reserve(run, keys, g->layout.words))
        return false;
    if (!orbits_make_local(&g->orbits, state) || !keys_can_hold(&g->layout, state)) return true;
    keys_pack(&g->layout, state, keys->items + keys->count);
    keys->count += g->layout.words;
    return true;
}

/* Leaves out the ends that the first start certainly cannot reach. */
static bool add_ends(run *run, puzzle_graph *g, const char *const *ends, size_t count, list *keys) {
    for (size_t i = 0; i < count; i++)
        if (!read_state(&g->graph, run, ends[i], keys) || !run_poll_every(run, i, 64)) return false;
    return true;
}

static bool add_starts(run *run, puzzle_graph *g, const breadth_space_query *query, bool loose) {
    placement first[MOST_PLACES];
    keys_free(run, &g->layout);
    orbits_free(run, &g->orbits);
    g->graph.ends[FORWARD].count = 0;
    if (!spelling_read(run, g->puzzle, query->starts[0], first) ||
        !orbits_find(run, &g->orbits, g->puzzle, first, loose))
        return false;
    orbits_make_local(&g->orbits, first);
    return keys_lay_out(run, &g->layout, &g->orbits, first) &&
           add_ends(run, g, query->starts, query->start_count, &g->graph.ends[FORWARD]);
}

/* A bound saves far more than the symmetry of a puzzle that has one. */
static bool offer_reductions(run *run, puzzle_graph *g, const breadth_space_query *query) {
    graph *graph = &g->graph;
    const size_t words = g->layout.words;
    if (!bounds_prepare(run, &g->bounds, &g->layout, graph->ends)) return false;
    g->centre = query->goal_count ? BACKWARD : FORWARD;
    /* Keys that are saved or sent must not depend on the options. */
    g->use.stress = run->options.stress && !query->checkpoint && !query->cluster;
    g->use.all = query->want & BREADTH_WANT_CLASSES;
    if (g->bounds.estimator) {
        const bool is_pair = graph->ends[FORWARD].count + graph->ends[BACKWARD].count == 2 * words;
        graph->bound = bound;
        graph->sharpen = graph->ends[BACKWARD].count == words ? sharpen : NULL;
        graph->stride = is_pair ? g->bounds.estimator->stride : 1;
    } else if (!g->orbits.loose && graph->ends[g->centre].count == words &&
               query_allows_symmetry(query)) {
        graph->find_symmetry = find_symmetry;
    }
    return !g->use.all || query->start_count == 1 ||
           run_fail(run, BREADTH_INVALID, "{BREADTH_WANT_CLASSES} takes just one start");
}

static bool prepare(run *run, puzzle_graph *g, const breadth_space_query *query) {
    list *ends = g->graph.ends;
    if (!add_starts(run, g, query, false)) return false;
    bool starts_disagree = ends[FORWARD].count < query->start_count * g->layout.words;
    if ((starts_disagree && !add_starts(run, g, query, true)) ||
        !add_ends(run, g, query->goals, query->goal_count, &ends[BACKWARD]) ||
        !expander_prepare(run, &g->expanders[FORWARD], &g->layout, FORWARD))
        return false;
    g->graph.key_bits = g->layout.bits;
    g->graph.hint_bits = g->expanders[FORWARD].hint_bits;
    if (!offer_reductions(run, g, query)) return false;
    if (g->use.all) return true; /* a table would count states */
    if (query->goal_count)
        return expander_prepare(run, &g->expanders[BACKWARD], &g->layout, BACKWARD);
    g->graph.numbering = g->numbering = pages_number(run, &g->layout, &ends[FORWARD]);
    return run_ok(run);
}

graph *puzzle_make_graph(run *run, const breadth_space *space, const breadth_space_query *query) {
    puzzle_graph *g = memory_zeroed(run, 1, sizeof *g);
    if (!g) return NULL;
    g->puzzle = (const puzzle *)space;
    g->graph = (graph){.symmetric = g->puzzle->symmetric,
                       .in_order = true,
                       .reach = BREADTH_NO_LIMIT,
                       .degree = g->puzzle->step_count,
                       .expand = expand,
                       .spell = spell,
                       .read = read_state,
                       .name_move = name_move,
                       .free = free_graph};
    if (prepare(run, g, query)) return &g->graph;
    free_graph(&g->graph, run);
    return NULL;
}
