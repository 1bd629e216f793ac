#include "cli/problems/space.h"

#include "cli/args/options.h"
#include "cli/support/status.h"

#include <stdlib.h>

static unsigned wants(const request *request) {
    const search_request *search = &request->search;
    return (search->path ? BREADTH_WANT_PATH : 0) | (search->moves ? BREADTH_WANT_MOVES : 0) |
           (search->all_paths ? BREADTH_WANT_ALL_PATHS : 0) |
           (search->levels ? BREADTH_WANT_LEVELS : 0) |
           (search->classes ? BREADTH_WANT_CLASSES : 0) |
           (request->output.distances ? BREADTH_WANT_DISTANCES : 0) |
           (request->output.edges ? BREADTH_WANT_EDGES : 0);
}

/* The start and the goal are those to use if the request gives none, and may be NULL. */
static breadth_status make_query(problem *problem, const char *start, const char *goal,
                                 breadth_error *error) {
    const search_request *search = &problem->request->search;
    breadth_space_query *query = &problem->query.space;
    *query = breadth_space_query_defaults();
    query->max_steps = search->max_steps;
    query->max_length = search->max_length;
    query->want = wants(problem->request);
    query->checkpoint = search->checkpoint;
    query->checkpoint_seconds = search->checkpoint_seconds;
    query->spill = search->spill;
    query->ignore_symmetry = search->symmetry && strcmp(search->symmetry, "off") == 0;
    problem->start = start;
    problem->goal = goal;
    query->starts = search->from.count ? search->from.words : &problem->start;
    query->start_count = search->from.count ? search->from.count : start != NULL;
    if (!search->explore) {
        query->goals = search->to.count ? search->to.words : &problem->goal;
        query->goal_count = search->to.count ? search->to.count : goal != NULL;
    }
    return problem_check_ends(problem, query->start_count, query->goal_count, error);
}

breadth_status rules_load(problem *problem, const breadth_options *options, breadth_error *error) {
    breadth_status status = breadth_read_rules(problem->name, &problem->request->input.how, options,
                                               &problem->rule_file, error);
    problem->rules = problem->rule_file;
    return status;
}

/* A file of pairs, asked for its own start and goal. */
static bool is_judges_question(const problem *problem) {
    const search_request *search = &problem->request->search;
    return problem->rules && problem->rules->is_judges_form && !search->from.count &&
           !search->to.count && !search->queries && !search->explore;
}

static bool is_empty_word(const breadth_rule_list *list, const char *end) {
    return (list->epsilon_is_empty && strcmp(end, "ε") == 0) ||
           (list->one_is_empty && strcmp(end, "1") == 0);
}

static breadth_status read_empty_words(problem *problem, breadth_error *error) {
    breadth_space_query *query = &problem->query.space;
    const size_t starts = query->start_count, count = starts + query->goal_count;
    if (!problem->typed_ends) problem->typed_ends = calloc(count + 1, sizeof(char *));
    if (!problem->typed_ends) return no_memory(error);
    for (size_t i = 0; i < count; i++) {
        const char *end = i < starts ? query->starts[i] : query->goals[i - starts];
        problem->typed_ends[i] = is_empty_word(problem->rules, end) ? "" : end;
    }
    query->starts = problem->typed_ends;
    query->goals = problem->typed_ends + starts;
    return BREADTH_OK;
}

breadth_status rules_prepare(problem *problem, const breadth_options *options,
                             breadth_error *error) {
    const input_request *input = &problem->request->input;
    const breadth_rule_list *list = problem->rules;
    const bool both_ways =
        input->both_ways || (list->count && list->count == 2 * list->relation_count);
    const unsigned flags = both_ways ? BREADTH_RULES_BOTH_WAYS : 0;
    const size_t count = list->count - (both_ways ? list->relation_count : 0);
    const bool is_literal = input->how.format || is_judges_question(problem);
    const char *variables = !input->variables && is_literal ? "" : input->variables;
    breadth_space_free(problem->space);
    breadth_status status = breadth_space_from_patterns(list->rules, count, variables, flags,
                                                        options, &problem->space, error);
    if (!status) status = make_query(problem, list->start, list->goal, error);
    if (is_judges_question(problem) && !option_given(problem->request, "max-steps"))
        problem->query.space.max_steps = JUDGES_REWRITE_STEPS;
    return status || !(list->epsilon_is_empty || list->one_is_empty)
               ? status
               : read_empty_words(problem, error);
}

