/* Random grids as JPEG, GIF and BMP, in each way that those can store them. */
#include "io/files.h"

#include <gif_lib.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

typedef struct picture {
    uint32_t rows, cols;
    uint8_t *cells;
} picture;

typedef void encoder(FILE *file, picture picture, unsigned way);

static void encode_jpeg(FILE *file, picture picture, unsigned way) {
    static const J_COLOR_SPACE spaces[] = {JCS_GRAYSCALE, JCS_RGB, JCS_CMYK};
    static const uint8_t channels[] = {1, 3, 4};
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = picture.cols;
    jpeg.image_height = picture.rows;
    jpeg.in_color_space = spaces[way % 3];
    jpeg.input_components = channels[way % 3];
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 95, TRUE);
    if (way / 3) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    const size_t each = channels[way % 3];
    uint8_t *row = malloc(picture.cols * each);
    const uint8_t *cell = picture.cells;
    for (size_t i = 0; i < picture.rows; i++) {
        for (size_t col = 0; col < picture.cols; col++)
            memset(row + col * each, *cell++ ? 255 : 0, each);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    free(row);
}

static int write_gif_bytes(GifFileType *gif, const GifByteType *data, int length) {
    return (int)fwrite(data, 1, (size_t)length, gif->UserData);
}

/* With a frame, the first row and column are left to the canvas, so they become open. */
static void encode_gif(FILE *file, picture picture, unsigned way) {
    const bool interlaced = way & 1, clear = way & 2,
               framed = way & 4 && picture.rows > 1 && picture.cols > 1;
    const uint8_t open = clear ? 0 : 255;
    ColorMapObject *map = GifMakeMapObject(2, (GifColorType[]){{0, 0, 0}, {open, open, open}});
    GifFileType *gif = EGifOpen(file, write_gif_bytes, NULL);
    const int rows = (int)picture.rows - framed, cols = (int)picture.cols - framed;
    EGifPutScreenDesc(gif, (int)picture.cols, (int)picture.rows, 1, 0, framed ? NULL : map);
    EGifPutComment(gif, "a maze");
    if (clear) EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, 4, "\1\0\0\1");
    EGifPutImageDesc(gif, framed, framed, cols, rows, interlaced, framed ? map : NULL);
    for (int pass = 0; pass < (interlaced ? 4 : 1); pass++)
        for (int row = pass ? 8 >> pass : 0; row < rows; row += !interlaced ? 1
                                                                : pass      ? 16 >> pass
                                                                            : 8)
            EGifPutLine(gif, picture.cells + (size_t)(row + framed) * picture.cols + framed, cols);
    EGifCloseFile(gif, NULL);
    GifFreeMapObject(map);
    for (size_t i = 0; framed && i < (size_t)picture.rows * picture.cols; i++)
        picture.cells[i] |= i < picture.cols || i % picture.cols == 0;
}

static void put_number(FILE *file, uint32_t number, size_t bytes) {
    fwrite(&number, bytes, 1, file);
}

static const struct bmp_kind {
    uint32_t header, depth, masks[4], wall, open;
} BMP_KINDS[] = {
    {12, 1, {0}, 1, 0},
    {40, 1, {0}, 1, 0},
    {40, 4, {0}, 1, 0},
    {124, 8, {0}, 1, 0},
    {40, 16, {0}, 0x001f, 0x7fff},
    {40, 16, {0xf800, 0x07e0, 0x001f}, 0x001f, 0x07e0},
    {40, 24, {0}, 0x0000ff, 0xffff00},
    {40, 32, {0}, 0, 0xffffff},
    {108, 32, {0xff, 0xff00, 0xff0000, 0xff000000}, 0xff000000, 0x01000000},
};

static void encode_bmp(FILE *file, picture picture, unsigned way) {
    const struct bmp_kind *kind = &BMP_KINDS[way / 2];
    const bool is_old = kind->header == 12, top_down = way % 2 && !is_old;
    const uint32_t entry = is_old ? 3 : 4, colours = kind->depth <= 8 ? 2 : 0;
    const uint32_t header = kind->masks[0] && kind->header == 40 ? 52 : kind->header;
    fputs("BMsizemore", file);
    put_number(file, 14 + header + colours * entry, 4);
    put_number(file, kind->header, 4);
    put_number(file, picture.cols, is_old ? 2 : 4);
    put_number(file, top_down ? -picture.rows : picture.rows, is_old ? 2 : 4);
    put_number(file, 1 | kind->depth << 16, 4);
    uint32_t rest[27] = {kind->masks[0] ? 3 : 0, [4] = colours};
    memcpy(rest + 6, kind->masks, sizeof kind->masks);
    if (!is_old) fwrite(rest, header - 16, 1, file);
    for (uint32_t i = 0; i < colours; i++) put_number(file, i ? 0 : 0xffffff, entry);
    const size_t pitch = ((size_t)picture.cols * kind->depth + 31) / 32 * 4;
    for (size_t i = 0; i < picture.rows; i++) {
        uint8_t *row = calloc(pitch, 1);
        const uint8_t *cell = picture.cells + (top_down ? i : picture.rows - 1 - i) * picture.cols;
        for (size_t bit = 0; bit < (size_t)picture.cols * kind->depth; bit += kind->depth) {
            const uint32_t value = *cell++ ? kind->open : kind->wall;
            if (kind->depth < 8)
                row[bit / 8] |= (uint8_t)(value << (8 - kind->depth - bit % 8));
            else
                memcpy(row + bit / 8, &value, kind->depth / 8);
        }
        fwrite(row, pitch, 1, file);
        free(row);
    }
}

