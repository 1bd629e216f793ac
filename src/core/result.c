#include "core/result.h"

#include "core/memory.h"

bool result_check_wants(run *run, unsigned want) {
    return want < 2 * BREADTH_WANT_TORTUOSITY ||
           run_fail(run, BREADTH_INVALID, "`want` has an unknown flag");
}

breadth_result *result_new(run *run) {
    breadth_result *result = memory_zeroed(run, 1, sizeof *result);
    if (result) result->outcome = BREADTH_STOPPED;
    return result;
}

static void drop_detail(breadth_result *result) {
    if (result->detail) result->free_detail(result->detail);
    result->detail = NULL;
}

breadth_status result_deliver(run *run, breadth_result *result, breadth_result **out) {
    breadth_status status = run_status(run);
    bool stopped = status == BREADTH_OUT_OF_MEMORY || status == BREADTH_TIMED_OUT ||
                   status == BREADTH_CANCELLED;
    if (status != BREADTH_OK && !stopped) {
        breadth_result_free(result);
        result = NULL;
    }
    *out = result;
    if (!result) return status;
    if (stopped) {
        result->outcome = BREADTH_STOPPED;
        result->complete = false;
        drop_detail(result);
    }
    result->threads = run->most_threads;
    /* Relaxed: the team has joined. */
    result->peak_memory = atomic_load_explicit(&run->memory_peak, memory_order_relaxed);
    return status;
}

void breadth_result_free(breadth_result *result) {
    if (!result) return;
    drop_detail(result);
    memory_free(NULL, result->levels);
    memory_free(NULL, result->classes);
    memory_free(NULL, result);
}

breadth_outcome breadth_result_outcome(const breadth_result *result) { return result->outcome; }
uint64_t breadth_result_steps(const breadth_result *result) { return result->steps; }
uint64_t breadth_result_states(const breadth_result *result) { return result->states; }
uint64_t breadth_result_depth(const breadth_result *result) { return result->depth; }
bool breadth_result_complete(const breadth_result *result) { return result->complete; }
unsigned breadth_result_threads(const breadth_result *result) { return result->threads; }
uint64_t breadth_result_peak_memory(const breadth_result *result) { return result->peak_memory; }

const uint64_t *breadth_result_levels(const breadth_result *result, uint64_t *count) {
    *count = result->level_count;
    return result->levels;
}

const uint64_t *breadth_result_classes(const breadth_result *result) { return result->classes; }
double breadth_result_symmetries(const breadth_result *result) { return result->symmetries; }
breadth_storage breadth_result_storage(const breadth_result *result) { return result->storage; }

uint64_t breadth_result_symmetries_used(const breadth_result *result) {
    return most_of(result->symmetries_used, 1);
}
