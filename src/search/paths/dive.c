#include "search/paths/dive.h"

enum { POLL_EVERY = 1 << 10 };

/* The states at one depth that are yet to be tried, as a range of those stacked. */
typedef struct branch {
    size_t next, end;
} branch;

typedef struct diver {
    run *run;
    graph *graph;
    size_t words;
    successors stacked;
    list in_hand; /* a copy, since the stack may move as it grows */
    branch *branches;
    size_t capacity;
    dive_report report;
} diver;

static bool is_goal(const diver *d, const uint64_t *key) {
    const list *goals = &d->graph->ends[BACKWARD];
    bool goal = false;
    if (d->graph->is_goal) return d->graph->is_goal(d->graph, d->run, key, &goal) && goal;
    for (size_t at = 0; at < goals->count && !goal; at += d->words)
        goal = key_compare(d->graph->key_bits, goals->items + at, key) == 0;
    return goal;
}

static const uint64_t *stacked_key(const diver *d, size_t index) {
    return d->stacked.keys.items + index * d->words;
}

/* Stacks the successors of the state last taken at this depth, over those of the one before. */
static bool descend(diver *d, size_t depth, uint64_t steps) {
    const branch from = d->branches[depth];
    const uint32_t hint = d->stacked.hints[from.next - 1];
    d->in_hand.count = 0;
    if (!list_append(d->run, &d->in_hand, stacked_key(d, from.next - 1), d->words) ||
        !memory_reserve(d->run, &d->branches, &d->capacity, depth + 2, sizeof *d->branches))
        return false;
    d->stacked.count = from.end;
    d->stacked.keys.count = from.end * d->words;
    d->graph->reach = steps - depth - 1;
    for (slice one = {d->in_hand.items, &hint, 1, 0}; one.count;)
        if (!d->graph->expand(d->graph, FORWARD, &one, &d->stacked)) return false;
    d->branches[depth + 1] = (branch){from.end, d->stacked.count};
    return true;
}

static bool find(diver *d, uint64_t steps, uint64_t budget) {
    for (uint64_t depth = 0; d->report.states < budget && run_ok(d->run);) {
        branch *here = &d->branches[depth];
        if (here->next == here->end) {
            if (depth-- > 0) continue;
            d->report.needs_higher_limit = d->stacked.pruned;
            break;
        }
        const uint64_t *key = stacked_key(d, here->next++);
        if (depth == steps && is_goal(d, key)) return true;
        if (depth < steps && descend(d, depth, steps)) depth++;
        run_poll_every(d->run, d->report.states++, POLL_EVERY);
    }
    return false;
}

dive_report dive(run *run, graph *graph, uint64_t steps, uint64_t budget, list *path) {
    const list *starts = &graph->ends[FORWARD];
    diver d = {run, graph, words_for(graph->key_bits),
               .stacked = {.run = run, .room = SIZE_MAX, .unreduced = true}};
    for (size_t at = 0; at < starts->count && run_ok(run); at += d.words)
        successors_add(&d.stacked, starts->items + at, d.words, 0);
    if (run_ok(run) && memory_reserve(run, &d.branches, &d.capacity, 1, sizeof *d.branches)) {
        d.branches[0] = (branch){0, d.stacked.count};
        const bool found = find(&d, steps, budget);
        for (size_t depth = 0; found && depth <= steps; depth++)
            list_append(run, path, stacked_key(&d, d.branches[depth].next - 1), d.words);
    }
    successors_free(&d.stacked);
    memory_free(run, d.in_hand.items);
    memory_free(run, d.branches);
    return d.report;
}
