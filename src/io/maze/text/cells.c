#include "io/maze/text/cells.h"

#include "io/input/number.h"

enum { MOST_CELLS_SURVEYED = 1 << 22 };

void cells_begin(text_cells *cells, loader *load, bool is_ragged) {
    *cells = (text_cells){.load = load, .is_ragged = is_ragged};
    memset(cells->plain_meanings, MEANS_NOTHING, sizeof cells->plain_meanings);
    legend_init(&cells->legend, &load->in->how, load->kind);
    cells->holds_rows = is_ragged || cells->legend.has_lone_marks;
}

static bool refuse_unknown(text_cells *cells) {
    input *in = cells->load->in;
    in->line = cells->unknown.line;
    return histogram_refuse(&cells->histogram, &cells->legend, in, cells->unknown.symbol,
                            cells->unknown.cell.col);
}

/* Any symbol, with all the care that a mark, an unknown one or a wide character needs. */
static bool add_symbol(text_cells *cells, uint32_t symbol) {
    loader *load = cells->load;
    run *run = &load->in->run;
    const occurrence here = {symbol, load->in->line, {cells->rows, load->row.count}};
    meaning meant = legend_meaning(&cells->legend, symbol);
    const bool is_plain = histogram_add(&cells->histogram, symbol) && meant <= MEANS_OPEN;
    if (is_plain && symbol < 0x80) cells->plain_meanings[symbol] = (uint8_t)meant;
    if (is_plain && symbol >= 0x80) cells->last_wide[meant] = symbol;
    if (meant == MEANS_START || meant == MEANS_GOAL)
        /* An end is open even under `invert`, which will flip this bit with the rest. */
        return cell_list_add(run, meant == MEANS_START ? &load->starts : &load->goals, here.cell) &&
               bit_list_push(run, &load->row, !load->in->how.invert);
    if (meant == MEANS_LONE_START || meant == MEANS_LONE_GOAL) {
        const bool is_goal = meant == MEANS_LONE_GOAL;
        occurrence *first = &cells->lone_marks[is_goal];
        if (cells->lone_counts[is_goal]++ == 0 ||
            legend_terrain(&cells->legend, first->symbol) != MEANS_NOTHING)
            *first = here;
        meant = legend_terrain(&cells->legend, symbol);
    } else if (meant == MEANS_NOTHING && !cells->unknown.line) {
        cells->unknown = here;
    }
    return bit_list_push(run, &load->row, meant == MEANS_OPEN);
}

/* Takes up to 64 plain walls and floors, of kinds that the histogram has, off the front. */
static uint64_t take_plain_symbols(const text_cells *cells, span *symbols, uint64_t *word) {
    const uint8_t *plain = cells->plain_meanings;
    uint64_t count = 0, bits = 0;
    char *at = symbols->begin;
    /* Eight at a time, with one test for them all. */
    for (; count < 64 && symbols->end - at >= 8; count += 8, at += 8) {
        uint64_t meanings = 0;
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) meanings |= (uint64_t)plain[(uint8_t)at[i]] << 8 * i;
        if (meanings & ~EACH_BYTE) break;
        bits |= gather_low_bits(meanings) << count;
    }
    for (; count < 64 && at < symbols->end; count++) {
        uint64_t meant = plain[(uint8_t)*at];
        span rest = {at, symbols->end};
        const uint32_t symbol = span_take_character(&rest);
        if (symbol >= 0x80)
            meant = symbol == cells->last_wide[MEANS_WALL]   ? MEANS_WALL
                    : symbol == cells->last_wide[MEANS_OPEN] ? MEANS_OPEN
                                                             : MEANS_NOTHING;
        if (meant > MEANS_OPEN) break;
        at = rest.begin;
        bits |= meant << count;
    }
    symbols->begin = at;
    *word = bits;
    return count;
}

