#include "strings/cases.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_PATHS_DESCRIBED = 200 };

static const char *const LETTERS[][5] = {
    {"a", "b", "c", "d", "e"}, {"가", "b", "é", "😀", "나"}, {"~", "\x01", "A", "a", " "}};
static const char *const FIXED[] = {"x", "y", "Ω"};

static void put(problem *problem, const char *bytes, size_t count) {
    assert_true(problem->pool_used + count <= POOL_BYTES);
    memmove(problem->pool + problem->pool_used, bytes, count);
    problem->pool_used += count;
}

static void put_letters(problem *problem, chance *chance, const char *const *letters, size_t kinds,
                        size_t count) {
    while (count--) {
        const char *letter = letters[chance_below(chance, kinds)];
        put(problem, letter, strlen(letter));
    }
}

static const char *end_string(problem *problem, size_t begin) {
    put(problem, "", 1);
    return problem->pool + begin;
}

static const char *random_string(problem *problem, chance *chance, const char *const *letters,
                                 size_t kinds, size_t count) {
    size_t begin = problem->pool_used;
    put_letters(problem, chance, letters, kinds, count);
    return end_string(problem, begin);
}

/* Short runs of the letters of the rules, between fixed letters and long runs of "q". */
static const char *random_start(problem *problem, chance *chance, const char *const *letters,
                                size_t kinds, size_t padding) {
    size_t begin = problem->pool_used;
    for (size_t runs = 1 + chance_below(chance, 3); runs; runs--) {
        put_letters(problem, chance, STRINGS("q"), 1, chance_below(chance, padding + 1));
        put_letters(problem, chance, letters, kinds, chance_below(chance, 5));
        if (chance_below(chance, 3) == 0)
            put_letters(problem, chance, FIXED, COUNT_OF(FIXED), 1 + chance_below(chance, 2));
    }
    return end_string(problem, begin);
}

static const char *rewritten(problem *problem, chance *chance, const char *string,
                             breadth_rule rule) {
    const char *at = strstr(string + chance_below(chance, strlen(string) + 1), rule.left);
    if (!at) return string;
    size_t begin = problem->pool_used;
    put(problem, string, (size_t)(at - string));
    put(problem, rule.right, strlen(rule.right));
    put(problem, at + strlen(rule.left), strlen(at + strlen(rule.left)));
    return end_string(problem, begin);
}

static void random_query(problem *problem, chance *chance) {
    breadth_space_query *query = &problem->query;
    problem->pool_used = 0;
    *query = breadth_space_query_defaults();
    query->starts = problem->starts;
    query->goals = problem->goals;
    query->start_count = chance_below(chance, 3) ? 1 : 1 + chance_below(chance, MOST_ENDS);
    query->goal_count = chance_below(chance, 3) ? chance_below(chance, 2) : 3;
    query->want = (unsigned)chance_below(chance, 256);
}

void random_rules(problem *problem, uint64_t seed) {
    static const size_t paddings[] = {0, 0, 0, 8, 20, 70};
    chance chance = {seed};
    random_query(problem, &chance);
    const char *const *letters = LETTERS[chance_below(&chance, COUNT_OF(LETTERS))];
    size_t kinds = 1 + chance_below(&chance, 5), count = 1 + chance_below(&chance, MOST_RULES - 2);
    size_t padding = paddings[chance_below(&chance, COUNT_OF(paddings))];
    bool both_ways = chance_below(&chance, 4) == 0;
    /* Inserting everywhere in a long string is too much for the plain search. */
    size_t least_right = both_ways && padding;
    breadth_rule rules[MOST_RULES];
    for (size_t i = 0; i < count; i++) {
        size_t left = 1 + chance_below(&chance, 5) / 2;
        size_t right = chance_below(&chance, 30) ? least_right + chance_below(&chance, 4) : 33;
        if (right == 33 && (both_ways || kinds < 3)) right = 2;
        rules[i].left = random_string(problem, &chance, letters, kinds, left);
        rules[i].right = random_string(problem, &chance, letters, kinds, right);
    }
    /* This makes the padding live, so that keys must hold it. */
    if (padding && chance_below(&chance, 4)) rules[count++] = (breadth_rule){"qr", "rq"};
    assert_int_equal(breadth_space_from_rules(rules, count, both_ways ? BREADTH_RULES_BOTH_WAYS : 0,
                                              NULL, &problem->space, NULL),
                     BREADTH_OK);
    for (size_t i = 0; i < MOST_ENDS; i++)
        problem->starts[i] = random_start(problem, &chance, letters, kinds, padding);
    for (size_t i = 0; i < MOST_ENDS; i++) {
        const char *goal = problem->starts[chance_below(&chance, problem->query.start_count)];
        for (size_t tries = 4 + chance_below(&chance, 20); tries && strlen(goal) < 300; tries--)
            goal = rewritten(problem, &chance, goal, rules[chance_below(&chance, count)]);
        if (chance_below(&chance, 3) == 0)
            goal = rewritten(problem, &chance, goal, (breadth_rule){letters[0], letters[1]});
        problem->goals[i] = goal;
    }
    problem->query.max_steps = chance_below(&chance, both_ways ? 4 : 6);
    if (chance_below(&chance, 3)) return;
    size_t length = 0;
    for (const char *at = problem->starts[0]; *at; at++) length += (*at & 0xc0) != 0x80;
    problem->query.max_length = length + chance_below(&chance, 4);
    if (problem->query.max_length < 7) problem->query.max_steps = BREADTH_NO_LIMIT;
}

