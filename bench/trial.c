#include "trial.h"

#include "core/run.h"

#include <stdio.h>
#include <stdlib.h>

double now(void) { return clock_seconds(); }

void *checked(void *allocation) {
    if (allocation) return allocation;
    fputs("bench: out of memory\n", stderr);
    exit(1);
}

trial trial_of_levels(const uint64_t *levels, size_t count) {
    trial made = {.answer.depth = count - 1};
    for (size_t i = 0; i < count; i++) {
        made.answer.states += levels[i];
        made.answer.levels_digest = digest_with(made.answer.levels_digest, levels[i]);
    }
    return made;
}

trial trial_from(breadth_status status, const breadth_result *result, double began) {
    trial made = {.seconds = now() - began, .failed = status != BREADTH_OK};
    if (made.failed) return made;
    made.peak_memory = breadth_result_peak_memory(result);
    const breadth_outcome outcome = breadth_result_outcome(result);
    if (outcome != BREADTH_EXPLORED) {
        made.answer.steps =
            outcome == BREADTH_FOUND ? breadth_result_steps(result) : BREADTH_NO_LIMIT;
        return made;
    }
    made.answer.states = breadth_result_states(result);
    made.answer.depth = breadth_result_depth(result);
    uint64_t count;
    const uint64_t *levels = breadth_result_levels(result, &count);
    made.answer.levels_digest = trial_of_levels(levels, count).answer.levels_digest;
    return made;
}

bool trial_agrees(const trial *tried, const trial *reference) {
    return !tried->failed && memcmp(&tried->answer, &reference->answer, sizeof(answer)) == 0;
}
