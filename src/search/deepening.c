#include "search/deepening.h"

/* A weak bound would take a pass for every step, so after this many the limit rises ever faster. */
enum { PATIENCE = 3 };

static void set_limit(deepening *deepening, graph *graph, uint64_t limit) {
    if (limit >= INT32_MAX) graph->bound = NULL;
    deepening->limit = limit;
    graph->reduction = (graph->bound ? (limit + 1) << 32 : 0) | (uint32_t)graph->reduction;
}

/* That there is no path at all is left for the search to show. */
static uint64_t bound_starts(const graph *graph) {
    const list *starts = &graph->ends[FORWARD];
    uint64_t least = BREADTH_NO_LIMIT;
    for (size_t at = 0; at < starts->count; at += words_for(graph->key_bits))
        least = least_of(least, graph->bound(graph, starts->items + at));
    return least == BREADTH_NO_LIMIT ? 0 : least;
}

void deepening_begin(deepening *deepening, graph *graph, uint64_t max_steps) {
    *deepening = (struct deepening){.least = bound_starts(graph)};
    const uint64_t saved = graph->reduction >> 32;
    set_limit(deepening, graph, saved ? saved - 1 : least_of(deepening->least, max_steps));
}

void deepening_raise(deepening *deepening, graph *graph, uint64_t max_steps, uint64_t states) {
    const uint64_t stride = graph->stride;
    if (deepening->least <= deepening->limit)
        deepening->least += ((deepening->limit - deepening->least) / stride + 1) * stride;
    if (graph->sharpen) deepening->least = most_of(deepening->least, bound_starts(graph));
    deepening->slow_passes = states / 2 < deepening->last_states ? deepening->slow_passes + 1 : 0;
    deepening->last_states = states;
    const unsigned doublings =
        deepening->slow_passes > PATIENCE ? deepening->slow_passes - PATIENCE : 0;
    set_limit(deepening, graph,
              least_of(deepening->least + low_bits(doublings) * stride, max_steps));
}
