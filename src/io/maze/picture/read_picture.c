#include "io/maze/picture/read_picture.h"

#include "io/maze/picture/read_bmp.h"
#include "io/maze/picture/read_gif.h"
#include "io/maze/picture/read_jpeg.h"
#include "io/maze/picture/read_png.h"
#include "io/maze/picture/read_pnm.h"
#include "io/maze/tiff/read_tiff.h"

typedef struct picture_format {
    const char *name, *names;
    bool (*is_next)(stream *stream);
    bool (*read)(loader *load);
} picture_format;

static const picture_format FORMATS[] = {
    {"png", "png", is_png, read_png},
    {"jpeg", "jpeg, jpg", is_jpeg, read_jpeg},
    {"gif", "gif", is_gif, read_gif},
    {"bmp", "bmp", is_bmp, read_bmp},
    {"pnm", "pnm, pbm, pgm, ppm", is_pnm, read_pnm},
    {"tiff", "tiff, tif", is_tiff, read_tiff},
};

static const picture_format *next_format(input *in) {
    for (const picture_format *format = FORMATS;
         format < FORMATS + sizeof FORMATS / sizeof *FORMATS; format++)
        if (in->how.format ? input_format_is(in, format->names) : format->is_next(in->stream))
            return format;
    return NULL;
}

bool picture_is_next(input *in) { return next_format(in) != NULL; }

bool read_picture(loader *load) {
    const picture_format *format = next_format(load->in);
    if (load->kind != MAZE_ROS) load->kind = MAZE_PICTURE;
    if (!format)
        return input_fail(load->in, "this is not a PNG, JPEG, GIF, BMP, TIFF or Netpbm picture");
    load->format = format->name;
    return format->read(load);
}
