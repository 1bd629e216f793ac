/* giflib's line interface leaves interlacing, transparency and the frame's place to its caller. */
#include "io/maze/picture/read_gif.h"

#include "io/maze/picture/pixels.h"

#include <gif_lib.h>

typedef struct decoder {
    loader *load;
    GifFileType *gif;
    int transparent; /* an index, or NO_TRANSPARENT_COLOR */
    bool has_frame;
} decoder;

bool is_gif(stream *stream) {
    return stream_starts_with(stream, "GIF87a") || stream_starts_with(stream, "GIF89a");
}

static int supply(GifFileType *gif, GifByteType *to, int bytes) {
    input *in = gif->UserData;
    if (!stream_want(in->stream, (size_t)bytes)) return input_fail(in, "the GIF is cut short");
    memcpy(to, in->stream->at, (size_t)bytes);
    in->stream->at += bytes;
    return bytes;
}

static bool refuse(input *in, int error) {
    if (error == D_GIF_ERR_NOT_ENOUGH_MEM)
        return run_fail(&in->run, BREADTH_OUT_OF_MEMORY, "giflib is out of memory");
    const char *cause = GifErrorString(error);
    return input_fail(in, "the GIF is damaged: %s", cause ? cause : "a block is malformed");
}

static bool check(const decoder *d, int outcome) {
    return outcome == GIF_OK || refuse(d->load->in, d->gif->Error);
}

static bool read_extension(decoder *d) {
    int code;
    GifByteType *block; /* its length, then its bytes */
    if (!check(d, DGifGetExtension(d->gif, &code, &block))) return false;
    if (block && code == GRAPHICS_EXT_FUNC_CODE) {
        GraphicsControlBlock control;
        if (!check(d, DGifExtensionToGCB(block[0], block + 1, &control))) return false;
        d->transparent = control.TransparentColor;
    }
    while (block)
        if (!check(d, DGifGetExtensionNext(d->gif, &block))) return false;
    return true;
}

/* An interlaced frame stores every eighth row, then those halfway between, and so on. */
static uint64_t interlaced_index(uint64_t row, uint64_t rows) {
    if (row % 8 == 0) return row / 8;
    const uint64_t step = row % 4 == 0 ? 8 : row % 2 == 0 ? 4 : 2;
    return divide_up(rows, step) + row / step;
}

static uint64_t interlaced_row(uint64_t index, uint64_t rows) {
    if (index < divide_up(rows, 8)) return 8 * index;
    const uint64_t step = index < divide_up(rows, 4) ? 8 : index < divide_up(rows, 2) ? 4 : 2;
    return (index - divide_up(rows, step)) * step + step / 2;
}

static bool hold_frame(decoder *d) {
    const GifImageDesc *frame = &d->gif->Image;
    const ColorMapObject *map = frame->ColorMap ? frame->ColorMap : d->gif->SColorMap;
    if (!map) return input_fail(d->load->in, "the GIF has no palette");
    palette palette = {0};
    /* The transparent index may lie past the palette's end. */
    for (int i = 0; i < map->ColorCount || i <= d->transparent; i++) {
        const GifColorType c = i < map->ColorCount ? map->Colors[i] : (GifColorType){0};
        palette_add(d->load, &palette,
                    (colour){c.Red, c.Green, c.Blue, i == d->transparent ? 0 : UINT8_MAX});
    }
    GifPixelType indices[PIXELS_A_PIECE];
    for (uint64_t index = 0, height = (uint64_t)frame->Height; index < height; index++) {
        const uint64_t row = frame->Interlace ? interlaced_row(index, height) : index;
        pixels_place_row(d->load, (breadth_cell){(uint64_t)frame->Top + row, (uint64_t)frame->Left},
                         1);
        for (size_t left = (size_t)frame->Width, piece; left; left -= piece) {
            piece = least_of(left, PIXELS_A_PIECE);
            if (!check(d, DGifGetLine(d->gif, indices, (int)piece)) ||
                !pixels_add_indices(d->load, indices, piece, &palette))
                return false;
        }
        if (!loader_hold_row(d->load)) return false;
    }
    return true;
}

/* The frame lies somewhere on a canvas, of which the rest is transparent. */
static bool read_frame(decoder *d) {
    enum { MOST_BARE_CANVAS = 1 << 26 };
    loader *load = d->load;
    input *in = load->in;
    if (!check(d, DGifGetImageDesc(d->gif))) return false;
    const GifImageDesc *frame = &d->gif->Image;
    const uint64_t top = (uint64_t)frame->Top, height = (uint64_t)frame->Height;
    const uint64_t left = (uint64_t)frame->Left, width = (uint64_t)frame->Width;
    const uint64_t rows = most_of((uint64_t)d->gif->SHeight, top + height),
                   cols = most_of((uint64_t)d->gif->SWidth, left + width);
    if (!loader_check_size(load, height, width) || !loader_declare_size(load, rows, cols))
        return false;
    if (rows * cols - height * width > MOST_BARE_CANVAS)
        return input_fail(in,
                          "the GIF's canvas is past the limit of 2^26 pixels outside its frame");
    if (!hold_frame(d)) return false;

    for (uint64_t row = 0; row < rows; row++) {
        if (row >= top && row < top + height) {
            const uint64_t index =
                frame->Interlace ? interlaced_index(row - top, height) : row - top;
            if (!pixels_pad(load, left) || !loader_add_held(load, index * width, width))
                return false;
        }
        if (!pixels_pad(load, cols) || !loader_end_row(load)) return false;
    }
    d->has_frame = true;
    return true;
}

static void read_records(decoder *d) {
    input *in = d->load->in;
    for (GifRecordType type; check(d, DGifGetRecordType(d->gif, &type));) {
        if (type == IMAGE_DESC_RECORD_TYPE && d->has_frame) {
            (void)input_doubt(in, "the GIF has several frames; {format} gif reads the first");
            return;
        }
        if (type == TERMINATE_RECORD_TYPE ||
            !(type == EXTENSION_RECORD_TYPE ? read_extension(d) : read_frame(d)))
            return;
    }
}

bool read_gif(loader *load) {
    input *in = load->in;
    int error = 0;
    decoder d = {load, DGifOpen(in, supply, &error), NO_TRANSPARENT_COLOR, false};
    if (!d.gif) return refuse(in, error);
    read_records(&d);
    DGifCloseFile(d.gif, &error);
    if (run_ok(&in->run)) input_drain(in);
    return run_ok(&in->run);
}