/* Goals some rewrites from the starts. */
static void choose_goals(problem *problem, chance *chance, const breadth_rule *rules,
                         size_t count) {
    for (size_t i = 0; i < MOST_ENDS; i++) {
        const char *goal = problem->starts[chance_below(chance, MOST_ENDS)];
        for (size_t tries = chance_below(chance, 10); tries; tries--)
            goal = rewritten(problem, chance, goal, rules[chance_below(chance, count)]);
        problem->goals[i] = goal;
    }
}

/* So many letters of the word, repeated. */
static void put_cycle(problem *problem, const char *word, size_t count) {
    for (size_t i = 0; i < count; i++) put(problem, word + i % strlen(word), 1);
}

static const char *cycle(problem *problem, const char *word, size_t count) {
    size_t begin = problem->pool_used;
    put_cycle(problem, word, count);
    return end_string(problem, begin);
}

void random_periodic(problem *problem, uint64_t seed) {
    static const size_t lengths[] = {3, 17, 27, 38, 58, 120, 200};
    chance chance = {seed};
    random_query(problem, &chance);
    size_t kinds = 2 + chance_below(&chance, 3);
    size_t period = chance_below(&chance, 8) ? 1 + chance_below(&chance, 4) : 35;
    const char *word = random_string(problem, &chance, LETTERS[0], kinds, period);
    size_t left = 1 + chance_below(&chance, 2 * period), right = left % period;
    right += period * chance_below(&chance, 3) + (chance_below(&chance, 8) == 0);
    const breadth_rule rules[] = {{cycle(problem, word, left), cycle(problem, word, right)},
                                  {"!", chance_below(&chance, 2) ? "a" : "b!"},
                                  {"fghij", "klmno"}};
    size_t count = 1 + chance_below(&chance, COUNT_OF(rules));
    unsigned flags = right && count == 1 ? (unsigned)chance_below(&chance, 2) : 0;
    assert_int_equal(breadth_space_from_rules(rules, count, flags, NULL, &problem->space, NULL),
                     BREADTH_OK);
    size_t length = lengths[chance_below(&chance, COUNT_OF(lengths))];
    for (size_t i = 0; i < MOST_ENDS; i++) {
        size_t begin = problem->pool_used;
        put_cycle(problem, word, length);
        put_letters(problem, &chance, STRINGS("!", "a", "f"), 3, chance_below(&chance, 2));
        put_cycle(problem, word, chance_below(&chance, 8));
        problem->starts[i] = end_string(problem, begin);
    }
    choose_goals(problem, &chance, rules, count);
    /* A rule that misses the period by a letter gives another string at each match. */
    bool branches = right % period != left % period;
    problem->query.max_steps = chance_below(&chance, branches && length > 20 ? 2 : 4);
    if (chance_below(&chance, 4) == 0) problem->query.max_length = length + 8;
}

void random_swaps(problem *problem, uint64_t seed) {
    chance chance = {seed};
    random_query(problem, &chance);
    size_t kinds = 2 + chance_below(&chance, 3), count = chance_below(&chance, 2) ? 3 : 16;
    breadth_rule rules[16];
    for (size_t i = 0; i < count; i++) {
        size_t length = 2 + chance_below(&chance, 2);
        rules[i].left = random_string(problem, &chance, LETTERS[1], kinds, length);
        rules[i].right = random_string(problem, &chance, LETTERS[1], kinds, length);
    }
    assert_int_equal(breadth_space_from_rules(rules, count, 0, NULL, &problem->space, NULL),
                     BREADTH_OK);
    size_t gaps = 1 + chance_below(&chance, 5), most = chance_below(&chance, 4) ? 4 : 16;
    for (size_t i = 0; i < MOST_ENDS; i++) {
        struct chance shape = {seed + (chance_below(&chance, 6) == 0)};
        size_t begin = problem->pool_used;
        for (size_t gap = 0; gap < gaps; gap++) {
            put_letters(problem, &chance, LETTERS[1], kinds, chance_below(&shape, most));
            put(problem, "--", 1 + gap % 2);
        }
        problem->starts[i] = end_string(problem, begin);
    }
    choose_goals(problem, &chance, rules, count);
    problem->query.max_steps = chance_below(&chance, most == 4 ? 5 : 2);
}

