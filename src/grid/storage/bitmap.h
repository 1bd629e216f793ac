/* A bit for each cell, in blocks: 16 x 16 cells of a flat grid, or 8 x 8 x 8 of a volume.
 *
 * A window is two blocks along each axis, and its middle is as large as one. Blocks are set off by
 * half their side, so that the windows' middles cover the grid from its first cell:
 *
 *     +-------+-------+
 *     |   ....|....   |    A stride is as many levels as the margin round the middle is wide,
 *     |   :   |   :   |    so no walk from the middle leaves the window within one.
 *     +-------+-------+
 *     |   :...|...:   |
 *     |       |       |
 *     +-------+-------+
 *
 * Functions take the axes apart from the bitmap, so that kernels can give them as a constant. */
#ifndef BREADTH_GRID_STORAGE_BITMAP_H
#define BREADTH_GRID_STORAGE_BITMAP_H

#include "core/run.h"
#include "grid/storage/point.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "blocks are read at several widths");

enum { MOST_BLOCK_WORDS = 8, MOST_WINDOW_WORDS = 64, MOST_STRIDE_LEVELS = 8 };

static inline unsigned block_side(unsigned axes) { return axes == 3 ? 8 : 16; }
static inline unsigned block_words(unsigned axes) { return axes == 3 ? 8 : 4; }
static inline unsigned window_blocks(unsigned axes) { return axes == 3 ? 8 : 4; }
static inline unsigned window_words(unsigned axes) { return axes == 3 ? 64 : 16; }
static inline unsigned stride_levels(unsigned axes) { return block_side(axes) / 2; }

/* So much along each axis that there is. */
static inline point along_axes(unsigned axes, uint64_t cells) {
    return (point){axes == 3 ? cells : 0, cells, cells};
}

/* The coordinates of a block, or of the window that begins with it, in one word. */
typedef uint64_t place;

#define PLACE_BITS_AN_AXIS(axes) ((axes) == 3 ? 21 : 32)
#define PLACE_AT(axes, layer, row, col)                                                            \
    (((((place)(layer) << PLACE_BITS_AN_AXIS(axes)) + (place)(row)) << PLACE_BITS_AN_AXIS(axes)) + \
     (place)(col))

static inline place place_of(unsigned axes, point at) {
    return PLACE_AT(axes, at.layer, at.row, at.col);
}

static inline point place_point(unsigned axes, place at) {
    const unsigned bits = PLACE_BITS_AN_AXIS(axes);
    const uint64_t field = (UINT64_C(1) << bits) - 1;
    return (point){at >> bits >> bits, at >> bits & field, at & field};
}

/* The window whose middle holds a cell. */
static inline point window_holding(unsigned axes, point cell) {
    const unsigned shift = axes == 3 ? 3 : 4;
    return (point){cell.layer >> shift, cell.row >> shift, cell.col >> shift};
}

static inline box window_middle(unsigned axes, place window) {
    const point at = place_point(axes, window);
    const uint64_t side = block_side(axes);
    const point first = {at.layer * side, at.row * side, at.col * side};
    return (box){first, point_plus(first, along_axes(axes, side - 1))};
}

/* Of one of a window's blocks, which are numbered in reading order. */
static inline place window_part(unsigned axes, place window, unsigned part) {
    return window + PLACE_AT(axes, part / 4, part / 2 % 2, part % 2);
}

/* The bits of one word of such a block that are in the window's middle. */
static inline uint64_t middle_bits(unsigned axes, unsigned part, unsigned word) {
    if (axes == 3 && word / 4 == part / 4) return 0;
    const uint64_t cols = part % 2 ? 0x0f0f0f0f : 0xf0f0f0f0;
    return part / 2 % 2 ? cols : cols << 32;
}

/* Some blocks, from the first of them: the words to the next along each axis. */
typedef struct block_view {
    uint64_t *words;
    size_t across, down, back;
} block_view;

static inline uint64_t *view_block(unsigned axes, block_view view, point at) {
    return view.words + (axes == 3 ? at.layer * view.back : 0) + at.row * view.down +
           at.col * view.across;
}

static inline block_view view_from(unsigned axes, block_view view, place at) {
    view.words = view_block(axes, view, place_point(axes, at));
    return view;
}

/* Of blocks in reading order, each `words` from the last. */
static inline block_view view_of(uint64_t *first, point blocks, size_t words) {
    return (block_view){first, words, words * blocks.col, words * blocks.col * blocks.row};
}

static inline block_view view_of_window(unsigned axes, uint64_t *words) {
    return view_of(words, (point){2, 2, 2}, block_words(axes));
}

/* A flat block is coloured like a chessboard, since a straight move always changes colour: a search
 * from one cell then works on half the bits at each level. It has a word for the even rows and a
 * word for the odd rows of each colour. A volume's block has a word for each layer. In either, a
 * byte is a row. These take and give cells counted from the corner of a view. */
static inline unsigned word_holding(unsigned axes, point cell) {
    return (unsigned)(axes == 3 ? cell.layer % 8 : (cell.row + cell.col) % 2 * 2 + cell.row % 2);
}

static inline unsigned bit_holding(unsigned axes, point cell) {
    const unsigned apart = axes == 3 ? 0 : 1;
    return (unsigned)((cell.row >> apart) % 8 * 8 + (cell.col >> apart) % 8);
}

static inline point cell_of_bit(unsigned axes, unsigned word, unsigned bit) {
    if (axes == 3) return (point){word, bit / 8, bit % 8};
    return (point){0, word % 2 + bit / 8 * 2, (word / 2 + word) % 2 + bit % 8 * 2};
}

static inline bool view_has(unsigned axes, block_view view, point cell) {
    const uint64_t *holder = view_block(axes, view, window_holding(axes, cell));
    return holder[word_holding(axes, cell)] >> bit_holding(axes, cell) & 1;
}

/* A grid's cell, counted from the corner of its first block. */
static inline point with_margin(unsigned axes, point cell) {
    return point_plus(cell, along_axes(axes, stride_levels(axes)));
}

typedef enum colour { BLACK, WHITE, BOTH_COLOURS } colour;

static inline colour colour_of(point cell) { return (cell.layer + cell.row + cell.col) % 2; }

#endif
