#include "io/maze/values/read_table.h"

#include "io/input/number.h"
#include "io/input/text.h"
#include "io/maze/text/blocks.h"
#include "io/maze/text/layout.h"
#include "io/maze/text/read_json_rows.h"
#include "io/maze/values/notation.h"
#include "io/maze/values/table_heading.h"
#include "io/maze/values/values.h"

#include <math.h>

typedef struct table {
    loader *load;
    table_layout layout;
    notation notation;
    blocks blocks;
    bool empty_is_wall;
    /* Lines with nothing on them, and with only separators. Either kind may part layers. */
    bool has_blank_line, has_row_below_blank, has_empty_row;
    /* The first column: its first value and line, and whether it has counted up from there. */
    double first_value;
    uint64_t first_line;
    bool is_counting;
    size_t first_separators[2]; /* before and after the first row's value, if it has only one */
} table;

static void note_first_value(table *t, double value) {
    const uint64_t row = t->load->rows;
    if (row == 0) {
        t->first_value = value;
        t->first_line = t->load->in->line;
        t->is_counting = value == 0 || value == 1;
    }
    t->is_counting &= value == t->first_value + (double)row;
}

static bool take_label(table *t, span *line) {
    const span label = take_table_field(line, t->layout.separator);
    double value = NAN;
    const bool is_number = number_from_real(label, &value);
    note_first_value(t, value);
    if (t->layout.labels == LABELS_ANY ||
        (t->layout.labels == LABELS_WORDS ? !is_number : t->is_counting))
        return true;
    return input_fail(t->load->in,
                      "the first column looked like labels, but \"%s\" does not; remove the "
                      "labels, or mend the cells",
                      span_excerpt(label).text);
}

/* A spreadsheet's empty cell may be a 0, a missing value or ordinary ground. */
static bool add_empty_cell(table *t) {
    loader *load = t->load;
    if (t->empty_is_wall) return values_add(load, &(double){NAN}, 1);
    return input_fail(
        load->in,
        "cell %" PRIu64
        " of this row is empty; fill it, or give {format} csv if empty cells are walls",
        load->row.count + 1);
}

static bool add_fields(table *t, span line) {
    loader *load = t->load;
    const char separator = t->layout.separator;
    const uint64_t width = load->declared_cols ? load->declared_cols
                           : load->rows        ? load->cols
                                               : t->layout.width;
    const bool ends_in_empty = !span_is_empty(line) && line.end[-1] == separator;
    uint64_t empties = 0; /* since the last value */
    while (!span_is_empty(line)) {
        const span field = take_table_field(&line, separator);
        empties += span_is_empty(field);
        if (span_is_empty(field)) continue;
        for (; empties; empties--)
            if (!add_empty_cell(t)) return false;
        double value;
        if (!notation_read(&t->notation, load->in, field, load->row.count, &value)) return false;
        if (!load->row.count && !t->layout.labels) note_first_value(t, value);
        if (!values_add(load, &value, 1)) return false;
    }
    /* Those at the end are cells only as far as the width, unless every field is a cell. */
    for (empties += ends_in_empty; empties && (width ? load->row.count < width : t->empty_is_wall);
         empties--)
        if (!add_empty_cell(t)) return false;
    return true;
}

static bool add_wall_rows(table *t, uint64_t count, uint64_t width) {
    for (loader *load = t->load; count; count--) {
        while (load->row.count < width)
            if (!add_empty_cell(t)) return false;
        if (!loader_end_row(load)) return false;
    }
    return true;
}

/* The first row with a value in it gives the width of those above. */
static bool insert_top_rows(table *t) {
    loader *load = t->load;
    const uint64_t width = load->row.count;
    return load->rows || !t->empty_is_wall || !t->layout.empty_rows ||
           (loader_hold_row(load) && add_wall_rows(t, t->layout.empty_rows, width) &&
            loader_add_held(load, 0, width));
}

static size_t count_separators(const char *at, const char *end) {
    size_t count = 0;
    for (; at < end; at++) count += is_one_of(*at, ",;\t");
    return count;
}

/* Rows of one value pass for one column, unless the empty cells round them put them in several. */
static bool check_lone_value(table *t, span line) {
    const span value = span_trim(line, SPACES ",;");
    const size_t before = count_separators(line.begin, value.begin),
                 after = count_separators(value.end, line.end);
    size_t *first = t->first_separators;
    if (!t->load->rows) {
        first[0] = before;
        first[1] = after;
    }
    return before == first[0] || before + after != first[0] + first[1] ||
           input_fail(t->load->in, "this row's value is in another column than the first row's; "
                                   "fill the empty cells, or give {format} csv if they are walls");
}

