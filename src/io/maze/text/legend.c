#include "io/maze/text/legend.h"

#include "io/input/text.h"

#include <utf8proc.h>

static const struct defaults {
    const char *walls, *floors;
} DEFAULTS[] = {
    [MAZE_DIGITS] = {"0", "1"},
    [MAZE_DRAWING] = {"#█+-|", ". "},
    [MAZE_MAP] = {"@OTW", ".GSE"},
};

symbol_text symbol_spelling(uint32_t symbol) {
    symbol_text spelt = {{0}};
    utf8proc_encode_char((int32_t)symbol, (uint8_t *)spelt.text);
    return spelt;
}

static bool is_among(uint32_t symbol, const char *symbols) {
    if (!symbols) return false;
    return symbol < 0x80 ? is_one_of((int)symbol, symbols)
                         : strstr(symbols, symbol_spelling(symbol).text) != NULL;
}

bool legend_is_given(const breadth_read_options *how) {
    return how->wall_symbols || how->open_symbols || how->start_symbols || how->goal_symbols;
}

bool legend_names(const breadth_read_options *how, uint32_t symbol) {
    return is_among(symbol, how->wall_symbols) || is_among(symbol, how->open_symbols) ||
           is_among(symbol, how->start_symbols) || is_among(symbol, how->goal_symbols);
}

bool legend_check(input *in) {
    const breadth_read_options *how = &in->how;
    const char *const lists[] = {how->wall_symbols, how->open_symbols, how->start_symbols,
                                 how->goal_symbols};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        if (!lists[i]) continue;
        span rest = {(char *)lists[i], strchr(lists[i], '\0')};
        if (text_valid_end(rest) != rest.end)
            return input_fail(in, "the symbols of the legend must be UTF-8");
        while (!span_is_empty(rest)) {
            const uint32_t symbol = span_take_character(&rest);
            const int marks =
                is_among(symbol, how->start_symbols) + is_among(symbol, how->goal_symbols);
            const bool is_open = marks || is_among(symbol, how->open_symbols);
            if (!is_variation_selector(symbol) &&
                (marks > 1 || (is_open && is_among(symbol, how->wall_symbols))))
                return input_fail(in,
                                  "\"%s\" has two meanings among {wall_symbols}, {open_symbols}, "
                                  "{start_symbols} and {goal_symbols}",
                                  symbol_spelling(symbol).text);
        }
    }
    return true;
}

/* Whether the caller may have meant a number such as 255 or -1, and not its characters. */
static bool spells_long_number(const char *symbols) {
    for (const char *at = symbols; at && *at; at++)
        if ((is_digit(at[0]) || is_one_of(at[0], "-.")) && is_digit(at[1])) return true;
    return false;
}

meaning legend_terrain(const legend *legend, uint32_t symbol) {
    const breadth_read_options *how = legend->how;
    if (is_among(symbol, how->wall_symbols)) return MEANS_WALL;
    if (is_among(symbol, how->open_symbols)) return MEANS_OPEN;
    if (!how->wall_symbols && !how->open_symbols)
        return is_among(symbol, DEFAULTS[legend->kind].walls)    ? MEANS_WALL
               : is_among(symbol, DEFAULTS[legend->kind].floors) ? MEANS_OPEN
                                                                 : MEANS_NOTHING;
    /* "Every other symbol" must not swallow a separator, or a number that the caller tried to name.
     */
    if (!legend_is_partial(how) || symbol == '\t' ||
        (legend->kind != MAZE_DRAWING && is_among(symbol, CSV_PUNCTUATION)) ||
        (symbol == LONG_NUMBER &&
         (spells_long_number(how->wall_symbols) || spells_long_number(how->open_symbols) ||
          spells_long_number(how->start_symbols) || spells_long_number(how->goal_symbols))))
        return MEANS_NOTHING;
    return how->wall_symbols ? MEANS_OPEN : MEANS_WALL;
}

/* Among digits, nothing says which is the wall until the caller does, so letters are refused. */
static bool has_default_marks(const legend *legend) {
    return legend->kind == MAZE_DRAWING ||
           (legend->kind == MAZE_DIGITS &&
            (legend->how->wall_symbols || legend->how->open_symbols));
}

meaning legend_meaning(const legend *legend, uint32_t symbol) {
    const breadth_read_options *how = legend->how;
    if (is_among(symbol, how->start_symbols)) return MEANS_START;
    if (is_among(symbol, how->goal_symbols)) return MEANS_GOAL;
    if (has_default_marks(legend) && !is_among(symbol, how->wall_symbols)) {
        /* A mark that is listed as floor may be the only G, or a field of grass. */
        const bool is_listed = is_among(symbol, how->open_symbols);
        if (!how->start_symbols && is_among(symbol, "Ss"))
            return is_listed ? MEANS_LONE_START : MEANS_START;
        if (!how->goal_symbols && is_among(symbol, "EGeg"))
            return is_listed ? MEANS_LONE_GOAL : MEANS_GOAL;
        if (!how->start_symbols && !how->goal_symbols && is_among(symbol, "ABab"))
            return is_among(symbol, "Aa") ? MEANS_LONE_START : MEANS_LONE_GOAL;
    }
    return legend_terrain(legend, symbol);
}

void legend_init(legend *legend, const breadth_read_options *how, maze_kind kind) {
    *legend = (struct legend){.how = how, .kind = kind};
    legend->has_plain_digits =
        legend_meaning(legend, '0') == MEANS_WALL && legend_meaning(legend, '1') == MEANS_OPEN;
    for (const char *mark = "SEGABsegab"; *mark; mark++) {
        const meaning meant = legend_meaning(legend, (uint32_t)*mark);
        legend->has_lone_marks |= meant == MEANS_LONE_START || meant == MEANS_LONE_GOAL;
    }
}
