/* What ImageJ, OME, tifffile and GDAL say of a stack on its first page. */
#ifndef BREADTH_IO_MAZE_TIFF_DESCRIPTION_H
#define BREADTH_IO_MAZE_TIFF_DESCRIPTION_H

#include "io/maze/tiff/pages.h"

typedef struct stack_description {
    uint64_t layers;     /* 0 if it does not say */
    bool may_have_more;  /* pages, which were appended as stacks of their own */
    bool is_volume;      /* even with one layer */
    bool has_more_axes;  /* than three */
    bool may_be_colours; /* the layers are called channels, and are few enough */
    bool is_calibrated;  /* the samples stand for other values */
    bool is_from_imagej, is_from_array;
} stack_description;

stack_description describe_stack(const tiff_page *first);

#endif
