#include "io/maze/tiff/description.h"

#include <stdlib.h>

enum { MOST_COLOURS = 4 };

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static uint64_t number_after(const char *text, const char *key, uint64_t otherwise) {
    const char *found = strstr(text, key);
    return found && is_digit(found[strlen(key)]) ? strtoull(found + strlen(key), NULL, 10)
                                                 : otherwise;
}

static uint64_t product_of(uint64_t a, uint64_t b) {
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

/* Programs that are not told what a stack's axis is call it any of these. */
static void take_axes(stack_description *stack, uint64_t channels, uint64_t slices,
                      uint64_t frames) {
    stack->has_more_axes = (channels > 1) + (slices > 1) + (frames > 1) > 1;
    stack->may_be_colours = channels > 1 && channels <= MOST_COLOURS;
}

/* As in {"shape": [3, 40, 50]}, which counts a pixel's samples too. */
static void take_shape(stack_description *stack, const tiff_page *page, const char *sides) {
    const unsigned samples = page->channels * page->planes;
    uint64_t total = 1, rows = 0, cols = 0, axes = 0, long_axes = 0;
    for (char *end; is_digit(*sides); sides = end + strspn(end, ", ")) {
        const uint64_t side = strtoull(sides, &end, 10);
        rows = cols;
        cols = side;
        axes++;
        long_axes += side > 1;
        total = product_of(total, side);
    }
    stack->layers = total / most_of(1, product_of((uint64_t)page->rows * page->cols, samples));
    stack->may_have_more = stack->is_from_array = true;
    stack->is_volume = axes == 3 && samples == 1 && rows == page->rows && cols == page->cols;
    stack->has_more_axes = long_axes > 1U + (page->rows > 1) + (page->cols > 1) + (samples > 1);
}

stack_description describe_stack(const tiff_page *first) {
    static const char SHAPE[] = "{\"shape\": [";
    const char *text = first->description;
    stack_description stack = {.is_from_imagej = starts_with(text, "ImageJ="),
                               .is_from_array = starts_with(first->software, "tifffile")};
    if (stack.is_from_imagej) {
        stack.layers = number_after(text, "\nimages=", 0);
        take_axes(&stack, number_after(text, "\nchannels=", 1), number_after(text, "\nslices=", 1),
                  number_after(text, "\nframes=", 1));
    } else if (starts_with(text, SHAPE)) {
        take_shape(&stack, first, text + strlen(SHAPE));
    } else if (strstr(text, "<OME")) {
        const uint64_t channels = number_after(text, " SizeC=\"", 1) /
                                  most_of(1, first->channels * (uint64_t)first->planes),
                       slices = number_after(text, " SizeZ=\"", 1),
                       frames = number_after(text, " SizeT=\"", 1);
        stack.layers = product_of(channels, product_of(slices, frames));
        take_axes(&stack, channels, slices, frames);
    }
    /* ImageJ stores even signed 16 bits as unsigned, with a function that gives them back. */
    stack.is_calibrated = (stack.is_from_imagej && strstr(text, "\ncf=")) ||
                          strstr(first->gdal_notes, "role=\"scale\"") ||
                          strstr(first->gdal_notes, "role=\"offset\"");
    return stack;
}
