#include "grid/fields/contraction.h"

#include "core/memory.h"

/* Past these the distances leave the caches, and a flood for each field is as quick. */
enum { MOST_CELLS = 1 << 24, MOST_NODES = 1 << 20, MOST_OPEN_GROUND = 1 << 16 };
enum { CORE_TILE_CELLS = CORE_TILE_SIDE * CORE_TILE_SIDE };

/* The graph while it is made. Open cells are vertices, numbered from 1 in reading order. */
typedef struct draft {
    run *run;
    contraction *graph;
    size_t rows, cols, pitch;
    uint32_t *vertex_at; /* for each cell and a border round them; 0 for a wall */
    uint32_t vertex_count, removed_count;
    uint32_t *neighbours; /* the graph's degree for each vertex */
    int16_t *lengths;
    uint8_t *degrees;
    uint32_t *removal_order, *node_of, *tile_of;
} draft;

static uint32_t *vertex_at(const draft *draft, size_t row, size_t col) {
    return draft->vertex_at + (row + 1) * draft->pitch + col + 1;
}

/* The open cells, or 0 if floods would be quicker. Open ground, which is counted here in squares of
 * four cells, all stays in the core. A flood's cost also grows with the walls of its field. */
static uint64_t vertices_worth_making(const breadth_grid *grid) {
    const uint64_t cells = point_count(grid->size);
    if (cells > MOST_CELLS) return 0;
    uint64_t open = 0, open_ground = 0;
    for (size_t i = 0; i < point_count(grid->blocks); i++) {
        uint64_t squares = UINT64_MAX;
        for (unsigned word = 0; word < BLOCK_WORDS; word++) {
            open += (uint64_t)__builtin_popcountll(grid->open.words[i * BLOCK_WORDS + word]);
            squares &= grid->open.words[i * BLOCK_WORDS + word];
        }
        open_ground += 4 * (uint64_t)__builtin_popcountll(squares);
    }
    return open <= MOST_NODES && open_ground <= MOST_OPEN_GROUND + cells / 8 ? open : 0;
}

static void number_vertices(const draft *draft, const breadth_grid *grid) {
    uint32_t vertex = 0;
    for (size_t row = 0; row < draft->rows; row++)
        for (size_t word = 0; word < words_for(draft->cols); word++)
            for (uint64_t open = grid_word(grid, (point){0, row, 64 * word}); open;
                 open &= open - 1)
                *vertex_at(draft, row, 64 * word + (size_t)__builtin_ctzll(open)) = ++vertex;
}

static void add_edges(const draft *draft, breadth_moves moves) {
    const unsigned degree = draft->graph->degree;
    const ptrdiff_t pitch = (ptrdiff_t)draft->pitch;
    for (const uint32_t *cell = vertex_at(draft, 0, 0),
                        *end = vertex_at(draft, draft->rows - 1, draft->cols);
         cell < end; cell++) {
        if (!*cell) continue;
        size_t edge = (size_t)*cell * degree;
        for (uint32_t rest = moves_allowed(FLAT, moves); rest; rest &= rest - 1) {
            const int move = __builtin_ctz(rest);
            const ptrdiff_t down = MOVE_STEPS[move].row * pitch,
                            across = (ptrdiff_t)MOVE_STEPS[move].col;
            draft->neighbours[edge] = cell[down + across];
            draft->lengths[edge] = 1;
            edge += cell[down + across] &&
                    (moves != BREADTH_MOVES_DIAGONAL || (cell[down] && cell[across]));
        }
        draft->degrees[*cell] = (uint8_t)(edge - (size_t)*cell * degree);
    }
}

/* Where a vertex keeps its edge to another, or just past its edges. */
static size_t edge_between(const draft *draft, uint32_t from, uint32_t to) {
    size_t edge = (size_t)from * draft->graph->degree;
    for (const size_t end = edge + draft->degrees[from];
         edge < end && draft->neighbours[edge] != to;)
        edge++;
    return edge;
}

/* A vertex's edge to one that is being removed now leads to that one's other neighbour, if any. */
static void bypass(draft *draft, uint32_t vertex, uint32_t removed, uint32_t other,
                   int16_t length) {
    const size_t end = (size_t)vertex * draft->graph->degree + draft->degrees[vertex];
    const size_t old = edge_between(draft, vertex, removed),
                 existing = edge_between(draft, vertex, other);
    if (other && existing == end) {
        draft->neighbours[old] = other;
        draft->lengths[old] = length;
        return;
    }
    if (other && length < draft->lengths[existing]) draft->lengths[existing] = length;
    draft->neighbours[old] = draft->neighbours[end - 1];
    draft->lengths[old] = draft->lengths[end - 1];
    if (--draft->degrees[vertex] == 2) draft->removal_order[draft->removed_count++] = vertex;
}

