/* Borůvka's algorithm on one piece of a maze, which may leave some walls for a larger piece. */
#ifndef BREADTH_GRID_GENERATE_BORUVKA_H
#define BREADTH_GRID_GENERATE_BORUVKA_H

#include "core/run.h"
#include "grid/generate/plan.h"

typedef struct edge {
    uint64_t weight;
    uint64_t bit; /* its wall's place in the plan */
    uint32_t ends[2];
} edge;

/* One thread's graph, whose memory serves one piece after another. A node is a set of rooms that
 * are already joined, and the first nodes are the piece's terminals. */
typedef struct graph {
    run *run;
    unsigned member;
    uint32_t terminals, nodes;
    edge *edges;
    size_t edge_count, edge_capacity;
    void *scratch;
    size_t scratch_bytes;
} graph;

typedef struct edge_list {
    edge *edges;
    size_t count;
} edge_list;

/* Makes room for edges, of which the graph then has none. */
bool graph_reserve(graph *graph, size_t edges);

/* Memory that lasts until the next call for this graph. NULL on failure. */
void *graph_scratch(graph *graph, size_t bytes);
void graph_release(graph *graph);

/* Opens the walls that must be in the whole maze's tree. Those that only may be are left, as edges
 * between terminals, in a list for the caller to free. */
bool graph_contract(graph *graph, const maze_plan *maze, edge_list *undecided);

#endif