void random_patterns(problem *problem, uint64_t seed) {
    static const char *const terms[] = {"a", "é", "x", "Ω", "z"};
    chance chance = {seed};
    random_query(problem, &chance);
    size_t count = 1 + chance_below(&chance, 3);
    breadth_rule rules[3];
    bool reversible = true;
    for (size_t i = 0; i < count; i++) {
        rules[i].left = random_string(problem, &chance, terms, 2 + chance_below(&chance, 4),
                                      1 + chance_below(&chance, 4));
        size_t begin = problem->pool_used;
        for (size_t tries = chance_below(&chance, 10); tries; tries--) {
            size_t term = chance_below(&chance, COUNT_OF(terms));
            if (term < 2 ? tries % 2 : strstr(rules[i].left, terms[term]) != NULL)
                put(problem, terms[term], strlen(terms[term]));
        }
        rules[i].right = end_string(problem, begin);
        for (size_t term = 2; term < COUNT_OF(terms); term++)
            reversible &=
                !strstr(rules[i].left, terms[term]) || strstr(rules[i].right, terms[term]);
    }
    unsigned flags = reversible && chance_below(&chance, 3) == 0 ? BREADTH_RULES_BOTH_WAYS : 0;
    assert_int_equal(
        breadth_space_from_patterns(rules, count, "xΩz", flags, NULL, &problem->space, NULL),
        BREADTH_OK);
    size_t padding = chance_below(&chance, 8) ? 0 : 28;
    for (size_t i = 0; i < MOST_ENDS; i++) {
        problem->starts[i] = random_string(problem, &chance, terms, 2 + (i == 1),
                                           padding + chance_below(&chance, 5));
        problem->goals[i] = random_string(problem, &chance, terms, 2, chance_below(&chance, 5));
    }
    problem->query.max_steps = padding ? 1 : chance_below(&chance, 5);
    if (!padding && problem->query.max_steps > 1)
        problem->query.max_length = 3 + chance_below(&chance, 5);
    if (padding) problem->query.want &= ~(unsigned)BREADTH_WANT_EDGES;
}

void random_ladder(problem *problem, uint64_t seed) {
    chance chance = {seed};
    random_query(problem, &chance);
    const char *const *letters = LETTERS[chance_below(&chance, COUNT_OF(LETTERS))];
    size_t kinds = 2 + chance_below(&chance, 4), length = 1 + chance_below(&chance, 6);
    size_t count = chance_below(&chance, MOST_WORDS) >> chance_below(&chance, 5);
    const char *words[MOST_WORDS];
    for (size_t i = 0; i < count; i++)
        words[i] = random_string(problem, &chance, letters, kinds,
                                 length - (chance_below(&chance, 6) == 0));
    breadth_options options = stressed(1 + (unsigned)chance_below(&chance, 3));
    unsigned flags = chance_below(&chance, 2) ? BREADTH_WORDS_IGNORE_CASE : 0;
    assert_int_equal(breadth_space_from_words(words, count, flags, &options, &problem->space, NULL),
                     BREADTH_OK);
    for (size_t i = 0; i < MOST_ENDS; i++) {
        problem->starts[i] = random_string(problem, &chance, letters, kinds, length);
        problem->goals[i] = count && chance_below(&chance, 4)
                                ? words[chance_below(&chance, count)]
                                : random_string(problem, &chance, letters, kinds, length);
    }
    if (chance_below(&chance, 3) == 0) problem->query.max_steps = chance_below(&chance, 5);
}

breadth_space *rules_from(const char *pairs, unsigned flags) {
    return patterns_from(pairs, NULL, flags);
}

