/* A rectangle of a maze's rooms. Where it meets another it has a seam, and the rooms along its
 * seams are its terminals. They are numbered side by side: top, bottom, left, right. */
#ifndef BREADTH_GRID_GENERATE_PIECE_H
#define BREADTH_GRID_GENERATE_PIECE_H

#include <breadth/grid.h>

/* One with a seam below has several rows, and one with a seam to the right several columns. */
typedef struct piece {
    uint64_t top, left, rows, cols;
    bool seam_above, seam_below, seam_left, seam_right;
} piece;

#define NO_TERMINAL UINT32_MAX

/* The corners count with the top and bottom, so these are the terminals on the left or right. */
static inline uint64_t piece_inner_rows(const piece *piece) {
    return piece->rows - piece->seam_above - piece->seam_below;
}

static inline uint32_t piece_terminals(const piece *piece) {
    return (uint32_t)(piece->cols * piece->seam_above + piece->cols * piece->seam_below +
                      piece_inner_rows(piece) * piece->seam_left +
                      piece_inner_rows(piece) * piece->seam_right);
}

static inline breadth_cell piece_room_of(const piece *piece, uint64_t terminal) {
    const uint64_t above = piece->cols * piece->seam_above, below = piece->cols * piece->seam_below;
    const uint64_t left = piece_inner_rows(piece) * piece->seam_left;
    if (terminal < above) return (breadth_cell){piece->top, piece->left + terminal};
    terminal -= above;
    if (terminal < below)
        return (breadth_cell){piece->top + piece->rows - 1, piece->left + terminal};
    terminal -= below;
    const uint64_t row = piece->top + piece->seam_above + terminal;
    if (terminal < left) return (breadth_cell){row, piece->left};
    return (breadth_cell){row - left, piece->left + piece->cols - 1};
}

static inline uint32_t piece_terminal_at(const piece *piece, breadth_cell room) {
    const uint64_t above = piece->cols * piece->seam_above, below = piece->cols * piece->seam_below;
    const uint64_t left = piece_inner_rows(piece) * piece->seam_left;
    const uint64_t row = room.row - piece->top, col = room.col - piece->left;
    if (piece->seam_above && row == 0) return (uint32_t)col;
    if (piece->seam_below && row == piece->rows - 1) return (uint32_t)(above + col);
    const uint64_t on_left = above + below + row - piece->seam_above;
    if (piece->seam_left && col == 0) return (uint32_t)on_left;
    if (piece->seam_right && col == piece->cols - 1) return (uint32_t)(on_left + left);
    return NO_TERMINAL;
}

#endif
