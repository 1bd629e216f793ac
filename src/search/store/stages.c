/* The store that a search is given. It begins as a set in memory, and hands the states on:
 *
 * - to a table, once that is better, or if the set runs out of memory and a table fits;
 * - otherwise to a set on disk, if it runs out of memory and may spill.
 *
 * Ranks always move together. */
#include "search/store/stages.h"

#include "search/ranks.h"
#include "search/store/disk/disk.h"
#include "search/store/move.h"
#include "search/store/set/set.h"
#include "search/store/table/sizing.h"
#include "search/store/table/table.h"
#include <stdio.h>

typedef enum stage { IN_SET, ON_DISK, IN_TABLE } stage;

typedef struct stages {
    store store;
    run *run;
    store *current; /* NULL after a move that failed */
    stage stage;
    spill *spill;         /* or NULL */
    uint64_t held_before; /* memory, when it was opened */
    uint64_t reserved;
    breadth_storage reported; /* over all ranks */
    spill_usage counted;      /* this rank's part of that */
    /* The set has counted a level that it had no room to go on from. */
    bool spent;
    breadth_error spent_because;
} stages;

store *stages_current(const store *store) { return ((const stages *)store)->current; }
bool stages_in_table(const store *store) { return ((const stages *)store)->stage == IN_TABLE; }

bool stages_can_save(const store *store) {
    const stages *self = (const stages *)store;
    return self->current && !self->spent &&
           (self->stage != IN_TABLE || table_levels(self->current) == store->plan.loop->proved);
}

/* Relaxed: no task is running. */
static uint64_t memory_held(const run *run) {
    return atomic_load_explicit(&run->memory_held, memory_order_relaxed);
}

/* For any one store. This looks up the default limit, which a small search has no need of. */
static uint64_t room_of(const stages *self) {
    return memory_room(self->run) + memory_held(self->run) - self->held_before;
}

/* Adds what the ranks have done since the last time to the result. Collective, unless they have
 * failed: then each adds only its own. */
static bool report_storage(stages *self, bool collective) {
    level_loop *loop = self->store.plan.loop;
    breadth_storage *storage = &loop->result->storage;
    const spill_usage now = self->spill ? spill_usage_of(self->spill) : self->counted;
    uint64_t figures[] = {now.written - self->counted.written, now.read - self->counted.read,
                          now.most_held, storage->bytes_sent - self->reported.bytes_sent};
    const bool ok = collective && ranks_sum(loop, figures, sizeof figures / sizeof *figures);
    self->run->progress.disk = now.held;
    self->counted = now;
    *storage = self->reported = (breadth_storage){
        self->stage == IN_TABLE ? "table" : "set", self->reported.bytes_written + figures[0],
        self->reported.bytes_read + figures[1], most_of(self->reported.most_on_disk, figures[2]),
        self->reported.bytes_sent + figures[3]};
    return ok;
}

/* ---- Moving ---- */

static void free_current(stages *self) {
    if (self->current) self->current->kind->free(self->current);
    self->current = NULL;
}

static void release_reserve(stages *self) {
    memory_refund(self->run, self->reserved);
    self->reserved = 0;
}

static void save_before_moving(const stages *self) {
    const store_plan *plan = &self->store.plan;
    if (plan->before_moving && plan->loop->proved > 1) plan->before_moving(plan->context);
}

/* A table only counts, and keeps no level but its last. */
static const numbering *usable_numbering(const stages *self) {
    const store_plan *plan = &self->store.plan;
    const numbering *numbering = plan->graph->numbering;
    const bool usable = numbering && plan->loop->exploring && !plan->histories &&
                        (numbering->key_of || !plan->keep_last_level);
    return usable ? numbering : NULL;
}

static bool table_fits(const stages *self, const numbering *numbering, bool on_disk) {
    return (!on_disk || self->spill) &&
           table_bytes(numbering, ranks_of(self->store.plan.loop), on_disk) <= room_of(self);
}

/* Collective. */
static bool wants_table(stages *self, const level_loop *loop) {
    const numbering *numbering = usable_numbering(self);
    if (!numbering || self->stage == IN_TABLE) return false;
    const bool on_disk = !table_fits(self, numbering, false);
    return ranks_all(self->store.plan.loop,
                     table_fits(self, numbering, on_disk) &&
                         (!loop || table_is_better(numbering, loop, on_disk)));
}

/* Collective. */
static bool move_to_table(stages *self) {
    free_current(self);
    release_reserve(self);
    self->stage = IN_TABLE;
    self->current = table_open(&self->store.plan, self->spill);
    return levels_agree(self->store.plan.loop);
}

