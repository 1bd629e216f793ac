/* Making and freeing rule sets, with or without variables, and word lists. */
#include "strings/space.h"

#include "core/fnv.h"
#include "strings/ladder/ladder.h"
#include "strings/ladder/plain.h"
#include "strings/ladder/words.h"
#include "strings/patterns/pattern.h"
#include "strings/patterns/substitution.h"
#include "strings/rules/idle_letters.h"
#include "strings/rules/matcher.h"
#include "strings/rules/plain.h"
#include "strings/rules/rewriting.h"

enum { POLL_EVERY = 1 << 12 };

static uint64_t fingerprint(const breadth_space *base) {
    const string_space *space = strings_of(base);
    uint64_t hash = fnv_add(FNV_START + space->flags, space->source.bytes, space->source.length);
    for (size_t i = 0; i < space->variables.count; i++)
        hash = scramble(hash + space->variables.letters[i]);
    return space->words ? ~hash : hash;
}

static void free_space(breadth_space *base) {
    string_space *space = (string_space *)base;
    rules_free(NULL, space->rules);
    patterns_free(space->patterns);
    words_free(space->words);
    memory_free(NULL, space->source.bytes);
    memory_free(NULL, space->idle_letters.items);
    memory_free(NULL, space->rule_offsets.items);
    memory_free(NULL, space->variables.letters);
    memory_free(NULL, space->alphabet.letters);
    memory_free(NULL, space);
}

bool query_normal_ends(run *run, const breadth_space *space, const breadth_space_query *query,
                       text *ends) {
    bool fold_case = strings_of(space)->flags & BREADTH_WORDS_IGNORE_CASE;
    for (size_t i = 0; i < query->start_count; i++)
        if (!text_append_normal(run, ends, query->starts[i], fold_case, "start", i)) return false;
    for (size_t i = 0; i < query->goal_count; i++)
        if (!text_append_normal(run, ends, query->goals[i], fold_case, "goal", i)) return false;
    return true;
}

static const space_kind rules_kind = {
    .make_graph = rewriting_graph,
    .fingerprint = fingerprint,
    .free = free_space,
    .normal_ends = query_normal_ends,
    .plain_successors = plain_rewrite,
    .plain_move = plain_rule_move,
    .plain_begin = plain_rules_begin,
    .plain_end = plain_rules_end,
    .invariant = plain_untouched_letters,
    .length = text_letters,
};

static const space_kind patterns_kind = {
    .make_graph = substitution_graph,
    .fingerprint = fingerprint,
    .free = free_space,
    .normal_ends = query_normal_ends,
    .plain_successors = plain_rewrite,
    .plain_move = plain_rule_move,
    .plain_begin = plain_rules_begin,
    .plain_end = plain_rules_end,
    .length = text_letters,
};

static const space_kind words_kind = {
    .make_graph = ladder_graph,
    .fingerprint = fingerprint,
    .free = free_space,
    .normal_ends = query_normal_ends,
    .plain_successors = plain_change_letter,
    .plain_move = plain_letter_move,
    .plain_begin = plain_list_words,
    .plain_end = plain_free_words,
};

static string_space *begin_space(run *run, const void *items, size_t count, unsigned flags,
                                 unsigned known_flags, breadth_space base, breadth_space **out) {
    if (!out || (count && !items)) run_record_failure(run, BREADTH_INVALID, "an argument is NULL");
    if (flags & ~known_flags)
        run_record_failure(run, BREADTH_INVALID, "a flag does not apply to this kind of space");
    string_space *space = run_ok(run) ? memory_zeroed(run, 1, sizeof *space) : NULL;
    if (!space) return NULL;
    space->base = base;
    space->count = count;
    space->flags = flags;
    run->progress.activity = "indexing";
    return space;
}

static bool copy_rules(run *run, string_space *space, const breadth_rule *rules) {
    for (size_t i = 0; i < space->count; i++) {
        if (!list_push(run, &space->rule_offsets, space->source.length) ||
            !text_append_normal(run, &space->source, rules[i].left, false, "rule", i) ||
            !text_append_normal(run, &space->source, rules[i].right, false, "rule", i))
            return false;

        if (!run_poll_every(run, i, POLL_EVERY)) return false;
    }
    return true;
}

static bool compile_literal_rules(run *run, string_space *space) {
    space->rules =
        rules_compile(run, &space->source, space->count, space->flags & BREADTH_RULES_BOTH_WAYS);
    return space->rules;
}

breadth_status breadth_space_from_rules(const breadth_rule *rules, size_t count, unsigned flags,
                                        const breadth_options *options, breadth_space **space,
                                        breadth_error *error) {
    return breadth_space_from_patterns(rules, count, "", flags, options, space, error);
}

static bool copy_variables(run *run, string_space *space, const char *variables) {
    if (!variables) return true;
    text normal = {0};
    bool copied = text_append_normal(run, &normal, variables, false, "list of variables", 0) &&
                  alphabet_build(run, &space->variables, &normal, NULL);
    memory_free(run, normal.bytes);
    return copied && (space->variables.count <= MOST_VARIABLES ||
                      run_fail(run, BREADTH_INVALID, "{variables} is past the limit of %d letters",
                               MOST_VARIABLES));
}

static bool compile_patterns(run *run, string_space *space) {
    bool any_variable = false;
    const char *side = space->source.bytes;
    for (size_t i = 0; space->variables.count && i < 2 * space->count && !any_variable;
         i++, side = next_string(side))
        any_variable = alphabet_occurs(&space->variables, side);
    if (!any_variable) {
        space->variables.count = 0;
        return compile_literal_rules(run, space);
    }
    space->patterns = patterns_compile(run, space);
    space->base.kind = &patterns_kind;
    space->base.reversible = space->patterns && space->patterns->reversible;
    return space->patterns;
}

breadth_status breadth_space_from_patterns(const breadth_rule *rules, size_t count,
                                           const char *variables, unsigned flags,
                                           const breadth_options *options, breadth_space **space,
                                           breadth_error *error) {
    run run;
    run_begin(&run, options, error);
    string_space *made = begin_space(&run, rules, count, flags, BREADTH_RULES_BOTH_WAYS,
                                     (breadth_space){&rules_kind, .reversible = true}, space);
    if (made && copy_rules(&run, made, rules) && copy_variables(&run, made, variables) &&
        compile_patterns(&run, made) && !variables)
        idle_letters_find(&run, made);
    return space_deliver(&run, (breadth_space *)made, space);
}

breadth_status breadth_space_from_words(const char *const *words, size_t count, unsigned flags,
                                        const breadth_options *options, breadth_space **space,
                                        breadth_error *error) {
    run run;
    run_begin(&run, options, error);
    string_space *made =
        begin_space(&run, words, count, flags, BREADTH_WORDS_IGNORE_CASE,
                    (breadth_space){&words_kind, .finite = true, .one_process = true}, space);
    if (made) words_index(&run, made, words);
    return space_deliver(&run, (breadth_space *)made, space);
}
