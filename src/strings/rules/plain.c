#include "strings/rules/plain.h"

#include <stdlib.h>

enum { STEPS_A_POLL = 64 };

typedef struct plain_rules {
    text source; /* those that can fire, each in one direction */
    size_t count;
    alphabet letters; /* of those */
} plain_rules;

static bool count_step(plain_steps *steps) {
    return run_poll_every(steps->run, steps->calls++, STEPS_A_POLL);
}

static bool all_among(const alphabet *letters, const char *side) {
    while (*side)
        if (alphabet_symbol(letters, text_read(&side)) == letters->count) return false;
    return true;
}

static bool add_rule(plain_steps *steps, const alphabet *arisen, const char *left,
                     const char *right) {
    plain_rules *rules = steps->context;
    /* With variables, every rule is kept. */
    if (!strings_of(steps->space)->variables.count && !all_among(arisen, left)) return true;
    rules->count++;
    return text_append_string(steps->run, &rules->source, left) &&
           text_append_string(steps->run, &rules->source, right);
}

/* Lists the rules whose left sides have only these letters. */
static bool list_rules(plain_steps *steps, const alphabet *arisen) {
    const string_space *space = strings_of(steps->space);
    plain_rules *rules = steps->context;
    rules->source.length = rules->count = 0;
    const char *left = space->source.bytes;
    for (size_t i = 0; i < space->count; i++) {
        const char *right = next_string(left);
        if (strcmp(left, right) != 0 &&
            (!add_rule(steps, arisen, left, right) ||
             (space->flags & BREADTH_RULES_BOTH_WAYS && !add_rule(steps, arisen, right, left))))
            return false;
        if (!count_step(steps)) return false;
        left = next_string(right);
    }
    return true;
}

bool plain_rules_begin(plain_steps *steps) {
    run *run = steps->run;
    plain_rules *rules = steps->context = memory_zeroed(run, 1, sizeof *rules);
    if (!rules) return false;
    text supply = {0};
    for (size_t before = SIZE_MAX; rules->count != before && run_ok(run);) {
        before = rules->count;
        supply.length = 0;
        alphabet arisen = {0};
        if (text_append(run, &supply, steps->starts->bytes, steps->starts->length) &&
            text_append(run, &supply, rules->source.bytes, rules->source.length) &&
            alphabet_build(run, &arisen, &supply, NULL))
            list_rules(steps, &arisen);
        memory_free(run, arisen.letters);
    }
    memory_free(run, supply.bytes);
    return run_ok(run) && alphabet_build(run, &rules->letters, &rules->source, NULL);
}

void plain_rules_end(plain_steps *steps) {
    plain_rules *rules = steps->context;
    if (!rules) return;
    memory_free(steps->run, rules->source.bytes);
    memory_free(steps->run, rules->letters.letters);
    memory_free(steps->run, rules);
}

bool plain_untouched_letters(plain_steps *steps, const char *string, text *out) {
    const alphabet *in_rules = &((const plain_rules *)steps->context)->letters;
    while (*string) {
        uint32_t letter = text_read(&string);
        if (alphabet_symbol(in_rules, letter) == in_rules->count &&
            !text_append_letter(steps->run, out, letter))
            return false;
    }
    return text_append(steps->run, out, "", 1);
}

/* Appends the string with the left side at `at` replaced. */
static bool add_replaced(plain_steps *steps, const char *string, const char *at, const char *left,
                         const char *right) {
    text *out = &steps->successors;
    return text_append(steps->run, out, string, (size_t)(at - string)) &&
           text_append(steps->run, out, right, strlen(right)) &&
           text_append_string(steps->run, out, at + strlen(left));
}

/* Whether replacing at two places gives one string. They can differ only from the first place to
 * the end of the second replacement. */
static bool same_result(const char *first, const char *second, const char *left,
                        const char *right) {
    size_t gap = (size_t)(second - first), left_length = strlen(left), right_length = strlen(right);
    for (size_t i = 0; i < gap + right_length; i++) {
        const char *a = i < right_length ? right + i : first + left_length + (i - right_length);
        const char *b = i < gap ? first + i : right + (i - gap);
        if (*a != *b) return false;
    }
    return true;
}

