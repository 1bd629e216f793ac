#include "generate/plain.h"

#include "support/testing.h"

#include <stdlib.h>

typedef struct sheet {
    size_t rows, cols, room_rows, room_cols;
    uint64_t key;
    uint8_t *cells;
} sheet;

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

static uint8_t *cell(const sheet *sheet, size_t row, size_t col) {
    return &sheet->cells[row * sheet->cols + col];
}

static uint64_t cell_number(const sheet *sheet, uint64_t key, size_t row, size_t col) {
    uint64_t word = row * ((sheet->cols + 63) / 64) + col / 64, number = 0;
    for (unsigned j = 0; j < 32; j++)
        number = 2 * number + (draw(key, 32 * word + j) >> col % 64 & 1);
    return number;
}

static void clear_corners(const sheet *sheet) {
    for (size_t row = 0; row <= least(40, sheet->rows / 8); row++)
        for (size_t col = 0; col <= least(40, sheet->cols / 8); col++)
            *cell(sheet, row, col) = *cell(sheet, sheet->rows - 1 - row, sheet->cols - 1 - col) = 1;
}

static void noise(const sheet *sheet, uint64_t odds) {
    for (size_t row = 0; row < sheet->rows; row++)
        for (size_t col = 0; col < sheet->cols; col++)
            *cell(sheet, row, col) = cell_number(sheet, sheet->key, row, col) >= odds;
    clear_corners(sheet);
}

static void rooms(const sheet *sheet) {
    const size_t rows = sheet->rows, cols = sheet->cols;
    for (size_t row = 0; row < rows; row++)
        for (size_t col = 0; col < cols; col++)
            *cell(sheet, row, col) =
                !(row % 32 == 31 && row != rows - 1) && !(col % 32 == 31 && col != cols - 1);
    for (size_t top = 0, room = 0; top < rows; top += 32) {
        for (size_t left = 0; left < cols; left += 32, room++) {
            uint64_t east = draw(sheet->key, 2 * room), south = draw(sheet->key, 2 * room + 1);
            if (left + 31 < cols && (uint32_t)east < 3435973836U)
                *cell(sheet, top + pick(east, least(31, rows - top)), left + 31) = 1;
            if (top + 31 < rows && (uint32_t)south < 3435973836U)
                *cell(sheet, top + 31, left + pick(south, least(31, cols - left))) = 1;
        }
    }
    clear_corners(sheet);
}

static void snake(const sheet *sheet) {
    for (size_t row = 0; row < sheet->rows; row++) {
        size_t gap = row % 4 == 1 || row == sheet->rows - 1 ? sheet->cols - 1 : 0;
        for (size_t col = 0; col < sheet->cols; col++)
            *cell(sheet, row, col) = row % 2 == 0 || col == gap;
    }
}

static size_t rooms_across(const sheet *sheet) {
    if (sheet->room_cols == 0) abort();
    return sheet->room_cols;
}

static void open_between(const sheet *sheet, size_t a, size_t b) {
    const size_t across = rooms_across(sheet);
    *cell(sheet, a / across + b / across, a % across + b % across) = 1;
}

static void backtracker(const sheet *sheet) {
    const size_t across = rooms_across(sheet), count = sheet->room_rows * across;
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
            stack[height] = options[pick(draw(sheet->key, carved++), found)];
            open_between(sheet, at, stack[height++]);
        } else {
            height--;
        }
    }
    free(stack);
    free(seen);
}

