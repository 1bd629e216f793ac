#include "io/maze/tiff/pages.h"

#include "core/memory.h"

#include <tiffio.h>

enum { GDAL_NOTES_TAG = 42112, NO_DATA_TAG };

static bool refuse_cut(const tiff_file *file) {
    return input_fail(file->bytes.in, "the TIFF is cut short");
}

static bool refuse(const tiff_file *file) {
    input *in = file->bytes.in;
    if (strstr(file->complaint, "emory") || strstr(file->complaint, "No space"))
        return run_fail(&in->run, BREADTH_OUT_OF_MEMORY,
                        "%.700s: libtiff is out of memory (see {max_memory})", in->name);
    return input_fail(in, "the TIFF cannot be read: %s",
                      *file->complaint ? file->complaint : "it is damaged");
}

/* libtiff takes a page whose link to the next is cut off for the last, so no read may fall short.
 */
static tmsize_t supply(void *context, void *to, tmsize_t bytes) {
    tiff_file *file = context;
    run *run = &file->bytes.in->run;
    const uint64_t more = (uint64_t)bytes - least_of((uint64_t)bytes, file->charge);
    if (!seekable_read(&file->bytes, file->position, to, (size_t)bytes)) return refuse_cut(file);
    if (more && !memory_charge(run, more)) return 0;
    file->charge += more;
    file->position += (uint64_t)bytes;
    return bytes;
}

static toff_t seek(void *context, toff_t offset, int whence) {
    tiff_file *file = context;
    return file->position = offset + (whence == SEEK_CUR   ? file->position
                                      : whence == SEEK_END ? file->bytes.size
                                                           : 0);
}

static toff_t size_of(void *context) { return ((tiff_file *)context)->bytes.size; }

static int leave_open(void *context) {
    (void)context;
    return 0;
}

__attribute__((format(printf, 2, 0))) static void
note_complaint(tiff_file *file, const char *format, va_list arguments) {
    vsnprintf(file->complaint, sizeof file->complaint, format, arguments);
    for (char *at = file->complaint; *at; at++)
        if ((unsigned char)*at < ' ' || (unsigned char)*at > '~') *at = ' ';
}

/* Among the tags, some errors are about details. Among the pixels, a decoder may make some up. */
__attribute__((format(printf, 4, 0))) static int
on_error(TIFF *library, void *context, const char *module, const char *format, va_list arguments) {
    (void)library;
    (void)module;
    tiff_file *file = context;
    note_complaint(file, format, arguments);
    if (file->is_decoding) refuse(file);
    return true;
}

__attribute__((format(printf, 4, 0))) static int on_warning(TIFF *library, void *context,
                                                            const char *module, const char *format,
                                                            va_list arguments) {
    (void)library;
    (void)module;
    tiff_file *file = context;
    if (!file->is_decoding) return true;
    note_complaint(file, format, arguments);
    (void)input_doubt(file->bytes.in,
                      "the TIFF is faulty (%s), so its pixels may be misread; {format} tiff reads "
                      "it all the same",
                      file->complaint);
    return true;
}

static unsigned short_tag(const tiff_file *file, uint32_t tag, uint16_t value) {
    TIFFGetField(file->library, tag, &value);
    return value;
}

static uint32_t long_tag(const tiff_file *file, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetField(file->library, tag, &value);
    return value;
}

/* A tag that this release of libtiff does not know comes with its length. */
static const char *text_tag(const tiff_file *file, uint32_t tag) {
    const TIFFField *field = TIFFFindField(file->library, tag, TIFF_ASCII);
    const char *text = NULL;
    uint32_t length = 0;
    if (field && !TIFFFieldPassCount(field))
        TIFFGetField(file->library, tag, &text);
    else if (field && TIFFGetField(file->library, tag, &length, &text) && text &&
             !memchr(text, '\0', length))
        return "?";
    return text ? text : "";
}

static tiff_colours colours_of(tiff_file *file, unsigned compression) {
    const uint16_t **palette = file->page.palette;
    switch (short_tag(file, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK)) {
    case PHOTOMETRIC_MINISBLACK: return TIFF_GREY;
    case PHOTOMETRIC_MINISWHITE: return TIFF_WHITE_IS_ZERO;
    case PHOTOMETRIC_RGB: return TIFF_RGB;
    case PHOTOMETRIC_PALETTE:
        return TIFFGetField(file->library, TIFFTAG_COLORMAP, &palette[0], &palette[1], &palette[2])
                   ? TIFF_PALETTE
                   : TIFF_GREY;
    case PHOTOMETRIC_YCBCR:
        return compression == COMPRESSION_JPEG &&
                       TIFFSetField(file->library, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB)
                   ? TIFF_RGB
                   : TIFF_OTHER_COLOURS;
    default: return TIFF_OTHER_COLOURS;
    }
}

