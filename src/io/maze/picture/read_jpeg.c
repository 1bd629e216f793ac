#include "io/maze/picture/read_jpeg.h"

#include "io/maze/picture/pixels.h"
#include "io/maze/picture/settle.h"

#include <setjmp.h>
#include <stdio.h>

/* These need stdio.h, and the second needs the first. */
#include <jpeglib.h>

#include <jerror.h>

enum { MOST_SCANS = 256 }; /* each is a pass over the whole picture; encoders make about ten */

typedef struct decoder {
    struct jpeg_decompress_struct jpeg; /* first, so that callbacks can find the rest */
    struct jpeg_error_mgr errors;
    struct jpeg_source_mgr source;
    struct jpeg_progress_mgr progress;
    jmp_buf on_failure;
    loader *load;
    uint8_t *pixels; /* one row */
    uint64_t charge; /* for what libjpeg allocates */
} decoder;

bool is_jpeg(stream *stream) { return stream_starts_with(stream, "\xff\xd8\xff"); }

static void on_error(j_common_ptr jpeg) {
    decoder *d = (decoder *)jpeg;
    char cause[JMSG_LENGTH_MAX];
    d->errors.format_message(jpeg, cause);
    if (d->errors.msg_code == JERR_OUT_OF_MEMORY)
        run_record_failure(&d->load->in->run, BREADTH_OUT_OF_MEMORY, "libjpeg is out of memory");
    input_record_fault(d->load->in, "the JPEG cannot be read: %s", cause);
    longjmp(d->on_failure, 1);
}

/* libjpeg only warns of damaged data, and makes up the pixels that were lost. */
static void on_message(j_common_ptr jpeg, int level) {
    decoder *d = (decoder *)jpeg;
    const int code = d->errors.msg_code;
    if (level >= 0 || code == JWRN_JFIF_MAJOR) return;
    if (code != JWRN_EXTRANEOUS_DATA) on_error(jpeg);
    if (!input_doubt(d->load->in, "the JPEG has stray bytes, so its pixels may be damaged; "
                                  "{format} jpeg reads it all the same"))
        longjmp(d->on_failure, 1);
}

static void on_progress(j_common_ptr jpeg) {
    decoder *d = (decoder *)jpeg;
    input *in = d->load->in;
    if (d->jpeg.input_scan_number > MOST_SCANS)
        input_record_fault(in, "the JPEG is past the limit of %d scans", MOST_SCANS);
    if (!run_ok(&in->run) || !input_poll(in, (uint64_t)DCTSIZE * d->jpeg.image_width))
        longjmp(d->on_failure, 1);
}

/* Gives libjpeg the stream's whole window, which stays put until it asks for the next. */
static boolean supply(j_decompress_ptr jpeg) {
    decoder *d = (decoder *)jpeg;
    stream *stream = d->load->in->stream;
    if (!stream_want(stream, 1)) {
        input_record_fault(d->load->in, "the JPEG is cut short");
        longjmp(d->on_failure, 1);
    }
    d->source.next_input_byte = (const JOCTET *)stream->at;
    d->source.bytes_in_buffer = stream_held(stream);
    stream->at = stream->end;
    return TRUE;
}

static void skip(j_decompress_ptr jpeg, long bytes) {
    struct jpeg_source_mgr *source = jpeg->src;
    size_t left = bytes > 0 ? (size_t)bytes : 0;
    for (; left > source->bytes_in_buffer; supply(jpeg)) left -= source->bytes_in_buffer;
    source->next_input_byte += left;
    source->bytes_in_buffer -= left;
}

static void do_nothing(j_decompress_ptr jpeg) { (void)jpeg; }

static uint8_t take_byte(j_decompress_ptr jpeg) {
    if (!jpeg->src->bytes_in_buffer) supply(jpeg);
    jpeg->src->bytes_in_buffer--;
    return *jpeg->src->next_input_byte++;
}

