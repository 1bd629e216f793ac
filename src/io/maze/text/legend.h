/* What the symbols of a text maze mean: its form's defaults, under the caller's choices. */
#ifndef BREADTH_IO_MAZE_TEXT_LEGEND_H
#define BREADTH_IO_MAZE_TEXT_LEGEND_H

#include "io/maze/loader.h"

typedef enum meaning {
    MEANS_WALL,
    MEANS_OPEN,
    MEANS_START,
    MEANS_GOAL,
    /* Such as A and B: the ends only if there is one of each, and no other mark. */
    MEANS_LONE_START,
    MEANS_LONE_GOAL,
    MEANS_NOTHING,
} meaning;

/* Stands for a cell such as 255 or -1, which no one character spells. Text never holds a NUL. */
enum { LONG_NUMBER = '\0' };

typedef struct legend {
    const breadth_read_options *how;
    maze_kind kind;
    bool has_plain_digits; /* 0 is wall and 1 is open */
    bool has_lone_marks;
} legend;

bool legend_is_given(const breadth_read_options *how);

/* Whether the caller names only walls or only floor, so that every other symbol is a cell too. */
static inline bool legend_is_partial(const breadth_read_options *how) {
    return !how->wall_symbols != !how->open_symbols;
}

/* Whether the caller gives this symbol a meaning. */
bool legend_names(const breadth_read_options *how, uint32_t symbol);

/* Fails unless the caller's symbols are text, with one meaning each. */
bool legend_check(input *in);

void legend_init(legend *legend, const breadth_read_options *how, maze_kind kind);
meaning legend_meaning(const legend *legend, uint32_t symbol);

/* What the symbol means where it marks no end: wall, open or nothing. */
meaning legend_terrain(const legend *legend, uint32_t symbol);

/* It only chooses how the emoji before it is drawn, so it is no symbol. */
static inline bool is_variation_selector(uint32_t code) { return code >= 0xfe00 && code <= 0xfe0f; }

typedef struct symbol_text {
    char text[8];
} symbol_text;

symbol_text symbol_spelling(uint32_t symbol);

#endif
