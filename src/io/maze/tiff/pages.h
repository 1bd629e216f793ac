/* The pages of a TIFF, and their rows as they are stored. This is all that calls libtiff. */
#ifndef BREADTH_IO_MAZE_TIFF_PAGES_H
#define BREADTH_IO_MAZE_TIFF_PAGES_H

#include "io/input/seekable.h"

#include <breadth/costs.h>

typedef enum tiff_colours {
    TIFF_GREY,
    TIFF_WHITE_IS_ZERO,
    TIFF_PALETTE,
    TIFF_RGB,
    TIFF_OTHER_COLOURS
} tiff_colours;

/* The pointers last until the page is left. */
typedef struct tiff_page {
    uint32_t rows, cols;
    unsigned bits, channels; /* of a sample, and the samples side by side in a pixel */
    unsigned planes;         /* more than 1 if each channel is stored apart */
    breadth_number_kind kind;
    tiff_colours colours;
    bool has_alpha, is_lossy;
    bool is_preview, is_transparency; /* of another page */
    unsigned orientation;
    const uint16_t *palette[3];
    const char *description, *software, *gdal_notes, *no_data; /* empty if absent */
} tiff_page;

typedef struct tiff_file {
    seekable bytes;
    struct tiff *library;
    uint64_t position;
    bool is_big_endian, is_compressed, is_decoding;
    char complaint[160]; /* libtiff's latest, which need not be fatal */
    uint64_t charge;     /* for its buffer, which holds the largest thing that it has read */

    tiff_page page;
    uint32_t tile_rows, tile_cols; /* 0 in strips */
    size_t row_bytes;
    uint8_t *rows, *tile; /* one row, or as many as a tile has */
    size_t rows_capacity, tile_capacity;
} tiff_file;

/* Starts at the first page. Call tiff_close() whether or not this succeeds. */
bool tiff_open(tiff_file *file, input *in);
void tiff_close(tiff_file *file);

/* False after the last, or on failure. */
bool tiff_next_page(tiff_file *file);
bool tiff_rewind(tiff_file *file);

/* The rows of a plane must be asked for in order. Each is in this machine's byte order, and lasts
 * until the next. NULL on failure. */
const uint8_t *tiff_row(tiff_file *file, unsigned plane, uint32_t row);

/* A large stack may describe only its first page, and have the rows of the others straight after
 * that one's. These say whether the file has room for so many rows, and give one. */
bool tiff_runs_on(tiff_file *file, uint64_t rows);
const uint8_t *tiff_running_row(tiff_file *file, uint64_t row);

#endif
