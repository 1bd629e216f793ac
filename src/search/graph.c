#include "search/graph.h"

bool graph_adopt(run *run, graph *graph, uint64_t reduction) {
    const uint32_t symmetry = (uint32_t)reduction;
    const bool bounded = reduction >> 32;
    if (symmetry && !graph->canonize && graph->find_symmetry && !graph->find_symmetry(graph, run))
        return false;
    if ((uint32_t)graph->reduction != symmetry)
        return run_fail(run, BREADTH_INVALID,
                        "the checkpoint is of another search, which used %s symmetry (see "
                        "{ignore_symmetry})",
                        symmetry ? "other" : "no");
    if (bounded && !graph->bound)
        return run_fail(run, BREADTH_INVALID,
                        "the checkpoint is of another search, which used a lower bound");
    if (!bounded) graph->bound = NULL;
    graph->reduction = reduction;
    return true;
}
