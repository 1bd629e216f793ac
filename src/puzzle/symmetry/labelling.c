#include "puzzle/symmetry/labelling.h"

#define MOST_STATES ((uint64_t)1 << 62)

labeller *labeller_new(run *run, const key_layout *layout, const points *points) {
    labeller *l = memory_zeroed(run, 1, sizeof *l);
    if (!l) return NULL;
    l->run = run;
    l->layout = layout;
    l->points = points;
    if (drawing_make(run, points, &l->drawing))
        l->whole.canonical_order = memory_alloc(run, l->drawing.colours.count, sizeof(int));
    if (l->whole.canonical_order && automorphisms_find(run, &l->drawing, PATIENCE_LONG, &l->whole))
        return l;
    labeller_free(run, l);
    return NULL;
}

void labeller_free(run *run, labeller *labeller) {
    if (!labeller) return;
    drawing_free(run, &labeller->drawing);
    memory_free(run, labeller->whole.canonical_order);
    memory_free(run, labeller);
}

static bool label_state(const labeller *l, const placement *state, automorphisms *found) {
    const coloured_graph *bare = &l->drawing;
    coloured_graph drawing = {0};
    const bool ok =
        list_append(l->run, &drawing.colours, bare->colours.items, bare->colours.count) &&
        list_append(l->run, &drawing.edges, bare->edges.items, bare->edges.count) &&
        drawing_add_state(l->run, l->points, state, &drawing) &&
        automorphisms_find(l->run, &drawing, PATIENCE_LONG, found);
    drawing_free(l->run, &drawing);
    return ok;
}

/* Labels the puzzle's drawing afresh, with its vertices numbered in the given order. */
static bool label_reordered(const labeller *l, const int *order, int *numbers,
                            automorphisms *found) {
    const coloured_graph *bare = &l->drawing;
    coloured_graph drawing = {0};
    for (size_t i = 0; i < bare->colours.count; i++) {
        numbers[order[i]] = (int)i;
        list_push(l->run, &drawing.colours, bare->colours.items[order[i]]);
    }
    for (size_t i = 0; i < bare->edges.count; i++)
        list_push(l->run, &drawing.edges, (uint64_t)numbers[bare->edges.items[i]]);
    const bool ok = run_ok(l->run) && automorphisms_find(l->run, &drawing, PATIENCE_LONG, found);
    drawing_free(l->run, &drawing);
    return ok;
}

/* The first labelling makes one drawing of every state in the class, but one in which the puzzle's
 * own vertices are shuffled. The second finds a way back, that depends only on that drawing. */
bool labeller_choose(const labeller *l, uint64_t *key) {
    const size_t count = l->drawing.colours.count, width = l->points->width;
    placement state[MOST_PLACES], image[MOST_PLACES];
    keys_unpack(l->layout, key, state);
    uint16_t *symmetry = memory_zeroed(l->run, width, sizeof *symmetry);
    int *first = memory_zeroed(l->run, 3 * count + width, sizeof *first);
    int *second = first ? first + count + width : NULL;
    if (symmetry && first && label_state(l, state, &(automorphisms){.canonical_order = first}) &&
        label_reordered(l, first, second + count, &(automorphisms){.canonical_order = second})) {
        for (size_t i = 0; i < count; i++)
            if ((size_t)first[second[i]] < width)
                symmetry[first[second[i]]] = (uint16_t)l->whole.canonical_order[i];
        if (points_check_symmetry(l->run, l->points, symmetry)) {
            points_map_state(l->points, symmetry, state, image);
            keys_pack(l->layout, image, key);
        }
    }
    memory_free(l->run, symmetry);
    memory_free(l->run, first);
    return run_ok(l->run);
}

uint64_t labeller_weigh(labeller *l, const uint64_t *key) {
    placement state[MOST_PLACES];
    automorphisms kept = {0};
    keys_unpack(l->layout, key, state);
    if (!run_ok(l->run) || !label_state(l, state, &kept)) return 1;
    const uint64_t states = least_of(order_quotient(l->whole.order, kept.order), MOST_STATES);
    /* Relaxed: it is only a sum. */
    if (atomic_fetch_add_explicit(&l->weighed, states, memory_order_relaxed) + states >=
        MOST_STATES)
        run_record_failure(l->run, BREADTH_INVALID,
                           "there are more than 2^62 states to count (see {max_steps})");
    return states;
}
