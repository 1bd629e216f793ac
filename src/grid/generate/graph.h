/* What is left to decide of one piece of a minimum spanning tree. */
#ifndef BREADTH_GRID_GENERATE_GRAPH_H
#define BREADTH_GRID_GENERATE_GRAPH_H

#include "core/run.h"
#include "grid/generate/plan.h"

/* An edge's key is the top bits of its wall's weight, above the wall's place in the plan. That
 * orders nearly all edges, and the few that tie are weighed again in full. */
#define WEIGHT_BITS (UINT64_MAX << 44)
#define PLACE_BITS (~WEIGHT_BITS)
/* So few that ties are common. */
#define STRESS_WEIGHT_BITS (UINT64_MAX << 60)

typedef struct edge_ends {
    uint32_t a, b;
} edge_ends;

/* Both arrays have a vector to spare, and are one block that starts with the keys. */
typedef struct edge_list {
    uint64_t *keys;
    edge_ends *ends;
    size_t count, capacity;
} edge_list;

/* One thread's graph, whose memory serves one piece after another. A node is a set of rooms that
 * are already joined, and the first nodes are the piece's terminals. */
typedef struct graph {
    run *run;
    unsigned member;
    const maze_plan *maze;
    uint64_t draws_key, weight_bits;
    uint32_t terminals, nodes;
    edge_list edges;
    edge_list outer; /* edges between terminals, which only a larger piece can decide */
    void *scratch;
    size_t scratch_bytes;
} graph;

/* Empties the list, and makes room in it. */
bool edges_reserve(run *run, edge_list *list, size_t count);
bool edges_copy(run *run, edge_list *to, const edge_list *from);
void edges_release(run *run, edge_list *list);

/* Memory that lasts until the next call for this graph. NULL on failure. */
void *graph_scratch(graph *graph, size_t bytes);
void graph_release(graph *graph);

/* Of the wall at this place in the plan. */
uint64_t graph_weight(const graph *graph, uint64_t place);

#endif
