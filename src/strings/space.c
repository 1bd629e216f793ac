/* Making and freeing spaces, and checking what callers ask of them. */
#include "strings/space.h"

#include "core/result.h"
#include "strings/rules.h"
#include "strings/words.h"

enum { POLL_EVERY = 1 << 12 };

static breadth_space *begin_space(run *run, const void *items, size_t count, unsigned flags,
                                  unsigned known_flags, breadth_space **out) {
    if (!out || (count && !items)) run_record_failure(run, BREADTH_INVALID, "an argument is NULL");
    if (flags & ~known_flags)
        run_record_failure(run, BREADTH_INVALID, "a flag does not apply to this kind of space");
    breadth_space *space = run_ok(run) ? memory_zeroed(run, 1, sizeof *space) : NULL;
    if (!space) return NULL;
    space->count = count;
    space->flags = flags;
    run->progress.activity = "indexing";
    return space;
}

static breadth_status deliver_space(run *run, breadth_space *space, breadth_space **out) {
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

static bool copy_rules(run *run, breadth_space *space, const breadth_rule *rules) {
    for (size_t i = 0; i < space->count; i++) {
        if (!text_append_normal(run, &space->source, rules[i].left, false, "rule", i) ||
            !text_append_normal(run, &space->source, rules[i].right, false, "rule", i))
            return false;
        if (!*rules[i].left)
            return run_fail(run, BREADTH_INVALID, "rule %zu has an empty left side", i + 1);
        if (!run_poll_every(run, i, POLL_EVERY)) return false;
    }
    return true;
}

breadth_status breadth_space_from_rules(const breadth_rule *rules, size_t count, unsigned flags,
                                        const breadth_options *options, breadth_space **space,
                                        breadth_error *error) {
    run run;
    run_begin(&run, options, error);
    breadth_space *made = begin_space(&run, rules, count, flags, BREADTH_RULES_BOTH_WAYS, space);
    if (made && copy_rules(&run, made, rules) &&
        alphabet_build(&run, &made->alphabet, &made->source))
        rules_compile(&run, made);
    return deliver_space(&run, made, space);
}

breadth_status breadth_space_from_words(const char *const *words, size_t count, unsigned flags,
                                        const breadth_options *options, breadth_space **space,
                                        breadth_error *error) {
    run run;
    run_begin(&run, options, error);
    breadth_space *made = begin_space(&run, words, count, flags, BREADTH_WORDS_IGNORE_CASE, space);
    if (made) words_index(&run, made, words);
    return deliver_space(&run, made, space);
}

uint64_t breadth_space_memory(const breadth_space *space) { return space->memory; }

void breadth_space_free(breadth_space *space) {
    if (!space) return;
    rules_free(space->rules);
    words_free(space->words);
    memory_free(NULL, space->source.bytes);
    memory_free(NULL, space->alphabet.letters);
    memory_free(NULL, space);
}

void breadth_space_query_init(breadth_space_query *query, size_t size) {
    const breadth_space_query defaults = breadth_space_query_defaults();
    sized_init(query, size, &defaults);
}

bool query_accept(run *run, const breadth_space *space, const breadth_space_query *given,
                  breadth_space_query *query) {
    size_t first_size = offsetof(breadth_space_query, cluster) + sizeof(void *);
    *query = breadth_space_query_defaults();
    if (!run_accept(run, query, sizeof *query, first_size, given)) return false;
    if (!space || (query->start_count && !query->starts) || (query->goal_count && !query->goals))
        return run_fail(run, BREADTH_INVALID, "an argument is NULL");
    if (query->start_count == 0) return run_fail(run, BREADTH_INVALID, "the query has no start");
    if (!result_check_wants(run, query->want)) return false;
    query->want &= query->goal_count ? BREADTH_WANT_PATH | BREADTH_WANT_ALL_PATHS
                                     : BREADTH_WANT_LEVELS | BREADTH_WANT_DISTANCES;
    if (space->words) query->max_length = BREADTH_NO_LIMIT;
    return run_ok(run);
}

bool query_normal_ends(run *run, const breadth_space *space, const breadth_space_query *query,
                       text *ends) {
    bool fold_case = space->flags & BREADTH_WORDS_IGNORE_CASE;
    for (size_t i = 0; i < query->start_count; i++)
        if (!text_append_normal(run, ends, query->starts[i], fold_case, "start", i)) return false;
    for (size_t i = 0; i < query->goal_count; i++)
        if (!text_append_normal(run, ends, query->goals[i], fold_case, "goal", i)) return false;
    return true;
}
