#include "search/checkpoint/searches.h"

#include "core/fnv.h"

#include <breadth/breadth.h>
#include <glob.h>

typedef struct observer {
    outcome outcome;
    uint64_t polls_left;
} observer;

static bool count_poll(const breadth_progress *progress, void *context) {
    outcome *outcome = &((observer *)context)->outcome;
    if (progress->disk > outcome->most_disk_shown) outcome->most_disk_shown = progress->disk;
    return --((observer *)context)->polls_left > 0;
}

static void note_warning(const char *message, void *context) {
    outcome *outcome = &((observer *)context)->outcome;
    snprintf(outcome->warning.message, sizeof outcome->warning.message, "%s", message);
    outcome->warnings++;
}

static void note_level(uint64_t level, uint64_t states, void *context) {
    outcome *outcome = &((observer *)context)->outcome;
    outcome->levels_reported += level == outcome->levels_reported && states > 0;
}

static uint64_t hash_answer(const breadth_space *space, const breadth_result *result,
                            unsigned want) {
    char *text = describe(result, want);
    const uint64_t hash = fnv_add(FNV_START, text, strlen(text));
    free(text);
    /* With a goal, this shows that the two sides took their turns in the same order. A puzzle's
     * states depend on its symmetry and bounds too, and its path on none of that. */
    const bool counts =
        !breadth_puzzle_solved(space) || breadth_result_outcome(result) == BREADTH_EXPLORED;
    return hash + (counts ? breadth_result_states(result) : 0);
}

outcome run_saving(const breadth_space *space, const breadth_space_query *query, conditions how) {
    observer observer = {{.resumed_at = NOT_RESUMED}, how.polls ? how.polls : UINT64_MAX};
    outcome *outcome = &observer.outcome;
    breadth_options options = stressed(how.threads ? how.threads : 1);
    options.stress = how.threads || how.polls;
    options.max_memory = how.max_memory;
    options.on_progress = count_poll;
    options.on_warning = note_warning;
    options.on_level = note_level;
    options.context = &observer;
    breadth_space_query saving = *query;
    saving.checkpoint = how.unsaved ? NULL : "saved";
    saving.spill = how.spills ? "spilled" : NULL;
    if (how.spills) mkdir(saving.spill, 0700);
    saving.checkpoint_seconds = how.seconds;
    saving.cluster = how.cluster;
    breadth_result *result;
    outcome->status = breadth_space_search(space, &saving, &options, &result, &outcome->error);
    if (!result) return *outcome;
    uint64_t level;
    if (breadth_space_result_resumed_at(result, &level)) outcome->resumed_at = level;
    outcome->storage = breadth_result_storage(result);
    outcome->depth = breadth_result_depth(result);
    outcome->peak_memory = breadth_result_peak_memory(result);
    if (outcome->status == BREADTH_OK) outcome->answer = hash_answer(space, result, query->want);
    breadth_result_free(result);
    return *outcome;
}

uint64_t right_answer(const breadth_space *space, const breadth_space_query *query) {
    breadth_result *result = solve(space, query, NULL);
    const uint64_t answer = hash_answer(space, result, query->want);
    breadth_result_free(result);
    return answer;
}

outcome finish(const breadth_space *space, const breadth_space_query *query, uint64_t answer) {
    const outcome outcome = run_saving(space, query, (conditions){.seconds = 600});
    if (outcome.status != BREADTH_OK) fail_msg("%s", outcome.error.message);
    assert_int_equal(outcome.answer, answer);
    return outcome;
}

breadth_space *puzzle_from(const char *spec) {
    breadth_space *space;
    assert_int_equal(breadth_puzzle_generate(spec, NULL, &space, NULL), BREADTH_OK);
    return space;
}

static breadth_status next_numbers(const void *state, breadth_emitter *emitter, void *context,
                                   breadth_error *error) {
    (void)context, (void)error;
    const unsigned long number = strtoul(state, NULL, 10), next[] = {number + 1, number * 3};
    for (size_t i = 0; i < COUNT_OF(next); i++)
        breadth_emit(emitter,
                     (char[]){(char)('0' + next[i] / 10 % 10), (char)('0' + next[i] % 10), 0});
    return BREADTH_OK;
}

static breadth_status is_97(const void *state, bool *is_goal, void *context, breadth_error *error) {
    (void)context, (void)error;
    *is_goal = strcmp(state, "97") == 0;
    return BREADTH_OK;
}

breadth_space *numbers_space(const char *name, bool goal_test) {
    breadth_custom custom = breadth_custom_defaults();
    custom.state_bytes = sizeof "97";
    custom.successors = next_numbers;
    custom.goal_test = goal_test ? is_97 : NULL;
    custom.name = name;
    breadth_space *space;
    assert_int_equal(breadth_space_from_custom(&custom, NULL, &space, NULL), BREADTH_OK);
    return space;
}

size_t count_spilled(void) {
    glob_t found;
    size_t count = glob("spilled/*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    assert_int_equal(glob("/proc/self/fd/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char target[4096] = "";
        count += readlink(found.gl_pathv[i], target, sizeof target - 1) > 0 &&
                 strstr(target, "/spilled");
    }
    globfree(&found);
    return count;
}

void remove_saved(void) { nftw("saved", remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

size_t count_saved(const char *pattern) {
    char path[64];
    snprintf(path, sizeof path, "saved/%s", pattern);
    glob_t found;
    const size_t count = glob(path, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

uint64_t hash_saved(void) {
    glob_t found;
    assert_int_equal(glob("saved/*", 0, NULL, &found), 0);
    uint64_t hash = FNV_START;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        hash = fnv_add(hash, found.gl_pathv[i], strlen(found.gl_pathv[i]));
        FILE *file = fopen(found.gl_pathv[i], "rb");
        assert_non_null(file);
        char bytes[4096];
        for (size_t got; (got = fread(bytes, 1, sizeof bytes, file));)
            hash = fnv_add(hash, bytes, got);
        fclose(file);
    }
    globfree(&found);
    return hash;
}
