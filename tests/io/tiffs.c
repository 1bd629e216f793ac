/* TIFFs of many kinds, written by libtiff and read back. */
#include "io/samples.h"
#include "support/scratch.h"

#include <tiffio.h>

typedef struct form {
    unsigned bits;
    char kind;
    const char *mode; /* "w", then b for big-endian and 8 for BigTIFF */
    int compression, photometric;
    unsigned tile;
    const char *description, *no_data;
    bool has_preview, runs_on; /* the second: all layers are in the first page's strip */
} form;

#define GREY PHOTOMETRIC_MINISBLACK

static void put_sample(uint8_t *row, size_t col, form form, unsigned value) {
    const uint64_t item = item_of(value, form.kind, form.bits / 8);
    if (form.bits % 8 == 0) memcpy(row + col * form.bits / 8, &item, form.bits / 8);
    for (size_t bit = 0, at = col * form.bits; form.bits % 8 && bit < form.bits; bit++, at++)
        row[at / 8] |= (uint8_t)((item >> (form.bits - 1 - bit) & 1) << (7 - at % 8));
}

/* A strip or a tile, whose corner is that cell of the sample. */
static void write_piece(TIFF *tiff, uint32_t index, form form, sample sample, breadth_cell corner,
                        uint64_t end_row) {
    const size_t cols = form.tile ? form.tile : sample.shape.cols,
                 pitch = (cols * form.bits + 7) / 8;
    const size_t rows = form.tile ? form.tile : end_row - corner.row;
    uint8_t *piece = calloc(rows, pitch);
    for (size_t row = 0; row < rows && corner.row + row < end_row; row++)
        for (size_t col = 0; col < cols && corner.col + col < sample.shape.cols; col++)
            put_sample(piece + row * pitch, col, form,
                       sample.values[(corner.row + row) * sample.shape.cols + corner.col + col]);
    const tmsize_t size = (tmsize_t)(rows * pitch);
    assert_true((form.tile      ? TIFFWriteEncodedTile
                 : form.runs_on ? TIFFWriteRawStrip
                                : TIFFWriteEncodedStrip)(tiff, index, piece, size) > 0);
    free(piece);
}

static void write_page(TIFF *tiff, form form, sample sample, uint64_t layer) {
    const breadth_shape shape = sample.shape;
    const uint64_t step = form.tile      ? form.tile
                          : form.runs_on ? shape.rows
                                         : 4,
                   first = layer * shape.rows;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, (uint32_t)shape.cols);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, (uint32_t)shape.rows);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, form.bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT,
                 form.kind == 'f'   ? SAMPLEFORMAT_IEEEFP
                 : form.kind == 'i' ? SAMPLEFORMAT_INT
                                    : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, form.photometric);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, form.compression ? form.compression : COMPRESSION_NONE);
    TIFFSetField(tiff, form.tile ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, (uint32_t)step);
    if (form.tile) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, form.tile);
    if (form.description && layer == 0)
        TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, form.description);
    static const TIFFFieldInfo no_data = {42113,        -1,   -1,    TIFF_ASCII,
                                          FIELD_CUSTOM, true, false, "GDALNoDataValue"};
    if (form.no_data && !TIFFMergeFieldInfo(tiff, &no_data, 1))
        TIFFSetField(tiff, no_data.field_tag, form.no_data);
    uint32_t index = 0;
    for (uint64_t row = 0; row < shape.rows; row += step)
        for (uint64_t col = 0; col < shape.cols; col += form.tile ? form.tile : shape.cols)
            write_piece(tiff, index++, form, sample, (breadth_cell){first + row, col},
                        form.runs_on ? shape.layers * shape.rows
                                     : first + (row + step < shape.rows ? row + step : shape.rows));
    assert_true(TIFFWriteDirectory(tiff));
}

static const char *saved(form form, sample sample) {
    TIFF *tiff = TIFFOpen("in.tif", form.mode);
    for (uint64_t layer = 0; layer < (form.runs_on ? 1 : sample.shape.layers); layer++)
        write_page(tiff, form, sample, layer);
    if (form.has_preview) {
        TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE);
        write_page(tiff, form, (struct sample){{2, 1, 1, 1}, 1, sample.values}, 0);
    }
    TIFFClose(tiff);
    return "in.tif";
}