bool stages_try_table(store *store, const level_loop *loop) {
    stages *self = (stages *)store;
    return wants_table(self, loop) && move_to_table(self);
}

/* Ranks have agreed on the status. Relaxed: no task is running. */
static bool forgive_lack_of_memory(stages *self) {
    run *run = self->run;
    if (self->stage != IN_SET || self->spent || run_status(run) != BREADTH_OUT_OF_MEMORY)
        return false;
    if (run->error) {
        self->spent_because = *run->error;
        run->error->message[0] = '\0';
    }
    atomic_store_explicit(&run->status, BREADTH_OK, memory_order_relaxed);
    return true;
}

bool stages_try_disk(store *store) {
    stages *self = (stages *)store;
    const store_plan *plan = &store->plan;
    if (!self->spill || !forgive_lack_of_memory(self)) return false;
    free_current(self);
    release_reserve(self);
    self->stage = ON_DISK;
    for (direction way = FORWARD; plan->histories && way <= BACKWARD; way++) {
        history_truncate(&plan->histories[way], 0);
        history_spill(self->run, &plan->histories[way], self->spill);
    }
    self->current = disk_open(plan, self->spill);
    return levels_agree(plan->loop);
}

/* Collective. */
static bool spill_set(stages *self) {
    set_shed(self->current);
    release_reserve(self);
    save_before_moving(self);
    self->stage = ON_DISK;
    return move_to_disk(&self->current, self->spill);
}

/* ---- At the limit ---- */

static bool stop_for_memory(const stages *self, double bytes_in_set) {
    const level_loop *loop = self->store.plan.loop;
    const numbering *numbering = usable_numbering(self);
    const double in_table = numbering && table_is_in_reach(numbering, loop)
                                ? (double)table_bytes(numbering, ranks_of(loop), false)
                                : 0;
    /* A table shows where the search ends, but one that is far larger may be mostly out of reach.
     */
    const bool whole =
        in_table > 0 && (in_table < 64 * bytes_in_set || loop->max_steps == BREADTH_NO_LIMIT);
    const double least = 1.1 * (double)room_of(self), needed = whole                  ? in_table
                                                               : bytes_in_set > least ? bytes_in_set
                                                                                      : least;
    const double mebibytes = ((double)self->held_before + needed) / (1 << 20),
                 shown = mebibytes < 1024 ? mebibytes : mebibytes / 1024;
    return run_fail(self->run, BREADTH_OUT_OF_MEMORY,
                    "%s: the %s needs about %.*f %s%s, or {spill} and a folder",
                    self->spent_because.message, whole ? "search" : "next level", shown < 10,
                    shown < 10 ? shown + 0.05 : shown + 0.5, mebibytes < 1024 ? "MiB" : "GiB",
                    loop->cluster ? " a rank" : "");
}

static double bytes_for_next_level(const stages *self) {
    return (double)(memory_held(self->run) - self->held_before) * set_shortfall(self->current);
}

/* Collective, after a failure. True if the states have moved to where there may be more room. */
static bool find_room(stages *self, direction way, size_t whole_levels, size_t met_words) {
    const store_plan *plan = &self->store.plan;
    const numbering *numbering = usable_numbering(self);
    if (!forgive_lack_of_memory(self)) return false;
    plan->met->count = met_words;
    if (plan->histories) history_truncate(&plan->histories[way], whole_levels);
    if (numbering && ranks_all(plan->loop, table_fits(self, numbering, false))) {
        save_before_moving(self);
        return move_to_table(self);
    }
    return self->spill && spill_set(self);
}

/* ---- The store's calls ---- */

static bool put(store *store, direction way, state_kind kind, const uint64_t *keys, size_t words) {
    stages *self = (stages *)store;
    return self->current->kind->put(self->current, way, kind, keys, words);
}

static bool close_level(store *store, direction way, tally *tally) {
    stages *self = (stages *)store;
    return self->current->kind->close_level(self->current, way, tally);
}

static unsigned width(store *store, direction way) {
    stages *self = (stages *)store;
    return self->current->kind->width(self->current, way);
}

/* Collective: moves before a level, if that is due. Under stress, any set that may spill does. */
static bool prepare_level(stages *self) {
    const level_loop *loop = self->store.plan.loop;
    if (wants_table(self, loop)) {
        save_before_moving(self);
        return move_to_table(self);
    }
    if (self->stage == IN_SET && self->spill && loop->proved == 2 &&
        ranks_all(self->store.plan.loop, self->run->options.stress))
        return spill_set(self);
    return true;
}

