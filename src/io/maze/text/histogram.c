#include "io/maze/text/histogram.h"

#include <stdio.h>

typedef struct phrase {
    char text[8 * MOST_SYMBOLS_COUNTED];
} phrase;

bool histogram_add(histogram *histogram, uint32_t symbol) {
    if (symbol < sizeof histogram->has_ascii) histogram->has_ascii[symbol] = true;
    size_t i = 0;
    while (i < histogram->count && histogram->found[i].symbol != symbol) i++;
    if (i == MOST_SYMBOLS_COUNTED || symbol == LONG_NUMBER) return true;
    histogram->count += i == histogram->count;
    histogram->found[i].symbol = symbol;
    return histogram->found[i].cells++ > 0;
}

bool histogram_has_visible_floor(const histogram *histogram, const legend *legend) {
    for (size_t i = 0; i < histogram->count; i++) {
        const uint32_t symbol = histogram->found[i].symbol;
        if (symbol != ' ' && legend_meaning(legend, symbol) == MEANS_OPEN) return true;
    }
    return false;
}

static void append(phrase *to, const char *text) {
    const size_t used = strlen(to->text);
    snprintf(to->text + used, sizeof to->text - used, "%s", text);
}

static phrase list_symbols(const histogram *histogram) {
    phrase list = {""};
    for (size_t i = 0; i < histogram->count; i++) {
        const uint32_t symbol = histogram->found[i].symbol;
        if (i) append(&list, " ");
        append(&list, symbol == ' ' ? "space" : symbol < ' ' ? "?" : symbol_spelling(symbol).text);
    }
    if (histogram->count == MOST_SYMBOLS_COUNTED) append(&list, " ...");
    return list;
}

/* A legend for the caller to try. Most mazes start with wall, and an end is a symbol used once. */
typedef struct guess {
    phrase walls;
    symbol_text ends[2];
    size_t end_count;
} guess;

static guess guess_legend(const histogram *histogram, const legend *legend) {
    guess guess = {0};
    bool has_marks = false;
    for (size_t i = 0; i < histogram->count; i++) {
        const uint32_t symbol = histogram->found[i].symbol;
        const meaning meant = legend_meaning(legend, symbol);
        const bool is_unknown = meant == MEANS_NOTHING,
                   is_lone = is_unknown && histogram->found[i].cells == 1;
        if (symbol <= ' ' || symbol == '\'') continue;
        has_marks |= meant > MEANS_OPEN && !is_unknown;
        if (is_lone && guess.end_count++ < 2)
            guess.ends[guess.end_count - 1] = symbol_spelling(symbol);
        const bool is_first = !*guess.walls.text && !is_lone;
        const bool is_line_drawing = symbol >= 0x2500 && symbol < 0x2580;
        if (meant == MEANS_WALL || is_line_drawing || (is_first && is_unknown))
            append(&guess.walls, symbol_spelling(symbol).text);
    }
    if (has_marks) guess.end_count = 0;
    return guess;
}

#define NO_MEANING                                                                                 \
    "cell %" PRIu64 " of this row is \"%s\", which has no meaning; the symbols found are: %s; "

bool histogram_refuse(const histogram *histogram, const legend *legend, input *in, uint32_t symbol,
                      uint64_t col) {
    if (symbol == '\t') return input_fail(in, "a tab has no fixed width in a drawing; use spaces");
    symbol_text shown = symbol_spelling(symbol < ' ' ? '?' : symbol);
    const phrase all = list_symbols(histogram);
    const guess guess = guess_legend(histogram, legend);
    if (in->how.wall_symbols || in->how.open_symbols)
        return input_fail(in, NO_MEANING "add it to {wall_symbols} or {open_symbols}", col + 1,
                          shown.text, all.text);
    if (legend->kind == MAZE_DIGITS)
        return input_fail(
            in,
            NO_MEANING
            "name the walls, as in {wall_symbols} '0' or {wall_symbols} '1', and any ends with "
            "{start_symbols} and {goal_symbols}; or see {costs}",
            col + 1, shown.text, all.text);
    if (!*guess.walls.text)
        return input_fail(in, NO_MEANING "name the walls with {wall_symbols}", col + 1, shown.text,
                          all.text);
    if (guess.end_count != 2)
        return input_fail(in,
                          NO_MEANING "name the walls, as in {wall_symbols} '%s', and any ends with "
                                     "{start_symbols} and {goal_symbols}",
                          col + 1, shown.text, all.text, guess.walls.text);
    return input_fail(
        in,
        NO_MEANING "name them, as in {wall_symbols} '%s' {start_symbols} '%s' {goal_symbols} '%s'",
        col + 1, shown.text, all.text, guess.walls.text, guess.ends[0].text, guess.ends[1].text);
}

