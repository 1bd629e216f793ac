/* A store on one thread. Every rank keeps every state. */
#include "search/set/set.h"

#include "search/key_set.h"

typedef struct set {
    store store;
    run *run;
    struct side {
        key_set seen;
        list frontier, next;
        size_t closed_words;
    } sides[2];
    tally tally;
} set;

static bool add(set *set, direction way, state_kind kind, bool only_met, const uint64_t *keys,
                size_t words) {
    const store_plan *plan = &set->store.plan;
    const graph *graph = plan->graph;
    struct side *side = &set->sides[way];
    for (size_t at = 0, size; at < words; at += size) {
        const uint64_t *key = keys + at;
        size = key_words(graph->key_bits, key);
        if (key_set_find(&side->seen, key) != KEY_ABSENT) continue;
        bool met = key_set_find(&set->sides[opposite(way)].seen, key) != KEY_ABSENT;
        if (graph->is_goal && !graph->is_goal(graph, set->run, key, &met)) return false;
        if (only_met && !met) continue;
        if (!key_set_add(set->run, &side->seen, key)) return false;
        if (kind == STATES_SEEN) continue;
        set->tally.states++;
        set->tally.met += met;
        if (!list_append(set->run, &side->next, key, size) ||
            (met && !list_append(set->run, plan->met, key, size)))
            return false;
        if (plan->histories && !(history_widen(set->run, &plan->histories[way], 1) &&
                                 history_add(set->run, &plan->histories[way], 0, key, 1, size)))
            return false;
    }
    return true;
}

static bool put(store *store, direction way, state_kind kind, const uint64_t *keys, size_t words) {
    return add((set *)store, way, kind, false, keys, words);
}

static bool close_level(store *store, direction way, tally *tally) {
    set *set = (struct set *)store;
    struct side *side = &set->sides[way];
    if (store->plan.histories && run_ok(set->run))
        history_end_level(set->run, &store->plan.histories[way]);
    if (!levels_agree(store->plan.loop)) return false;
    list spare = side->frontier;
    side->frontier = side->next;
    side->next = spare;
    side->next.count = 0;
    side->closed_words = side->seen.keys.count;
    *tally = set->tally;
    set->tally = (struct tally){0};
    return true;
}

static unsigned width(store *store, direction way) {
    (void)store, (void)way;
    return 1;
}

static void expand(set *set, direction way, level_use use, bool probing) {
    const graph *graph = set->store.plan.graph;
    const list *frontier = &set->sides[way].frontier;
    successors out = {.run = set->run, .room = 1 << 12};
    const uint32_t hint = 0;
    for (size_t at = 0; at < frontier->count && !(probing && set->tally.states);
         at += key_words(graph->key_bits, frontier->items + at))
        for (slice one = {frontier->items + at, &hint, 1, 0}; one.count && run_poll(set->run);) {
            successors_clear(&out);
            if (graph->expand(graph, way, &one, &out))
                add(set, way, STATES_FRONTIER, use == LEVEL_MET, out.keys.items, out.keys.count);
        }
    set->tally.pruned = out.pruned;
    successors_free(&out);
}

static bool advance(store *store, direction way, unsigned width, level_use use, tally *tally) {
    (void)width;
    expand((set *)store, way, use, false);
    return close_level(store, way, tally);
}

static bool has_more(store *store, unsigned width) {
    (void)width;
    set *set = (struct set *)store;
    store->plan.histories = NULL;
    expand(set, FORWARD, LEVEL_COUNTED, true);
    return !levels_agree(store->plan.loop) || set->tally.states || set->tally.pruned;
}

static bool cost(store *store, direction way, uint64_t states, uint64_t *cost) {
    (void)states;
    const graph *graph = store->plan.graph;
    const list *frontier = &((set *)store)->sides[way].frontier;
    *cost = 0;
    for (size_t at = 0; at < frontier->count;
         at += key_words(graph->key_bits, frontier->items + at))
        *cost += graph->cost(graph, way, frontier->items + at);
    return true;
}

static bool read(store *store, direction way, state_kind kind, key_visitor *visit, void *context) {
    const struct side *side = &((set *)store)->sides[way];
    const uint64_t *keys = kind == STATES_SEEN ? side->seen.keys.items : side->frontier.items;
    size_t words = kind == STATES_SEEN ? side->closed_words : side->frontier.count;
    if (store->plan.loop->cluster && store->plan.loop->cluster->rank) return true;
    for (size_t at = 0, size; at < words; at += size) {
        size = key_words(store->plan.graph->key_bits, keys + at);
        if (!visit(context, keys + at, 1, size)) return false;
    }
    return true;
}

static void free_set(store *store) {
    set *set = (struct set *)store;
    for (direction way = FORWARD; way <= BACKWARD; way++) {
        key_set_free(set->run, &set->sides[way].seen);
        memory_free(set->run, set->sides[way].frontier.items);
        memory_free(set->run, set->sides[way].next.items);
    }
    memory_free(set->run, set);
}

store *set_open(const store_plan *plan) {
    static const store_kind kind = {put,      close_level, width, advance,
                                    has_more, cost,        read,  free_set};
    set *made = memory_zeroed(plan->loop->run, 1, sizeof *made);
    if (!made) return NULL;
    made->store = (store){&kind, *plan};
    made->run = plan->loop->run;
    made->sides[FORWARD].seen.key_bits = made->sides[BACKWARD].seen.key_bits =
        plan->graph->key_bits;
    return &made->store;
}