/* Collective. A search that is to stop for memory still counts the level in hand if it can, just
 * as it would have if max_steps had made that the last. */
static bool count_last_level(stages *self, tally *tally) {
    const double needed = bytes_for_next_level(self);
    self->spent = set_count_failed_level(self->current, tally);
    if (!self->spent && (run_ok(self->run) || forgive_lack_of_memory(self)))
        stop_for_memory(self, needed);
    return self->spent;
}

static bool advance(store *store, direction way, unsigned width, level_use use, tally *tally) {
    stages *self = (stages *)store;
    const store_plan *plan = &store->plan;
    if (self->spent) return stop_for_memory(self, bytes_for_next_level(self));
    const size_t levels = plan->histories ? history_levels(&plan->histories[way]) : 0,
                 met = plan->met->count;
    bool made = false;
    if (prepare_level(self)) {
        do made = self->current->kind->advance(self->current, way, width, use, tally);
        while (!made && find_room(self, way, levels, met));
        if (!made && run_ok(self->run)) made = count_last_level(self, tally);
    }
    /* A level that is made counts, even if a rank has failed since. */
    report_storage(self, made);
    return made;
}

static bool has_more(store *store, unsigned width) {
    stages *self = (stages *)store;
    const store_plan *plan = &store->plan;
    const size_t levels = plan->histories ? history_levels(plan->histories) : 0;
    if (self->spent) return !stop_for_memory(self, bytes_for_next_level(self));
    for (;;) {
        const bool more = self->current->kind->has_more(self->current, width);
        if (report_storage(self, true)) return more;
        if (find_room(self, FORWARD, levels, plan->met->count)) continue;
        if (run_ok(self->run)) stop_for_memory(self, bytes_for_next_level(self));
        return true;
    }
}

static bool cost(store *store, direction way, uint64_t states, uint64_t *cost) {
    stages *self = (stages *)store;
    const bool found = self->current->kind->cost(self->current, way, states, cost);
    return self->stage == ON_DISK ? report_storage(self, found) : found;
}

static bool read_keys(store *store, direction way, state_kind kind, key_visitor *visit,
                      void *context) {
    stages *self = (stages *)store;
    return self->current->kind->read(self->current, way, kind, visit, context);
}

static void free_stages(store *store) {
    stages *self = (stages *)store;
    free_current(self);
    release_reserve(self);
    report_storage(self, false);
    spill_close(self->run, self->spill);
    memory_free(self->run, self);
}

store *store_open(const store_plan *plan) {
    static const store_kind calls = {.put = put,
                                     .close_level = close_level,
                                     .width = width,
                                     .advance = advance,
                                     .has_more = has_more,
                                     .cost = cost,
                                     .read = read_keys,
                                     .free = free_stages};
    run *run = plan->loop->run;
    stages *self = memory_zeroed(run, 1, sizeof *self);
    if (!self) return NULL;
    *self = (stages){.store = {&calls, *plan}, .run = run, .reported = plan->loop->result->storage};
    self->store.plan.recoverable |= plan->spill || plan->keep_last_level;
    report_storage(self, false);
    if (plan->spill) self->spill = spill_open(run, plan->spill);
    self->held_before = memory_held(run);
    if (self->spill && memory_charge(run, MOVE_RESERVE_BYTES)) self->reserved = MOVE_RESERVE_BYTES;
    if (run_ok(run)) self->current = set_open(&self->store.plan);
    if (self->current) return &self->store;
    free_stages(&self->store);
    return NULL;
}

/* ---- The last level ---- */

typedef struct listing {
    run *run;
    history_part *part;
} listing;

static bool add_to_level(void *context, const uint64_t *keys, size_t count, size_t words) {
    const listing *listing = context;
    listing->part->count += count;
    return list_append(listing->run, &listing->part->keys, keys, words) && run_poll(listing->run);
}

bool store_last_level(store *store, history *history) {
    stages *self = (stages *)store;
    const uint64_t levels = store->plan.loop->proved;
    /* A checkpoint has no level by itself, so a table that ended where it resumed starts again. */
    if (self->stage == IN_TABLE && !table_knows_last_level(self->current) &&
        (!move_to_table(self) || !table_catch_up(self->current, levels)))
        return false;
    if (!history_widen(self->run, history, 1)) return false;
    for (uint64_t level = 1; level < levels; level++)
        if (!history_end_level(self->run, history)) return false;
    return levels == 0 || (read_keys(store, FORWARD, STATES_LAST, add_to_level,
                                     &(listing){self->run, history->parts}) &&
                           history_end_level(self->run, history));
}
