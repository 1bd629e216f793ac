#include "grid/generate/graph.h"

#include "core/memory.h"
#include "grid/generate/random.h"

/* A little to spare suits the next piece too. */
static size_t with_spare(size_t needed) { return needed + needed / 16 + MOST_VECTOR_WORDS; }

bool edges_reserve(run *run, edge_list *list, size_t count) {
    list->count = 0;
    if (count + MOST_VECTOR_WORDS <= list->capacity) return true;
    edges_release(run, list);
    const size_t capacity = with_spare(count);
    uint64_t *keys = memory_alloc(run, capacity, sizeof *list->keys + sizeof *list->ends);
    if (keys) *list = (edge_list){keys, (edge_ends *)(keys + capacity), 0, capacity};
    return keys != NULL;
}

bool edges_copy(run *run, edge_list *to, const edge_list *from) {
    to->count = 0;
    if (!from->count) return true;
    if (!edges_reserve(run, to, from->count)) return false;
    memcpy(to->keys, from->keys, from->count * sizeof *to->keys);
    memcpy(to->ends, from->ends, from->count * sizeof *to->ends);
    to->count = from->count;
    return true;
}

void edges_release(run *run, edge_list *list) {
    memory_free(run, list->keys);
    *list = (edge_list){0};
}

void *graph_scratch(graph *graph, size_t bytes) {
    if (graph->scratch && bytes <= graph->scratch_bytes) return graph->scratch;
    memory_free(graph->run, graph->scratch);
    graph->scratch_bytes = with_spare(bytes);
    return graph->scratch = memory_alloc(graph->run, graph->scratch_bytes, 1);
}

void graph_release(graph *graph) {
    edges_release(graph->run, &graph->edges);
    edges_release(graph->run, &graph->outer);
    memory_free(graph->run, graph->scratch);
}

uint64_t graph_weight(const graph *graph, uint64_t place) {
    const uint64_t row_bits = 8 * graph->maze->pitch;
    return random_draw(graph->draws_key,
                       place / row_bits * 2 * graph->maze->cols + place % row_bits);
}
