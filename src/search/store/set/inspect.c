#include "search/store/set/inspect.h"

#include "core/team.h"
#include "search/store/set/expand.h"

enum { COST_SAMPLES = 64, STATES_A_SAMPLING_THREAD = 1 << 14, KEYS_A_READ = 512 };

typedef struct sampling {
    sharded_set *set;
    direction way;
    uint32_t mask;
} sampling;

static void sample_costs(void *context, unsigned member, unsigned members) {
    const sampling *sampling = context;
    sharded_set *set = sampling->set;
    uint64_t cost = 0, unpacked[MOST_RECORD_WORDS];
    for (unsigned i = member; i < set->worker_count; i += members)
        for (record_kind kind = ONE_WORD; kind <= LONG_KEY; kind++) {
            const list *records = &set->workers[i].sides[sampling->way].frontier.of[kind];
            for (size_t at = 0; at < records->count; at += record_words(kind)) {
                const uint64_t *record = records->items + at;
                if (record_address(record) & sampling->mask) continue;
                if (kind != LONG_KEY)
                    record_unpack(&set->format, kind, record, unpacked);
                else if (!team_poll(set->run, member))
                    return;
                cost += set->graph->cost(set->graph, sampling->way,
                                         kind == LONG_KEY ? record_long_key(record) : unpacked);
            }
        }
    set->workers[member].cost = cost;
}

unsigned cost_sample_bits(uint64_t states) {
    return (unsigned)least_of(bit_width(states / COST_SAMPLES / 2), 32);
}

bool set_cost(store *store, direction way, uint64_t states, uint64_t *cost) {
    sharded_set *set = (sharded_set *)store;
    const unsigned bits = cost_sample_bits(states);
    const unsigned members = (unsigned)least_of(
        set->worker_count, most_of(set->sides[way].frontier / STATES_A_SAMPLING_THREAD, 1));
    *cost = 0;
    if (members)
        team_run(set->run, members, sample_costs, &(sampling){set, way, (uint32_t)low_bits(bits)});
    for (unsigned i = 0; i < members; i++) {
        *cost += set->workers[i].cost << bits;
        set->workers[i].cost = 0;
    }
    return ranks_sum(store->plan.loop, cost, 1);
}

typedef struct reading {
    const sharded_set *set;
    key_visitor *visit;
    void *context;
} reading;

static bool visit_keys(void *context, record_kind kind, const uint64_t *records, size_t count) {
    const reading *reading = context;
    const size_t key_bits = reading->set->format.key_bits;
    uint64_t room[KEYS_A_READ * MOST_RECORD_WORDS];
    for (size_t some; count; count -= some, records += some * record_words(kind)) {
        list keys = {room, 0, sizeof room / sizeof *room};
        some = kind == LONG_KEY ? 1 : least_of(count, KEYS_A_READ);
        if (kind != LONG_KEY) unpack_keys(reading->set, kind, records, some, &keys);
        const uint64_t *first = kind == LONG_KEY ? record_long_key(records) : room;
        if (!reading->visit(reading->context, first, some,
                            kind == LONG_KEY ? key_words(key_bits, first) : keys.count))
            return false;
    }
    return true;
}

static bool visit_lists(reading *reading, const record_lists *lists) {
    for (record_kind kind = ONE_WORD; kind <= LONG_KEY; kind++)
        if (!visit_keys(reading, kind, lists->of[kind].items,
                        lists->of[kind].count / record_words(kind)))
            return false;
    return true;
}

bool set_visit_lists(const sharded_set *set, const record_lists *lists, key_visitor *visit,
                     void *context) {
    return visit_lists(&(reading){set, visit, context}, lists);
}

bool set_read(store *store, direction way, state_kind which, key_visitor *visit, void *context) {
    sharded_set *set = (sharded_set *)store;
    const set_side *side = &set->sides[way];
    reading reading = {set, visit, context};
    const bool from_lists = which != STATES_SEEN || side->forgetting || set->graph->graded;
    for (unsigned i = 0; i < set->worker_count; i++) {
        struct worker_side *lists = &set->workers[i].sides[way];
        if (from_lists) {
            if (!visit_lists(&reading, &lists->frontier) ||
                ((which == STATES_SEEN ? side->forgetting
                                       : which == STATES_LAST && !side->frontier) &&
                 !visit_lists(&reading, &lists->next)))
                return false;
        } else if (side->making) {
            for (record_kind kind = ONE_WORD; kind <= LONG_KEY; kind++)
                shards_remove(&side->sets[kind], lists->next.of[kind].items,
                              lists->next.of[kind].count / record_words(kind));
            record_lists_clear(&lists->next);
        }
    }
    for (size_t kind = 0; !from_lists && kind < RECORD_KINDS; kind++)
        for (size_t shard = 0; shard >> set->shard_bits == 0; shard++)
            if (!shard_read(&side->sets[kind], shard, visit_keys, &reading)) return false;
    return true;
}