static bool apply_literal(plain_steps *steps, const char *string, const char *left,
                          const char *right, bool *pruned) {
    const char *at = strstr(string, left);
    if (!at) return true;
    if (text_letters(string) - text_letters(left) + text_letters(right) > steps->max_length) {
        *pruned = true;
        return true;
    }
    for (const char *last = NULL; at; at = strstr(at, left)) {
        bool repeat = last && same_result(last, at, left, right);
        if ((!repeat && !add_replaced(steps, string, at, left, right)) || !count_step(steps))
            return false;
        if (!*at) break;
        last = at;
        text_read(&at);
    }
    return true;
}

/* One rule with variables, on its way through one string. */
typedef struct attempt {
    plain_steps *steps;
    const alphabet *variables;
    const char *right;
    bool pruned;
    struct value {
        const char *begin; /* NULL for a variable that has none yet */
        size_t bytes;
    } values[MOST_VARIABLES];
} attempt;

/* Reads a letter of a side. Returns a variable's value, or NULL and the letter as its own value. */
static struct value *read_term(attempt *attempt, const char **side, struct value *letter) {
    letter->begin = *side;
    uint32_t number = alphabet_symbol(attempt->variables, text_read(side));
    letter->bytes = (size_t)(*side - letter->begin);
    return number < attempt->variables->count ? &attempt->values[number] : letter;
}

static bool add_right_side(attempt *attempt) {
    plain_steps *steps = attempt->steps;
    text *out = &steps->successors;
    size_t begin = out->length;
    for (const char *side = attempt->right; *side;) {
        struct value letter, *value = read_term(attempt, &side, &letter);
        if (!text_append(steps->run, out, value->begin, value->bytes)) return false;
    }
    if (!text_append(steps->run, out, "", 1)) return false;
    if (text_letters(out->bytes + begin) > steps->max_length) {
        attempt->pruned = true;
        out->length = begin;
    }
    return true;
}

/* Matches the rest of the left side to the rest of the string. It recurses once a variable. */
static bool match_rest(attempt *attempt, const char *left, // NOLINT(misc-no-recursion)
                       const char *string) {
    if (!count_step(attempt->steps)) return false;
    while (*left) {
        struct value letter, *value = read_term(attempt, &left, &letter);
        if (value->begin) {
            if (strncmp(string, value->begin, value->bytes) != 0) return true;
            string += value->bytes;
            continue;
        }
        for (const char *end = *left ? string : strchr(string, 0);; text_read(&end)) {
            *value = (struct value){string, (size_t)(end - string)};
            if (!match_rest(attempt, left, end)) return false;
            if (!*end) break;
        }
        value->begin = NULL;
        return true;
    }
    return *string || add_right_side(attempt);
}

static bool apply_rule(plain_steps *steps, const char *string, const char *left, const char *right,
                       bool *pruned) {
    const alphabet *variables = &strings_of(steps->space)->variables;
    if (!alphabet_occurs(variables, left)) return apply_literal(steps, string, left, right, pruned);
    attempt attempt = {steps, variables, right, .pruned = false};
    bool applied = match_rest(&attempt, left, string);
    *pruned |= attempt.pruned;
    return applied;
}

bool plain_rewrite(plain_steps *steps, const char *string, bool backwards, bool *pruned) {
    const plain_rules *rules = steps->context;
    const char *left = rules->source.bytes;
    for (size_t i = 0; i < rules->count; i++) {
        const char *right = next_string(left);
        if (!apply_rule(steps, string, backwards ? right : left, backwards ? left : right, pruned))
            return false;
        left = next_string(right);
    }
    return true;
}

bool plain_rule_move(plain_steps *steps, const char *string, const char *move) {
    const string_space *space = strings_of(steps->space);
    bool reversed = *move == '-', pruned = false;
    char *rest;
    size_t rule = strtoull(move + reversed, &rest, 10);
    size_t position = *rest == '@' ? strtoull(rest + 1, &rest, 10) : 0;
    if (*rest || rule == 0 || rule > space->count || position == 0 ||
        (reversed && !(space->flags & BREADTH_RULES_BOTH_WAYS)))
        return true;
    const char *sides[2] = {space->source.bytes};
    while (--rule) sides[0] = next_string(next_string(sides[0]));
    sides[1] = next_string(sides[0]);
    const char *left = sides[reversed], *right = sides[!reversed], *at = string;
    if (alphabet_occurs(&space->variables, left))
        return position != 1 || apply_rule(steps, string, left, right, &pruned);
    for (; position > 1 && *at; position--) text_read(&at);
    return position > 1 || strncmp(at, left, strlen(left)) != 0 ||
           add_replaced(steps, string, at, left, right);
}
