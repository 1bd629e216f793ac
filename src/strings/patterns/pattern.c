#include "strings/patterns/pattern.h"

enum { POLL_EVERY = 1 << 10 };

typedef struct compiler {
    run *run;
    pattern_set *set;
    const alphabet *variables;
    uint32_t numbers[MOST_VARIABLES]; /* of each variable in the pattern being made, from 1;
                                         otherwise 0 */
} compiler;

static term add_to_left(pattern *pattern, uint32_t *number) {
    if (*number) {
        pattern->variables[*number - 1].uses++;
        return (term){KNOWN_VARIABLE, *number - 1};
    }
    pattern->variables[pattern->variable_count] = (variable){pattern->left_terms, 1};
    *number = ++pattern->variable_count;
    return (term){NEW_VARIABLE, *number - 1};
}

static void push_left(pattern *pattern, term term) {
    pattern->left[pattern->left_terms++] = term;
    pattern->constants += term.kind == CONSTANT;
}

/* NULL for a constant. */
static uint32_t *number_of(compiler *compiler, uint32_t letter) {
    uint32_t symbol = alphabet_symbol(compiler->variables, letter);
    return symbol < compiler->variables->count ? &compiler->numbers[symbol] : NULL;
}

static term constant(const compiler *compiler, uint32_t letter) {
    return (term){CONSTANT, alphabet_symbol(&compiler->set->constants, letter)};
}

/* The right side must have no variable that the left lacks. */
static bool add_pattern(compiler *compiler, direction way, int32_t rule, const char *left,
                        const char *right) {
    pattern_set *set = compiler->set;
    pattern *pattern = &set->patterns[way][set->counts[way]++];
    size_t left_room = text_letters(left) + 2, most_variables = compiler->variables->count + 2;
    pattern->left = memory_alloc(compiler->run, left_room + text_letters(right) + 2, sizeof(term));
    pattern->variables = memory_alloc(
        compiler->run, left_room < most_variables ? left_room : most_variables, sizeof(variable));
    if (!pattern->left || !pattern->variables) return false;
    pattern->right = pattern->left + left_room;

    pattern->rule = rule;
    bool literal = pattern->literal = !alphabet_occurs(compiler->variables, left);
    if (literal) push_left(pattern, add_to_left(pattern, &(uint32_t){0}));
    for (const char *cursor = left; *cursor;) {
        uint32_t letter = text_read(&cursor), *number = number_of(compiler, letter);
        push_left(pattern, number ? add_to_left(pattern, number) : constant(compiler, letter));
    }
    if (literal) push_left(pattern, add_to_left(pattern, &(uint32_t){0}));

    if (literal) pattern->right[pattern->right_terms++] = (term){KNOWN_VARIABLE, 0};
    while (*right) {
        uint32_t letter = text_read(&right), *number = number_of(compiler, letter);
        pattern->right[pattern->right_terms++] =
            number ? (term){KNOWN_VARIABLE, *number - 1} : constant(compiler, letter);
    }
    if (literal) pattern->right[pattern->right_terms++] = (term){KNOWN_VARIABLE, 1};
    set->census[way][pattern->variable_count][pattern->constants > 0]++;
    if (pattern->variable_count > set->most_variables)
        set->most_variables = pattern->variable_count;

    while (*left) {
        uint32_t *number = number_of(compiler, text_read(&left));
        if (number) *number = 0;
    }
    return true;
}

static void mark_variables(compiler *compiler, const char *side, uint32_t mark) {
    while (*side) {
        uint32_t *number = number_of(compiler, text_read(&side));
        if (number) *number = mark;
    }
}

/* The first variable of `side` that `other` lacks, or NULL. */
static const char *variable_only_in(compiler *compiler, const char *side, const char *other) {
    const char *found = NULL;
    mark_variables(compiler, other, 1);
    for (const char *cursor = side; *cursor && !found;) {
        const char *letter = cursor;
        const uint32_t *number = number_of(compiler, text_read(&cursor));
        if (number && !*number) found = letter;
    }
    mark_variables(compiler, other, 0);
    return found;
}

static int letter_bytes(const char *letter) {
    const char *end = letter;
    text_read(&end);
    return (int)(end - letter);
}

static bool check_rules(compiler *compiler, const char *left, size_t count, bool both_ways) {
    compiler->set->reversible = true;
    for (size_t i = 0; i < count; i++) {
        const char *right = next_string(left);
        const char *made = variable_only_in(compiler, right, left);
        const char *dropped = variable_only_in(compiler, left, right);
        if (made)
            return run_fail(compiler->run, BREADTH_INVALID,
                            "rule %zu has the variable %.*s on its right side alone", i + 1,
                            letter_bytes(made), made);
        if (dropped && both_ways)
            return run_fail(compiler->run, BREADTH_INVALID,
                            "rule %zu drops the variable %.*s, so it cannot go from right to left "
                            "(see {BREADTH_RULES_BOTH_WAYS})",
                            i + 1, letter_bytes(dropped), dropped);
        if (dropped) compiler->set->reversible = false;
        if (!run_poll_every(compiler->run, i, POLL_EVERY)) return false;
        left = next_string(right);
    }
    return true;
}

