/* The minimum spanning tree, with a distinct random weight for each wall.
 *
 * There is only one, so it can be found in pieces. A tile settles nearly all of its own walls, in
 * cache. What 4 x 4 tiles leave, with the seams between them, is a small graph that is settled in
 * the same way, and so on up to the whole maze. Pieces share no byte of the plan. */
#include "grid/generate/kruskal.h"

#include "core/memory.h"
#include "core/team.h"
#include "grid/generate/maze.h"
#include "grid/generate/random.h"

enum { TILE_SIDE = 188, STRESS_TILE_SIDE = 2 * ROOMS_A_BYTE, PARTS_A_SIDE = 4 };
enum { MOST_PARTS = PARTS_A_SIDE * PARTS_A_SIDE, PIECES_A_THREAD = 3, MOST_SHARED_ROOMS = 1 << 24 };

/* The maze cut into pieces of one size, with the edges that each has left undecided. */
typedef struct tiling {
    uint64_t side, down, across;
    edge_list *undecided;
} tiling;

typedef struct stage {
    const generator *generator;
    uint64_t tile_side;
    tiling settled, settling; /* the first stage has nothing settled */
    _Atomic uint64_t next_piece, rooms_done;
} stage;

/* One of the smaller pieces that make up a piece. */
typedef struct part {
    piece piece;
    edge_list undecided;
    uint32_t *nodes; /* of its terminals, in the larger piece's graph */
} part;

static tiling tiling_of(const maze_plan *maze, uint64_t side) {
    return (tiling){side, divide_up(maze->rows, side), divide_up(maze->cols, side), NULL};
}

static piece piece_at(const maze_plan *maze, uint64_t top, uint64_t left, uint64_t side) {
    return (piece){.top = top,
                   .left = left,
                   .rows = least_of(side, maze->rows - top),
                   .cols = least_of(side, maze->cols - left),
                   .seam_above = top > 0,
                   .seam_left = left > 0,
                   .seam_below = top + side < maze->rows,
                   .seam_right = left + side < maze->cols};
}

/* Adds the walls between a part and the next to its right, or the one below it. */
static void add_seam(graph *graph, const part *from, const part *to, bool south) {
    const maze_plan *maze = graph->maze;
    edge_list *edges = &graph->edges;
    const piece *near = &from->piece, *far = &to->piece;
    for (uint64_t i = 0; i < (south ? far->cols : far->rows); i++) {
        const breadth_cell there = {far->top + (south ? 0 : i), far->left + (south ? i : 0)};
        const breadth_cell here = {there.row - south, there.col - !south};
        const uint64_t wall = 2 * here.col + south;
        const uint64_t weight = random_draw(graph->draws_key, 2 * here.row * maze->cols + wall);
        edges->keys[edges->count] =
            (weight & graph->weight_bits) | (8 * here.row * maze->pitch + wall);
        edges->ends[edges->count++] = (edge_ends){from->nodes[piece_terminal_at(near, here)],
                                                  to->nodes[piece_terminal_at(far, there)]};
    }
}

static bool join_parts(graph *graph, const piece *whole, part *parts, size_t count, size_t across) {
    size_t terminals = 0, undecided = 0;
    for (const part *part = parts; part < parts + count; part++) {
        terminals += piece_terminals(&part->piece);
        undecided += part->undecided.count;
    }
    /* A wall of a seam joins two terminals, and a terminal has at most two such walls. */
    edge_list *edges = &graph->edges;
    uint32_t *nodes = graph_scratch(graph, terminals * sizeof *nodes);
    if (!nodes || !edges_reserve(graph->run, edges, undecided + terminals)) return false;
    graph->nodes = graph->terminals = piece_terminals(whole);
    for (size_t i = 0; i < count; i++) {
        part *part = &parts[i];
        part->nodes = nodes;
        for (uint32_t own = 0, end = piece_terminals(&part->piece); own < end; own++) {
            const uint32_t terminal = piece_terminal_at(whole, piece_room_of(&part->piece, own));
            *nodes++ = terminal == NO_TERMINAL ? graph->nodes++ : terminal;
        }
        for (size_t j = 0; j < part->undecided.count; j++) {
            const edge_ends old = part->undecided.ends[j];
            edges->keys[edges->count] = part->undecided.keys[j];
            edges->ends[edges->count++] = (edge_ends){part->nodes[old.a], part->nodes[old.b]};
        }
        if (i % across) add_seam(graph, part - 1, part, false);
        if (i >= across) add_seam(graph, part - across, part, true);
    }
    return true;
}

static bool contract(const stage *stage, graph *graph, edge_list *undecided) {
    return stage->generator->kernel->contract_graph(graph) &&
           edges_copy(graph->run, undecided, &graph->outer);
}

