/* An input in memory, and what differs between the kinds of input. A problem is loaded, then
 * prepared; after that, threads may query it at once. */
#ifndef BREADTH_CLI_PROBLEMS_PROBLEM_H
#define BREADTH_CLI_PROBLEMS_PROBLEM_H

#include "cli/args/inputs.h"
#include "cli/problems/digest.h"

typedef struct problem problem;

typedef union any_query {
    breadth_grid_query grid;
    breadth_space_query space;
} any_query;

/* The library has one set of calls for grids, and one for spaces. */
typedef struct search_calls {
    size_t query_size;
    /* Makes the query with this number, from 1, or for 0 the problem's own. */
    void (*pose)(const problem *problem, uint64_t number, void *query);
    /* The workspace, a breadth_workspace, is made when it is first wanted. Its place may be NULL.
     */
    breadth_status (*search)(const problem *problem, void **workspace,
                             const breadth_options *options, breadth_result **result,
                             breadth_error *error);
    breadth_status (*search_many)(const problem *problem, const void *queries, size_t count,
                                  const breadth_batch *batch, const breadth_options *options,
                                  breadth_error *error);
    /* Refuses a result that shows the input to be ambiguous. Otherwise it may give a notice. */
    breadth_status (*review)(const problem *problem, const breadth_result *result,
                             const char **notice, breadth_error *error);
    breadth_status (*verify)(const problem *problem, const any_query *query,
                             const breadth_result *result, const breadth_options *options,
                             breadth_error *error);
} search_calls;

typedef breadth_status problem_step(problem *problem, const breadth_options *options,
                                    breadth_error *error);

typedef struct problem_kind {
    unsigned command;
    bool can_span_ranks;
    const char *no_path; /* the plain answer if there is none */
    problem_step *load;
    /* Builds what searches need, and chooses the ends. This counts as searching. */
    problem_step *prepare;
    const search_calls *calls;
} problem_kind;

struct problem {
    const request *request;
    const problem_kind *kind;
    const inputs *inputs;
    uint64_t input;
    const char *name;
    char digest[DIGEST_SIZE]; /* empty unless the answers are to carry one */
    double began, load_seconds, prepare_seconds;
    breadth_query_list *queries;
    any_query query; /* once prepared: the request's, with the problem's own ends */

    const breadth_grid *given_grid, *grid; /* before and after --radius */
    const breadth_maze *maze;
    breadth_cell corners[2];
    placed_ends starts, goals;
    breadth_grid *generated, *inflated;
    breadth_maze *maze_file;
    breadth_maze_list *cases;

    breadth_space *space;
    const breadth_rule_list *rules;
    const breadth_word_list *words;
    const char *start, *goal; /* the space's own, or NULL */
    bool is_test_case;        /* its ends came with its words, so nothing is said of them */
    char *scrambled;
    const char **typed_ends; /* --from and then --to, with ε made empty */
    breadth_rule_list *rule_file;
    breadth_word_list *word_file;

    name_buffer name_buffer; /* last, since it is too large to clear for each of many inputs */
};

/* Fails unless there is a start and, if one is needed, a goal. */
breadth_status problem_check_ends(const problem *problem, size_t starts, size_t goals,
                                  breadth_error *error);

/* One of a loaded file's cases, from 0, as a loaded problem that borrows from it. */
void problem_init_case(problem *problem, const struct problem *file, uint64_t index);

void problem_init(problem *problem, const problem_kind *kind, const inputs *inputs, uint64_t input);

/* Reads --queries, once the problem is loaded. */
problem_step problem_load_queries;

/* What is left of --timeout, if there is one. At least NO_TIME, since 0 would mean no limit. */
#define NO_TIME 1e-9
double problem_seconds_left(const problem *problem);

/* With --world: the map's. Otherwise NULL. */
static inline const breadth_frame *problem_frame(const problem *problem) {
    return problem->request->search.world && problem->maze ? problem->maze->frame : NULL;
}

/* How many queries or cases a loaded problem has. */
uint64_t problem_part_count(const problem *problem);
void problem_free(problem *problem);

#endif
