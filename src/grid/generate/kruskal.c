/* Kruskal's algorithm with a distinct random weight for each wall.
 *
 * Its tree is the one minimum spanning tree, so it can be found in pieces. Tiles settle nearly all
 * of their own walls, in parallel and in cache. The rest, and the seams between tiles, form a small
 * graph on the rooms beside the seams (the terminals), which one last pass settles. */
#include "core/team.h"
#include "grid/generate/forest.h"

enum { TILE_SIDE = 128, STRESS_TILE_SIDE = 5 };

typedef struct tiling {
    const generator *generator;
    uint64_t side, down, across; /* rooms along a tile, and tiles along the maze */
    forest seams;
    atomic_size_t seam_edges;
} tiling;

typedef struct tile {
    uint64_t top, left;
    uint32_t rows, cols;
    bool seam_above, seam_below, seam_left, seam_right;
} tile;

static tile tile_at(const tiling *tiling, uint64_t index) {
    const maze_plan *maze = &tiling->generator->maze;
    const uint64_t side = tiling->side;
    const uint64_t top = index / tiling->across * side, left = index % tiling->across * side;
    return (tile){.top = top,
                  .left = left,
                  .rows = (uint32_t)least_of(side, maze->rows - top),
                  .cols = (uint32_t)least_of(side, maze->cols - left),
                  .seam_above = top > 0,
                  .seam_left = left > 0,
                  .seam_below = top + side < maze->rows,
                  .seam_right = left + side < maze->cols};
}

/* Which of the rows, or columns, that lie beside a seam this one is; negative for any other. */
static int64_t seam_line(uint64_t side, uint64_t line, uint64_t lines) {
    if (line % side == 0) return (int64_t)(line / side * 2) - 1;
    return line % side == side - 1 && line + 1 < lines ? (int64_t)(line / side * 2) : -1;
}

/* A terminal's node in the last pass: those in columns beside seams, then those in rows. */
static uint32_t seam_node(const tiling *tiling, uint64_t row, uint64_t col) {
    const maze_plan *maze = &tiling->generator->maze;
    int64_t line = seam_line(tiling->side, col, maze->cols);
    if (line >= 0) return (uint32_t)((uint64_t)line * maze->rows + row);
    line = seam_line(tiling->side, row, maze->rows);
    return (uint32_t)(2 * (tiling->across - 1) * maze->rows + (uint64_t)line * maze->cols + col);
}

/* A room's node within its tile. The rows are numbered twice over, first for the terminals. */
static uint32_t tile_node(const tile *tile, uint32_t row, uint32_t col) {
    bool is_terminal = (row == 0 && tile->seam_above) || (col == 0 && tile->seam_left) ||
                       (row + 1 == tile->rows && tile->seam_below) ||
                       (col + 1 == tile->cols && tile->seam_right);
    return (is_terminal ? row : row + tile->rows) * TILE_SIDE + col;
}

static size_t list_inner_walls(const maze_plan *maze, const tile *tile, forest_edge *edges) {
    size_t count = 0;
    for (uint32_t row = 0; row < tile->rows; row++) {
        uint64_t wall = 2 * ((tile->top + row) * maze->cols + tile->left);
        for (uint32_t col = 0; col < tile->cols; col++, wall += 2) {
            const uint32_t node = tile_node(tile, row, col);
            if (col + 1 < tile->cols)
                edges[count++] = (forest_edge){wall, {node, tile_node(tile, row, col + 1)}};
            if (row + 1 < tile->rows)
                edges[count++] = (forest_edge){wall + 1, {node, tile_node(tile, row + 1, col)}};
        }
    }
    return count;
}

static forest_edge seam_edge(const tiling *tiling, uint64_t row, uint64_t col, bool south) {
    return (forest_edge){
        2 * (row * tiling->generator->maze.cols + col) + south,
        {seam_node(tiling, row, col), seam_node(tiling, row + south, col + !south)}};
}

/* Gives the last pass a tile's undecided walls, and the seams to its right and below it. */
static void pass_on(tiling *tiling, const tile *tile, const forest_edge *undecided, size_t count) {
    const size_t right = tile->seam_right ? tile->rows : 0;
    const size_t below = tile->seam_below ? tile->cols : 0;
    /* Relaxed: this only claims slots, which are read after the team has joined. */
    size_t first =
        atomic_fetch_add_explicit(&tiling->seam_edges, count + right + below, memory_order_relaxed);
    forest_edge *to = tiling->seams.edges + first;
    for (size_t i = 0; i < count; i++, to++) {
        *to = undecided[i];
        for (uint32_t *end = to->ends; end < to->ends + 2; end++)
            *end = seam_node(tiling, tile->top + *end / TILE_SIDE, tile->left + *end % TILE_SIDE);
    }
    for (size_t i = 0; i < right; i++)
        *to++ = seam_edge(tiling, tile->top + i, tile->left + tile->cols - 1, false);
    for (size_t i = 0; i < below; i++)
        *to++ = seam_edge(tiling, tile->top + tile->rows - 1, tile->left + i, true);
}

static void settle_tiles(void *context, unsigned member, unsigned members) {
    tiling *tiling = context;
    const generator *generator = tiling->generator;
    const uint64_t first = team_share(tiling->down * tiling->across, member, members);
    const uint64_t count = team_share(tiling->down * tiling->across, member + 1, members) - first;
    const tile largest = tile_at(tiling, 0);
    forest forest = {generator, member, .nodes = 2 * largest.rows * TILE_SIDE};
    bool ready = forest_reserve(&forest, 2 * (size_t)largest.rows * largest.cols);
    for (uint64_t i = 0; ready && i < count && generator_poll(generator->run, member, i, count);
         i++) {
        const tile tile = tile_at(tiling, first + i);
        forest.terminals = tile.rows * TILE_SIDE;
        forest.nodes = 2 * forest.terminals;
        size_t walls = list_inner_walls(&generator->maze, &tile, forest.edges);
        pass_on(tiling, &tile, forest.edges, forest_grow(&forest, walls));
    }
    forest_release(&forest);
}

bool carve_kruskal(const generator *generator) {
    run *run = generator->run;
    const maze_plan *maze = &generator->maze;
    const uint64_t side = run->options.stress ? STRESS_TILE_SIDE : TILE_SIDE;
    tiling tiling = {generator, side, divide_up(maze->rows, side), divide_up(maze->cols, side),
                     .seams = {.generator = generator}};
    const uint64_t seam_walls = (tiling.across - 1) * maze->rows + (tiling.down - 1) * maze->cols;
    /* A seam wall has two terminals, and a tile leaves fewer walls than it has terminals. */
    const uint64_t most_edges = 3 * seam_walls;
    if (most_edges > UINT32_MAX)
        return run_fail(run, BREADTH_INVALID, "a kruskal maze is limited to about 2^38 cells");
    tiling.seams.nodes = (uint32_t)(2 * seam_walls);
    if (forest_reserve(&tiling.seams, most_edges))
        team_run(run, team_width(run, maze->rows * maze->cols, side * side), settle_tiles, &tiling);
    /* Relaxed: the team has joined. */
    if (run_ok(run))
        forest_grow(&tiling.seams, atomic_load_explicit(&tiling.seam_edges, memory_order_relaxed));
    forest_release(&tiling.seams);
    return run_ok(run);
}
