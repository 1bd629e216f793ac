/* Mazes as pictures, and the ends that their borders imply. */
#include "io/files.h"
#include "io/png_file.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

static void netpbm(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("P1\n# note\n3 2 # more\n010\n0 0 1\n# end\n"), "101/110"},
        {BYTES("\xef\xbb\xbfP1\r\n3 2\r\n010001"), "101/110"},
        {BYTES("P2 3 2 9 9 0 9 9 8 1"), "101/110"},
        {BYTES("P3 2 1 255 0 255 0 255 0 255"), "10"},
        {BYTES("P4\n3 2\n\x5f\x20"), "101/110"},
        {BYTES("P5 3 1 255\n\n\xfe\t"), "010"},
        {BYTES("P5 2 1 255\n\x7f\x80\n"), "01"},
        {BYTES("P5 2 1 1000\n\x03\xe8\0\x03"), "10"},
        {BYTES("P6 2 1 255\n\xff\xff\xff\0\0\xff"), "10"},
        {BYTES("P5 2 1 255\r\n\xff\0"), "10"},
        {BYTES("P4\r\n3 2\r\n\x40\x20"), "101/110"},
        {BYTES("P4\n3 2#c\n\x40\x20"), "101/110"},
        {BYTES("P4\n3 2#c\n\n\x40\x20"), "!: *unclear where the first is*"},
        {BYTES("P4\n3 2 \n\x40\x20"), "!: *unclear where the first is*"},
        {BYTES("P4\n3 3\n#\n\x40\x20\x20"), "!: *unclear where the first is*"},
        {BYTES("P6 2 1 65535\n\x7f\xff\x7f\xff\x7f\xff\x80\x80\x80\x80\x80\x80"), "01"},
        {BYTES("P5 2 2 255\n\xff\xff\xff"), "!: *cut short in row 2 of 2"},
        {BYTES("P4\n900000 900000\n\0"), "!: *cut short*"},
        {BYTES("P2 2 1 9\n1\n10"), "!:3: *above 9*"},
        {BYTES("P2 2 1 0\n0 0"), "!:1: *from 1 to 65535"},
        {BYTES("P2 2 1 9\n1.5 0"), "!:2: expected a pixel*"},
        {BYTES("P1 2 1\n02"), "!:2: *0 or 1"},
    };
    CHECK_EXAMPLES(describe_maze, NULL, examples);

    breadth_read_options how = in_format(NULL);
    how.threshold = 250;
    assert_matches(describe_maze(file_holding((bytes)BYTES("P2 2 1 255 249 250")), &how), "01");
}

static void only_two_gaps_imply_ends(void **state) {
    (void)state;
    static const example examples[] = {
        {BYTES("P1 4 3 1001 1001 1101"), "0110/0110/0010 S0,1 G2,2"},
        {BYTES("P1 3 4 111 100 001 111"), "000/011/110/000 S1,2 G2,0"},
        {BYTES("P1 3 3 111 101 111"), "000/010/000"},
        {BYTES("P1 3 3 101 001 101"), "010/110/010"},
        {BYTES("P1 5 3 10101 10001 11011"), "01010/01110/00100"},
        {BYTES("P1 3 3 001 001 111"), "110/110/000"},
        {BYTES("P1 3 3 111 100 100"), "000/011/011"},
        {BYTES("P1 2 2 00 00"), "11/11"},
        {BYTES("P1 5 5 00000 01010 01010 01010 00000"), "00000/00100/00100/00100/00000 S1,2 G3,2"},
    };
    CHECK_EXAMPLES(describe_maze, NULL, examples);
}

/* # is black, = grey, g green, r red and b blue. */
static const char *describe_painted(const char *rows, const breadth_read_options *how) {
    char picture[4096];
    const size_t width = strcspn(rows, "/");
    int length = sprintf(picture, "P3 %zu %zu 9", width, (strlen(rows) + 1) / (width + 1));
    for (; *rows; rows++)
        if (*rows != '/')
            length += sprintf(picture + length, " %s",
                              *rows == '#'   ? "0 0 0"
                              : *rows == '=' ? "5 5 5"
                              : *rows == 'g' ? "0 5 0"
                              : *rows == 'r' ? "9 0 0"
                              : *rows == 'b' ? "0 0 9"
                                             : "9 9 9");
    return describe_maze(file_holding((bytes){picture, (size_t)length}), how);
}

