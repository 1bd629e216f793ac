/* A puzzle that is accepted must be searched as a plain search would. */
#include "fuzz.h"

static bool is_room_lacking(breadth_status status) { return status == BREADTH_OUT_OF_MEMORY; }

/* With no goal, it explores. Returns false if an end was refused. */
static bool search_and_verify(const breadth_space *space, const char *start, const char *goal) {
    enum { MOST_STEPS = 3, SMALL_STATE = 200 };
    breadth_options options = breadth_options_defaults();
    options.threads = 1;
    options.max_memory = 1 << 20;
    options.stress = strlen(start) % 2;
    breadth_space_query query = breadth_space_query_defaults();
    query.starts = &start;
    query.start_count = 1;
    query.goals = &goal;
    query.goal_count = goal != NULL;
    query.max_steps = breadth_puzzle_state_size(space) < SMALL_STATE ? MOST_STEPS : 1;
    query.want = BREADTH_WANT_LEVELS | BREADTH_WANT_PATH | BREADTH_WANT_MOVES;
    breadth_result *result;
    breadth_status status = breadth_space_search(space, &query, &options, &result, NULL);
    if (status == BREADTH_INVALID) return false;
    if (status == BREADTH_OK) status = breadth_space_verify(space, &query, result, &options, NULL);
    require(status == BREADTH_OK || is_room_lacking(status), "a plain search agrees");
    breadth_result_free(result);
    return true;
}

static bool try_puzzle(trial *t) {
    bool any = false;
    for (breadth_metric metric = BREADTH_METRIC_POWERS; metric <= BREADTH_METRIC_GIVEN; metric++) {
        breadth_space *space;
        breadth_status status =
            breadth_read_puzzle(t->path, metric, &t->how, &t->options, &space, &t->error);
        if (!accepted(t, status, space)) continue;
        require(search_and_verify(space, breadth_puzzle_solved(space), NULL), "solved is a state");
        breadth_space_free(space);
        any = true;
    }
    return any;
}

bool fuzz_cycles(const uint8_t *data, size_t size) {
    return try_reader(try_puzzle, NULL, data, size);
}

bool fuzz_tws(const uint8_t *data, size_t size) {
    return try_reader(try_puzzle, "tws", data, size);
}

static bool try_state_and_scramble(const breadth_space *space, const char *state,
                                   const char *moves) {
    size_t size = breadth_puzzle_state_size(space);
    char *scrambled = malloc(size);
    require(scrambled != NULL, "a state fits");
    bool valid = breadth_puzzle_scramble(space, moves, scrambled, size, NULL, NULL) == BREADTH_OK;
    if (valid)
        require(search_and_verify(space, scrambled, breadth_puzzle_solved(space)),
                "a scramble gives a state");
    free(scrambled);
    return search_and_verify(space, state, breadth_puzzle_solved(space)) && valid;
}

/* Three lines: a spec, a state and a scramble. */
bool fuzz_puzzle_words(const uint8_t *data, size_t size) {
    char *lines = strndup((const char *)data, size), *rest = lines;
    require(lines != NULL, "the input can be copied");
    const char *spec = strsep(&rest, "\n"), *state = strsep(&rest, "\n");
    breadth_options options = breadth_options_defaults();
    options.max_memory = 64 << 10;
    breadth_space *space;
    breadth_status status = breadth_puzzle_generate(spec, &options, &space, NULL);
    require(space || status == BREADTH_INVALID || is_room_lacking(status), "a refusal has a cause");
    bool valid = space && rest && try_state_and_scramble(space, state, rest);
    breadth_space_free(space);
    free(lines);
    return valid;
}