breadth_space *patterns_from(const char *pairs, const char *variables, unsigned flags) {
    char *copy = strdup(pairs), *rest = NULL;
    breadth_rule rules[64];
    size_t count = 0;
    for (char *left = strtok_r(copy, " ", &rest); left; left = strtok_r(NULL, " ", &rest)) {
        const char *right = strtok_r(NULL, " ", &rest);
        assert_true(count < COUNT_OF(rules));
        rules[count++] = (breadth_rule){left, strcmp(right, "_") != 0 ? right : ""};
    }
    breadth_space *space;
    assert_int_equal(
        variables ? breadth_space_from_patterns(rules, count, variables, flags, NULL, &space, NULL)
                  : breadth_space_from_rules(rules, count, flags, NULL, &space, NULL),
        BREADTH_OK);
    free(copy);
    return space;
}

bool has_end_in_another_case(const breadth_space *space, const breadth_space_query *query) {
    breadth_result *result;
    breadth_error error;
    const breadth_status status = breadth_space_search(space, query, NULL, &result, &error);
    breadth_result_free(result);
    return status == BREADTH_INVALID && strstr(error.message, "only in another case");
}

breadth_result *solve(const breadth_space *space, const breadth_space_query *query,
                      const breadth_options *options) {
    breadth_result *result;
    breadth_error error;
    if (breadth_space_search(space, query, options, &result, &error) != BREADTH_OK ||
        breadth_space_verify(space, query, result, NULL, &error) != BREADTH_OK)
        fail_msg("from \"%.200s\": %s", query->starts[0], error.message);
    return result;
}

typedef struct listing {
    FILE *out;
    size_t paths;
} listing;

static bool list_path(const char *const *states, uint64_t count, void *context) {
    listing *listing = context;
    for (uint64_t i = 0; i < count; i++) fprintf(listing->out, "%s%s", i ? ">" : " [", states[i]);
    fputc(']', listing->out);
    return ++listing->paths < MOST_PATHS_DESCRIBED;
}

static bool list_distance(const char *state, uint64_t steps, void *context) {
    return fprintf(((listing *)context)->out, " %s=%" PRIu64, state, steps) > 0;
}

static bool list_edge(const char *from, const char *to, void *context) {
    return fprintf(((listing *)context)->out, " %s>%s", from, to) > 0;
}

static void describe_exploration(const breadth_result *result, unsigned want, listing *listing) {
    fprintf(listing->out, " %" PRIu64 " to depth %" PRIu64 "%s", breadth_result_states(result),
            breadth_result_depth(result), breadth_result_complete(result) ? "" : " and more");
    uint64_t count;
    const uint64_t *levels = breadth_result_levels(result, &count);
    for (uint64_t i = 0; i < count; i++) fprintf(listing->out, " %" PRIu64, levels[i]);
    if (want & BREADTH_WANT_DISTANCES)
        assert_int_equal(
            breadth_space_result_each_distance(result, list_distance, listing, NULL, NULL),
            BREADTH_OK);
    if (want & BREADTH_WANT_EDGES)
        assert_int_equal(breadth_space_result_each_edge(result, list_edge, listing, NULL, NULL),
                         BREADTH_OK);
}

char *describe(const breadth_result *result, unsigned want) {
    static const char *const outcomes[] = {"found", "unreachable", "limit", "explored", "stopped"};
    char *text;
    size_t length;
    listing listing = {open_memstream(&text, &length), 0};
    fputs(outcomes[breadth_result_outcome(result)], listing.out);
    const char *from, *to, *const *path = breadth_space_result_path(result);
    if (breadth_result_outcome(result) == BREADTH_EXPLORED)
        describe_exploration(result, want, &listing);
    if (breadth_space_result_ends(result, &from, &to)) {
        fprintf(listing.out, " %s to %s in %" PRIu64, from, to, breadth_result_steps(result));
        if (path) list_path(path, breadth_result_steps(result) + 1, &listing);
        const char *const *moves = breadth_space_result_moves(result);
        for (uint64_t i = 0; moves && i < breadth_result_steps(result); i++)
            fprintf(listing.out, " %s", moves[i]);
        if (want & BREADTH_WANT_ALL_PATHS)
            assert_int_equal(
                breadth_space_result_each_path(result, list_path, &listing, NULL, NULL),
                BREADTH_OK);
    }
    assert_int_equal(fclose(listing.out), 0);
    return text;
}

void expect_answer(const breadth_space *space, breadth_space_query query, const char *expected) {
    breadth_result *result = solve(space, &query, NULL);
    char *given = describe(result, query.want);
    assert_string_equal(given, expected);
    free(given);
    breadth_result_free(result);
}

char *join_pieces(const piece *pieces) {
    char *text;
    size_t length;
    FILE *out = open_memstream(&text, &length);
    for (; pieces->text; pieces++)
        for (size_t i = 0; i < pieces->count; i++) fputs(pieces->text, out);
    assert_int_equal(fclose(out), 0);
    return text;
}