static bytes encoded(encoder *encode, picture picture, unsigned way) {
    char *data;
    size_t length;
    FILE *file = open_memstream(&data, &length);
    encode(file, picture, way);
    fclose(file);
    return (bytes){data, length};
}

/* The first size is also cut short at every byte. */
static void check_every_way(encoder *encode, unsigned ways) {
    static const uint32_t sizes[][2] = {{3, 5}, {1, 1}, {2, 64}, {21, 130}, {9, 4100}};
    chance chance = {7};
    for (unsigned i = 0; i < ways * COUNT_OF(sizes); i++) {
        const uint32_t rows = sizes[i / ways][0], cols = sizes[i / ways][1];
        const picture picture = {rows, cols, random_cells(&chance, (size_t)rows * cols)};
        const bytes whole = encoded(encode, picture, i % ways);
        assert_file_has_cells(file_holding(whole), rows, cols, picture.cells);
        for (size_t length = 18; i < ways && length < whole.length; length++)
            assert_matches(describe_maze(file_holding((bytes){whole.data, length}), NULL),
                           "!: *cut short");
        free((void *)whole.data);
        free(picture.cells);
    }
}

static void jpeg_of_every_kind(void **state) {
    (void)state;
    check_every_way(encode_jpeg, 6);
}

static void gif_of_every_kind(void **state) {
    (void)state;
    check_every_way(encode_gif, 8);
}

static void bmp_of_every_kind(void **state) {
    (void)state;
    check_every_way(encode_bmp, 2 * COUNT_OF(BMP_KINDS));
}

/* Replaces `removed` bytes at an offset, which counts from the end if it is negative. */
static void check_edit(encoder *encode, unsigned way, long offset, size_t removed, bytes added,
                       const char *expected) {
    static uint8_t cells[] = {1, 0};
    const bytes whole = encoded(encode, (picture){1, 2, cells}, way);
    const size_t at = (size_t)(offset < 0 ? (long)whole.length + offset : offset);
    char edited[1024];
    char *end = mempcpy(mempcpy(edited, whole.data, at), added.data, added.length);
    end = mempcpy(end, whole.data + at + removed, whole.length - at - removed);
    assert_matches(describe_maze(file_holding((bytes){edited, (size_t)(end - edited)}), NULL),
                   expected);
    free((void *)whole.data);
}

static void every_orientation_is_turned_upright(void **state) {
    (void)state;
    static const char *const upright[] = {"10", "01", "01", "10", "1/0", "1/0", "0/1", "0/1"};
    for (size_t i = 0; i < COUNT_OF(upright); i++) {
        char exif[] = "\xff\xe1\0\x22"
                      "Exif\0\0II*\0\10\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0\0\0\0\0";
        *(char *)memchr(exif, '?', sizeof exif) = (char)(i + 1);
        check_edit(encode_jpeg, 0, 2, 0, (bytes){exif, sizeof exif - 1}, upright[i]);
    }
}

static void what_may_be_misread_is_read_rightly_or_refused(void **state) {
    (void)state;
    check_edit(encode_jpeg, 0, -6, 4, (bytes)BYTES(""), "!: the JPEG cannot be read*");
    check_edit(encode_jpeg, 0, 2, 0,
               (bytes)BYTES("\xff\xe1\0\x22"
                            "Exif\0\0MM\0*\0\0\0\10\0\1\1\x12\0\3\0\0\0\1\0\6\0\0\0\0\0\0"),
               "1/0");
    check_edit(encode_gif, 0, -1, 0, (bytes)BYTES(",\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"),
               "!: *several frames*format gif*");
    check_edit(encode_gif, 0, 6, 4, (bytes)BYTES("\377\377\377\377"),
               "!: *canvas is past the limit*");
    check_edit(encode_bmp, 4, 30, 1, (bytes)BYTES("\2"), "!: the BMP is compressed (RLE)*");
    check_edit(encode_bmp, 6, -4, 1, (bytes)BYTES("\7"),
               "!: *colour 7, but the palette has only 2");
    check_edit(encode_bmp, 16, -8, 8, (bytes)BYTES("\1\1\1\0\0\0\0\0"),
               "!: every pixel *transparent*");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jpeg_of_every_kind),
        cmocka_unit_test(gif_of_every_kind),
        cmocka_unit_test(bmp_of_every_kind),
        cmocka_unit_test(every_orientation_is_turned_upright),
        cmocka_unit_test(what_may_be_misread_is_read_rightly_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
