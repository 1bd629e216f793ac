/* Spoils right results in every way that they could be wrong. */
#include "search/answer.h"
#include "strings/cases.h"

typedef struct trial {
    breadth_space *space;
    breadth_space_query query;
    breadth_result *result;
    answer *answer;
} trial;

static trial begin(const char *rules, breadth_space_query query) {
    trial trial = {.space = rules_from(rules, 0), .query = query};
    trial.result = solve(trial.space, &query, NULL);
    trial.answer = trial.result->detail;
    return trial;
}

static void expect_caught(trial *trial, const char *says) {
    breadth_error error;
    assert_int_equal(breadth_space_verify(trial->space, &trial->query, trial->result, NULL, &error),
                     BREADTH_WRONG_ANSWER);
    if (!strstr(error.message, says)) fail_msg("wanted \"%s\" in \"%s\"", says, error.message);
    breadth_result_free(trial->result);
    breadth_space_free(trial->space);
}

static void wrong_explorations(void **state) {
    (void)state;
    const char *const says[] = {"number of states", "the depth",  "limit hid",
                                "size of a level",  "of levels",  "out of reach",
                                "two distances",    "a distance", "number of distances"};
    for (size_t fault = 0; fault < COUNT_OF(says); fault++) {
        trial trial = begin("ab ba", query_for(STRINGS("aabb"), NULL,
                                               BREADTH_WANT_LEVELS | BREADTH_WANT_DISTANCES));
        uint64_t *keys = trial.answer->history.parts->keys.items;
        switch (fault) {
        case 0: trial.result->states++; break;
        case 1: trial.result->depth--; break;
        case 2: trial.result->complete = false; break;
        case 3: trial.result->levels[2]--; break;
        case 4: trial.result->level_count--; break;
        case 5: keys[1] ^= 1; break;
        case 6: keys[2] = keys[3]; break;
        case 7: keys[1] = keys[5]; break;
        default: trial.answer->history.ends.count -= 2;
        }
        expect_caught(&trial, says[fault]);
    }
}

static void wrong_paths(void **state) {
    (void)state;
    const char *const says[] = {"number of steps", "that short",     "there is a path",
                                "not allowed",     "at a start",     "at a goal",
                                "path is missing", "shortest paths", "repeat"};
    for (size_t fault = 0; fault < COUNT_OF(says); fault++) {
        trial trial = begin("ab ba", query_for(STRINGS("aabb"), STRINGS("bbaa"),
                                               BREADTH_WANT_PATH | BREADTH_WANT_ALL_PATHS));
        path_map *map = &trial.answer->map;
        switch (fault) {
        case 0: trial.result->steps++; break;
        case 1: trial.result->steps--; break;
        case 2: trial.result->outcome = BREADTH_UNREACHABLE; break;
        case 3: trial.answer->path[2] = "baba"; break;
        case 4: trial.answer->path[0] = "abab"; break;
        case 5: trial.answer->path[4] = "baba"; break;
        case 6: trial.answer->want = 0; break;
        case 7: /* The second state forgets its first successor. */
            map->first_steps.items[0] = map->steps.items[1] = 1;
            map->first_steps.items[1] = 2;
            break;
        default: map->steps.items[2] = map->steps.items[1];
        }
        expect_caught(&trial, says[fault]);
    }
}

static void wrong_moves(void **state) {
    (void)state;
    const char *const moves[] = {"1@1", "1@3", "1@9", "2@2", "-1@2", "0@2", "1", "1@2x", ""};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        trial trial = begin("ab ba", query_for(STRINGS("aab"), STRINGS("baa"), BREADTH_WANT_MOVES));
        trial.answer->moves[0] = moves[i];
        expect_caught(&trial, "a move does not");
    }
}

/* The same states and levels, but with the edges of other rules. */
static void wrong_edges(void **state) {
    (void)state;
    const char *const rules[] = {"a b a c", "a b a c b c c b"};
    const char *const says[] = {"is no step", "number of edges"};
    for (size_t fault = 0; fault < COUNT_OF(says); fault++) {
        trial trial = begin("a b a c b c", query_for(STRINGS("a"), NULL, BREADTH_WANT_EDGES));
        breadth_space *searched = trial.space;
        trial.space = rules_from(rules[fault], 0);
        expect_caught(&trial, says[fault]);
        breadth_space_free(searched);
    }
}

static void ends_that_no_path_joins(void **state) {
    (void)state;
    breadth_space_query query = query_for(STRINGS("a", "c"), STRINGS("b"), 0);
    query.start_count = 2;
    trial trial = begin("a b c d", query);
    trial.answer->path[0] = "c";
    expect_caught(&trial, "joins");
}

static void a_limit_passed_off_as_proof(void **state) {
    (void)state;
    breadth_space_query query = query_for(STRINGS("a"), STRINGS("aaaa"), 0);
    query.max_steps = 2;
    trial trial = begin("a aa", query);
    trial.result->outcome = BREADTH_UNREACHABLE;
    expect_caught(&trial, "proves");

    trial = begin("a b", query_for(STRINGS("b"), STRINGS("a"), 0));
    trial.result->outcome = BREADTH_LIMIT;
    expect_caught(&trial, "blames a limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_explorations),
        cmocka_unit_test(wrong_paths),
        cmocka_unit_test(wrong_moves),
        cmocka_unit_test(wrong_edges),
        cmocka_unit_test(ends_that_no_path_joins),
        cmocka_unit_test(a_limit_passed_off_as_proof),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
