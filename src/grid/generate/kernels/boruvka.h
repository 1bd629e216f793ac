/* Borůvka's algorithm. In each round every node takes its lightest edge, which must be in the tree,
 * and the nodes so joined become one. A terminal takes none, as it may have a lighter one outside
 * the piece. The choices are random, so the loops are written without branches. */
#ifndef BREADTH_GRID_GENERATE_KERNELS_BORUVKA_H
#define BREADTH_GRID_GENERATE_KERNELS_BORUVKA_H

#include "core/team.h"
#include "grid/generate/graph.h"
#include "grid/generate/kernels/vector.h"

typedef struct node_arrays {
    uint64_t *lightest; /* an edge's key, with its place in the list instead of in the plan */
    uint32_t *parent, *renamed;
} node_arrays;

#define NO_EDGE UINT64_MAX

INLINE size_t append_edges(edge_list to, size_t at, vector keys, vector ends, unsigned chosen) {
    vector_store(to.keys + at, vector_compress(keys, chosen));
    vector_store(to.ends + at, vector_compress(ends, chosen));
    return at + lanes_in(chosen);
}

/* Drops the edges within a node, and sets aside those between terminals. */
static void filter_edges(graph *graph) {
    const edge_list edges = graph->edges, outer = graph->outer;
    const uint64_t terminals = graph->terminals;
    size_t kept = 0, set_aside = outer.count;
    vector_store(edges.ends + edges.count, (vector){0});
    vector_store(edges.keys + edges.count, (vector){0});
    for (size_t i = 0; i < edges.count; i += LANES) {
        const vector keys = vector_load(edges.keys + i), ends = vector_load(edges.ends + i);
        const vector a = ends & UINT32_MAX, b = ends >> 32;
        const unsigned joins = vector_signs(-(a ^ b));
        const unsigned is_outer = vector_signs((a - terminals) & (b - terminals));
        kept = append_edges(edges, kept, keys, ends, joins & ~is_outer);
        if (terminals) set_aside = append_edges(outer, set_aside, keys, ends, joins & is_outer);
    }
    graph->edges.count = kept;
    graph->outer.count = set_aside;
}

/* Offers each edge from `first` on to its two ends, and stops at one that ties. */
static size_t offer_edges(edge_list edges, size_t first, uint64_t *lightest) {
#pragma GCC unroll 2
    for (size_t i = first; i < edges.count; i++) {
        const uint64_t offered = (edges.keys[i] & WEIGHT_BITS) | i;
        const size_t a = edges.ends[i].a, b = edges.ends[i].b;
        const uint64_t at_a = lightest[a], at_b = lightest[b];
        lightest[a] = at_a < offered ? at_a : offered;
        lightest[b] = at_b < offered ? at_b : offered;
        if (__builtin_expect((at_a ^ offered) <= PLACE_BITS || (at_b ^ offered) <= PLACE_BITS, 0)) {
            lightest[a] = at_a;
            lightest[b] = at_b;
            return i;
        }
    }
    return edges.count;
}

static void offer_exactly(const graph *graph, size_t edge, uint64_t *held) {
    const uint64_t *keys = graph->edges.keys;
    if (*held == NO_EDGE || graph_weight(graph, keys[edge] & PLACE_BITS) <
                                graph_weight(graph, keys[*held & PLACE_BITS] & PLACE_BITS))
        *held = (keys[edge] & WEIGHT_BITS) | edge;
}

static void find_lightest(const graph *graph, uint64_t *lightest) {
    const edge_list edges = graph->edges;
    memset(lightest, UINT8_MAX, graph->nodes * sizeof *lightest);
    for (size_t i = 0; (i = offer_edges(edges, i, lightest)) < edges.count; i++) {
        offer_exactly(graph, i, &lightest[edges.ends[i].a]);
        offer_exactly(graph, i, &lightest[edges.ends[i].b]);
    }
}

/* The edges taken form trees, each with a terminal or with two nodes that took the same edge. The
 * terminal, or the lower of the two, is its root. Roots get the next round's numbers. */
static uint32_t take_lightest(const graph *graph, node_arrays nodes) {
    const edge_list edges = graph->edges;
    uint8_t *walls = graph->maze->walls;
    uint32_t roots = graph->terminals;
    for (size_t node = roots, count = graph->nodes; node < count; node++) {
        const uint64_t lightest = nodes.lightest[node];
        const uint64_t place = edges.keys[lightest & PLACE_BITS] & PLACE_BITS;
        const edge_ends ends = edges.ends[lightest & PLACE_BITS];
        const size_t other = ends.a ^ ends.b ^ node;
        const uint32_t is_root = (nodes.lightest[other] == lightest) & (node < other);
        walls[place / 8] |= (uint8_t)(1U << place % 8);
        nodes.parent[node] = (uint32_t)(other ^ ((ends.a ^ ends.b) & -is_root));
        nodes.renamed[node] = roots;
        roots += is_root;
    }
    return roots;
}

static void rename_ends(const graph *graph, node_arrays nodes) {
    const uint32_t *parent = nodes.parent;
    for (size_t node = graph->terminals, count = graph->nodes; node < count; node++) {
        /* Few nodes are deep, and climbing regardless saves a branch that is hard to predict. */
        uint32_t root = parent[parent[parent[parent[node]]]];
        while (__builtin_expect(parent[root] != root, 0)) root = parent[root];
        nodes.renamed[node] = nodes.renamed[root];
    }
    uint32_t *ends = &graph->edges.ends->a;
#pragma GCC unroll 8
    for (size_t i = 0, count = 2 * graph->edges.count; i < count; i++)
        ends[i] = nodes.renamed[ends[i]];
}

static bool contract_graph(graph *graph) {
    enum { EDGES_WORTH_A_POLL = 1 << 16 };
    const size_t count = graph->nodes;
    uint64_t *scratch = graph_scratch(graph, count * (sizeof(uint64_t) + 2 * sizeof(uint32_t)));
    graph->outer.count = 0;
    if (!scratch) return false;
    if (graph->terminals && !edges_reserve(graph->run, &graph->outer, graph->edges.count))
        return false;
    uint32_t *numbers = (uint32_t *)(scratch + count);
    const node_arrays nodes = {scratch, numbers, numbers + count};
    for (uint32_t node = 0; node < graph->terminals; node++)
        nodes.parent[node] = nodes.renamed[node] = node;

    for (filter_edges(graph); graph->edges.count; filter_edges(graph)) {
        if (graph->edges.count > EDGES_WORTH_A_POLL && !team_poll(graph->run, graph->member))
            return false;
        find_lightest(graph, nodes.lightest);
        const uint32_t roots = take_lightest(graph, nodes);
        rename_ends(graph, nodes);
        graph->nodes = roots;
    }
    return true;
}

#endif