static bool settle_tile(stage *stage, graph *graph, const piece *tile, edge_list *undecided) {
    const generator *generator = stage->generator;
    const maze_plan *maze = &generator->maze;
    /* Relaxed: this only measures progress. */
    const uint64_t done = atomic_fetch_add_explicit(&stage->rooms_done, tile->rows * tile->cols,
                                                    memory_order_relaxed);
    return generator_poll(generator->run, graph->member, done, maze->rows * maze->cols) &&
           generator->kernel->contract_tile(graph, tile) && contract(stage, graph, undecided);
}

/* NOLINTNEXTLINE(misc-no-recursion): each call quarters the side. */
static bool settle(stage *stage, graph *graph, const piece *whole, uint64_t side,
                   edge_list *undecided) {
    const maze_plan *maze = &stage->generator->maze;
    const tiling *settled = &stage->settled;
    if (side == settled->side) {
        edge_list *kept =
            &settled->undecided[whole->top / side * settled->across + whole->left / side];
        *undecided = *kept;
        *kept = (edge_list){0};
        return true;
    }
    if (side == stage->tile_side) return settle_tile(stage, graph, whole, undecided);

    side /= PARTS_A_SIDE;
    const size_t across = divide_up(whole->cols, side),
                 count = divide_up(whole->rows, side) * across;
    part parts[MOST_PARTS] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        parts[i].piece =
            piece_at(maze, whole->top + i / across * side, whole->left + i % across * side, side);
        ok = settle(stage, graph, &parts[i].piece, side, &parts[i].undecided);
    }
    ok = ok && join_parts(graph, whole, parts, count, across);
    for (size_t i = 0; i < count; i++) edges_release(graph->run, &parts[i].undecided);
    return ok && contract(stage, graph, undecided);
}

static void settle_pieces(void *context, unsigned member, unsigned members) {
    (void)members;
    stage *stage = context;
    const tiling *tiling = &stage->settling;
    const generator *generator = stage->generator;
    const bool stress = generator->run->options.stress;
    graph graph = {generator->run, member, &generator->maze, generator->key,
                   .weight_bits = stress ? STRESS_WEIGHT_BITS : WEIGHT_BITS};
    for (;;) {
        /* Relaxed: this only claims a piece, whose edges are read after the team has joined. */
        const uint64_t i = atomic_fetch_add_explicit(&stage->next_piece, 1, memory_order_relaxed);
        if (i >= tiling->down * tiling->across) break;
        const piece piece = piece_at(graph.maze, i / tiling->across * tiling->side,
                                     i % tiling->across * tiling->side, tiling->side);
        if (!settle(stage, &graph, &piece, tiling->side, &tiling->undecided[i])) break;
    }
    graph_release(&graph);
}

static void free_tiling(run *run, const tiling *tiling) {
    for (uint64_t i = 0; tiling->undecided && i < tiling->down * tiling->across; i++)
        edges_release(run, &tiling->undecided[i]);
    memory_free(run, tiling->undecided);
}

/* The larger the pieces, the fewer edges they leave. But a team needs enough to keep it busy, and
 * none so long that its last is waited for, with no thread to notice a cancellation. */
static uint64_t first_side(const maze_plan *maze, uint64_t side, unsigned width) {
    while (side < most_of(maze->rows, maze->cols)) {
        const uint64_t larger = side * PARTS_A_SIDE;
        const uint64_t rooms = least_of(larger, maze->rows) * least_of(larger, maze->cols);
        const uint64_t pieces = maze->rows * maze->cols / rooms;
        if (width > 1 && (pieces < (uint64_t)width * PIECES_A_THREAD || rooms > MOST_SHARED_ROOMS))
            break;
        side = larger;
    }
    return side;
}

bool carve_kruskal(generator *generator) {
    run *run = generator->run;
    const maze_plan *maze = &generator->maze;
    if (!maze_allocate(generator)) return false;
    const uint64_t tile_side = run->options.stress ? STRESS_TILE_SIDE : TILE_SIDE;
    const unsigned width = team_width(run, maze->rows * maze->cols, 2 * tile_side * tile_side);
    tiling settled = {0};
    for (uint64_t side = first_side(maze, tile_side, width);
         run_ok(run) && settled.down * settled.across != 1; side *= PARTS_A_SIDE) {
        stage stage = {generator, tile_side, settled, .settling = tiling_of(maze, side)};
        const uint64_t pieces = stage.settling.down * stage.settling.across;
        stage.settling.undecided = memory_zeroed(run, pieces, sizeof(edge_list));
        if (stage.settling.undecided)
            team_run(run, (unsigned)least_of(width, pieces), settle_pieces, &stage);
        free_tiling(run, &settled);
        settled = stage.settling;
    }
    free_tiling(run, &settled);
    return run_ok(run);
}
