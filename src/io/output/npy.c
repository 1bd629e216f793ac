#include "io/output/array.h"
#include "io/shape.h"

axes_text array_axes(array_form array) {
    axes_text axes;
    const int used =
        array.tables ? snprintf(axes.text, sizeof axes.text, "%" PRIu64 ", ", *array.tables) : 0;
    snprintf(axes.text + used, sizeof axes.text - (size_t)used, "%s",
             sides_text(array.shape, ", ").text);
    return axes;
}

uint64_t npy_put_header(breadth_output *output, array_form array) {
    /* Version 1.0, padded so that the data starts at a multiple of 64 bytes. Any shape fits. */
    enum { TOTAL = 128, PREAMBLE = 10, TEXT = TOTAL - PREAMBLE };
    static const uint8_t preamble[PREAMBLE] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, TEXT, 0};
    char dictionary[2 * TOTAL];
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (%s), }",
             array.item_size == 1 ? '|' : '<', array.kind, array.item_size, array_axes(array).text);
    return output_put(output, preamble, PREAMBLE) &&
                   output_print(output, "%-*s\n", TEXT - 1, dictionary)
               ? TOTAL
               : 0;
}
