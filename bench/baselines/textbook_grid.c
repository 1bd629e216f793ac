#include "baselines/textbook_grid.h"

#include <stdlib.h>

typedef struct search {
    const uint8_t *open;
    uint8_t *seen;
    size_t *ring; /* the queue; its size is a power of two */
    size_t mask, head, tail;
} search;

static void push(search *search, size_t cell) {
    if (!search->open[cell] || search->seen[cell]) return;
    search->seen[cell] = true;
    if (search->tail - search->head > search->mask) {
        size_t size = search->mask + 1;
        search->ring = checked(realloc(search->ring, 2 * size * sizeof *search->ring));
        memcpy(search->ring + size, search->ring, size * sizeof *search->ring);
        search->mask += size;
    }
    search->ring[search->tail++ & search->mask] = cell;
}

static void expand(search *search, size_t cell, size_t width, breadth_moves moves) {
    const size_t vertical[] = {cell + width, cell - width};
    for (int i = 0; i < 2; i++) push(search, vertical[i]);
    push(search, cell + 1);
    push(search, cell - 1);
    const bool cut = moves == BREADTH_MOVES_DIAGONAL_CUT;
    for (int i = 0; i < 2 && moves != BREADTH_MOVES_STRAIGHT; i++) {
        if (!cut && !search->open[vertical[i]]) continue;
        if (cut || search->open[cell + 1]) push(search, vertical[i] + 1);
        if (cut || search->open[cell - 1]) push(search, vertical[i] - 1);
    }
}

static void expand_to_layer(search *search, size_t cell, size_t width, breadth_moves moves) {
    push(search, cell);
    if (moves != BREADTH_MOVES_STRAIGHT) expand(search, cell, width, moves);
}

static uint64_t digest_distances(const byte_grid *grid, const int32_t *distances) {
    uint64_t digest = 0;
    for (size_t row = 0; row < (grid->layers ? grid->layers : 1) * (grid->height - 2); row++) {
        const int32_t *cells = distances + byte_grid_index(grid, (breadth_cell){row, 0});
        for (size_t col = 0; col < grid->width - 2; col++)
            digest = digest_with(digest, (uint32_t)cells[col]);
    }
    return digest;
}

trial textbook_grid_search(const byte_grid *grid, const breadth_grid_query *query) {
    const size_t area = byte_grid_size(grid), layer = grid->height * grid->width;
    const size_t goal = query->goal_count ? byte_grid_index(grid, query->goals[0]) : 0;
    const double began = now();
    search search = {
        grid->cells, checked(calloc(area, 1)), checked(malloc(sizeof(size_t))), 0, 0, 0};
    int32_t *distances = NULL;
    if (query->want & BREADTH_WANT_DISTANCES)
        distances = memset(checked(malloc(area * sizeof *distances)), -1, area * sizeof *distances);
    for (size_t i = 0; i < query->start_count; i++)
        push(&search, byte_grid_index(grid, query->starts[i]));

    uint64_t level = 0, steps = BREADTH_NO_LIMIT, levels_digest = 0;
    for (; search.head < search.tail && steps == BREADTH_NO_LIMIT; level++) {
        if (query->want & BREADTH_WANT_LEVELS)
            levels_digest = digest_with(levels_digest, search.tail - search.head);
        for (size_t end = search.tail; search.head < end;) {
            size_t cell = search.ring[search.head++ & search.mask];
            if (cell == goal) steps = level;
            if (distances) distances[cell] = (int32_t)level;
            expand(&search, cell, grid->width, query->moves);
            if (!grid->layers) continue;
            expand_to_layer(&search, cell + layer, grid->width, query->moves);
            expand_to_layer(&search, cell - layer, grid->width, query->moves);
        }
    }

    trial tried = {.seconds = now() - began, .answer.steps = steps};
    if (!query->goal_count)
        tried.answer = (answer){0, search.tail, level - (level > 0), levels_digest,
                                distances ? digest_distances(grid, distances) : 0};
    free(distances);
    free(search.ring);
    free(search.seen);
    return tried;
}
