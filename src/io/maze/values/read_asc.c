#include "io/maze/values/read_asc.h"

#include "io/input/number.h"
#include "io/input/text.h"
#include "io/maze/values/values.h"

#include <math.h>

typedef enum key { NCOLS, NROWS, CELLSIZE, DX, DY, NODATA, OTHER_KEY = NODATA + 5 } key;
static const char *const KEYS[OTHER_KEY] = {"ncols",     "nrows",        "cellsize",  "dx",
                                            "dy",        "nodata_value", "xllcorner", "yllcorner",
                                            "xllcenter", "yllcenter"};

typedef struct header {
    bool has[OTHER_KEY];
    double values[OTHER_KEY];
} header;

static key key_of(span word) {
    key found = NCOLS;
    while (found < OTHER_KEY && !span_is(word, KEYS[found])) found++;
    return span_is(word, "nodata") ? NODATA : found;
}

static bool is_filler(span line) {
    return span_is_empty(span_trim(line, SPACES)) || text_is_fence(line);
}

/* False for a line that starts with no key. */
static bool is_header_line(span line) {
    span word;
    return span_take_field(&line, SPACES, &word) && key_of(word) != OTHER_KEY;
}

/* A table's heading may start with such a word too, but has no number after it. */
bool asc_is_next(input *in) {
    lookahead ahead;
    lookahead_begin(&ahead, in);
    for (span line, words[2]; ahead.lines < MOST_TITLE_LINES && text_peek_line(&ahead, &line);) {
        if (is_filler(line)) continue;
        const size_t count = span_split(line, SPACES, words, 2);
        if (count == 2 && key_of(words[0]) != OTHER_KEY && is_number(words[1])) return true;
        if (!is_letter(*words[0].begin)) break;
    }
    return false;
}

static bool read_header_line(input *in, header *header, span line) {
    span words[2];
    const size_t count = span_split(line, SPACES, words, 2);
    const key key = key_of(words[0]);
    if (header->has[key]) return input_fail(in, "%s is given twice", KEYS[key]);
    header->has[key] = true;
    double *value = &header->values[key];
    if (count != 2 || !(key == NODATA ? number_from_value : number_from_real)(words[1], value))
        return input_fail(in, "expected %s and one number, not \"%s\"", KEYS[key],
                          span_excerpt(span_trim(line, SPACES)).text);
    return key >= NODATA || (*value > 0 && (key > NROWS || *value == floor(*value))) ||
           input_fail(in, "%s must be a positive %snumber", KEYS[key], key > NROWS ? "" : "whole ");
}

static uint64_t side_of(double cells) { return (uint64_t)fmin(cells, BREADTH_MAX_GRID_CELLS); }

static bool apply_header(loader *load, const header *header) {
    if (!header->has[NCOLS] || !header->has[NROWS])
        return input_fail(load->in, "the header of an ESRI grid must give %s",
                          KEYS[header->has[NCOLS] ? NROWS : NCOLS]);
    if (header->has[DX] != header->has[DY])
        return input_fail(load->in, "the header gives only one of dx and dy");
    load->cell_size[0] = header->values[header->has[DY] ? DY : CELLSIZE];
    load->cell_size[1] = header->values[header->has[DX] ? DX : CELLSIZE];
    load->values.has_no_data = header->has[NODATA] || !loader_takes_values(load);
    load->values.no_data = header->has[NODATA] ? header->values[NODATA] : -9999;
    return loader_declare_size(load, side_of(header->values[NROWS]),
                               side_of(header->values[NCOLS]));
}

/* Leaves the first line of values in `line`. */
static bool read_header(loader *load, span *line) {
    input *in = load->in;
    header header = {0};
    for (bool has_begun = false; text_read_line(in, line);) {
        if (is_filler(*line)) continue;
        if (is_header_line(*line)) {
            has_begun = true;
            if (!read_header_line(in, &header, *line)) return false;
        } else if (has_begun || !is_letter(*span_trim(*line, SPACES).begin)) {
            return apply_header(load, &header);
        } else {
            input_note_at(in, in->line, "skipped the title \"%s\"",
                          span_excerpt(span_trim(*line, SPACES)).text);
        }
    }
    return input_fail(in, "the input ends before the grid's values");
}

/* GDAL writes the no-data value in full, but a float's cells in fewer digits. */
static double as_declared(const loader *load, double value) {
    const double no_data = load->values.no_data;
    return fabs(no_data) > 1e16 && fabs(value - no_data) < 1e-5 * fabs(no_data) ? no_data : value;
}

static bool add_line(loader *load, span line) {
    for (span field; span_take_field(&line, SPACES, &field);) {
        double value;
        if (!number_from_value(field, &value))
            return input_fail(load->in, "\"%s\" is not a number", span_excerpt(field).text);
        value = as_declared(load, value);
        if (load->rows == load->declared_rows)
            return input_fail(load->in, "there are more values than ncols and nrows give");
        if (!values_add(load, &value, 1) ||
            (load->row.count == load->declared_cols && !loader_end_row(load)))
            return false;
    }
    return true;
}

bool read_asc(loader *load) {
    input *in = load->in;
    load->format = "asc";
    span line;
    if (!read_header(load, &line)) return false;
    /* Lines may break anywhere. If they all have one length and that is the height, though, it is
     * more likely that the header's sides are swapped. */
    const size_t first_length = span_split(line, SPACES, NULL, 0);
    if (first_length == load->declared_rows && load->declared_cols % first_length != 0 &&
        first_length != load->declared_cols &&
        !input_doubt(in,
                     "this line has %zu values, as nrows says, and not as ncols does; if the two "
                     "are not swapped, give {format} asc",
                     first_length))
        return false;
    do
        if (!text_is_fence(line) && !add_line(load, line)) return false;
    while (text_read_line(in, &line));
    return run_ok(&in->run);
}