static bool describe_page(tiff_file *file) {
    input *in = file->bytes.in;
    const unsigned samples = short_tag(file, TIFFTAG_SAMPLESPERPIXEL, 1),
                   compression = short_tag(file, TIFFTAG_COMPRESSION, COMPRESSION_NONE),
                   format = short_tag(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    const bool has_planes =
        short_tag(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;
    const uint32_t role = long_tag(file, TIFFTAG_SUBFILETYPE);
    uint16_t extra_count = 0, *extras = NULL;
    TIFFGetField(file->library, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    tiff_page *page = &file->page;
    *page =
        (tiff_page){.rows = long_tag(file, TIFFTAG_IMAGELENGTH),
                    .cols = long_tag(file, TIFFTAG_IMAGEWIDTH),
                    .bits = short_tag(file, TIFFTAG_BITSPERSAMPLE, 1),
                    .channels = has_planes ? 1 : samples,
                    .planes = has_planes ? samples : 1,
                    .kind = format == SAMPLEFORMAT_IEEEFP ? BREADTH_FLOAT
                            : format == SAMPLEFORMAT_INT  ? BREADTH_SIGNED
                                                          : BREADTH_UNSIGNED,
                    .has_alpha = extra_count == 1 && extras[0] != EXTRASAMPLE_UNSPECIFIED,
                    .is_lossy = compression == COMPRESSION_JPEG ||
                                compression == COMPRESSION_OJPEG || compression == COMPRESSION_WEBP,
                    .is_preview = role & FILETYPE_REDUCEDIMAGE,
                    .is_transparency = role & FILETYPE_MASK,
                    .orientation = short_tag(file, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT),
                    .description = text_tag(file, TIFFTAG_IMAGEDESCRIPTION),
                    .software = text_tag(file, TIFFTAG_SOFTWARE),
                    .gdal_notes = text_tag(file, GDAL_NOTES_TAG),
                    .no_data = text_tag(file, NO_DATA_TAG)};
    page->colours = colours_of(file, compression);
    file->is_compressed = compression != COMPRESSION_NONE;
    file->tile_rows = long_tag(file, TIFFTAG_TILELENGTH);
    file->tile_cols = long_tag(file, TIFFTAG_TILEWIDTH);
    if (format > SAMPLEFORMAT_VOID || page->bits > 64)
        return input_fail(in, "the TIFF's samples are not real numbers of up to 64 bits");
    if (long_tag(file, TIFFTAG_IMAGEDEPTH) > 1)
        return input_fail(
            in, "the TIFF has several layers in one page; save each as a page of its own");
    file->row_bytes = divide_up((uint64_t)page->cols * page->channels * page->bits, 8);
    return run_ok(&in->run);
}

bool tiff_open(tiff_file *file, input *in) {
    *file = (tiff_file){.is_big_endian = stream_peek(in->stream) == 'M'};
    if (!seekable_open(&file->bytes, in)) return false;
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return run_fail(&in->run, BREADTH_OUT_OF_MEMORY, "libtiff is out of memory");
    TIFFOpenOptionsSetMaxSingleMemAlloc(options,
                                        (tmsize_t)least_of(memory_room(&in->run) | 1, INT64_MAX));
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, file);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, file);
    /* "C" has a large strip that is not compressed read in pieces. Nothing is ever written. */
    file->library = TIFFClientOpenExt("TIFF", "rmC", file, supply, supply, seek, leave_open,
                                      size_of, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return file->library ? describe_page(file) : refuse(file);
}

void tiff_close(tiff_file *file) {
    run *run = &file->bytes.in->run;
    file->is_decoding = false;
    if (file->library) TIFFClose(file->library);
    memory_refund(run, file->charge);
    memory_free(run, file->rows);
    memory_free(run, file->tile);
    seekable_close(&file->bytes);
}

bool tiff_next_page(tiff_file *file) {
    file->is_decoding = false;
    *file->complaint = '\0';
    if (TIFFLastDirectory(file->library)) return false;
    return TIFFReadDirectory(file->library) ? describe_page(file) : refuse(file);
}

bool tiff_rewind(tiff_file *file) {
    return TIFFSetDirectory(file->library, 0) ? describe_page(file) : refuse(file);
}

/* A header may promise far more than its file could hold, however it were compressed. */
static bool reserve(tiff_file *file, uint8_t **buffer, size_t *capacity, uint64_t rows,
                    uint64_t row_bytes) {
    enum { ALWAYS_ALLOWED = 4 << 20, MOST_RATIO = 1 << 15 };
    const uint64_t most =
        ALWAYS_ALLOWED + file->bytes.size * (file->is_compressed ? MOST_RATIO : 1);
    if (row_bytes > most / rows) return refuse_cut(file);
    return memory_reserve(&file->bytes.in->run, buffer, capacity, rows * row_bytes, 1);
}

static bool read_tiles(tiff_file *file, unsigned plane, uint32_t first_row) {
    const tiff_page *page = &file->page;
    const uint64_t tile_bits = (uint64_t)file->tile_cols * page->channels * page->bits,
                   pitch = tile_bits / 8;
    if (!pitch || tile_bits % 8) return refuse(file);
    const uint64_t across = divide_up(page->cols, file->tile_cols),
                   down = divide_up(page->rows, file->tile_rows);
    const uint64_t rows = least_of(file->tile_rows, page->rows - first_row),
                   first = (plane * down + first_row / file->tile_rows) * across;
    if (!reserve(file, &file->rows, &file->rows_capacity, rows, file->row_bytes) ||
        !reserve(file, &file->tile, &file->tile_capacity, file->tile_rows, pitch))
        return false;
    const tmsize_t bytes = (tmsize_t)(file->tile_rows * pitch);
    for (uint64_t i = 0; i < across; i++) {
        if (TIFFReadEncodedTile(file->library, (uint32_t)(first + i), file->tile, bytes) != bytes)
            return refuse(file);
        for (uint64_t row = 0; row < rows; row++)
            memcpy(file->rows + row * file->row_bytes + i * pitch, file->tile + row * pitch,
                   least_of(pitch, file->row_bytes - i * pitch));
        if (!input_poll(file->bytes.in, (uint64_t)bytes)) return false;
    }
    return true;
}

static bool read_scanline(tiff_file *file, unsigned plane, uint32_t row) {
    if (row == 0 && TIFFScanlineSize64(file->library) != file->row_bytes) return refuse(file);
    return reserve(file, &file->rows, &file->rows_capacity, 1, file->row_bytes) &&
           (TIFFReadScanline(file->library, file->rows, row, (uint16_t)plane) > 0 || refuse(file));
}

const uint8_t *tiff_row(tiff_file *file, unsigned plane, uint32_t row) {
    file->is_decoding = true;
    const uint32_t within = file->tile_rows ? row % file->tile_rows : 0;
    if (!within && !(file->tile_rows ? read_tiles : read_scanline)(file, plane, row)) return NULL;
    return run_ok(&file->bytes.in->run) ? file->rows + within * file->row_bytes : NULL;
}

bool tiff_runs_on(tiff_file *file, uint64_t rows) {
    const uint64_t *offsets = NULL;
    if (file->is_compressed || file->tile_rows || file->page.planes > 1 ||
        !TIFFGetField(file->library, TIFFTAG_STRIPOFFSETS, &offsets) || !offsets)
        return false;
    file->position = offsets[0];
    const uint64_t tags = TIFFCurrentDirOffset(file->library),
                   end = tags > file->position ? tags : file->bytes.size;
    return file->position < end && rows <= (end - file->position) / file->row_bytes;
}

const uint8_t *tiff_running_row(tiff_file *file, uint64_t row) {
    if (!reserve(file, &file->rows, &file->rows_capacity, 1, file->row_bytes) ||
        !(seekable_read(&file->bytes, file->position + row * file->row_bytes, file->rows,
                        file->row_bytes) ||
          refuse_cut(file)))
        return NULL;
    const size_t size = file->is_big_endian && file->page.bits % 8 == 0 ? file->page.bits / 8 : 1;
    for (uint8_t *item = file->rows; size > 1 && item < file->rows + file->row_bytes; item += size)
        for (uint8_t *low = item, *high = item + size - 1; low < high; low++, high--) {
            const uint8_t byte = *low;
            *low = *high;
            *high = byte;
        }
    return file->rows;
}
