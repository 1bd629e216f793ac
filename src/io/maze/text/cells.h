/* Turns rows of symbols into a maze's cells and ends. Every form of text comes through here. */
#ifndef BREADTH_IO_MAZE_TEXT_CELLS_H
#define BREADTH_IO_MAZE_TEXT_CELLS_H

#include "io/maze/text/histogram.h"
#include "io/maze/text/outline.h"

/* A symbol, and where it was. */
typedef struct occurrence {
    uint32_t symbol;
    uint64_t line; /* 0: none yet */
    breadth_cell cell;
} occurrence;

typedef struct text_cells {
    loader *load;
    legend legend;
    histogram histogram;
    /* Walls and floors that need no second look: those in ASCII so far, and the latest of each
     * beyond. */
    uint8_t plain_meanings[256];
    uint32_t last_wide[2];
    uint64_t rows, width;
    bool is_ragged;  /* a short row ends in spaces */
    outline outline; /* of ragged rows */
    /* Rows wait in the loader if a later one may change them, by its width or by its marks. */
    bool holds_rows;
    uint32_t *lengths;
    size_t capacity;
    occurrence lone_marks[2]; /* the first for a start, and for a goal */
    uint64_t lone_counts[2];
    /* After a symbol with no meaning, a few more rows are read, only to complete the histogram. */
    occurrence unknown;
    uint64_t surveyed;
} text_cells;

/* Takes the legend's defaults from the loader's kind. */
void cells_begin(text_cells *cells, loader *load, bool is_ragged);

/* Whether 0 and 1 are wall and floor, and the histogram needs no more of them. */
static inline bool cells_take_plain_digits(const text_cells *cells) {
    return cells->plain_meanings['0'] == MEANS_WALL && cells->plain_meanings['1'] == MEANS_OPEN;
}

/* Adds symbols that run together, in valid UTF-8, to the row. */
bool cells_add(text_cells *cells, span symbols);

/* Writes the symbol that a separated cell stands for at *to, which moves on. `col` is for messages.
 * It takes no more room than the field, or one byte, so a row can be rewritten in place. */
bool cells_spell_field(text_cells *cells, span field, uint64_t col, char **to);

bool cells_end_row(text_cells *cells);

/* Call it whatever has failed. True if the loader has all the rows. */
bool cells_finish(text_cells *cells);

/* The digit for a value such as 1, 1.0, 0,00, 2.000e+00 or TRUE; else NUL. */
char digit_of_value(span text);

#endif
