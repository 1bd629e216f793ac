#include "puzzle/bounds/tiles.h"

#include "core/cpu.h"

#include <stdlib.h>

enum { MOST_SIDE = 64 };

/* On a board of one row, most goals are out of reach, and the search is trivial. */
static bool suits(const key_layout *layout) {
    const puzzle *puzzle = layout->orbits->puzzle;
    if (!is_sliding(puzzle)) return false;
    const unsigned rows = puzzle->places / puzzle->columns;
    return least_of(rows, puzzle->columns) > 1 && most_of(rows, puzzle->columns) <= MOST_SIDE;
}

/* The blank is bound for no line. */
static void aim(const key_layout *layout, const uint32_t *cells, destination *target) {
    const puzzle *puzzle = layout->orbits->puzzle;
    target[0] = (destination){-1, -1};
    for (unsigned tile = 1; tile < puzzle->places; tile++)
        target[tile] = (destination){(int16_t)(cells[tile] % puzzle->columns),
                                     (int16_t)(cells[tile] / puzzle->columns)};
}

/* Of the tiles in a line that belong there, all but a longest rising sequence must leave it.
 * Patience sorting finds that: `tops` has a bit for the top of each pile. */
INLINE uint32_t count_conflicts(const destination *cell, size_t spacing, unsigned length,
                                bool is_row, int line) {
    uint64_t tops = 0;
    uint32_t conflicts = 0;
    for (unsigned i = 0; i < length; i++, cell += spacing) {
        const uint64_t own = (uint64_t)((is_row ? cell->y : cell->x) == line)
                             << ((is_row ? cell->x : cell->y) & (MOST_SIDE - 1));
        const uint64_t above = tops & -own;
        conflicts += above != 0;
        tops = (tops | own) ^ (above & -above);
    }
    return conflicts;
}

typedef struct board {
    unsigned rows, columns;
    destination *cells;                               /* of the tile in each */
    uint32_t in_row[MOST_SIDE], in_column[MOST_SIDE]; /* the conflicts */
} board;

INLINE uint32_t row_conflicts(const board *b, int y) {
    return count_conflicts(b->cells + (size_t)y * b->columns, 1, b->columns, true, y);
}

INLINE uint32_t column_conflicts(const board *b, int x) {
    return count_conflicts(b->cells + x, b->columns, b->rows, false, x);
}

INLINE uint32_t measure(board *b) {
    uint32_t steps = 0;
    const destination *cell = b->cells;
    for (int y = 0; y < (int)b->rows; y++) {
        for (int x = 0; x < (int)b->columns; x++, cell++)
            // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): each has a tile
            steps += (uint32_t)(abs(cell->x - x) + abs(cell->y - y));
        steps += 2 * (b->in_row[y] = row_conflicts(b, y));
    }
    for (int x = 0; x < (int)b->columns; x++)
        steps += 2 * (b->in_column[x] = column_conflicts(b, x));
    return steps;
}

/* How the bound changes as a tile crosses from one line to the next. Only its own line's conflicts
 * can change. */
INLINE uint32_t change_by_slide(board *b, unsigned from, unsigned blank, bool crosses_rows,
                                int from_line, int to_line) {
    const destination tile = b->cells[from], none = b->cells[blank];
    const int line = crosses_rows ? tile.y : tile.x;
    uint32_t change = (uint32_t)(abs(line - to_line) - abs(line - from_line));
    b->cells[blank] = tile;
    b->cells[from] = none;
    change += 2 * (crosses_rows ? row_conflicts(b, line) - b->in_row[line]
                                : column_conflicts(b, line) - b->in_column[line]);
    b->cells[blank] = none;
    b->cells[from] = tile;
    return change;
}

INLINE uint32_t estimate_board(const puzzle *puzzle, unsigned rows, unsigned columns,
                               const destination *target, const uint32_t *cell_of, direction way,
                               uint32_t *after) {
    destination cells[MOST_PLACES];
    board b;
    b.rows = rows, b.columns = columns, b.cells = cells;
    for (unsigned tile = 0; tile < rows * columns; tile++) cells[cell_of[tile]] = target[tile];
    const unsigned blank = cell_of[0];
    const int x = (int)(blank % columns), y = (int)(blank / columns);
    const uint32_t steps = measure(&b) - (uint32_t)(x + 1 + y + 1); /* less the blank's */
    for (unsigned slide = 0; slide < SLIDES; slide++) {
        const unsigned from = puzzle->neighbours[blank][slide];
        const bool crosses_rows = slide <= SLIDE_DOWN;
        const int line = crosses_rows ? y : x, from_line = slide % 2 ? line + 1 : line - 1;
        after[slide ^ (way == BACKWARD)] =
            from == NOWHERE
                ? UINT32_MAX
                : steps + change_by_slide(&b, from, blank, crosses_rows, from_line, line);
    }
    return steps;
}

static uint32_t estimate(const key_layout *layout, const destination *target,
                         const uint32_t *cell_of, direction way, uint32_t *after) {
    const puzzle *puzzle = layout->orbits->puzzle;
    const unsigned columns = puzzle->columns, rows = puzzle->places / columns;
    /* The common sizes get loops of their own, unrolled. */
    if (rows == 4 && columns == 4) return estimate_board(puzzle, 4, 4, target, cell_of, way, after);
    if (rows == 5 && columns == 5) return estimate_board(puzzle, 5, 5, target, cell_of, way, after);
    return estimate_board(puzzle, rows, columns, target, cell_of, way, after);
}

/* Each slide takes one tile a step nearer or further, and conflicts count double. */
const estimator tile_estimator = {suits, aim, estimate, .stride = 2,
                                  .most_a_piece = 2 * MOST_SIDE + 4};
