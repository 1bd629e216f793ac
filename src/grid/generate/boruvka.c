/* In each round every node takes its lightest edge, which must be in the tree, and the nodes so
 * joined become one. A terminal takes none, as it may have a lighter one outside the piece. The
 * choices are random, so the loops are written without branches. */
#include "grid/generate/boruvka.h"

#include "core/memory.h"
#include "core/team.h"

typedef struct nodes {
    uint64_t *least_weight;
    uint32_t *lightest, *parent, *renamed;
} nodes;

/* Unlike memory_reserve(), this copies nothing. A little to spare suits the next piece too. */
static void *replace(run *run, void *block, size_t *capacity, size_t needed, size_t size) {
    if (block && needed <= *capacity) return block;
    memory_free(run, block);
    *capacity = needed + needed / 16;
    return memory_alloc(run, *capacity, size);
}

bool graph_reserve(graph *graph, size_t edges) {
    if (edges > UINT32_MAX)
        return run_fail(graph->run, BREADTH_INVALID, "this kruskal maze is too large");
    graph->edge_count = 0;
    graph->edges = replace(graph->run, graph->edges, &graph->edge_capacity, edges, sizeof(edge));
    return graph->edges != NULL;
}

void *graph_scratch(graph *graph, size_t bytes) {
    return graph->scratch = replace(graph->run, graph->scratch, &graph->scratch_bytes, bytes, 1);
}

void graph_release(graph *graph) {
    memory_free(graph->run, graph->edges);
    memory_free(graph->run, graph->scratch);
}

static void find_lightest(const graph *graph, nodes nodes) {
    memset(nodes.least_weight, UINT8_MAX, graph->nodes * sizeof *nodes.least_weight);
    const edge *edges = graph->edges;
    for (uint32_t i = 0, count = (uint32_t)graph->edge_count; i < count; i++) {
        const edge edge = edges[i];
        for (unsigned end = 0; end < 2; end++) {
            const uint32_t node = edge.ends[end];
            const uint64_t least = nodes.least_weight[node];
            const uint32_t stays = -(uint32_t)(least < edge.weight);
            nodes.least_weight[node] = least_of(least, edge.weight);
            nodes.lightest[node] = i ^ ((i ^ nodes.lightest[node]) & stays);
        }
    }
}

/* The edges taken form trees, each with a terminal or with two nodes that took the same edge. The
 * terminal, or the lower of the two, is its root. Roots get the next round's numbers. */
static uint32_t take_lightest(const graph *graph, nodes nodes, uint8_t *walls) {
    const edge *edges = graph->edges;
    uint32_t roots = graph->terminals;
    for (uint32_t node = roots, count = graph->nodes; node < count; node++) {
        const uint32_t lightest = nodes.lightest[node];
        const edge edge = edges[lightest];
        const uint32_t other = edge.ends[0] ^ edge.ends[1] ^ node;
        const uint32_t is_root = (uint32_t)(nodes.lightest[other] == lightest) & (node < other);
        walls[edge.bit / 8] |= (uint8_t)(1U << edge.bit % 8);
        nodes.parent[node] = other ^ ((other ^ node) & -is_root);
        nodes.renamed[node] = roots;
        roots += is_root;
    }
    return roots;
}

/* Few nodes are deep, and climbing regardless saves a branch that is hard to predict. */
static void rename_after_roots(const graph *graph, nodes nodes) {
    uint32_t *parent = nodes.parent;
    for (uint32_t node = graph->terminals, count = graph->nodes; node < count; node++) {
        uint32_t root = parent[parent[parent[parent[node]]]];
        while (parent[root] != root) root = parent[root];
        nodes.renamed[node] = nodes.renamed[root];
    }
}

/* Drops the edges within a node, and moves those between terminals to the end of `aside`. */
static edge *rename_ends(graph *graph, const uint32_t *renamed, edge *aside) {
    const uint32_t terminals = graph->terminals;
    edge *kept = graph->edges;
    for (const edge *from = kept, *end = from + graph->edge_count; from < end; from++) {
        const uint32_t a = renamed[from->ends[0]], b = renamed[from->ends[1]];
        const size_t joins = a != b, is_outer = (a > b ? a : b) < terminals;
        *kept = *aside = (edge){from->weight, from->bit, {a, b}};
        kept += joins & ~is_outer;
        aside += joins & is_outer;
    }
    graph->edge_count = (size_t)(kept - graph->edges);
    return aside;
}

bool graph_contract(graph *graph, const maze_plan *maze, edge_list *undecided) {
    const size_t count = graph->nodes, most_aside = graph->terminals ? graph->edge_count + 1 : 1;
    uint64_t *scratch = graph_scratch(graph, count * (sizeof(uint64_t) + 3 * sizeof(uint32_t)) +
                                                 most_aside * sizeof(edge));
    if (!scratch) return false;
    edge *const first_aside = (edge *)(scratch + count), *aside = first_aside;
    uint32_t *numbers = (uint32_t *)(first_aside + most_aside);
    const nodes nodes = {scratch, numbers, numbers + count, numbers + 2 * count};
    memset(nodes.lightest, 0, count * sizeof *nodes.lightest);
    for (uint32_t node = 0; node < graph->terminals; node++)
        nodes.parent[node] = nodes.renamed[node] = node;

    while (graph->edge_count) {
        if (graph->edge_count > UINT16_MAX && !team_poll(graph->run, graph->member)) return false;
        find_lightest(graph, nodes);
        const uint32_t roots = take_lightest(graph, nodes, maze->walls);
        rename_after_roots(graph, nodes);
        aside = rename_ends(graph, nodes.renamed, aside);
        graph->nodes = roots;
    }

    const size_t left = (size_t)(aside - first_aside);
    if (!left) return true;
    undecided->edges = memory_alloc(graph->run, left, sizeof(edge));
    if (!undecided->edges) return false;
    memcpy(undecided->edges, first_aside, left * sizeof(edge));
    undecided->count = left;
    return true;
}