static boolean read_exif(j_decompress_ptr jpeg) {
    decoder *d = (decoder *)jpeg;
    uint8_t block[UINT16_MAX];
    long declared = (long)take_byte(jpeg) << 8;
    declared += take_byte(jpeg) - 2;
    size_t length = 0;
    while ((long)length < declared) block[length++] = take_byte(jpeg);
    /* XMP has the same marker. */
    if (length > 4 && memcmp(block, "Exif", 4) == 0 && !picture_read_exif(d->load, block, length))
        longjmp(d->on_failure, 1);
    return TRUE;
}

/* A file of several scans is buffered whole, at two bytes a sample. */
static bool reserve_scans(decoder *d) {
    input *in = d->load->in;
    if (!jpeg_has_multiple_scans(&d->jpeg)) return true;
    uint64_t blocks = 0;
    for (int i = 0; i < d->jpeg.num_components; i++)
        blocks +=
            (uint64_t)d->jpeg.comp_info[i].width_in_blocks * d->jpeg.comp_info[i].height_in_blocks;
    /* Huffman coding spends at least a bit on each block, so see that the file could hold them. */
    in->stream->at -= d->source.bytes_in_buffer;
    d->source.bytes_in_buffer = 0;
    if (!stream_want(in->stream, blocks / 8)) return input_fail(in, "the JPEG is cut short");
    if (!memory_charge(&in->run, blocks * sizeof(JBLOCK))) return false;
    d->charge = blocks * sizeof(JBLOCK);
    return true;
}

/* Adobe's files, which are nearly all that use CMYK, store each ink inverted. */
static void inks_to_colours(uint8_t *pixels, size_t count, bool inverted) {
    const unsigned flip = inverted ? 0 : UINT8_MAX;
    for (; count--; pixels += 4) {
        for (size_t i = 0; i < 3; i++)
            pixels[i] = (uint8_t)((pixels[i] ^ flip) * (pixels[3] ^ flip) / UINT8_MAX);
        pixels[3] = UINT8_MAX;
    }
}

/* libjpeg's errors jump back to here, so all that must be freed is in the decoder. */
static void decode(decoder *d) {
    if (setjmp(d->on_failure)) return;
    struct jpeg_decompress_struct *jpeg = &d->jpeg;
    loader *load = d->load;
    jpeg_create_decompress(jpeg);
    jpeg->src = &d->source;
    jpeg->progress = &d->progress;
    jpeg_set_marker_processor(jpeg, JPEG_APP0 + 1, read_exif);
    jpeg_read_header(jpeg, TRUE);
    if (!loader_declare_size(load, jpeg->image_height, jpeg->image_width) || !reserve_scans(d))
        return;
    jpeg_start_decompress(jpeg);
    const unsigned channels = (unsigned)jpeg->output_components;
    const bool has_inks = jpeg->out_color_space == JCS_CMYK;
    if (jpeg->out_color_space == JCS_UNKNOWN) {
        input_record_fault(load->in, "the JPEG's colours are of an unknown kind");
        return;
    }
    d->pixels = memory_alloc(&load->in->run, jpeg->output_width, channels);
    while (d->pixels && jpeg->output_scanline < jpeg->output_height) {
        jpeg_read_scanlines(jpeg, &d->pixels, 1);
        if (has_inks) inks_to_colours(d->pixels, jpeg->output_width, jpeg->saw_Adobe_marker);
        if (!pixels_add_samples(load, d->pixels, jpeg->output_width, channels) ||
            !loader_end_row(load))
            return;
    }
    if (!d->pixels) return;
    jpeg_finish_decompress(jpeg);
    input_drain(load->in);
}

bool read_jpeg(loader *load) {
    run *run = &load->in->run;
    decoder d = {.load = load,
                 .source = {.init_source = do_nothing,
                            .fill_input_buffer = supply,
                            .skip_input_data = skip,
                            .resync_to_restart = jpeg_resync_to_restart,
                            .term_source = do_nothing},
                 .progress = {.progress_monitor = on_progress}};
    d.jpeg.err = jpeg_std_error(&d.errors);
    d.errors.error_exit = on_error;
    d.errors.emit_message = on_message;
    load->pixels.is_lossy = true;
    decode(&d);
    jpeg_destroy_decompress(&d.jpeg);
    memory_refund(run, d.charge);
    memory_free(run, d.pixels);
    return run_ok(run);
}