static void marks_are_ends_and_a_third_tone_is_refused(void **state) {
    (void)state;
    assert_matches(describe_painted("#####/#g#r#/#   #/#####", NULL),
                   "00000/01010/01110/00000 S1,1 G1,3");
    assert_matches(describe_painted("ggg#rr/ggg#rr/ggg rr", NULL),
                   "111011/111011/111111 S1,1 G1,4");
    assert_matches(describe_painted("#g#r#/#r  #", NULL), "!*strongly coloured*ignore_marks*");
    assert_matches(describe_painted("#g#r#/# b #", NULL), "!*1 strongly coloured*");
    assert_matches(describe_painted("#####/# = #/#####", NULL), "!*grey 142*threshold*");
    assert_matches(describe_painted("= =/   ", NULL), "!*grey 142*threshold*");
    assert_matches(describe_painted("##=  =##/##=  =##/##=  =##", NULL),
                   "00111100/00111100/00111100*");
    assert_matches(describe_painted("##===  =##/##===  =##/##===  =##", NULL), "!*grey 142*");
    breadth_read_options how = in_format(NULL);
    how.threshold_given = true;
    assert_matches(describe_painted("#g#r#/# = #", &how), "00000/01110");
}

static void dark_colours_are_refused_unless_settled(void **state) {
    (void)state;
    const char *path = file_holding((bytes)BYTES("P3 4 1 9  0 0 0  9 0 0  0 0 0  9 9 0"));
    breadth_read_options how = in_format(NULL);
    assert_matches(describe_maze(path, &how), "!*1 strongly coloured pixel is *ignore_marks*");
    how.ignore_marks = true;
    assert_matches(describe_maze(path, &how), "0101*");
    how.invert = true;
    assert_matches(describe_maze(path, &how), "!*no walls*");
    path = file_holding((bytes)BYTES("P3 2 1 9  0 0 9  9 9 9"));
    assert_matches(describe_maze(path, NULL), "01");
    how.invert = false;
    assert_matches(describe_maze(path, &how), "!*all that is dark is strongly coloured*");
}

static void ros_maps_are_open_where_they_are_free(void **state) {
    (void)state;
    FILE *file = fopen("room one.pgm", "w");
    fputs("P2 5 1 255 0 49 50 205 206", file);
    fclose(file);
    static const char *const maps[][2] = {
        {"image: room one.pgm\nnegate: 0\nfree_thresh: 0.196\n", "00001"},
        {"# map\r\n\"image\": './room one.pgm'\r\norigin:\r\n- 1\r\n- {image: x}\r\nfree_thresh: "
         ".25 # ok\r\nmode: scale",
         "00001"},
        {"{image: room one.pgm, negate: true, free_thresh: 0.196}", "11000"},
        {"image: room one.pgm\nfree_thresh: 0.9\noccupied_thresh: 0.65\n", "00001"},
        {"image: room one.pgm\nfree_thresh: 0\nnegate: 1\n", "10000"},
        {"image: room one.pgm\nfree_thresh: 0.2\nmode: raw\n", "!:3: the mode is \"raw\"*"},
        {"image: room one.pgm\nfree_thresh: 0,2\n", "!:2: free_thresh is \"0,2\"*"},
        {"image: room one.pgm\nnegate: 0\n", "!: *must give free_thresh"},
        {"image: gone.pgm\nfree_thresh: 0.2\n", "!: image gone.pgm: cannot open*"},
        {"image: map.yaml\nfree_thresh: 0.2\n", "!: image map.yaml: this is not a PNG*"},
        {"image: a\nfree_thresh: 0.2\norigin: [1\n", "!:*bad YAML*"},
    };
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        file = fopen("map.yaml", "w");
        fputs(maps[i][0], file);
        fclose(file);
        assert_matches(describe_maze("map.yaml", NULL), maps[i][1]);
    }
    assert_matches(describe_maze(DATA_DIR "/map.yaml", NULL), "010000000000000/*/000000000000010");
}

