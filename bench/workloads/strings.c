#include "workloads/strings.h"

#include "baselines/textbook_spaces.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_RULES = 1100, TEXT_BYTES = 16 << 20, HUGE_HALF = 16 };

typedef struct input {
    space_problem problem;
    char *text, *text_end; /* holds all the strings */
    uint64_t random;
} input;

typedef struct example {
    const char *name;
    void (*write)(input *input, unsigned size);
    unsigned size;
    bool projected;
    uint64_t max_steps;
    const char *goal;
} example;

static void append(input *input, const char *piece, unsigned times) {
    while (times--) input->text_end = stpcpy(input->text_end, piece);
}

/* Ends the string that began at `from`. */
static char *finish(input *input, char *from) {
    input->text_end++;
    return from;
}

static char *kept(input *input, const char *text) {
    char *from = input->text_end;
    append(input, text, 1);
    return finish(input, from);
}

static void add_rule(input *input, const char *left, const char *right) {
    input->problem.rules[input->problem.rule_count++] =
        (breadth_rule){kept(input, left), kept(input, right)};
}

static void start_with(input *input, const char *first, unsigned times, const char *second,
                       unsigned second_times) {
    char *from = input->text_end;
    append(input, first, times);
    append(input, second, second_times);
    input->problem.start = finish(input, from);
}

static void shuffle(input *input, unsigned half) {
    start_with(input, "a", half, "b", half);
    add_rule(input, "ab", "ba");
}

/* A thousand more rules, none of which ever matches. */
static void shuffle_among_many_rules(input *input, unsigned half) {
    shuffle(input, half);
    for (int i = 0; i < 1000; i++)
        add_rule(
            input,
            (char[]){(char)('a' + i % 10), (char)('c' + i / 10 % 10), (char)('a' + i / 100), 0},
            "a");
}

static void permute(input *input, unsigned letters) {
    char *start = kept(input, "abcdefghijklmnop");
    start[letters] = '\0';
    input->problem.start = start;
    for (unsigned i = 0; i < letters; i++)
        for (unsigned k = i + 1; k < letters; k++)
            add_rule(input, (char[]){start[i], start[k], 0}, (char[]){start[k], start[i], 0});
}

/* Strings lengthen until they outgrow a machine word. */
static void grow(input *input, unsigned padding) {
    start_with(input, "pqr", 1, "s", padding);
    add_rule(input, "p", "qp");
    add_rule(input, "q", "rr");
    add_rule(input, "r", "pq");
    add_rule(input, "rq", "s");
    add_rule(input, "sp", "q");
}

static void grow_and_delete(input *input, unsigned padding) {
    grow(input, padding);
    add_rule(input, "pq", "");
    add_rule(input, "s", "");
}

/* Independent switches, far apart in a long string. */
static void switches(input *input, unsigned count) {
    start_with(input, "o-----------", count, "", 0);
    add_rule(input, "o", "x");
    add_rule(input, "x", "#");
}

/* One state a level. */
static void move_marker(input *input, unsigned length) {
    start_with(input, ">", 1, ".", length);
    add_rule(input, ">.", ".>");
}

/* Each word is an earlier one with a letter changed, so that all are connected. */
static void ladder(input *input, unsigned length) {
    space_problem *problem = &input->problem;
    problem->word_count = 3000000 / length;
    problem->words = checked(malloc(problem->word_count * sizeof(char *)));
    start_with(input, "m", length, "", 0);
    problem->words[0] = problem->start;
    for (size_t i = 1; i < problem->word_count; i++) {
        char *word = kept(input, problem->words[random_below(&input->random, i)]);
        size_t at = random_below(&input->random, length);
        word[at] = (char)('a' + random_below(&input->random, 26));
        problem->words[i] = word;
    }
}

static void *make_input(const workload *workload) {
    const example *example = workload->parameters;
    input *input = checked(calloc(1, sizeof *input));
    input->text = input->text_end = checked(calloc(TEXT_BYTES, 1));
    input->problem.rules = checked(calloc(MOST_RULES, sizeof(breadth_rule)));
    input->problem.goal = example->goal;
    input->problem.max_steps = example->max_steps;
    example->write(input, example->size);
    return input;
}