static bool add_row(table *t, span line) {
    loader *load = t->load;
    const char separator = t->layout.separator;
    t->has_row_below_blank = t->has_blank_line;
    blocks_begin_row(&t->blocks, load, load->rows);
    if (!separator && !check_lone_value(t, line)) return false;
    if (!is_one_of(separator, ",;\t")) line = span_trim(line, SPACES ",;");
    for (char *at = line.begin; separator == ' ' && at < line.end; at++)
        if (*at == '\t') *at = ' ';
    for (size_t i = 0; i < t->layout.margin; i++)
        if (!span_is_empty(take_table_field(&line, separator)))
            return input_fail(load->in, "the first row starts with an empty cell; fill it, or give "
                                        "{format} csv if empty cells are walls");
    if (t->layout.labels && !take_label(t, &line)) return false;
    if (!(t->layout.has_digits_together ? values_add_digits(load, span_trim(line, "\""))
                                        : add_fields(t, line)))
        return false;
    if (t->layout.has_digits_together && load->rows && load->row.count != load->cols &&
        !load->declared_cols && !load->follows_blank_line)
        return input_fail(load->in,
                          "this row has %" PRIu64 " digits, but the first has %" PRIu64
                          "; if each row is one number, give {format} csv",
                          load->row.count, load->cols);
    const bool ended = insert_top_rows(t) && loader_end_row(load);
    load->follows_blank_line = false;
    return ended;
}

/* pandas and spreadsheets number their rows, and may do so under a heading like any other. */
static bool check_first_column(const table *t) {
    loader *load = t->load;
    const uint64_t fewest = t->layout.has_heading || t->first_value == 0 ? 3 : 5;
    if (t->layout.labels || !t->is_counting || load->rows < fewest || load->cols < 2 ||
        load->declared_cols || load->in->is_literal)
        return true;
    load->in->line = t->first_line;
    return input_fail(
        load->in,
        "the first column counts up, as labels do; remove it, or give {format} csv if it is cells");
}

/* Between rows, a line of separators may be one of empty cells. */
static bool end_block(table *t, span line, uint64_t *empty_rows) {
    loader *load = t->load;
    const bool is_empty_row = table_line_is_empty_row(line) &&
                              span_has(line, t->layout.separator) && t->layout.separator != ' ';
    t->has_empty_row |= is_empty_row;
    t->has_blank_line |= !is_empty_row;
    if (is_empty_row && !load->is_case && !load->in->how.layers && !load->declared_rows) {
        ++*empty_rows;
        return true;
    }
    return (!load->is_case || load->declared_rows) && blocks_end(&t->blocks, load, load->rows);
}

static bool add_empty_rows(table *t, uint64_t *count) {
    loader *load = t->load;
    if (*count &&
        !input_doubt(
            load->in,
            "the row above is empty; give {format} csv if it is a wall, {format} digits if it is "
            "nothing, {breadth_read_maze_cases} for several grids, or {layers} for a volume"))
        return false;
    const uint64_t walls = t->empty_is_wall ? *count : 0;
    *count = 0;
    return add_wall_rows(t, walls, load->cols);
}

static bool check_empty_rows_in_layers(const table *t) {
    input *in = t->load->in;
    if (!in->how.layers || !t->empty_is_wall || !t->has_row_below_blank || !t->has_empty_row)
        return true;
    in->line = 0;
    return input_fail(in, "a row of empty cells could be a wall or could part layers, as the blank "
                          "lines do; fill it or remove it");
}

bool read_table(loader *load) {
    input *in = load->in;
    table t = {.load = load, .empty_is_wall = input_format_is(in, "csv")};
    load->format = "digits";
    if (!table_heading_read(load, &t.layout)) return false;
    if (t.layout.is_array) return read_json_rows(load);
    uint64_t empty_rows = 0;
    for (span line; text_read_line(in, &line);) {
        const bool goes_on = table_line_is_blank(line)
                                 ? end_block(&t, line, &empty_rows)
                                 : add_empty_rows(&t, &empty_rows) && add_row(&t, line);
        if (!goes_on || (load->is_case && load->rows == load->declared_rows)) break;
    }
    return run_ok(&in->run) && check_empty_rows_in_layers(&t) &&
           (!t.empty_is_wall || add_empty_rows(&t, &empty_rows)) &&
           blocks_end(&t.blocks, load, load->rows) &&
           notation_check(&t.notation, in, t.layout.separator == ';', "csv") &&
           check_first_column(&t);
}