static bool path_uses_margin(breadth_cell from, breadth_cell to) {
    const char *path = file_holding((bytes)BYTES("P1 7 5 0000000 0101010 0101010 0111110 0000000"));
    breadth_maze *maze;
    breadth_result *result;
    breadth_read_options how = in_format(NULL);
    how.ends_given = true;
    assert_int_equal(breadth_read_maze(path, &how, NULL, &maze, NULL), BREADTH_OK);
    breadth_grid_query query = breadth_grid_query_defaults();
    query.starts = &from;
    query.goals = &to;
    query.start_count = query.goal_count = 1;
    query.want = BREADTH_WANT_PATH;
    assert_int_equal(breadth_grid_search(maze->grid, &query, NULL, &result, NULL), BREADTH_OK);
    bool uses = breadth_maze_path_uses_margin(maze, result);
    breadth_result_free(result);
    breadth_maze_free(maze);
    return uses;
}

static void a_path_round_the_walls_is_noticed(void **state) {
    (void)state;
    assert_false(path_uses_margin((breadth_cell){1, 2}, (breadth_cell){2, 2}));
    assert_true(path_uses_margin((breadth_cell){2, 2}, (breadth_cell){2, 4}));
}

typedef struct png_kind {
    int type, depth, interlace;
    bool clear; /* open cells are transparent black, and not white */
} png_kind;

/* A byte a sample, or two. Palettes have white first, so that an index is not its own grey. */
static png_bytep put_pixel(png_bytep at, png_kind kind, bool open) {
    size_t bytes = kind.depth == 16 ? 2 : 1;
    size_t colour = kind.type == PNG_COLOR_TYPE_PALETTE || !(kind.type & PNG_COLOR_MASK_COLOR)
                        ? bytes
                        : 3 * bytes;
    bool has_alpha = kind.type & PNG_COLOR_MASK_ALPHA;
    int white = kind.depth < 8 ? (1 << kind.depth) - 1 : 255;
    if (kind.type == PNG_COLOR_TYPE_PALETTE || (kind.clear && !has_alpha))
        memset(at, !open, colour);
    else
        memset(at, open && !kind.clear ? white : 0, colour);
    if (has_alpha) memset(at + colour, open && kind.clear ? 0 : 255, bytes);
    return at + colour + (has_alpha ? bytes : 0);
}