bool cells_add(text_cells *cells, span symbols) {
    input *in = cells->load->in;
    bit_list *row = &cells->load->row;
    if (cells_take_plain_digits(cells) && row->count % 64 == 0) {
        uint64_t *words = bit_list_extend(&in->run, row, span_length(symbols));
        if (!words) return false;
        if (pack_digits(symbols.begin, span_length(symbols), words)) return true;
        row->count -= span_length(symbols);
    }
    while (!span_is_empty(symbols)) {
        uint64_t word;
        const uint64_t count = take_plain_symbols(cells, &symbols, &word);
        if (count) {
            if (!bit_list_append(&in->run, row, &word, 0, count)) return false;
        } else {
            const uint32_t symbol = span_take_character(&symbols);
            if (!is_variation_selector(symbol) && !add_symbol(cells, symbol)) return false;
        }
        if (!input_poll(in, count)) return false;
    }
    return true;
}

char digit_of_value(span text) {
    if (span_length(text) > 1 && text.begin[0] == '0' && is_digit(text.begin[1]))
        return '\0'; /* "01" is more likely two cells */
    uint64_t value;
    if (number_from_decimal(text, &value)) return (char)(value <= 9 ? '0' + value : 0);
    return (char)(span_is(text, "true") ? '1' : span_is(text, "false") ? '0' : 0);
}

static bool is_one_symbol(span text) {
    span_take_character(&text);
    return span_is_empty(text) ||
           (is_variation_selector(span_take_character(&text)) && span_is_empty(text));
}

bool cells_spell_field(text_cells *cells, span field, uint64_t col, char **to) {
    input *in = cells->load->in;
    if (!span_is_empty(field) && is_one_symbol(field)) {
        *to = (char *)memmove(*to, field.begin, span_length(field)) + span_length(field);
        return true;
    }
    const char digit = digit_of_value(field);
    const bool is_blank = span_is_empty(field) && cells->legend.kind == MAZE_DRAWING;
    if (digit || is_blank ||
        (is_number(field) && legend_meaning(&cells->legend, LONG_NUMBER) != MEANS_NOTHING)) {
        *(*to)++ = (char)(is_blank ? ' ' : digit ? digit : LONG_NUMBER);
        return true;
    }
    if (cells->unknown.line) return refuse_unknown(cells);
    if (span_is_empty(field))
        return input_fail(in, "cell %" PRIu64 " of this row is empty", col + 1);
    if (!is_number(field) && number_from_value(field, &(double){0}))
        return input_fail(
            in,
            "cell %" PRIu64
            " of this row is \"%s\"; it must be 0, 1 or one symbol, or else give {costs}",
            col + 1, span_excerpt(field).text);
    if (!is_number(field))
        return input_fail(in,
                          "cell %" PRIu64
                          " of this row is \"%s\"; it must be 0, 1 or one symbol (see "
                          "{wall_symbols}, and {format} drawn if spaces are floor)",
                          col + 1, span_excerpt(field).text);
    return input_fail(
        in,
        "cell %" PRIu64
        " of this row is \"%s\", but a symbol is one character; to read it, name only "
        "the other kind of cell, as in {wall_symbols} 0 or {open_symbols} 0, or give {costs} if "
        "these are costs",
        col + 1, span_excerpt(field).text);
}

bool cells_end_row(text_cells *cells) {
    loader *load = cells->load;
    const uint64_t length = load->row.count, index = cells->rows++;
    if (cells->unknown.line) {
        load->row.count = 0;
        cells->surveyed += length + 1;
        return cells->surveyed < MOST_CELLS_SURVEYED || refuse_unknown(cells);
    }
    if (!cells->holds_rows) return loader_end_row(load);
    if (!loader_check_height(load, index) ||
        (!cells->is_ragged && !loader_check_width(load, index)))
        return false;
    if (length > BREADTH_MAX_GRID_SIDE) return loader_check_size(load, 1, length);
    if (!memory_reserve(&load->in->run, &cells->lengths, &cells->capacity, cells->rows,
                        sizeof *cells->lengths))
        return false;
    cells->lengths[index] = (uint32_t)length;
    cells->width = most_of(cells->width, length);
    return loader_hold_row(load);
}

