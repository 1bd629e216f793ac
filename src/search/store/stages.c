#include "search/store/stages.h"
#include "search/store/set/set.h"

typedef struct stages {
    store store;
    store *set;
    table *table;
} stages;

table *stages_table(const store *store) { return ((const stages *)store)->table; }

bool stages_can_save(const store *store) {
    const stages *self = (const stages *)store;
    size_t bytes;
    uint64_t levels = 0;
    if (self->table) table_reached(self->table, &bytes, &levels);
    return self->set || levels == store->plan.loop->proved;
}

bool stages_want_table(const store *store, const level_loop *loop) {
    const numbering *numbering = store->plan.graph->numbering;
    return numbering && loop->exploring && !stages_table(store) && !store->plan.histories &&
           !store->plan.keep_last_level && !loop->cluster && table_is_better(numbering, loop);
}

bool stages_move_to_table(store *store) {
    stages *self = (stages *)store;
    self->set->kind->free(self->set);
    self->set = NULL;
    self->table = table_open(store->plan.loop->run, store->plan.graph->numbering);
    store->plan.loop->result->storage.store = "table";
    return self->table;
}

static bool put(store *store, direction way, state_kind kind, const uint64_t *keys, size_t words) {
    stages *self = (stages *)store;
    return self->set->kind->put(self->set, way, kind, keys, words);
}

static bool close_level(store *store, direction way, tally *tally) {
    stages *self = (stages *)store;
    return self->set->kind->close_level(self->set, way, tally);
}

static unsigned width(store *store, direction way) {
    stages *self = (stages *)store;
    return self->table ? table_width(self->table) : self->set->kind->width(self->set, way);
}

static bool advance(store *store, direction way, unsigned width, level_use use, tally *tally) {
    stages *self = (stages *)store;
    const store_plan *plan = &store->plan;
    if (stages_want_table(store, plan->loop)) {
        if (plan->before_moving && plan->loop->proved > 1) plan->before_moving(plan->context);
        if (!stages_move_to_table(store)) return false;
    }
    if (self->set) return self->set->kind->advance(self->set, way, width, use, tally);
    const uint64_t states = table_advance(self->table, plan->loop->proved);
    *tally = (struct tally){.states = states, .classes = states};
    return levels_agree(plan->loop);
}

static bool has_more(store *store, unsigned width) {
    stages *self = (stages *)store;
    return self->table ? table_has_more(self->table) : self->set->kind->has_more(self->set, width);
}

static bool cost(store *store, direction way, uint64_t states, uint64_t *cost) {
    stages *self = (stages *)store;
    return self->set->kind->cost(self->set, way, states, cost);
}

static bool read(store *store, direction way, state_kind kind, key_visitor *visit, void *context) {
    stages *self = (stages *)store;
    return self->set->kind->read(self->set, way, kind, visit, context);
}

static void free_stages(store *store) {
    stages *self = (stages *)store;
    if (self->set) self->set->kind->free(self->set);
    table_close(self->table);
    memory_free(store->plan.loop->run, self);
}

bool store_last_level(store *store, history *history) {
    (void)history;
    return run_fail(store->plan.loop->run, BREADTH_INVALID, "the last level cannot be kept");
}

store *store_open(const store_plan *plan) {
    static const store_kind calls = {put,      close_level, width, advance,
                                     has_more, cost,        read,  free_stages};
    stages *self = memory_zeroed(plan->loop->run, 1, sizeof *self);
    if (!self) return NULL;
    *self = (stages){{&calls, *plan}, set_open(plan), NULL};
    plan->loop->result->storage.store = "set";
    if (self->set) return &self->store;
    free_stages(&self->store);
    return NULL;
}
