#include "io/lists/read_cell_pairs.h"

#include "io/input/number.h"

enum { MOST_FIELDS = 6 };
typedef enum axis { LAYER, ROW, COL, AXES } axis;

typedef struct pair_reader {
    query_reader *queries;
    size_t axes;
    axis order[AXES]; /* of an end's numbers. In a frame, x counts as the column. */
} pair_reader;

static bool is_heading(const span *fields, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_letter(*fields[i].begin)) return false;
    return true;
}

/* As in x1, start_x, sx or col. AXES if it names none. */
static axis axis_named(span field) {
    static const char *const WORDS[AXES] = {"layer", "row", "col"};
    static const char LETTERS[AXES] = {'z', 'y', 'x'};
    field = span_trim(field, "0123456789_");
    for (axis axis = LAYER; axis < AXES; axis++)
        for (span rest = field; !span_is_empty(rest); rest.begin++)
            if (span_starts_with(rest, WORDS[axis])) return axis;
    for (axis axis = LAYER; axis < AXES && !span_is_empty(field); axis++)
        if ((*field.begin | ' ') == LETTERS[axis] || (field.end[-1] | ' ') == LETTERS[axis])
            return axis;
    return AXES;
}

static bool read_heading(pair_reader *r, span line, const span *fields, size_t count) {
    input *in = &r->queries->in;
    axis order[MOST_FIELDS] = {0};
    unsigned named = 0;
    bool repeats = true; /* the second end's axes are the first's */
    for (size_t i = 0; i < least_of(count, 2 * r->axes); i++) {
        order[i] = axis_named(fields[i]);
        if (i < r->axes)
            named |= 1U << order[i];
        else
            repeats &= order[i] == order[i - r->axes] || order[i] == AXES;
    }
    if (count < r->axes || named & 1U << AXES) {
        input_note_at(in, in->line, "skipped the heading \"%s\"", span_excerpt(line).text);
        return true;
    }
    memcpy(r->order, order, sizeof r->order);
    return (repeats && named == (1U << ROW | 1U << COL | (r->axes == 3 ? 1U << LAYER : 0))) ||
           input_fail(in,
                      "the heading \"%s\" must name each axis of the start, then those of the goal "
                      "in the same order",
                      span_excerpt(line).text);
}

/* A spreadsheet may write -1.5 as (1.5). */
static bool is_in_brackets(span line, span field) {
    return field.begin > line.begin && field.begin[-1] == '(' && *field.end == ')';
}

static bool parse_cell(const pair_reader *r, const span *fields, breadth_voxel *cell) {
    uint64_t numbers[AXES] = {0};
    for (size_t i = 0; i < r->axes; i++)
        if (!number_from_decimal(fields[i], &numbers[r->order[i]])) return false;
    *cell = (breadth_voxel){numbers[LAYER], numbers[ROW], numbers[COL]};
    return true;
}

static bool parse_position(const pair_reader *r, const span *fields, breadth_voxel *cell) {
    input *in = &r->queries->in;
    const span x = fields[r->order[0] != COL], y = fields[r->order[0] == COL];
    breadth_position position;
    breadth_cell found;
    if (!number_from_real(x, &position.x) || !number_from_real(y, &position.y)) return false;
    if (!breadth_frame_cell(in->how.frame, position, &found))
        return input_fail(in, "the position %s,%s is off the map", span_excerpt(x).text,
                          span_excerpt(y).text);
    *cell = (breadth_voxel){0, found.row, found.col};
    return true;
}

/* Beside semicolons or tabs, the commas among metres are decimal ones, if that gives whole ends. */
static size_t split_pair(const pair_reader *r, span line, span fields[MOST_FIELDS]) {
    if (r->queries->in.how.frame &&
        (span_has(line, ';') || span_has(line, '\t') || span_has(line, '"'))) {
        size_t count = span_split(line, SPACES ";\"()[]", fields, MOST_FIELDS), kept = 0;
        for (size_t i = 0; i < least_of(count, MOST_FIELDS); i++)
            if (!span_is(fields[i], ",")) fields[kept++] = fields[i];
        if (count <= MOST_FIELDS && kept == 4) return kept;
    }
    return span_split(line, QUERY_PUNCTUATION, fields, MOST_FIELDS);
}

static bool read_pair(pair_reader *r, span line, const span *fields, size_t count) {
    input *in = &r->queries->in;
    bool (*parse)(const pair_reader *, const span *, breadth_voxel *) =
        in->how.frame ? parse_position : parse_cell;
    for (size_t i = 0; in->how.frame && i < least_of(count, MOST_FIELDS); i++)
        if (is_in_brackets(line, fields[i]))
            return input_fail(in, "(%s) may be negative; write it with no brackets",
                              span_excerpt(fields[i]).text);
    breadth_voxel pair[2];
    if ((count == 2 * r->axes || (count == r->axes && r->queries->exploring)) &&
        parse(r, fields, &pair[0]) && parse(r, fields + count - r->axes, &pair[1]))
        return query_add_cells(r->queries, pair);
    return input_fail(in, "expected two %s, not \"%s\"%s",
                      in->how.frame  ? "positions, as in \"0,0 1.5,-2\""
                      : r->axes == 3 ? "cells, as in \"0,0,0 2,3,5\""
                                     : "cells, as in \"0,0 3,5\"",
                      span_excerpt(line).text,
                      count == r->axes && !r->queries->exploring ? " (one is enough when exploring)"
                                                                 : "");
}

bool read_cell_pairs(query_reader *queries, span text) {
    pair_reader r = queries->in.how.frame ? (pair_reader){queries, 2, {COL, ROW}}
                    : queries->file->list.shape.axes == 3
                        ? (pair_reader){queries, 3, {LAYER, ROW, COL}}
                        : (pair_reader){queries, 2, {ROW, COL}};

    for (span line, fields[MOST_FIELDS]; query_take_line(queries, &text, &line);) {
        const size_t count = split_pair(&r, line, fields);
        if (count == 0 || span_is(fields[0], "#")) continue; /* but not a spreadsheet's #N/A */
        const bool is_above =
            !queries->file->list.count && is_heading(fields, least_of(count, 2 * r.axes));
        if (!(is_above ? read_heading : read_pair)(&r, line, fields, count)) return false;
    }
    return true;
}