static bool settle_lone_marks(text_cells *cells) {
    loader *load = cells->load;
    const bool are_ends = cells->lone_counts[0] == 1 && cells->lone_counts[1] == 1 &&
                          !load->starts.count && !load->goals.count;
    for (size_t i = 0; i < 2; i++) {
        const occurrence mark = cells->lone_marks[i];
        if (are_ends && !cell_list_add(&load->in->run, i ? &load->goals : &load->starts, mark.cell))
            return false;
        if (!are_ends && mark.line && !cells->unknown.line &&
            legend_terrain(&cells->legend, mark.symbol) == MEANS_NOTHING)
            cells->unknown = mark;
        if (!are_ends) cells->lone_marks[i].line = 0;
    }
    return true;
}

/* Drops the indent from the places of the marks. */
static void shift_marks(text_cells *cells, uint64_t indent) {
    loader *load = cells->load;
    for (size_t i = 0; i < load->starts.count; i++) load->starts.cells[i].col -= indent;
    for (size_t i = 0; i < load->goals.count; i++) load->goals.cells[i].col -= indent;
    for (size_t i = 0; i < 2; i++) cells->lone_marks[i].cell.col -= indent;
}

/* The row starts at `first` among the held cells. */
static bool restore_row(text_cells *cells, uint64_t row, uint64_t first) {
    loader *load = cells->load;
    input *in = load->in;
    const uint64_t indent = least_of(cells->outline.first, cells->lengths[row]);
    const uint64_t length = cells->lengths[row] - indent;
    const meaning padding = legend_meaning(&cells->legend, ' ');
    if (length < cells->width && padding > MEANS_OPEN)
        return input_fail(in,
                          "row %" PRIu64 " is short, and a space has no meaning; add one to "
                          "{wall_symbols} or {open_symbols}",
                          row + 1);
    if (!loader_add_held(load, first + indent, least_of(length, cells->width)) ||
        !bit_list_pad(&in->run, &load->row, cells->width, padding == MEANS_OPEN))
        return false;
    for (const occurrence *mark = cells->lone_marks; mark < cells->lone_marks + 2; mark++)
        if (mark->line && mark->cell.row == row &&
            bit_at(load->row.words, mark->cell.col) == in->how.invert)
            load->row.words[mark->cell.col / 64] ^= UINT64_C(1) << mark->cell.col % 64;
    return true;
}

static bool add_held_rows(text_cells *cells) {
    loader *load = cells->load;
    if (cells->outline.rows) {
        const bool blank_is_floor = legend_meaning(&cells->legend, ' ') == MEANS_OPEN &&
                                    !histogram_has_visible_floor(&cells->histogram, &cells->legend);
        outline_settle(&cells->outline, load, blank_is_floor);
        cells->width = cells->outline.width;
        shift_marks(cells, cells->outline.first);
    }
    if (cells->rows && !loader_check_size(load, cells->rows, cells->width)) return false;
    load->expected_rows = cells->rows;
    uint64_t open_at_left = 0, open_at_right = 0;
    for (uint64_t row = 0, first = 0; row < cells->rows; first += cells->lengths[row++]) {
        if (!restore_row(cells, row, first)) return false;
        open_at_left += bit_at(load->row.words, 0);
        open_at_right += bit_at(load->row.words, cells->width - 1);
        if (!loader_end_row(load)) return false;
    }
    return outline_check(&cells->outline, load->in, open_at_left, open_at_right);
}

/* Otherwise a slip in naming an end would quietly put it in a corner. */
static bool check_named_ends(const loader *load) {
    const breadth_read_options *how = &load->in->how;
    if (how->start_symbols && loader_needs_start(load))
        return input_fail(load->in, "{start_symbols} matches no cell");
    return !how->goal_symbols || !loader_needs_goal(load) ||
           input_fail(load->in, "{goal_symbols} matches no cell");
}

bool cells_finish(text_cells *cells) {
    loader *load = cells->load;
    input *in = load->in;
    const bool done = run_ok(&in->run) && settle_lone_marks(cells) &&
                      (!cells->unknown.line || refuse_unknown(cells)) &&
                      (!cells->holds_rows || add_held_rows(cells)) && check_named_ends(load) &&
                      histogram_check_legend(&cells->histogram, &cells->legend, load);
    memory_free(&in->run, cells->lengths);
    return done;
}
