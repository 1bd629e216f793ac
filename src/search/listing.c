/* Hands a result's paths or distances to a visitor, one at a time. */
#include "search/answer.h"
#include "search/sort.h"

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

static int by_key(const void *a, const void *b, void *key_bits) {
    return key_compare(*(const size_t *)key_bits, *(const uint64_t *const *)a,
                       *(const uint64_t *const *)b);
}

/* A level in order of key. Keys of one word come first, and sort much faster by themselves. */
typedef struct sorted_level {
    list narrow, spare;
    const uint64_t **wide;
    size_t wide_count, wide_capacity;
} sorted_level;

/* A level lies in the order in which threads happened to find it. */
static bool sort_level(run *run, level_cursor level, sorted_level *sorted) {
    size_t key_bits = level.history->key_bits;
    sorted->narrow.count = sorted->wide_count = 0;
    for (const uint64_t *key; (key = level_next(&level));) {
        if (key_words(key_bits, key) == 1) {
            if (!list_push(run, &sorted->narrow, *key)) return false;
        } else {
            if (!memory_reserve(run, &sorted->wide, &sorted->wide_capacity, sorted->wide_count + 1,
                                sizeof key))
                return false;
            sorted->wide[sorted->wide_count++] = key;
        }
    }
    return sort_items(run, sorted->wide, sorted->wide_count, sizeof *sorted->wide, by_key,
                      &key_bits) &&
           sort_list(run, &sorted->narrow, &sorted->spare, UINT64_MAX);
}

static void list_distances(run *run, const answer *answer, breadth_distance_visitor *visit,
                           void *context) {
    sorted_level sorted = {0};
    text string = {0};
    bool going = true;
    for (size_t level = 0; going && level < history_levels(&answer->history); level++) {
        going = sort_level(run, history_level(&answer->history, level), &sorted);
        run->progress.depth = level;
        size_t narrow = sorted.narrow.count;
        for (size_t i = 0; going && i < narrow + sorted.wide_count; i++) {
            const uint64_t *key = i < narrow ? &sorted.narrow.items[i] : sorted.wide[i - narrow];
            string.length = 0;
            going = answer->graph->spell(answer->graph, run, key, &string) &&
                    visit(string.bytes, level, context) &&
                    run_poll_every(run, run->progress.states++, POLL_EVERY);
        }
    }
    memory_free(run, sorted.narrow.items);
    memory_free(run, sorted.spare.items);
    memory_free(run, sorted.wide);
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