static void every_depth_layout_and_compression(void **state) {
    (void)state;
    static const struct {
        unsigned bits;
        char kind;
    } types[] = {{1, 'u'},  {2, 'u'},  {4, 'u'},  {8, 'u'},  {8, 'i'},  {12, 'u'},
                 {16, 'u'}, {16, 'i'}, {16, 'f'}, {24, 'u'}, {31, 'u'}, {32, 'u'},
                 {32, 'i'}, {32, 'f'}, {64, 'i'}, {64, 'f'}};
    static const char *const modes[] = {"w", "wb", "w8", "wb8"};
    static const int compressions[] = {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE,
                                       COMPRESSION_PACKBITS};
    static const breadth_shape shapes[] = {
        {2, 1, 37, 45}, {2, 1, 2, 4200}, {3, 3, 18, 33}, {3, 9, 1, 1}};
    chance chance = {3};
    for (size_t round = 0; round < slow_cases(8 * COUNT_OF(types)); round++) {
        const form form = {types[round % COUNT_OF(types)].bits,
                           types[round % COUNT_OF(types)].kind,
                           modes[chance_below(&chance, 4)],
                           compressions[chance_below(&chance, 4)],
                           GREY,
                           .tile = 16 * (unsigned)chance_below(&chance, 3),
                           .has_preview = chance_below(&chance, 2)};
        const sample sample = random_sample(&chance, shapes[chance_below(&chance, 4)],
                                            chance_below(&chance, 2) ? 2
                                            : form.bits < 8          ? 1U << form.bits
                                                                     : 100);
        const bytes file = content_of(saved(form, sample)), packed = gzipped(file);
        assert_file_has_sample(file_holding(round % 5 ? file : packed), sample, 1);
        free((void *)file.data);
        free((void *)packed.data);
        free(sample.values);
    }
}

#define STAIRS "[110/010][000/011] S0,0,0 G1,1,2"
static uint8_t stair_cells[] = {1, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1};
static const sample stairs = {{3, 2, 2, 3}, sizeof stair_cells, stair_cells};

static void a_cut_stack_is_never_a_shorter_one(void **state) {
    (void)state;
    static const form forms[] = {{8, 'u', "w", .photometric = GREY},
                                 {16, 'u', "wb8", COMPRESSION_LZW, GREY, .tile = 16},
                                 {8, 'u', "w", .photometric = GREY,
                                  .description = "ImageJ=1.53\nimages=2\n", .runs_on = true}};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const bytes file = content_of(saved(forms[i], stairs));
        assert_matches(describe_maze(file_holding(file), NULL), STAIRS);
        const breadth_read_options how = in_format("tiff");
        for (size_t cut = 0; cut < file.length; cut++)
            assert_matches(describe_maze(file_holding((bytes){file.data, cut}), &how), "!*");
        free((void *)file.data);
    }
}

static void descriptions_are_held_to(void **state) {
    (void)state;
    static const char *const examples[][2] = {
        {"ImageJ=1.53\nimages=2\nslices=2\n", STAIRS},
        {"ImageJ=1.53\nimages=3\nslices=3\n", "!*cut short*3 pages*"},
        {"ImageJ=1.53\nimages=2\nchannels=2\n", "!*channels*format tiff*"},
        {"ImageJ=1.53\nimages=4\nslices=2\nframes=2\n", "!*two axes or three"},
        {"{\"shape\": [1, 2, 2, 3]}", STAIRS},
        {"{\"shape\": [5, 2, 3]}", "!*cut short*"},
        {"{\"shape\": [2, 2, 2, 3]}", "!*two axes or three"},
        {"<OME><Pixels SizeC=\"1\" SizeT=\"1\" SizeZ=\"3\"/></OME>", "!*cut short*"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        assert_matches(describe_maze(saved((form){8, 'u', "w", .photometric = GREY,
                                                  .description = examples[i][0]},
                                           stairs),
                                     NULL),
                       examples[i][1]);
    TIFF *tiff = TIFFOpen("in.tif", "w");
    const form plain = {8, 'u', .photometric = GREY};
    write_page(tiff, plain, stairs, 0);
    write_page(tiff, plain, (sample){{2, 1, 3, 2}, 6, stair_cells}, 0);
    TIFFClose(tiff);
    assert_matches(describe_maze("in.tif", NULL), "!: page 2 is 3 x 2, but the first is 2 x 3");
}

/* A file of one page of bytes. The caller may add tags before with_cells() ends it. */
static TIFF *begin_page(uint32_t rows, uint32_t cols, int photometric, const char *description) {
    TIFF *tiff = TIFFOpen("in.tif", "w");
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, cols);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, rows);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, photometric == PHOTOMETRIC_RGB ? 3 : 1);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, photometric);
    TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, description);
    return tiff;
}

static const char *with_cells(TIFF *tiff, bytes cells) {
    assert_true(TIFFWriteRawStrip(tiff, 0, (void *)cells.data, (tmsize_t)cells.length) > 0);
    TIFFClose(tiff);
    return "in.tif";
}