static bytes encode_png(png_kind kind, uint32_t rows, uint32_t cols, const uint8_t *cells) {
    png_file file;
    png_file_begin(&file);
    png_set_IHDR(file.png, file.info, cols, rows, kind.depth, kind.type, kind.interlace, 0, 0);
    png_byte first = kind.clear ? 0 : 255;
    if (kind.type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(file.png, file.info, (png_color[]){{first, first, first}, {0, 0, 90}}, 2);
    if (kind.clear && !(kind.type & PNG_COLOR_MASK_ALPHA))
        png_set_tRNS(file.png, file.info, (png_byte[]){0}, 1, &(png_color_16){0});
    png_write_info(file.png, file.info);
    png_set_packing(file.png);
    png_bytep pixels = malloc((size_t)cols * 8);
    for (int passes = png_set_interlace_handling(file.png); passes > 0; passes--)
        for (size_t row = 0; row < rows; row++) {
            png_bytep at = pixels;
            for (size_t col = 0; col < cols; col++)
                at = put_pixel(at, kind, cells[row * cols + col]);
            png_write_row(file.png, pixels);
        }
    free(pixels);
    return png_file_end(&file);
}

static void png_of_every_kind(void **state) {
    (void)state;
    static const int kinds[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                   {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    chance chance = {1};
    for (size_t i = 0; i < COUNT_OF(kinds) * 4 * 6; i++) {
        const int *pair = kinds[i % COUNT_OF(kinds)];
        size_t round = i / COUNT_OF(kinds);
        png_kind kind = {pair[0], pair[1], (int)(round & 1), round & 2};
        if (kind.clear && kind.type == 0 && kind.depth == 1) continue; /* no value left for wall */
        uint32_t rows = 1 + (uint32_t)chance_below(&chance, 20);
        uint32_t cols = 1 + (uint32_t)chance_below(&chance, round < 8 ? 6 : 200);
        uint8_t *cells = random_cells(&chance, (size_t)rows * cols);
        bytes png = encode_png(kind, rows, cols, cells);
        assert_file_has_cells(file_holding(png), rows, cols, cells);
        free((void *)png.data);
        free(cells);
    }
}

static void a_png_cut_or_changed_anywhere_is_refused(void **state) {
    (void)state;
    bytes png = content_of(DATA_DIR "/maze.png");
    char *data = (char *)png.data;
    for (size_t at = 4; at < png.length; at++) {
        assert_matches(describe_maze(file_holding((bytes){data, at}), NULL), "!: *cut short");
        data[at] ^= 1;
        assert_matches(describe_maze(file_holding(png), NULL), "!: *");
        data[at] ^= 1;
    }
    free(data);
}

static void put_chunk(FILE *file, bytes chunk) {
    const uint32_t length = __builtin_bswap32((uint32_t)chunk.length - 4);
    const uint32_t sum =
        __builtin_bswap32((uint32_t)crc32(0, (const Bytef *)chunk.data, (uInt)chunk.length));
    fwrite(&length, 4, 1, file);
    fwrite(chunk.data, 1, chunk.length, file);
    fwrite(&sum, 4, 1, file);
}

static void errors_that_libpng_calls_benign_are_reported(void **state) {
    (void)state;
    static const bytes indexed = BYTES("IHDR\0\0\0\2\0\0\0\1\10\3\0\0\0"),
                       palette = BYTES("PLTE\377\377\377\0\0\0"),
                       pixels = BYTES("IDAT\x78\1\1\3\0\xfc\xff\0\0\1\0\4\0\2"),
                       clear = BYTES("tRNS\377\0");
    const struct {
        bytes chunks[5];
        const char *expected;
    } pictures[] = {
        {{indexed, palette, clear, pixels}, "11"},
        {{indexed, palette, pixels, clear}, "!: *tRNS*format png*"},
        {{indexed, clear, palette, pixels}, "!: *tRNS*format png*"},
        {{indexed, BYTES("PLTE\377\377\377"), pixels}, "!: *colour 1, but the palette has only 1"},
        {{indexed, palette, BYTES("IDAT\x78\1\1\3\0\xfc\xff\0\0\1"), BYTES("IDAT\0\4\0\3")},
         "!: the PNG is damaged*"},
        /* Greys 127 and 128, as 16-bit colour. */
        {{BYTES("IHDR\0\0\0\2\0\0\0\1\20\2\0\0\0"),
          BYTES("IDAT\x78\x9c\x63\xa8\x07\x83\x06\x30\x00\x00\x26\xd4\x05\xfb")},
         "01"},
    };
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        char *data;
        size_t length;
        FILE *file = open_memstream(&data, &length);
        fputs("\x89PNG\r\n\x1a\n", file);
        for (const bytes *chunk = pictures[i].chunks; chunk->data; chunk++) put_chunk(file, *chunk);
        put_chunk(file, (bytes)BYTES("IEND"));
        fclose(file);
        assert_matches(describe_maze(file_holding((bytes){data, length}), NULL),
                       pictures[i].expected);
        free(data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(netpbm),
        cmocka_unit_test(only_two_gaps_imply_ends),
        cmocka_unit_test(a_path_round_the_walls_is_noticed),
        cmocka_unit_test(marks_are_ends_and_a_third_tone_is_refused),
        cmocka_unit_test(dark_colours_are_refused_unless_settled),
        scratch_test(ros_maps_are_open_where_they_are_free),
        cmocka_unit_test(errors_that_libpng_calls_benign_are_reported),
        cmocka_unit_test(png_of_every_kind),
        cmocka_unit_test(a_png_cut_or_changed_anywhere_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
