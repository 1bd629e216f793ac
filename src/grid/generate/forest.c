#include "grid/generate/forest.h"

#include "core/memory.h"
#include "core/team.h"
#include "grid/generate/random.h"

bool forest_reserve(forest *forest, size_t edges) {
    run *run = forest->generator->run;
    forest->edges = memory_alloc(run, edges, sizeof *forest->edges);
    forest->sorted = memory_alloc(run, edges, sizeof *forest->sorted);
    forest->bucket_starts = memory_alloc(run, edges + 1, sizeof *forest->bucket_starts);
    forest->parents = memory_alloc(run, forest->nodes, sizeof *forest->parents);
    return forest->edges && forest->sorted && forest->bucket_starts && forest->parents;
}

void forest_release(forest *forest) {
    run *run = forest->generator->run;
    memory_free(run, forest->edges);
    memory_free(run, forest->sorted);
    memory_free(run, forest->bucket_starts);
    memory_free(run, forest->parents);
}

static bool may_go_on(const forest *forest, size_t step) {
    return (step + 1) % STEPS_A_POLL || team_poll(forest->generator->run, forest->member);
}

/* The weights are uniform, so with a bucket for each edge this leaves them all but sorted. */
static bool scatter(forest *forest, size_t count) {
    const uint64_t key = forest->generator->key;
    const forest_edge *edges = forest->edges;
    uint32_t *starts = forest->bucket_starts;
    memset(starts, 0, (count + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        if (!may_go_on(forest, i)) return false;
        starts[random_below(random_draw(key, edges[i].wall), count) + 1]++;
    }
    for (size_t i = 1; i < count; i++) starts[i] += starts[i - 1];
    for (size_t i = 0; i < count; i++) {
        if (!may_go_on(forest, i)) return false;
        forest->sorted[starts[random_below(random_draw(key, edges[i].wall), count)]++] = edges[i];
    }
    return true;
}

static bool finish_sorting(forest *forest, size_t count) {
    const uint64_t key = forest->generator->key;
    forest_edge *sorted = forest->sorted;
    uint64_t heaviest = 0;
    for (size_t i = 0; i < count; i++) {
        if (!may_go_on(forest, i)) return false;
        const forest_edge edge = sorted[i];
        const uint64_t weight = random_draw(key, edge.wall);
        if (weight >= heaviest) {
            heaviest = weight;
            continue;
        }
        size_t place = i;
        do sorted[place] = sorted[place - 1];
        while (--place && random_draw(key, sorted[place - 1].wall) > weight);
        sorted[place] = edge;
    }
    return true;
}

/* Most paths are short, and climbing two links regardless saves a branch that is hard to predict.
 */
static uint32_t root_of(uint32_t *parents, uint32_t node) {
    uint32_t root = parents[parents[node]];
    while (parents[root] != root) root = parents[root] = parents[parents[root]];
    return parents[node] = root;
}

size_t forest_grow(forest *forest, size_t count) {
    if (!scatter(forest, count) || !finish_sorting(forest, count)) return 0;
    uint8_t *rooms = forest->generator->maze.rooms;
    uint32_t *parents = forest->parents;
    for (uint32_t node = 0; node < forest->nodes; node++) parents[node] = node;
    size_t undecided = 0;
    for (size_t i = 0; i < count && may_go_on(forest, i); i++) {
        const forest_edge edge = forest->sorted[i];
        const uint32_t a = root_of(parents, edge.ends[0]), b = root_of(parents, edge.ends[1]);
        /* The lower root stays, so a set that holds a terminal has one as its root. */
        const uint32_t low = a < b ? a : b, high = a ^ b ^ low;
        parents[high] = low;
        /* Two sets with terminals may be joined more cheaply outside. For a set with none, this is
         * the lightest way out. */
        if (high >= forest->terminals)
            rooms[edge.wall / 2] |= (uint8_t)((a != b) << edge.wall % 2);
        else if (a != b)
            forest->edges[undecided++] = (forest_edge){edge.wall, {a, b}};
    }
    return undecided;
}
