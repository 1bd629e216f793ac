/* Costs, phases and volumes from NumPy arrays, raw bytes and the greys of pictures. */
#include "io/png_file.h"
#include "io/samples.h"

#include <inttypes.h>
#include <stdio.h>

static bytes npy_of(sample sample, const char *type, bool is_big_endian, bool by_column) {
    const size_t size = (size_t)(type[1] - '0');
    const breadth_shape shape = sample.shape;
    char *data = calloc(128 + sample.count, size), layers[24] = "";
    if (shape.axes == 3) snprintf(layers, sizeof layers, "%" PRIu64 ", ", shape.layers);
    memcpy(data, (char[]){'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, 118, 0}, 10);
    snprintf(data + 10, 118,
             "{'descr': '%c%s', 'fortran_order': %s, 'shape': (%s%" PRIu64 ", %" PRIu64 ")}",
             is_big_endian ? '>' : '<', type, by_column ? "True" : "False", layers, shape.rows,
             shape.cols);
    for (size_t i = 0; i < sample.count; i++) {
        const uint64_t item = item_of(sample.values[i], *type, size), row = i / shape.cols;
        const size_t place =
            by_column
                ? (i % shape.cols * shape.rows + row % shape.rows) * shape.layers + row / shape.rows
                : i;
        for (size_t byte = 0; byte < size; byte++)
            data[128 + place * size + (is_big_endian ? size - 1 - byte : byte)] =
                (char)(item >> 8 * byte);
    }
    return (bytes){data, 128 + sample.count * size};
}

static void every_type_order_and_shape(void **state) {
    (void)state;
    static const char *const types[] = {"b1", "u1", "i1", "u2", "i2", "u4",
                                        "i4", "u8", "i8", "f2", "f4", "f8"};
    static const breadth_shape shapes[] = {{2, 1, 70, 67}, {2, 1, 2, 4200}, {3, 9, 11, 65},
                                           {3, 1, 5, 7},   {3, 70, 1, 3},   {3, 5, 17, 1},
                                           {3, 1, 1, 1}};
    chance chance = {1};
    for (size_t round = 0; round < COUNT_OF(types) * COUNT_OF(shapes) * 2; round++) {
        const char *type = types[round / 2 % COUNT_OF(types)];
        const sample sample = random_sample(&chance, shapes[round / 2 / COUNT_OF(types)],
                                            *type == 'b' || chance_below(&chance, 2) ? 2 : 100);
        const bytes file = npy_of(sample, type, chance_below(&chance, 2), round % 2);
        assert_file_has_sample(file_holding(file), sample, 1);
        const breadth_read_options how = in_format("npy");
        assert_matches(describe_maze(file_holding((bytes){file.data, file.length - 1}), &how),
                       "!*cut short*");
        free((void *)file.data);
        free(sample.values);
    }
}

#define NPY(type, shape)                                                                           \
    "\x93NUMPY\1\0\x39\0{'descr':'" type "','fortran_order':False,'shape':(" shape ")}  "

static void signs_and_fractions(void **state) {
    (void)state;
    static const example costs[] = {
        {BYTES(NPY("|i1", "1,2    ") "\xff\x7f"), "#,127 G0,1"},
        {BYTES(NPY(">i2", "1,2    ") "\x80\0\x7f\xff"), "#,32767 G0,1"},
        {BYTES(NPY(">u4", "1,1    ") "\xff\xff\xff\xff"), "4294967295 S0,0 G0,0"},
        {BYTES(NPY(">f2", "1,4    ") "\x7c\0\x7e\0\x34\0\0\1"),
         "#,#,0.25,5.96046447753906e-08 G0,3"},
        {BYTES(NPY("|u1", "1,1,1,1") "\1"), "!*two axes or three"},
    };
    breadth_read_options how = as_costs(NULL);
    CHECK_EXAMPLES(describe_maze, &how, costs);
    static const example tenths[] = {
        {BYTES(NPY(">f4", "1,2    ") "\x3d\xcc\xcc\xcd\x3d\xcc\xcc\xcc"), "10 S0,0"},
        {BYTES(NPY(">f2", "1,2    ") "\x2e\x66\x2e\x67"), "10 S0,0"},
    };
    how = as_phase(&(double){0.1});
    CHECK_EXAMPLES(describe_maze, &how, tenths);
}

static void raw_bytes_fit_their_shape(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("\1\1\0\0\0\1"), "[110][001] S0,0,0 G1,0,2"},
        {BYTES("\1\1\0\0\0"), "!*5 bytes*needs 6*"},
        {BYTES("\1\1\0\0\0\1\1"), "!*6*"},
        {BYTES("\1\2\0\0\0\1"), "!*phases*"},
    };
    breadth_read_options how = in_format(NULL);
    how.shape = (breadth_shape){3, 2, 1, 3};
    CHECK_EXAMPLES(describe_maze, &how, examples);
    how.costs = true;
    assert_matches(describe_maze(file_holding((bytes)BYTES("\x1f\x8b\x08\1\2\3")), &how),
                   "[31,139,8][1,2,3]*");
}