static void discard_input(void *argument) {
    input *input = argument;
    free(input->problem.rules);
    free(input->problem.words);
    free(input->text);
    free(input);
}

/* The time includes making the space, and so a ladder's index. */
static trial run_breadth(const void *argument, const breadth_options *options) {
    const space_problem *problem = argument;
    breadth_space_query query = breadth_space_query_defaults();
    query.starts = &problem->start;
    query.start_count = 1;
    query.goals = &problem->goal;
    query.goal_count = problem->goal != NULL;
    query.max_steps = problem->max_steps;
    query.want = BREADTH_WANT_LEVELS;
    breadth_space *space;
    breadth_result *result = NULL;
    const double began = now();
    breadth_status status = problem->rule_count
                                ? breadth_space_from_rules(problem->rules, problem->rule_count, 0,
                                                           options, &space, NULL)
                                : breadth_space_from_words(problem->words, problem->word_count, 0,
                                                           options, &space, NULL);
    if (status == BREADTH_OK) status = breadth_space_search(space, &query, options, &result, NULL);
    trial tried = trial_from(status, result, began);
    breadth_result_free(result);
    breadth_space_free(space);
    return tried;
}

static trial run_textbook(const void *problem, const breadth_options *options) {
    (void)options;
    return textbook_space_search(problem);
}

/* The huge shuffle's levels are the coefficients of a Gaussian binomial: the product over i of
 * (1 - q^(half + i)) / (1 - q^i). */
static trial run_formula(const void *problem, const breadth_options *options) {
    (void)problem, (void)options;
    enum { DEPTH = HUGE_HALF * HUGE_HALF };
    uint64_t levels[DEPTH + 1] = {1};
    for (int i = 1; i <= HUGE_HALF; i++) {
        for (int k = DEPTH; k >= HUGE_HALF + i; k--) levels[k] -= levels[k - HUGE_HALF - i];
        for (int k = i; k <= DEPTH; k++) levels[k] += levels[k - i];
    }
    return trial_of_levels(levels, DEPTH + 1);
}

static const solver BREADTH = {"breadth", run_breadth}, TEXTBOOK = {"textbook", run_textbook},
                    FORMULA = {NULL, run_formula};

static const example EXAMPLES[] = {
    {"rules/shuffle", shuffle, 12, true, BREADTH_NO_LIMIT, NULL},
    {"rules/1-rule", shuffle, 10, false, BREADTH_NO_LIMIT, NULL},
    {"rules/1001-rules", shuffle_among_many_rules, 10, false, BREADTH_NO_LIMIT, NULL},
    {"rules/permute", permute, 10, true, BREADTH_NO_LIMIT, NULL},
    {"rules/grow", grow, 0, true, 13, NULL},
    {"rules/outgrow-64-bits", grow, 20, true, 13, NULL},
    {"rules/long-strings", switches, 13, true, BREADTH_NO_LIMIT, NULL},
    {"rules/deep-and-thin", move_marker, 20000, false, BREADTH_NO_LIMIT, NULL},
    {"rules/pair", grow, 0, false, 13, "sqspsrsqsrsp"},
    {"rules/pair-with-deletions", grow_and_delete, 0, false, 12, "rpsrpsrpsrps"},
    {"ladder/6-letters", ladder, 6, false, BREADTH_NO_LIMIT, NULL},
    {"ladder/20-letters", ladder, 20, false, BREADTH_NO_LIMIT, NULL},
    {"huge/shuffle", shuffle, HUGE_HALF, true, BREADTH_NO_LIMIT, NULL},
};

void each_string_workload(workload_visitor *visit) {
    for (const example *example = EXAMPLES; example < EXAMPLES + sizeof EXAMPLES / sizeof *EXAMPLES;
         example++) {
        const bool huge = example->write == shuffle && example->size == HUGE_HALF;
        workload made = {.parameters = example,
                         .make = make_input,
                         .discard = discard_input,
                         .reference = huge ? &FORMULA : &TEXTBOOK,
                         .breadth = &BREADTH,
                         .projected = example->projected};
        snprintf(made.name, sizeof made.name, "%s", example->name);
        visit(&made);
    }
}
