#include "io/lists/read_scenario.h"

#include "core/memory.h"
#include "io/input/number.h"
#include "io/shape.h"

#include <strings.h>

enum { MOST_FIELDS = 64, FEWEST_NUMBERS_IN_A_ROW = 4 };

typedef struct scenario {
    query_reader *reader;
    span map;                    /* a voxel scenario names it once, at the top */
    bool has_voxels, has_credit; /* the second: the rows are over */
} scenario;

typedef struct row {
    span map;
    breadth_shape size; /* of the map, or for voxels, the least that holds the ends */
    breadth_voxel ends[2];
    double length;
} row;

static size_t count_numbers(span line) {
    size_t numbers = 0;
    for (span field; span_take_field(&line, SPACES, &field);) numbers += is_number(field);
    return numbers;
}

/* Six whole numbers, then the length. */
static bool to_numbers(const span *fields, uint64_t numbers[6], double *length) {
    for (size_t i = 0; i < 6; i++)
        if (!number_from_decimal(fields[i], &numbers[i])) return false;
    return number_from_real(fields[6], length);
}

/* Bucket, map, width, height, start x and y, goal x and y, length. A map's name may hold spaces. */
static bool parse_flat_row(input *in, span line, row *row) {
    enum { FIELDS = 9, FROM_WIDTH = 7 };
    span fields[MOST_FIELDS];
    const size_t count = span_split(line, SPACES, fields, MOST_FIELDS);
    uint64_t n[6];
    if (count < FIELDS || count > MOST_FIELDS ||
        !to_numbers(fields + count - FROM_WIDTH, n, &row->length))
        return input_fail(in, "expected a scenario's nine fields: bucket, map, width, height, "
                              "start x and y, goal x and y, and length");
    *row = (struct row){{fields[1].begin, fields[count - FROM_WIDTH - 1].end},
                        {2, 1, n[1], n[0]},
                        {{0, n[3], n[2]}, {0, n[5], n[4]}},
                        row->length};
    return true;
}

static uint64_t side_holding(uint64_t a, uint64_t b) {
    return least_of(most_of(a, b), BREADTH_MAX_VOLUME_SIDE - 1) + 1;
}

/* Start x, y and z, goal x, y and z, length, and its ratio to an estimate. */
static bool parse_voxel_row(const scenario *s, span line, row *row) {
    span fields[8];
    const size_t count = span_split(line, SPACES, fields, 8);
    uint64_t n[6];
    if (count != 8 || !to_numbers(fields, n, &row->length))
        return input_fail(&s->reader->in, "expected a voxel scenario's eight fields: start x, y "
                                          "and z, goal x, y and z, length and ratio");
    *row = (struct row){
        s->map,
        {3, side_holding(n[2], n[5]), side_holding(n[1], n[4]), side_holding(n[0], n[3])},
        {{n[2], n[1], n[0]}, {n[5], n[4], n[3]}},
        row->length};
    return true;
}

/* Passes over lines of credit: words below the rows, with too few numbers to be a damaged one. */
static bool take_row(scenario *s, span *text, bool is_first, row *row) {
    input *in = &s->reader->in;
    span line;
    for (;; s->has_credit = true) {
        if (!query_take_line(s->reader, text, &line)) return false;
        if (is_first || (is_digit(*line.begin) && !s->has_credit) ||
            count_numbers(line) >= FEWEST_NUMBERS_IN_A_ROW)
            break;
    }
    if (s->has_credit) return input_fail(in, "this row is below a line that is no row");
    return s->has_voxels ? parse_voxel_row(s, line, row) : parse_flat_row(in, line, row);
}

/* A file's name without its folders and endings. */
static span stem_of(span path) {
    for (char *at = path.begin; at < path.end; at++)
        if (*at == '/' || *at == '\\') path.begin = at + 1;
    if (span_length(path) > 3 && span_is((span){path.end - 3, path.end}, ".gz")) path.end -= 3;
    char *dot = memrchr(path.begin, '.', span_length(path));
    return (span){path.begin, dot ? dot : path.end};
}

/* Many maps have the same size. A scenario's ends are open, so they show whether a map of another
 * name is the same one. */
static bool check_name(query_reader *r, const row *row) {
    const breadth_shape shape = r->file->list.shape;
    if (breadth_grid_is_open(r->grid, breadth_cell_of(shape, row->ends[0])) &&
        breadth_grid_is_open(r->grid, breadth_cell_of(shape, row->ends[1])))
        return true;
    const char *path = r->in.how.maze_path ? r->in.how.maze_path : "";
    const span ours = stem_of((span){(char *)path, strchr(path, '\0')}), theirs = stem_of(row->map);
    return (span_length(ours) == span_length(theirs) &&
            strncasecmp(ours.begin, theirs.begin, span_length(ours)) == 0) ||
           input_fail(&r->in,
                      "the scenario is for the map \"%s\", and in this one an end is on a wall; if "
                      "it is the right map, give it that name",
                      span_excerpt(theirs).text);
}

static bool check_size(query_reader *r, breadth_shape theirs) {
    const breadth_shape ours = r->file->list.shape;
    if (theirs.axes != ours.axes)
        return input_fail(&r->in, "the scenario is for a %s, but this grid has %u axes",
                          theirs.axes == 3 ? "volume" : "flat map", ours.axes);
    return ours.axes == 3 || same_shape(theirs, ours) ||
           input_fail(&r->in,
                      "the scenario is for a map %" PRIu64 " wide and %" PRIu64
                      " high, but this one is %" PRIu64 " wide and %" PRIu64 " high",
                      theirs.cols, theirs.rows, ours.cols, ours.rows);
}

static bool add_row(query_reader *r, const row *row) {
    query_file *file = r->file;
    const size_t index = file->list.count;
    if (!memory_reserve(&r->in.run, &file->lengths, &file->length_capacity, index + 1,
                        sizeof *file->lengths) ||
        !memory_reserve(&r->in.run, &file->lines, &file->line_capacity, index + 1,
                        sizeof *file->lines))
        return false;
    file->lengths[index] = row->length;
    file->lines[index] = r->in.line;
    return (!r->grid || check_size(r, row->size)) && query_add_cells(r, row->ends) &&
           (!r->grid || check_name(r, row));
}

/* A volume's cells are numbered by its shape, so that takes a pass of its own. */
static bool find_shape(scenario s, span text) {
    input *in = &s.reader->in;
    breadth_shape *shape = &s.reader->file->list.shape;
    const uint64_t line = in->line;
    for (row row = {0}; take_row(&s, &text, !shape->axes, &row);)
        *shape = (breadth_shape){row.size.axes, most_of(shape->layers, row.size.layers),
                                 most_of(shape->rows, row.size.rows),
                                 most_of(shape->cols, row.size.cols)};
    in->line = line;
    return run_ok(&in->run);
}

bool read_scenario(query_reader *r, span text) {
    scenario s = {.reader = r};
    const uint64_t line = r->in.line;
    span rest = text;
    s.has_voxels = query_take_line(r, &rest, &s.map) && count_numbers(s.map) < 2;
    if (s.has_voxels)
        text = rest;
    else
        r->in.line = line;
    if (!r->grid && !find_shape(s, text)) return false;
    for (row row = {0}; take_row(&s, &text, !r->file->list.count, &row);)
        if (!add_row(r, &row)) return false;
    return run_ok(&r->in.run);
}
