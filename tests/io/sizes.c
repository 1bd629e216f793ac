/* Random grids in every streamed form, at sizes round the edges of words and of buffers. */
#include "io/files.h"

#include <stdio.h>
#include <stdlib.h>

static const size_t SIZES[][2] = {{1, 1},  {3, 63},   {2, 64},    {65, 65},    {130, 129},
                                  {70, 3}, {2, 4097}, {300, 511}, {2, 140001}, {50000, 1}};

/* The text of a header, which takes ROWS and COLS, and of the parts that follow it. */
typedef struct style {
    const char *head, *row_start, *wall, *open, *between, *row_end, *tail;
} style;

static void put_head(FILE *file, const char *head, size_t rows, size_t cols) {
    for (const char *at = head; *at; at++)
        if (*at == 'R' || *at == 'C')
            fprintf(file, "%zu", *at == 'R' ? rows : cols);
        else
            putc(*at, file);
}

static void check(char *data, size_t length, const size_t size[2], const uint8_t *cells) {
    bytes plain = {data, length}, packed = gzipped(plain);
    assert_file_has_cells(file_holding(plain), size[0], size[1], cells);
    assert_file_has_cells(file_holding(packed), size[0], size[1], cells);
    free((void *)packed.data);
    free(data);
}

static void text_forms(void **state) {
    (void)state;
    static const style styles[] = {
        {"R C\n", "", "0", "1", "", "\n", ""},
        {"", "", "0", "1", "", "\r\n", ""},
        {"", "", "0", "1", "", "\r", ""},
        {"", "", "0", "1", ",", "\n", ""},
        {"R C\n", " ", "0.0", "1", ", ", " \n", ""},
        {"[", "[", "0", "1", ",", "],", "]"},
        {"[", "[", "false", "1", ", ", "],\r\n", "]"},
        {"", "", "#", ".", "", "\n", ""},
        {"R C\n", "", "█", ".", "", "\n", ""},
        {"grid = [", "\"", "#", ".", "", "\",\n", "]"},
        {"type octile\nheight R\nwidth C\nmap\n", "", "T", ".", "", "\n", ""},
        {"P1 C R\n", "", "1", "0", "", "\n", ""},
        {"P2 C R 300\n", "", "17", "300", " ", "\n", ""},
        {"P5 C R 255\n", "", "\x7f", "\x80", "", "", ""},
    };
    chance chance = {2};
    for (size_t i = 0; i < COUNT_OF(SIZES) * COUNT_OF(styles); i++) {
        const size_t *size = SIZES[i % COUNT_OF(SIZES)];
        const style *style = &styles[i / COUNT_OF(SIZES)];
        uint8_t *cells = random_cells(&chance, size[0] * size[1]);
        char *data;
        size_t length;
        FILE *file = open_memstream(&data, &length);
        put_head(file, style->head, size[0], size[1]);
        for (size_t cell = 0; cell < size[0] * size[1]; cell++) {
            fputs(cell % size[1] ? style->between : style->row_start, file);
            fputs(cells[cell] ? style->open : style->wall, file);
            if ((cell + 1) % size[1] == 0) fputs(style->row_end, file);
        }
        fputs(style->tail, file);
        fclose(file);
        check(data, length, size, cells);
        free(cells);
    }
}

static void put_npy_header(FILE *file, const char *type, bool by_column, const char *shape) {
    char header[128];
    int length =
        snprintf(header, sizeof header, "{'descr': '%s', 'fortran_order': %s, 'shape': %s}\n", type,
                 by_column ? "True" : "False", shape);
    fprintf(file, "\x93NUMPY%c%c%c%c%s", 1, 0, length, 0, header);
}

static void numpy_types_and_orders(void **state) {
    (void)state;
    /* Among the walls is -0.0, and some open cells have only their top bit set. */
    static const char *const types[][3] = {
        {"|b1", "\0", "\1"},
        {"|i1", "\0", "\x40"},
        {">u2", "\0\0", "\x80\0"},
        {"<f2", "\0\x80", "\0\x3c"},
        {"<u4", "\0\0\0\0", "\0\0\0\x80"},
        {">f4", "\x80\0\0\0", "\x3f\x80\0\0"},
        {"<f8", "\0\0\0\0\0\0\0\x80", "\1\0\0\0\0\0\0\0"},
    };
    chance chance = {3};
    for (size_t i = 0; i < COUNT_OF(SIZES) * COUNT_OF(types) * 2; i++) {
        const size_t *size = SIZES[i / 2 % COUNT_OF(SIZES)];
        const char *const *type = types[i / 2 / COUNT_OF(SIZES)];
        const bool by_column = i % 2;
        uint8_t *cells = random_cells(&chance, size[0] * size[1]);
        char *data, shape[48];
        size_t length;
        FILE *file = open_memstream(&data, &length);
        snprintf(shape, sizeof shape, "(%zu, %zu)", size[0], size[1]);
        put_npy_header(file, type[0], by_column, shape);
        for (size_t k = 0; k < size[0] * size[1]; k++) {
            size_t cell = by_column ? k % size[0] * size[1] + k / size[0] : k;
            fwrite(type[1 + cells[cell]], (size_t)(type[0][2] - '0'), 1, file);
        }
        fclose(file);
        check(data, length, size, cells);
        free(cells);
    }
}

static void unsuitable_arrays_are_explained(void **state) {
    (void)state;
    static const char *const arrays[][4] = {
        {"|u1", "(2,)", "\1\1", "!: *shape is (2,)*"},
        {"|u1", "(1, 1, 1, 2)", "\1\1", "!: *shape is (1, 1, 1, 2)*"},
        {"|u1", "(0, 2)", "\1\1", "!: *at least one row*"},
        {"<U1", "(1, 2)", "\1\1", "!: *type is \"<U1\"*"},
        {"|u1", "(900000, 900000)", "\1", "!: *cut short*"},
        {"|u1", "(1, 2)", "\1\1\1", "!: data follows*"},
        {"<f2", "(1, 1)", "\0\x7c", "!: *NaN or infinity*"},
        {"<f2", "(1L, 1L)", "\1\x7c", "!: *NaN or infinity*"},
        {"|i1", "(1, 2)", "\xff\xff", "!: *a negative value*"},
        {"|u1", "(1, 2)", "\xff\xff", "11 S0,0 G0,1"},
        {"|u1", "(1, 2)", "\1\3", "!: *several values*format npy*"},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(arrays); i++) {
        const char *const *array = arrays[i / 2];
        char *data;
        size_t length;
        FILE *file = open_memstream(&data, &length);
        put_npy_header(file, array[0], i % 2, array[1]);
        fwrite(array[2], 1, 1 + strlen(array[2] + 1), file);
        fclose(file);
        assert_matches(describe_maze(file_holding((bytes){data, length}), NULL), array[3]);
        free(data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_forms),
        cmocka_unit_test(numpy_types_and_orders),
        cmocka_unit_test(unsuitable_arrays_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