static void add_loops(const sheet *sheet, uint64_t key) {
    for (size_t row = 0; row < 2 * sheet->room_rows - 1; row++)
        for (size_t col = 1 - row % 2; col < 2 * sheet->room_cols - 1; col += 2)
            if (cell_number(sheet, key, row, col) < 214748364) *cell(sheet, row, col) = 1;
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

static size_t *lone_sets(const sheet *sheet) {
    size_t count = sheet->room_rows * sheet->room_cols, *sets = zeroed(count, sizeof *sets);
    for (size_t room = 0; room < count; room++) sets[room] = room;
    return sets;
}

static void join_if_apart(const sheet *sheet, size_t *sets, size_t a, size_t b) {
    size_t kept = set_of(sets, a), merged = set_of(sets, b);
    if (kept != merged) open_between(sheet, a, b);
    sets[merged] = kept;
}

static void kruskal(const sheet *sheet) {
    const size_t across = rooms_across(sheet), count = sheet->room_rows * across;
    weighted *walls = zeroed(2 * count, sizeof *walls);
    size_t listed = 0, *sets = lone_sets(sheet);
    for (size_t room = 0; room < count; room++) {
        if (room % across + 1 < across)
            walls[listed++] = (weighted){draw(sheet->key, 2 * room), room, room + 1};
        if (room + across < count)
            walls[listed++] = (weighted){draw(sheet->key, 2 * room + 1), room, room + across};
    }
    qsort(walls, listed, sizeof *walls, by_weight);
    for (size_t i = 0; i < listed; i++) join_if_apart(sheet, sets, walls[i].a, walls[i].b);
    free(walls);
    free(sets);
}

/* Is `room` the last of its set in the row from `first`, with none of the others open below? */
static bool is_last_hope(const sheet *sheet, size_t *sets, size_t first, size_t room) {
    for (size_t other = first; other < first + sheet->room_cols; other++) {
        if (set_of(sets, other) != set_of(sets, room)) continue;
        if (other > room || set_of(sets, other + sheet->room_cols) == set_of(sets, room))
            return false;
    }
    return true;
}

static void eller(const sheet *sheet) {
    const size_t across = rooms_across(sheet);
    size_t *sets = lone_sets(sheet);
    for (size_t row = 0; row < sheet->room_rows; row++) {
        const size_t first = row * across;
        const bool is_last = row + 1 == sheet->room_rows;
        for (size_t room = first; room + 1 < first + across; room++)
            if (is_last || draw(sheet->key, 2 * room) >> 63)
                join_if_apart(sheet, sets, room, room + 1);
        for (size_t room = first; !is_last && room < first + across; room++)
            if (draw(sheet->key, 2 * room + 1) >> 63 || is_last_hope(sheet, sets, first, room))
                join_if_apart(sheet, sets, room, room + across);
    }
    free(sets);
}

static void maze(const sheet *sheet, void (*carve)(const struct sheet *)) {
    for (size_t row = 0; row < sheet->rows; row += 2)
        for (size_t col = 0; col < sheet->cols; col += 2) *cell(sheet, row, col) = 1;
    carve(sheet);
    *cell(sheet, 2 * sheet->room_rows - 2, sheet->cols - 1) = 1;
    *cell(sheet, sheet->rows - 1, sheet->cols - 1) = 1;
}

uint8_t *plain_generate(const char *kind, size_t rows, size_t cols, uint64_t odds, uint64_t seed) {
    const sheet sheet = {rows,           cols,          (rows + 1) / 2,
                         (cols + 1) / 2, draw(seed, 0), zeroed(rows * cols, 1)};
    const bool is_braid = strcmp(kind, "braid") == 0;
    if (strcmp(kind, "open") == 0) memset(sheet.cells, 1, rows * cols);
    if (strcmp(kind, "noise") == 0) noise(&sheet, odds);
    if (strcmp(kind, "rooms") == 0) rooms(&sheet);
    if (strcmp(kind, "snake") == 0) snake(&sheet);
    if (strcmp(kind, "kruskal") == 0) maze(&sheet, kruskal);
    if (strcmp(kind, "eller") == 0) maze(&sheet, eller);
    if (strcmp(kind, "backtracker") == 0 || is_braid) maze(&sheet, backtracker);
    if (is_braid) add_loops(&sheet, draw(seed, 1));
    return sheet.cells;
}