static void remove_corridors(draft *draft) {
    for (uint32_t vertex = 1; vertex <= draft->vertex_count; vertex++)
        if (draft->degrees[vertex] <= 2) draft->removal_order[draft->removed_count++] = vertex;
    for (uint32_t i = 0; i < draft->removed_count; i++) {
        const uint32_t vertex = draft->removal_order[i];
        uint32_t *ends = draft->neighbours + (size_t)vertex * draft->graph->degree;
        const int16_t *lengths = draft->lengths + (size_t)vertex * draft->graph->degree;
        for (unsigned absent = draft->degrees[vertex]; absent < 2; absent++) ends[absent] = 0;
        const int16_t through =
            (int16_t)(ends[1] ? least_of((uint64_t)(lengths[0] + lengths[1]), UNREACHED) : 0);
        for (int side = 0; side < 2 && ends[side]; side++)
            bypass(draft, ends[side], vertex, ends[!side], through);
    }
}

/* The tile's vertices of the core, a diagonal at a time from its top left or right corner. */
static unsigned list_tile(const draft *draft, size_t top, size_t left, bool from_right,
                          uint32_t vertices[CORE_TILE_CELLS + 1]) {
    const size_t rows = least_of(CORE_TILE_SIDE, draft->rows - top),
                 cols = least_of(CORE_TILE_SIDE, draft->cols - left);
    unsigned count = 0;
    for (size_t sum = 0; sum < rows + cols - 1; sum++)
        for (size_t row = sum - least_of(sum, cols - 1); row <= sum && row < rows; row++) {
            vertices[count] = *vertex_at(draft, top + row,
                                         left + (from_right ? cols - 1 - (sum - row) : sum - row));
            count += draft->degrees[vertices[count]] > 2;
        }
    return count;
}

static void number_nodes(const draft *draft) {
    contraction *graph = draft->graph;
    uint32_t node = 0, vertices[CORE_TILE_CELLS + 1];
    for (size_t top = 0; top < draft->rows; top += CORE_TILE_SIDE) {
        const uint32_t first_of_row = graph->tile_count;
        for (size_t left = 0; left < draft->cols; left += CORE_TILE_SIDE) {
            const uint32_t first = node, count = list_tile(draft, top, left, false, vertices);
            if (count == 0) continue;
            for (unsigned i = 0; i < count; i++) {
                draft->tile_of[node] = graph->tile_count;
                draft->node_of[vertices[i]] = node++;
            }
            list_tile(draft, top, left, true, vertices);
            for (unsigned i = 0; i < count; i++)
                graph->from_top_right[first + i] = (uint8_t)(draft->node_of[vertices[i]] - first);
            graph->tiles[graph->tile_count++] = (core_tile){.first_node = first, .end_node = node};
        }
        for (uint32_t i = first_of_row; i < graph->tile_count; i++)
            graph->tiles[i].mirrored = graph->tile_count - 1 - (i - first_of_row);
    }
    for (uint32_t i = 0; i < draft->removed_count; i++)
        draft->node_of[draft->removal_order[i]] = node++;
    draft->node_of[0] = graph->wall;
}

static void copy_edges(const draft *draft) {
    const contraction *graph = draft->graph;
    for (size_t vertex = 1; vertex <= draft->vertex_count; vertex++) {
        const size_t node = draft->node_of[vertex], from = vertex * graph->degree;
        const bool in_core = node < graph->core_count;
        uint32_t *neighbours = in_core ? graph->neighbours + node * graph->degree
                                       : graph->removed[node - graph->core_count].neighbours;
        int16_t *lengths = in_core ? graph->lengths + node * graph->degree
                                   : graph->removed[node - graph->core_count].lengths;
        for (unsigned i = 0; i < (in_core ? graph->degree : 2); i++) {
            const bool present = i < draft->degrees[vertex];
            neighbours[i] = present ? draft->node_of[draft->neighbours[from + i]] : graph->wall;
            lengths[i] = (int16_t)(present ? draft->lengths[from + i] : 1);
        }
    }
}