static bool add_patterns(compiler *compiler, direction way, const char *left, size_t count,
                         bool both_ways) {
    compiler->set->patterns[way] =
        memory_zeroed(compiler->run, count * (1 + both_ways), sizeof(pattern));
    if (!compiler->set->patterns[way]) return false;
    for (size_t i = 0; i < count; i++) {
        const char *right = next_string(left);
        int32_t rule = (int32_t)i + 1;
        if (strcmp(left, right) != 0) {
            if ((both_ways || way == FORWARD) && !add_pattern(compiler, way, rule, left, right))
                return false;
            if ((both_ways || way == BACKWARD) && !add_pattern(compiler, way, -rule, right, left))
                return false;
        }
        if (!run_poll_every(compiler->run, i, POLL_EVERY)) return false;
        left = next_string(right);
    }
    pattern_set *set = compiler->set;
    return pattern_index_build(compiler->run, &set->indexes[way], set->patterns[way],
                               set->counts[way]);
}

pattern_set *patterns_compile(run *run, const string_space *space) {
    pattern_set *set = memory_zeroed(run, 1, sizeof *set);
    compiler compiler = {run, set, &space->variables, {0}};
    const char *source = space->source.bytes;
    bool both_ways = space->flags & BREADTH_RULES_BOTH_WAYS;
    if (set && check_rules(&compiler, source, space->count, both_ways) &&
        alphabet_build(run, &set->constants, &space->source, &space->variables) &&
        add_patterns(&compiler, FORWARD, source, space->count, both_ways) &&
        (!set->reversible || add_patterns(&compiler, BACKWARD, source, space->count, both_ways)))
        return set;
    patterns_free(set);
    return NULL;
}

void patterns_free(pattern_set *set) {
    if (!set) return;
    for (direction way = FORWARD; way <= BACKWARD; way++) {
        for (size_t i = 0; i < set->counts[way]; i++) {
            memory_free(NULL, set->patterns[way][i].left);
            memory_free(NULL, set->patterns[way][i].variables);
        }
        memory_free(NULL, set->patterns[way]);
        memory_free(NULL, set->indexes[way].runs);
    }
    memory_free(NULL, set->constants.letters);
    memory_free(NULL, set);
}

/* Matches terms until one fails or all are done. Each new variable gets its first length: none, or
 * for the last variable, the only one that adds up. Every binding sets letters aside for all its
 * uses, so no term can run past the end of the string. */
static bool match_from(matches *matches, uint32_t first_term, size_t at, size_t spare) {
    const pattern *pattern = matches->pattern;
    for (uint32_t i = first_term; i < pattern->left_terms; i++) {
        term term = pattern->left[i];
        matches->work++;
        if (term.kind == CONSTANT) {
            if (matches->symbols[at++] != term.value) return false;
            continue;
        }
        binding *binding = &matches->bindings[term.value];
        if (term.kind == KNOWN_VARIABLE) {
            matches->work += binding->length / 8;
            if (memcmp(matches->symbols + at, matches->symbols + binding->begin,
                       binding->length * sizeof *matches->symbols) != 0)
                return false;
        } else if (term.value + 1 < pattern->variable_count) {
            *binding = (struct binding){at, 0, spare};
            matches->bound = term.value + 1;
        } else {
            size_t uses = pattern->variables[term.value].uses;
            *binding = (struct binding){at, uses == 1 ? spare : spare / uses, spare};
            if (binding->length * uses != spare) return false;
        }
        at += binding->length;
    }
    assert(at == matches->length);
    return true;
}

match_outcome matches_next(matches *matches, uint64_t work_limit) {
    const pattern *pattern = matches->pattern;
    if (!matches->begun) {
        matches->begun = true;
        matches->bound = 0;
        if (matches->length >= pattern->constants &&
            match_from(matches, 0, 0, matches->length - pattern->constants))
            return MATCHED;
    }
    /* Lengthens the latest variable that can still grow, and tries the rest again. */
    while (matches->bound) {
        if (matches->work++ >= work_limit) return MATCHING_PAUSED;
        binding *binding = &matches->bindings[matches->bound - 1];
        variable variable = pattern->variables[matches->bound - 1];
        size_t needed = ++binding->length * variable.uses;
        if (needed > binding->spare)
            matches->bound--;
        else if (match_from(matches, variable.first_term + 1, binding->begin + binding->length,
                            binding->spare - needed))
            return MATCHED;
    }
    return NO_MORE_MATCHES;
}
