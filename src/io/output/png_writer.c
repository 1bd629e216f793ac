#include "io/output/png_writer.h"

#include "io/png_memory.h"

static void on_error(png_structp png, const char *message) {
    breadth_output *output = png_get_error_ptr(png);
    run_record_failure(&output->run, BREADTH_IO_FAILED, "%.700s: cannot write the PNG: %s",
                       output->destination.name, message);
    png_longjmp(png, 1);
}

static void take_bytes(png_structp png, png_bytep bytes, size_t length) {
    if (!output_put(png_get_io_ptr(png), bytes, length)) png_longjmp(png, 1);
}

static void never_flush(png_structp png) { (void)png; }

static void put_header(png_structp png, png_infop info, const png_picture *picture) {
    const colour *palette = picture->palette;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, (uint32_t)picture->width, (uint32_t)picture->height, palette ? 8 : 1,
                 palette ? PNG_COLOR_TYPE_PALETTE : PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (palette) {
        png_color colours[PNG_MAX_PALETTE_LENGTH];
        for (size_t i = 0; i < PNG_MAX_PALETTE_LENGTH; i++)
            colours[i] = (png_color){palette[i].red, palette[i].green, palette[i].blue};
        png_set_PLTE(png, info, colours, PNG_MAX_PALETTE_LENGTH);
    } else {
        png_set_compression_level(png, Z_BEST_SPEED); /* a grid may be of any size */
    }
    png_write_info(png, info);
}

static void encode(breadth_output *output, png_structp png, png_infop info,
                   const png_picture *picture) {
    if (setjmp(png_jmpbuf(png))) return;
    png_set_write_fn(png, output, take_bytes, never_flush);
    put_header(png, info, picture);
    for (uint64_t row = 0; row < picture->height; row++) {
        output->run.progress.share_done = (double)row / (double)picture->height;
        if (row % 16 == 0 && !run_poll(&output->run)) return;
        png_write_row(png, picture->get_row(picture->context, row));
    }
    png_write_end(png, NULL);
}

bool png_picture_put(breadth_output *output, const png_picture *picture) {
    run *run = &output->run;
    if (picture->width > PNG_UINT_31_MAX || picture->height > PNG_UINT_31_MAX)
        return run_fail(run, BREADTH_INVALID, "%.700s: a PNG has fewer than 2^31 pixels a side",
                        output->destination.name);
    png_structp png =
        png_create_write_struct_2(PNG_LIBPNG_VER_STRING, output, on_error, ignore_png_warning, run,
                                  counted_png_alloc, counted_png_free);
    png_infop info = png_create_info_struct(png);
    if (info)
        encode(output, png, info, picture);
    else
        run_record_failure(run, BREADTH_IO_FAILED, "libpng could not start");
    png_destroy_write_struct(&png, &info);
    return run_ok(run);
}