breadth_status words_load(problem *problem, const breadth_options *options, breadth_error *error) {
    breadth_status status = breadth_read_words(problem->name, &problem->request->input.how, options,
                                               &problem->word_file, error);
    problem->words = problem->word_file;
    return status;
}

static bool is_own_end(const word_list *typed, const char *own) {
    return own && (!typed->count || (typed->count == 1 && strcmp(typed->words[0], own) == 0));
}

breadth_status words_prepare(problem *problem, const breadth_options *options,
                             breadth_error *error) {
    const breadth_word_list *list = problem->words;
    const unsigned flags = problem->request->input.ignore_case ? BREADTH_WORDS_IGNORE_CASE : 0;
    const search_request *search = &problem->request->search;
    problem->is_test_case = !search->queries && is_own_end(&search->from, list->start) &&
                            is_own_end(&search->to, list->goal);
    breadth_space_free(problem->space);
    breadth_status status =
        breadth_space_from_words(list->words, list->count, flags, options, &problem->space, error);
    return status ? status : make_query(problem, list->start, list->goal, error);
}

static breadth_status load_whole_puzzle(problem *problem, const breadth_options *options,
                                        breadth_error *error) {
    const input_request *input = &problem->request->input;
    if (input->specs.count)
        return breadth_puzzle_generate(problem->name, options, &problem->space, error);
    breadth_metric metric = BREADTH_METRIC_DEFAULT;
    if (input->metric) breadth_metric_from_name(input->metric, &metric);
    return breadth_read_puzzle(problem->name, metric, &input->how, options, &problem->space, error);
}

breadth_status puzzle_load(problem *problem, const breadth_options *options, breadth_error *error) {
    const char *only = problem->request->input.only;
    breadth_status status = load_whole_puzzle(problem, options, error);
    if (status || !only) return status;
    breadth_space *whole = problem->space;
    status = breadth_puzzle_only(whole, only, options, &problem->space, error);
    breadth_space_free(whole);
    return status;
}

breadth_status puzzle_prepare(problem *problem, const breadth_options *options,
                              breadth_error *error) {
    const search_request *search = &problem->request->search;
    const char *solved = breadth_puzzle_solved(problem->space);
    if (!search->scramble)
        return make_query(problem, search->explore || search->to.count ? solved : NULL, solved,
                          error);
    const size_t size = breadth_puzzle_state_size(problem->space);
    if (!problem->scrambled) problem->scrambled = calloc(size, 1);
    if (!problem->scrambled) return no_memory(error);
    breadth_status status = breadth_puzzle_scramble(problem->space, search->scramble,
                                                    problem->scrambled, size, options, error);
    return status ? status : make_query(problem, problem->scrambled, solved, error);
}

static void pose(const problem *problem, uint64_t number, void *made) {
    breadth_space_query *query = made;
    *query = problem->query.space;
    if (!number) return;
    const search_request *search = &problem->request->search;
    const char *const *ends[] = {problem->queries->start_texts, problem->queries->goal_texts};
    query->starts = &ends[search->reverse][number - 1];
    query->start_count = 1;
    if (search->explore) return;
    query->goals = &ends[!search->reverse][number - 1];
    query->goal_count = 1;
}

static breadth_status search(const problem *problem, void **workspace,
                             const breadth_options *options, breadth_result **result,
                             breadth_error *error) {
    (void)workspace;
    return breadth_space_search(problem->space, &problem->query.space, options, result, error);
}

static breadth_status search_many(const problem *problem, const void *queries, size_t count,
                                  const breadth_batch *batch, const breadth_options *options,
                                  breadth_error *error) {
    return breadth_space_search_many(problem->space, queries, count, batch, options, error);
}

static breadth_status review(const problem *problem, const breadth_result *result,
                             const char **notice, breadth_error *error) {
    (void)error;
    const bool is_cut_short = is_judges_question(problem) &&
                              !option_given(problem->request, "max-steps") &&
                              breadth_result_outcome(result) == BREADTH_LIMIT &&
                              breadth_result_depth(result) == JUDGES_REWRITE_STEPS;
    *notice =
        is_cut_short
            ? "there is no way within the judge's 10 steps; --max-steps N or none looks deeper"
            : NULL;
    return BREADTH_OK;
}

static breadth_status verify(const problem *problem, const any_query *query,
                             const breadth_result *result, const breadth_options *options,
                             breadth_error *error) {
    return breadth_space_verify(problem->space, &query->space, result, options, error);
}

const search_calls SPACE_CALLS = {
    sizeof(breadth_space_query), pose, search, search_many, review, verify};
