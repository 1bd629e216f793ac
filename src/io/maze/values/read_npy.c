#include "io/maze/values/read_npy.h"

#include "io/input/number.h"
#include "io/maze/values/by_column.h"
#include "io/shape.h"

enum { MOST_HEADER = 65535 };

typedef struct array {
    loader *load;
    item_type type;
    bool by_column;
} array;

/* What follows 'key': in the header, which is a Python dictionary. Empty if it is absent. */
static span value_of(span header, const char *key) {
    char *found = memmem(header.begin, span_length(header), key, strlen(key));
    header.begin = found ? found + strlen(key) : header.end;
    return span_trim(header, SPACES "'\":");
}

static bool parse_type(array *array, span rest) {
    span type;
    if (span_take_field(&rest, "'\"", &type) && span_length(type) == 3) {
        const char kind = type.begin[1];
        array->type = (item_type){kind == 'f'   ? BREADTH_FLOAT
                                  : kind == 'i' ? BREADTH_SIGNED
                                                : BREADTH_UNSIGNED,
                                  (unsigned)(type.begin[2] - '0'), type.begin[0] == '>'};
        if (is_one_of(type.begin[0], "<>|=") && is_one_of(kind, "biuf") &&
            is_one_of(type.begin[2], kind == 'f' ? "248" : "1248"))
            return true;
    }
    return input_fail(array->load->in,
                      "the array's type is \"%s\", but a maze is bool, integer or float of up to "
                      "64 bits",
                      span_excerpt(type).text);
}

static bool parse_shape(loader *load, span rest) {
    char *close = memchr(rest.begin, ')', span_length(rest));
    if (!close || *rest.begin != '(') return input_fail(load->in, "the header gives no shape");
    span shape = {rest.begin, close + 1}, fields[3];
    const size_t axes = span_split(shape, "(), L", fields, 3);
    uint64_t sides[3];
    bool fits = axes == 2 || axes == 3;
    for (size_t i = 0; fits && i < axes; i++) fits = number_from_digits(fields[i], &sides[i]);
    if (!fits)
        return input_fail(load->in, "the array's shape is %s, but a grid has two axes or three",
                          span_excerpt(shape).text);
    return loader_declare_shape(load, shape_of_sides(sides, axes));
}

static bool take_header(input *in, span *header) {
    stream *stream = in->stream;
    if (!stream_starts_with(stream, "\x93NUMPY"))
        return input_fail(in, "this is not a NumPy array (see {format})");
    if (!stream_want(stream, 12)) return input_fail(in, "the header is cut short");
    unsigned version = (unsigned char)stream->at[6];
    if (version < 1 || version > 3)
        return input_fail(in, "version %u of the .npy format is not known", version);
    size_t length = 0, length_bytes = version == 1 ? 2 : 4;
    memcpy(&length, stream->at + 8, length_bytes);
    stream->at += 8 + length_bytes;
    if (length > MOST_HEADER)
        return input_fail(in, "the header is past the limit of %d bytes", MOST_HEADER);
    if (!stream_want(stream, length)) return input_fail(in, "the header is cut short");
    *header = (span){stream->at, stream->at + length};
    stream->at += length;
    for (char *at = header->begin; at < header->end; at++)
        if (*at & 0x80) *at = '?'; /* it may be Latin-1, and messages quote it */
    return true;
}

static bool read_header(array *array) {
    input *in = array->load->in;
    span header;
    if (!take_header(in, &header)) return false;
    span order = value_of(header, "fortran_order");
    array->by_column = span_starts_with(order, "true");
    if (!array->by_column && !span_starts_with(order, "false"))
        return input_fail(in, "the header gives no fortran_order");
    return parse_type(array, value_of(header, "descr")) &&
           parse_shape(array->load, value_of(header, "shape"));
}

static bool read_by_row(loader *load, item_type type) {
    while (load->rows < load->declared_rows)
        if (!values_read_items(load, type, load->declared_cols) || !loader_end_row(load))
            return false;
    return true;
}

bool read_npy(loader *load) {
    array array = {.load = load};
    load->format = "npy";
    if (!read_header(&array)) return false;
    if (!(array.by_column ? read_by_column : read_by_row)(load, array.type))
        return input_fail(load->in, "the array is cut short: its shape is (%s)",
                          sides_text(loader_shape(load), ", ").text);
    if (stream_peek(load->in->stream) >= 0)
        return input_fail(load->in,
                          "data follows the array: its shape is wrong, or there is a second one");
    return true;
}

static bool refuse_raw_size(input *in, uint64_t bytes, uint64_t cells) {
    return input_fail(
        in, "there are %" PRIu64 " bytes, but {shape} needs %" PRIu64 ", one for each cell", bytes,
        cells);
}

bool read_raw(loader *load) {
    input *in = load->in;
    stream *stream = in->stream;
    load->format = "raw";
    if (in->how.shape.axes != 2 && in->how.shape.axes != 3)
        return input_fail(in, "raw bytes need a {shape} of two axes or three");
    if (!loader_declare_shape(load, in->how.shape)) return false;
    const uint64_t cells = shape_cells(loader_shape(load));
    if (stream->likely_size && stream->likely_size != cells)
        return refuse_raw_size(in, stream->likely_size, cells);
    if (!read_by_row(load, BYTE_ITEMS))
        return refuse_raw_size(in, load->rows * load->cols + load->row.count + stream_held(stream),
                               cells);
    return stream_peek(stream) < 0 || input_fail(in,
                                                 "there are more than the %" PRIu64
                                                 " bytes that {shape} needs, one for each cell",
                                                 cells);
}