static void a_page_is_not_taken_for_another_shape(void **state) {
    (void)state;
    const bytes cells = BYTES("\xff\xff\xff\xff\xff\xff");
    const breadth_read_options literally = in_format("tiff");
    with_cells(begin_page(1, 2, PHOTOMETRIC_RGB, "{\"shape\": [1, 2, 3]}"), cells);
    assert_matches(describe_maze("in.tif", NULL), "!*colours*minisblack*");
    assert_matches(describe_maze("in.tif", &literally), "11*");
    with_cells(begin_page(1, 6, GREY, "{\"shape\": [1, 6, 1]}"), cells);
    assert_matches(describe_maze("in.tif", NULL), "111111*");
    with_cells(begin_page(6, 1, GREY, "{\"shape\": [6, 1, 1]}"), cells);
    assert_matches(describe_maze("in.tif", NULL), "1/1/1/1/1/1*");
    with_cells(begin_page(1, 6, GREY, "{\"shape\": [1, 1, 6]}"), cells);
    assert_matches(describe_maze("in.tif", NULL), "[111111]*");
    with_cells(begin_page(1, 6, GREY, "{\"shape\": [2, 5, 1, 6]}"), cells);
    assert_matches(describe_maze("in.tif", &literally), "!*two axes or three");
    /* The tags that follow a page split from its stack are not the other layers. */
    with_cells(begin_page(1, 6, GREY, "ImageJ=1.53\nimages=2\n"), cells);
    assert_matches(describe_maze("in.tif", &literally), "!*cut short*");
}

static void costs_that_stand_for_others_are_doubted(void **state) {
    (void)state;
    const bytes cells = BYTES("\1\2");
    const breadth_read_options costs = as_costs(NULL), literally = as_costs("tiff");
    with_cells(begin_page(1, 2, GREY, "ImageJ=1.53\ncf=0\nc0=-128.0\nc1=1.0\n"), cells);
    assert_matches(describe_maze("in.tif", &costs), "!*calibrated*");
    assert_matches(describe_maze("in.tif", &literally), "1,2 *");

    TIFF *tiff = begin_page(1, 2, GREY, "");
    static const TIFFFieldInfo metadata = {42112,        -1,   -1,    TIFF_ASCII,
                                           FIELD_CUSTOM, true, false, "GDALMetadata"};
    assert_int_equal(TIFFMergeFieldInfo(tiff, &metadata, 1), 0);
    TIFFSetField(tiff, metadata.field_tag, "<Item name=\"SCALE\" role=\"scale\">0.1</Item>");
    assert_matches(describe_maze(with_cells(tiff, cells), &costs), "!*calibrated*");

    for (unsigned step = 1; step <= 3; step += 2) {
        uint16_t greys[256];
        for (unsigned i = 0; i < COUNT_OF(greys); i++) greys[i] = (uint16_t)(i * step % 256 * 257);
        tiff = begin_page(1, 2, PHOTOMETRIC_PALETTE, "");
        TIFFSetField(tiff, TIFFTAG_COLORMAP, greys, greys, greys);
        assert_matches(describe_maze(with_cells(tiff, cells), &costs),
                       step == 1 ? "1,2 *" : "!*palette*");
    }
}

static void what_the_values_mean(void **state) {
    (void)state;
    const sample flat = {{2, 1, 2, 3}, 6, (uint8_t[]){200, 200, 9, 0, 200, 200}};
    const form grey = {8, 'u', "w", .photometric = GREY},
               inverted = {1, 'u', "w", COMPRESSION_CCITTFAX4,
                           .photometric = PHOTOMETRIC_MINISWHITE};
    breadth_read_options how = in_format(NULL);
    assert_matches(describe_maze(saved(grey, flat), &how), "!*phases*threshold*costs*");
    how.threshold_given = true;
    assert_matches(describe_maze("in.tif", &how), "110/011*");

    const form with_gaps = {32, 'f', "w", .photometric = GREY, .no_data = "9"};
    how = as_costs(NULL);
    how.cost_rule.zero = BREADTH_ZERO_FREE;
    assert_matches(describe_maze(saved(with_gaps, flat), &how), "200,200,#/0,200,200 S0,0 G1,2");
    how = in_format(NULL);
    assert_matches(describe_maze("in.tif", &how), "110/011 S0,0 G1,2");
    how.invert = true;
    assert_matches(describe_maze("in.tif", &how), "000/100*");

    assert_matches(describe_maze(saved(inverted, (sample){{2, 1, 2, 3}, 6, stair_cells}), NULL),
                   "001/101*");
    assert_matches(describe_maze(saved(inverted, stairs), NULL), "!*draws 0 as white*");
    how = in_format("tiff");
    assert_matches(describe_maze("in.tif", &how), STAIRS);
}

int main(void) {
    TIFFSetWarningHandler(NULL);
    const struct CMUnitTest tests[] = {
        scratch_test(every_depth_layout_and_compression),
        scratch_test(a_cut_stack_is_never_a_shorter_one),
        scratch_test(descriptions_are_held_to),
        scratch_test(a_page_is_not_taken_for_another_shape),
        scratch_test(costs_that_stand_for_others_are_doubted),
        scratch_test(what_the_values_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
