/* Hands a result's paths or distances to a visitor, one at a time. */
#include "strings/answer.h"
#include "strings/sort.h"

enum { POLL_EVERY = 1 << 10 };

/* Where a walk through the map stands at one depth: the choices that it has not finished with. */
typedef struct choices {
    size_t at, end;
} choices;

static void walk_map(run *run, const path_map *map, size_t steps, choices *stack,
                     const char **strings, breadth_path_visitor *visit, void *context) {
    size_t depth = 0, work = 0;
    stack[0] = (choices){0, map->start_count};
    while (depth > 0 || stack[0].at < stack[0].end) {
        if (stack[depth].at == stack[depth].end) {
            depth--;
            continue;
        }
        size_t choice = stack[depth].at++, state = depth ? map->steps.items[choice] : choice;
        strings[depth] = map->text.bytes + map->spellings.items[state];
        if (depth < steps) {
            const uint64_t *first = map->first_steps.items + state;
            stack[++depth] = (choices){first[0], first[1]};
            continue;
        }
        if (!visit(strings, steps + 1, context)) return;
        work += steps + 1;
        if (work < POLL_EVERY) continue;
        work = 0;
        if (!run_poll(run)) return;
    }
}

breadth_status breadth_space_result_each_path(const breadth_result *result,
                                              breadth_path_visitor *visit, void *context,
                                              const breadth_options *options,
                                              breadth_error *error) {
    run run;
    if (!run_begin(&run, options, error)) return run_status(&run);
    const answer *answer = answer_of(result);
    bool no_path =
        answer && (result->outcome == BREADTH_UNREACHABLE || result->outcome == BREADTH_LIMIT);
    if (no_path) return BREADTH_OK;
    if (!visit || !answer || !answer->map.start_count) {
        run_record_failure(
            &run, BREADTH_INVALID,
            "listing paths takes a visitor and a search with BREADTH_WANT_ALL_PATHS");
        return run_status(&run);
    }
    run.progress.activity = "listing paths";
    choices *stack = memory_alloc(&run, result->steps + 1, sizeof *stack);
    const char **strings = memory_alloc(&run, result->steps + 1, sizeof *strings);
    if (stack && strings)
        walk_map(&run, &answer->map, result->steps, stack, strings, visit, context);
    memory_free(&run, stack);
    memory_free(&run, strings);
    return run_status(&run);
}

static int by_key(const void *a, const void *b, void *unused) {
    (void)unused;
    return key_compare(((const long_state *)a)->key, ((const long_state *)b)->key);
}

/* A level lies in the order in which threads happened to find it. */
static bool copy_in_order(run *run, slice level, state_list *copy, list *spare) {
    states_clear(copy);
    return states_append(run, copy, level) &&
           sort_items(run, copy->longs, copy->long_count, sizeof *copy->longs, by_key, NULL) &&
           sort_list(run, &copy->shorts, spare, ~low_bits(SHORT_HINT_BITS));
}

static void list_distances(run *run, const answer *answer, breadth_distance_visitor *visit,
                           void *context) {
    state_list sorted = {0};
    list spare = {0};
    text string = {0};
    bool going = true;
    for (size_t level = 0; going && level < history_levels(&answer->history); level++) {
        going = copy_in_order(run, history_level(&answer->history, level), &sorted, &spare);
        slice states = states_slice(&sorted, 0, states_count(&sorted));
        run->progress.depth = level;
        for (size_t i = 0; going && i < slice_count(&states); i++) {
            uint64_t room;
            string.length = 0;
            going =
                answer->graph->spell(answer->graph, run, slice_key(&states, i, &room), &string) &&
                visit(string.bytes, level, context) &&
                run_poll_every(run, run->progress.states++, POLL_EVERY);
        }
    }
    states_free(run, &sorted);
    memory_free(run, spare.items);
    memory_free(run, string.bytes);
}

breadth_status breadth_space_result_each_distance(const breadth_result *result,
                                                  breadth_distance_visitor *visit, void *context,
                                                  const breadth_options *options,
                                                  breadth_error *error) {
    run run;
    if (!run_begin(&run, options, error)) return run_status(&run);
    const answer *answer = answer_of(result);
    run.progress.activity = "listing distances";
    if (visit && answer && answer->graph)
        list_distances(&run, answer, visit, context);
    else
        run_record_failure(
            &run, BREADTH_INVALID,
            "listing distances takes a visitor and a search with BREADTH_WANT_DISTANCES");
    return run_status(&run);
}