/* Fences use + - and | together. Alone beside #, one of them is as often floor, or a drawn route.
 */
static bool check_fences(const bool *has, input *in) {
    const bool is_odd_one = has['#'] && has['+'] + has['-'] + has['|'] == 1;
    if (!is_odd_one && !(has['-'] && !has['|'] && !has['.'] && !has[' '])) return true;
    return input_doubt(in, "\"%c\" could be wall or floor; name the walls with {wall_symbols}",
                       has['-']   ? '-'
                       : has['+'] ? '+'
                                  : '|');
}

static bool check_named_terrain(const histogram *histogram, const legend *legend, input *in) {
    size_t seen[MEANS_NOTHING + 1] = {0};
    for (size_t i = 0; i < histogram->count; i++)
        seen[legend_meaning(legend, histogram->found[i].symbol)]++;
    seen[legend_meaning(legend, LONG_NUMBER)] += histogram->has_ascii[LONG_NUMBER];
    const meaning named = in->how.wall_symbols ? MEANS_WALL : MEANS_OPEN;
    return seen[named] || seen[!named] < 2 ||
           input_doubt(in,
                       "no cell is one of \"%s\"; the symbols found are: %s; name them all in "
                       "{wall_symbols} and {open_symbols}",
                       named == MEANS_WALL ? in->how.wall_symbols : in->how.open_symbols,
                       list_symbols(histogram).text);
}

/* "Any other symbol" swallows a mark that the caller has not named. It shows by being one of a
 * kind, or by standing beside the floor where the other end is marked. */
static bool check_unnamed_marks(const histogram *histogram, const legend *legend, loader *load) {
    const bool needs_start = loader_needs_start(load);
    if (legend->kind == MAZE_MAP || (!needs_start && !loader_needs_goal(load))) return true;
    size_t kinds = 0, rarest = 0;
    for (size_t i = 0; i < histogram->count; i++) {
        const uint32_t symbol = histogram->found[i].symbol;
        const meaning meant = legend_meaning(legend, symbol);
        if (meant == MEANS_START || meant == MEANS_GOAL || legend_names(legend->how, symbol))
            continue;
        if (kinds++ == 0 || histogram->found[rarest].symbol == ' ' ||
            (symbol != ' ' && histogram->found[i].cells <= histogram->found[rarest].cells))
            rarest = i;
    }
    const bool is_half_marked = load->starts.count || load->goals.count;
    const bool is_one_of_a_kind =
        histogram->found[rarest].cells == 1 && (legend->kind != MAZE_DIGITS || kinds <= 3);
    if (kinds < 2 || !(is_half_marked || is_one_of_a_kind)) return true;
    return input_doubt(load->in,
                       "\"%s\" may mark an end; name it in {start_symbols} or {goal_symbols}, or "
                       "else in {wall_symbols} or {open_symbols}",
                       symbol_spelling(histogram->found[rarest].symbol).text);
}

bool histogram_check_legend(const histogram *histogram, const legend *legend, loader *load) {
    input *in = load->in;
    if (legend->kind == MAZE_DRAWING && !legend_is_given(&in->how))
        return check_fences(histogram->has_ascii, in);
    return !legend_is_partial(&in->how) || histogram->count == MOST_SYMBOLS_COUNTED ||
           (check_named_terrain(histogram, legend, in) &&
            check_unnamed_marks(histogram, legend, load));
}
