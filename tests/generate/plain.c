#include "generate/plain.h"

#include "support/testing.h"

#include <stdlib.h>

typedef struct drawing {
    size_t rows, cols, room_rows, room_cols;
    uint64_t key;
    uint8_t *cells;
} drawing;

static void *zeroed(size_t count, size_t size) {
    void *block = calloc(count + 1, size);
    if (!block) abort();
    return block;
}

static uint64_t draw(uint64_t key, uint64_t n) {
    uint64_t z = key + (n + 1) * 0x9e3779b97f4a7c15U;
    z ^= z >> 30;
    z *= 0xbf58476d1ce4e5b9U;
    z ^= z >> 27;
    z *= 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

static size_t pick(uint64_t drawn, size_t count) { return (drawn >> 32) * count >> 32; }
static size_t least(size_t a, size_t b) { return a < b ? a : b; }

static uint8_t *cell(const drawing *drawing, size_t row, size_t col) {
    return &drawing->cells[row * drawing->cols + col];
}

static uint64_t cell_number(const drawing *drawing, uint64_t key, size_t row, size_t col) {
    uint64_t word = row * ((drawing->cols + 63) / 64) + col / 64, number = 0;
    for (unsigned j = 0; j < 32; j++)
        number = 2 * number + (draw(key, 32 * word + j) >> col % 64 & 1);
    return number;
}

static void clear_corners(const drawing *drawing) {
    for (size_t row = 0; row <= least(40, drawing->rows / 8); row++)
        for (size_t col = 0; col <= least(40, drawing->cols / 8); col++)
            *cell(drawing, row, col) =
                *cell(drawing, drawing->rows - 1 - row, drawing->cols - 1 - col) = 1;
}

static void sites(const drawing *drawing, uint64_t odds) {
    for (size_t row = 0; row < drawing->rows; row++)
        for (size_t col = 0; col < drawing->cols; col++)
            *cell(drawing, row, col) = cell_number(drawing, drawing->key, row, col) >= odds;
}

static void rooms(const drawing *drawing) {
    const size_t rows = drawing->rows, cols = drawing->cols;
    for (size_t row = 0; row < rows; row++)
        for (size_t col = 0; col < cols; col++)
            *cell(drawing, row, col) =
                !(row % 32 == 31 && row != rows - 1) && !(col % 32 == 31 && col != cols - 1);
    for (size_t top = 0, room = 0; top < rows; top += 32) {
        for (size_t left = 0; left < cols; left += 32, room++) {
            uint64_t east = draw(drawing->key, 2 * room), south = draw(drawing->key, 2 * room + 1);
            if (left + 31 < cols && (uint32_t)east < 3435973836U)
                *cell(drawing, top + pick(east, least(31, rows - top)), left + 31) = 1;
            if (top + 31 < rows && (uint32_t)south < 3435973836U)
                *cell(drawing, top + 31, left + pick(south, least(31, cols - left))) = 1;
        }
    }
    clear_corners(drawing);
}

static void snake(const drawing *drawing) {
    for (size_t row = 0; row < drawing->rows; row++) {
        size_t gap = row % 4 == 1 || row == drawing->rows - 1 ? drawing->cols - 1 : 0;
        for (size_t col = 0; col < drawing->cols; col++)
            *cell(drawing, row, col) = row % 2 == 0 || col == gap;
    }
}

static size_t rooms_across(const drawing *drawing) {
    if (drawing->room_cols == 0) abort();
    return drawing->room_cols;
}

static void open_between(const drawing *drawing, size_t a, size_t b) {
    const size_t across = rooms_across(drawing);
    *cell(drawing, a / across + b / across, a % across + b % across) = 1;
}

static void backtracker(const drawing *drawing) {
    const size_t across = rooms_across(drawing), count = drawing->room_rows * across;
    size_t *stack = zeroed(count, sizeof *stack), height = 1, carved = 0;
    bool *seen = zeroed(count, sizeof *seen);
    while (height) {
        size_t at = stack[height - 1], options[4], found = 0;
        seen[at] = true;
        if (at >= across && !seen[at - across]) options[found++] = at - across;
        if (at + across < count && !seen[at + across]) options[found++] = at + across;
        if (at % across > 0 && !seen[at - 1]) options[found++] = at - 1;
        if (at % across + 1 < across && !seen[at + 1]) options[found++] = at + 1;
        if (found) {
            stack[height] = options[pick(draw(drawing->key, carved++), found)];
            open_between(drawing, at, stack[height++]);
        } else {
            height--;
        }
    }
    free(stack);
    free(seen);
}

static void add_loops(const drawing *drawing, uint64_t key) {
    for (size_t row = 0; row < 2 * drawing->room_rows - 1; row++)
        for (size_t col = 1 - row % 2; col < 2 * drawing->room_cols - 1; col += 2)
            if (cell_number(drawing, key, row, col) < 214748364) *cell(drawing, row, col) = 1;
}

typedef struct weighted {
    uint64_t weight;
    size_t a, b;
} weighted;

static int by_weight(const void *left, const void *right) {
    uint64_t a = ((const weighted *)left)->weight, b = ((const weighted *)right)->weight;
    return (a > b) - (a < b);
}

static size_t set_of(size_t *sets, size_t room) {
    while (sets[room] != room) room = sets[room] = sets[sets[room]];
    return room;
}

static size_t *lone_sets(const drawing *drawing) {
    size_t count = drawing->room_rows * drawing->room_cols, *sets = zeroed(count, sizeof *sets);
    for (size_t room = 0; room < count; room++) sets[room] = room;
    return sets;
}

static void join_if_apart(const drawing *drawing, size_t *sets, size_t a, size_t b) {
    size_t kept = set_of(sets, a), merged = set_of(sets, b);
    if (kept != merged) open_between(drawing, a, b);
    sets[merged] = kept;
}

static void kruskal(const drawing *drawing) {
    const size_t across = rooms_across(drawing), count = drawing->room_rows * across;
    weighted *walls = zeroed(2 * count, sizeof *walls);
    size_t listed = 0, *sets = lone_sets(drawing);
    for (size_t room = 0; room < count; room++) {
        if (room % across + 1 < across)
            walls[listed++] = (weighted){draw(drawing->key, 2 * room), room, room + 1};
        if (room + across < count)
            walls[listed++] = (weighted){draw(drawing->key, 2 * room + 1), room, room + across};
    }
    qsort(walls, listed, sizeof *walls, by_weight);
    for (size_t i = 0; i < listed; i++) join_if_apart(drawing, sets, walls[i].a, walls[i].b);
    free(walls);
    free(sets);
}

/* Is `room` the last of its set in the row from `first`, with none of the others open below? */
static bool is_last_hope(const drawing *drawing, size_t *sets, size_t first, size_t room) {
    for (size_t other = first; other < first + drawing->room_cols; other++) {
        if (set_of(sets, other) != set_of(sets, room)) continue;
        if (other > room || set_of(sets, other + drawing->room_cols) == set_of(sets, room))
            return false;
    }
    return true;
}

static void eller(const drawing *drawing) {
    const size_t across = rooms_across(drawing);
    size_t *sets = lone_sets(drawing);
    for (size_t row = 0; row < drawing->room_rows; row++) {
        const size_t first = row * across;
        const bool is_last = row + 1 == drawing->room_rows;
        for (size_t room = first; room + 1 < first + across; room++)
            if (is_last || draw(drawing->key, 2 * room) >> 63)
                join_if_apart(drawing, sets, room, room + 1);
        for (size_t room = first; !is_last && room < first + across; room++)
            if (draw(drawing->key, 2 * room + 1) >> 63 || is_last_hope(drawing, sets, first, room))
                join_if_apart(drawing, sets, room, room + across);
    }
    free(sets);
}

static void maze(const drawing *drawing, void (*carve)(const struct drawing *)) {
    for (size_t row = 0; row < drawing->rows; row += 2)
        for (size_t col = 0; col < drawing->cols; col += 2) *cell(drawing, row, col) = 1;
    carve(drawing);
    *cell(drawing, 2 * drawing->room_rows - 2, drawing->cols - 1) = 1;
    *cell(drawing, drawing->rows - 1, drawing->cols - 1) = 1;
}

uint8_t *plain_generate(const char *kind, size_t rows, size_t cols, uint64_t odds, uint64_t seed) {
    const drawing drawing = {rows,           cols,          (rows + 1) / 2,
                             (cols + 1) / 2, draw(seed, 0), zeroed(rows * cols, 1)};
    const bool is_braid = strcmp(kind, "braid") == 0;
    if (strcmp(kind, "open") == 0) memset(drawing.cells, 1, rows * cols);
    if (strcmp(kind, "sites") == 0 || strcmp(kind, "noise") == 0) sites(&drawing, odds);
    if (strcmp(kind, "noise") == 0) clear_corners(&drawing);
    if (strcmp(kind, "rooms") == 0) rooms(&drawing);
    if (strcmp(kind, "snake") == 0) snake(&drawing);
    if (strcmp(kind, "kruskal") == 0) maze(&drawing, kruskal);
    if (strcmp(kind, "eller") == 0) maze(&drawing, eller);
    if (strcmp(kind, "backtracker") == 0 || is_braid) maze(&drawing, backtracker);
    if (is_braid) add_loops(&drawing, draw(seed, 1));
    return drawing.cells;
}

uint8_t *plain_volume_maze(size_t layers, size_t rows, size_t cols, uint64_t seed) {
    const size_t count = layers * rows * cols, apart[3] = {2, 2 * cols, 2 * cols * rows};
    uint8_t *cells = zeroed(count, 1);
    weighted *walls = zeroed(3 * count, sizeof *walls);
    size_t *sets = zeroed(count, sizeof *sets), listed = 0, last = 0;
    for (size_t at = 0, room = 0; at < count; at++) {
        const size_t layer = at / cols / rows, row = at / cols % rows, col = at % cols;
        if (layer % 2 || row % 2 || col % 2) continue;
        const bool has_wall[3] = {col + 2 < cols, row + 2 < rows, layer + 2 < layers};
        for (size_t side = 0; side < 3; side++)
            if (has_wall[side])
                walls[listed++] =
                    (weighted){draw(draw(seed, 0), 3 * room + side), at, at + apart[side]};
        cells[at] = 1;
        last = sets[at] = at;
        room++;
    }
    qsort(walls, listed, sizeof *walls, by_weight);
    for (const weighted *wall = walls; wall < walls + listed; wall++) {
        const size_t kept = set_of(sets, wall->a), merged = set_of(sets, wall->b);
        if (kept != merged) cells[(wall->a + wall->b) / 2] = 1;
        sets[merged] = kept;
    }
    if (cols % 2 == 0) cells[last += 1] = 1;
    if (rows % 2 == 0) cells[last + cols] = 1;
    cells[count - 1] = 1;
    free(walls);
    free(sets);
    return cells;
}