static bytes png_of(sample sample, int depth, int type, int interlace) {
    png_file file;
    png_file_begin(&file);
    png_set_IHDR(file.png, file.info, (uint32_t)sample.shape.cols, (uint32_t)sample.shape.rows,
                 depth, type, interlace, 0, 0);
    png_color greys[256];
    for (size_t i = 0; i < COUNT_OF(greys); i++)
        greys[i] = (png_color){(uint8_t)i, (uint8_t)i, (uint8_t)i};
    if (type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(file.png, file.info, greys, COUNT_OF(greys));
    png_write_info(file.png, file.info);
    const size_t pixel = (size_t)depth / 8 * png_get_channels(file.png, file.info);
    uint8_t *row = malloc(sample.shape.cols * pixel);
    for (int passes = png_set_interlace_handling(file.png); passes; passes--)
        for (size_t first = 0; first < sample.count; first += sample.shape.cols) {
            for (size_t i = 0; i < sample.shape.cols * pixel; i++)
                row[i] = depth == 16 && i % 2 ? 0 : sample.values[first + i / pixel];
            png_write_row(file.png, row);
        }
    free(row);
    return png_file_end(&file);
}

static void greys_keep_their_stored_values(void **state) {
    (void)state;
    static const int forms[][2] = {{8, PNG_COLOR_TYPE_GRAY},
                                   {16, PNG_COLOR_TYPE_GRAY},
                                   {8, PNG_COLOR_TYPE_RGB},
                                   {16, PNG_COLOR_TYPE_RGB},
                                   {8, PNG_COLOR_TYPE_PALETTE}};
    chance chance = {2};
    for (size_t round = 0; round < 2 * COUNT_OF(forms); round++) {
        const sample sample =
            random_sample(&chance, (breadth_shape){2, 1, 11, round % 3 ? 70 : 4200}, 256);
        const bytes file = png_of(sample, forms[round / 2][0], forms[round / 2][1], (int)round % 2);
        assert_file_has_sample(file_holding(file), sample, forms[round / 2][0] == 16 ? 256 : 1);
        free((void *)file.data);
        free(sample.values);
    }
    static const example examples[] = {
        {BYTES("P5 2 1 1000\n\3\xe8\0\7"), "1000,7 S0,0 G0,1"},
        {BYTES("P2 2 1 15\n15 3\n"), "15,3 S0,0 G0,1"},
        {BYTES("P3 1 1 255\n9 9 8\n"), "!*colours*"},
    };
    const breadth_read_options how = as_costs(NULL);
    CHECK_EXAMPLES(describe_maze, &how, examples);
    assert_matches(describe_maze(file_holding((bytes)BYTES("P5 2 1 255\n\1\7")), NULL), "!*costs*");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_order_and_shape),
        cmocka_unit_test(signs_and_fractions),
        cmocka_unit_test(raw_bytes_fit_their_shape),
        cmocka_unit_test(greys_keep_their_stored_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
