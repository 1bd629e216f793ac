#include "cli/output/rows.h"

#include <math.h>
#include <utf8proc.h>

enum { MOST_COLUMNS = 40 };

struct row {
    text *out; /* NULL while a table is measured */
    row_format format;
    bool is_header;
    size_t column, widths[MOST_COLUMNS];
    text value;
};

/* On a terminal. */
static size_t width_of(const char *string) {
    size_t width = 0;
    while (*string) {
        utf8proc_int32_t letter;
        const utf8proc_ssize_t length =
            utf8proc_iterate((const utf8proc_uint8_t *)string, -1, &letter);
        width += length > 0 ? (size_t)utf8proc_charwidth(letter) : 1;
        string += length > 0 ? length : 1;
    }
    return width;
}

static void add_table_cell(row *row, const char *shown, bool to_left) {
    size_t *most = &row->widths[row->column];
    const size_t width = width_of(shown);
    if (width > *most) *most = width;
    if (!row->out) return;
    const int spaces = (int)(*most - width);
    text_format(row->out, "%*s%s%*s", (row->column ? 2 : 0) + (to_left ? 0 : spaces), "", shown,
                to_left ? spaces : 0, "");
}

/* Takes the value, which has been spelt as the format needs. */
static void add_cell(row *row, const char *name, bool to_left) {
    const char *shown = row->is_header ? name : text_string(&row->value);
    if (row->format == ROWS_TABLE)
        add_table_cell(row, shown, to_left);
    else if (row->format == ROWS_CSV)
        text_format(row->out, "%s%s", row->column ? "," : "", shown);
    else
        text_format(row->out, "%c\"%s\":%s", row->column ? ',' : '{', name, shown);
    row->value.length = 0;
    row->column += row->column + 1 < MOST_COLUMNS;
}

void row_text(row *row, const char *name, const char *value) {
    static void (*const SPELL[])(text *, const char *) = {
        [ROWS_TABLE] = text_add_field, [ROWS_CSV] = text_add_csv, [ROWS_JSON] = text_add_json};
    SPELL[row->format](&row->value, value);
    add_cell(row, name, true);
}

void row_count(row *row, const char *name, uint64_t value) {
    text_add_number(&row->value, value);
    add_cell(row, name, false);
}

void row_number(row *row, const char *name, double value, int places) {
    static const char *const NONE[] = {[ROWS_TABLE] = "-", [ROWS_CSV] = "", [ROWS_JSON] = "null"};
    if (!isfinite(value)) {
        text_add(&row->value, NONE[row->format]);
    } else if (row->format == ROWS_TABLE) {
        text_format(&row->value, "%.*f", places, value);
    } else {
        /* Readers that go by the spelling should find one type all down a column. */
        text_format(&row->value, "%.10g", value);
        if (!strpbrk(text_string(&row->value), ".e")) text_add(&row->value, ".0");
    }
    add_cell(row, name, false);
}

void row_percent(row *row, const char *name, double share) {
    text_format(&row->value, "%.0f%%", 100 * share);
    add_cell(row, name, false);
}

void row_amount(row *row, const char *name, double amount) {
    text_add_amount(&row->value, amount);
    add_cell(row, name, false);
}

void row_seconds(row *row, const char *name, const double *values, size_t count) {
    const bool is_json = row->format == ROWS_JSON;
    if (is_json) text_add(&row->value, "[");
    for (size_t i = 0; i < count; i++)
        text_format(&row->value, "%s%.10g", !i ? "" : is_json ? "," : " ", values[i]);
    if (is_json) text_add(&row->value, "]");
    add_cell(row, name, false);
}

static void add_lines(row *row, bool with_header, size_t count, row_maker *make,
                      const void *context) {
    for (size_t line = !with_header; line <= count; line++) {
        row->is_header = line == 0;
        row->column = 0;
        make(row, line ? line - 1 : 0, context);
        text *out = row->out;
        if (!out) continue;
        /* A last column of text has been padded. */
        while (row->format == ROWS_TABLE && out->length && out->bytes[out->length - 1] == ' ')
            out->length--;
        text_add(out, row->format == ROWS_JSON ? "}\n" : "\n");
    }
}

void rows_add(text *out, row_format format, bool with_header, size_t count, row_maker *make,
              const void *context) {
    if (!count) return;
    row row = {.format = format};
    with_header = with_header && format != ROWS_JSON;
    if (format == ROWS_TABLE) add_lines(&row, with_header, count, make, context);
    row.out = out;
    add_lines(&row, with_header, count, make, context);
    out->failed |= row.value.failed;
    text_free(&row.value);
}
