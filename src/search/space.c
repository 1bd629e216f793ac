/* What all spaces share, and checking what callers ask of them. */
#include "search/space.h"

#include "core/fnv.h"
#include "core/result.h"

breadth_status space_deliver(run *run, breadth_space *space, breadth_space **out) {
    if (space && run_ok(run)) {
        /* Relaxed: the team has joined. All that the run still holds is the space's. */
        space->memory = atomic_load_explicit(&run->memory_held, memory_order_relaxed);
    } else {
        breadth_space_free(space);
        space = NULL;
    }
    if (out) *out = space;
    return run_status(run);
}

uint64_t breadth_space_memory(const breadth_space *space) { return space->memory; }

void breadth_space_free(breadth_space *space) {
    if (space) space->kind->free(space);
}

bool query_accept(run *run, const breadth_space *space, const breadth_space_query *given,
                  breadth_space_query *query) {
    *query = given ? *given : breadth_space_query_defaults();
    if (!given || !space || (query->start_count && !query->starts) ||
        (query->goal_count && !query->goals))
        return run_fail(run, BREADTH_INVALID, "an argument is NULL");
    if (query->start_count == 0) return run_fail(run, BREADTH_INVALID, "the query has no start");
    if (!result_check_wants(run, query->want)) return false;
    query->want &= query_explores(space, query)
                       ? BREADTH_WANT_LEVELS | BREADTH_WANT_CLASSES | BREADTH_WANT_DISTANCES |
                             BREADTH_WANT_EDGES | BREADTH_WANT_LAST_LEVEL
                       : BREADTH_WANT_PATH | BREADTH_WANT_ALL_PATHS | BREADTH_WANT_MOVES;
    if (query->want & BREADTH_WANT_MOVES) query->want |= BREADTH_WANT_PATH;
    if (query->want & BREADTH_WANT_CLASSES) query->want |= BREADTH_WANT_LEVELS;
    if (query->want & BREADTH_WANT_CLASSES && !query_allows_symmetry(query))
        return run_fail(run, BREADTH_INVALID, "{BREADTH_WANT_CLASSES} needs symmetry, which %s",
                        query->ignore_symmetry ? "is turned off"
                                               : "a search that lists its states cannot use");
    if (query->cluster && query->want & BREADTH_WANT_EDGES)
        return run_fail(run, BREADTH_INVALID, "a search that spans ranks gives no edges");
    if (!space->kind->length) query->max_length = BREADTH_NO_LIMIT;
    return run_ok(run);
}

uint64_t query_fingerprint(const breadth_space *space, const breadth_space_query *query) {
    const uint64_t figures[] = {space->kind->fingerprint(space), query->max_length,
                                query->start_count, query->goal_count};
    uint64_t hash = FNV_START;
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++)
        hash = scramble(hash + figures[i]);
    for (size_t i = 0; i < query->start_count + query->goal_count; i++) {
        const char *end =
            i < query->start_count ? query->starts[i] : query->goals[i - query->start_count];
        hash = fnv_add(hash, end, state_size(space, end));
    }
    return hash;
}
