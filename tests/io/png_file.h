/* A PNG that libpng writes to memory. */
#ifndef BREADTH_TESTS_IO_PNG_FILE_H
#define BREADTH_TESTS_IO_PNG_FILE_H

#include "io/files.h"

#include <png.h>
#include <stdio.h>

typedef struct png_file {
    png_structp png;
    png_infop info;
    FILE *stream;
    char *data;
    size_t length;
} png_file;

static inline void png_file_begin(png_file *file) {
    file->stream = open_memstream(&file->data, &file->length);
    file->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    file->info = png_create_info_struct(file->png);
    png_init_io(file->png, file->stream);
}

/* The caller frees the data. */
static inline bytes png_file_end(png_file *file) {
    png_write_end(file->png, NULL);
    png_destroy_write_struct(&file->png, &file->info);
    fclose(file->stream);
    return (bytes){file->data, file->length};
}

#endif