static bool link_tiles(const draft *draft) {
    contraction *graph = draft->graph;
    size_t count = 0, capacity = 0;
    /* For each tile: one more than the last that listed it. */
    uint32_t *listed_by = memset(draft->removal_order, 0, graph->tile_count * sizeof *listed_by);
    for (uint32_t number = 0; number < graph->tile_count; number++) {
        core_tile *tile = &graph->tiles[number];
        const size_t first = (size_t)tile->first_node * graph->degree,
                     end = (size_t)tile->end_node * graph->degree;
        if (!memory_reserve(draft->run, &graph->adjacent, &capacity, count + end - first,
                            sizeof *graph->adjacent))
            return false;
        tile->first_adjacent = (uint32_t)count;
        for (size_t edge = first; edge < end; edge++) {
            tile->has_long_edge |= graph->lengths[edge] > 1;
            if (graph->neighbours[edge] == graph->wall) continue;
            const uint32_t other = draft->tile_of[graph->neighbours[edge]];
            if (listed_by[other] != number + 1) graph->adjacent[count++] = other;
            listed_by[other] = number + 1;
        }
        tile->end_adjacent = (uint32_t)count;
    }
    return true;
}

static void list_octets(const draft *draft) {
    contraction *graph = draft->graph;
    for (size_t row = 0, cell = 0; row < draft->rows; row++)
        for (size_t col = 0; col < draft->cols; col++, cell++) {
            const uint32_t vertex = *vertex_at(draft, row, col);
            if (!vertex) continue;
            if (!graph->octet_count || graph->octets[graph->octet_count - 1] != cell / OCTET) {
                for (unsigned i = 0; i < OCTET; i++)
                    graph->octet_nodes[graph->octet_count][i] = graph->wall;
                graph->octets[graph->octet_count++] = (uint32_t)(cell / OCTET);
            }
            graph->octet_nodes[graph->octet_count - 1][cell % OCTET] = draft->node_of[vertex];
        }
}

static bool finish_graph(const draft *draft) {
    run *run = draft->run;
    contraction *graph = draft->graph;
    const size_t core = graph->core_count = draft->vertex_count - draft->removed_count;
    const size_t octets =
        least_of(draft->vertex_count, divide_up(draft->rows * draft->cols, OCTET));
    graph->wall = draft->vertex_count;
    graph->neighbours = memory_alloc(run, core * graph->degree, sizeof *graph->neighbours);
    graph->lengths = memory_alloc(run, core * graph->degree, sizeof *graph->lengths);
    graph->from_top_right = memory_alloc(run, core, 1);
    graph->removed = memory_alloc(run, draft->removed_count, sizeof *graph->removed);
    graph->tiles = memory_alloc(
        run, divide_up(draft->rows, CORE_TILE_SIDE) * divide_up(draft->cols, CORE_TILE_SIDE),
        sizeof(core_tile));
    graph->octets = memory_alloc(run, octets, sizeof *graph->octets);
    graph->octet_nodes = memory_alloc(run, octets, sizeof *graph->octet_nodes);
    if (!run_ok(run)) return false;
    number_nodes(draft);
    copy_edges(draft);
    list_octets(draft);
    return link_tiles(draft);
}

bool contraction_make(run *run, const breadth_grid *grid, breadth_moves moves, contraction *graph) {
    const uint64_t open = vertices_worth_making(grid);
    if (open == 0) return false;
    graph->degree = moves == BREADTH_MOVES_STRAIGHT ? 4 : 8;
    draft draft = {run,
                   graph,
                   grid->size.row,
                   grid->size.col,
                   grid->size.col + 2,
                   .vertex_count = (uint32_t)open};
    draft.vertex_at = memory_zeroed(run, (draft.rows + 2) * draft.pitch, sizeof *draft.vertex_at);
    draft.neighbours = memory_alloc(run, (open + 1) * graph->degree, sizeof *draft.neighbours);
    draft.lengths = memory_alloc(run, (open + 1) * graph->degree, sizeof *draft.lengths);
    draft.degrees = memory_zeroed(run, open + 1, 1);
    draft.removal_order = memory_alloc(run, 3 * (open + 1), sizeof(uint32_t));
    if (run_ok(run)) {
        draft.node_of = draft.removal_order + open + 1;
        draft.tile_of = draft.node_of + open + 1;
        number_vertices(&draft, grid);
        add_edges(&draft, moves);
        remove_corridors(&draft);
        finish_graph(&draft);
    }
    void *const blocks[] = {draft.vertex_at, draft.neighbours, draft.lengths, draft.degrees,
                            draft.removal_order};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(run, blocks[i]);
    return run_ok(run);
}

void contraction_free(run *run, contraction *graph) {
    void *const blocks[] = {graph->neighbours, graph->lengths,    graph->from_top_right,
                            graph->removed,    graph->tiles,      graph->adjacent,
                            graph->octets,     graph->octet_nodes};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(run, blocks[i]);
}

uint32_t contraction_node(const contraction *graph, uint64_t cell) {
    size_t first = 0;
    for (size_t count = graph->octet_count; count > 1; count -= count / 2)
        first += graph->octets[first + count / 2] <= cell / OCTET ? count / 2 : 0;
    return graph->octet_nodes[first][cell % OCTET];
}
