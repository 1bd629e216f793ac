#include "baselines/boost_grid.h"

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

using Graph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, uint32_t, uint32_t>;

static Graph graph_of(const byte_grid &grid) {
    const auto area = static_cast<uint32_t>(grid.height * grid.width);
    const auto width = static_cast<uint32_t>(grid.width);
    std::vector<std::pair<uint32_t, uint32_t>> edges;
    for (uint32_t cell = 0; cell < area; cell++)
        for (uint32_t next : {cell - width, cell - 1, cell + 1, cell + width})
            if (grid.cells[cell] && grid.cells[next]) edges.emplace_back(cell, next);
    return Graph(boost::edges_are_sorted, edges.begin(), edges.end(), area);
}

// Cells are examined in the order that they were discovered, so counting tells where levels end.
struct LevelCounter : boost::default_bfs_visitor {
    answer &counts;
    uint64_t examined = 0, level_end = 1;
    explicit LevelCounter(answer &result) : counts(result) {}
    void discover_vertex(uint32_t, const Graph &) { counts.states++; }
    void examine_vertex(uint32_t, const Graph &) {
        if (examined++ < level_end) return;
        counts.depth++;
        level_end = counts.states;
    }
};

trial boost_grid_search(const byte_grid *grid, const breadth_grid_query *query) {
    const Graph graph = graph_of(*grid);
    const auto start = static_cast<uint32_t>(byte_grid_index(grid, query->starts[0]));
    trial result{};
    const double began = now();
    boost::breadth_first_search(graph, start, boost::visitor(LevelCounter(result.answer)));
    result.seconds = now() - began;
    return result;
}
