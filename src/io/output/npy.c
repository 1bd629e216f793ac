#include "io/output/npy.h"

#include <inttypes.h>
#include <stdio.h>

bool npy_put_header(breadth_output *output, const char *type, const uint64_t *tables,
                    const breadth_grid *grid) {
    /* Version 1.0, padded so that the data starts at a multiple of 64 bytes. Any shape fits. */
    enum { TOTAL = NPY_HEADER_BYTES, PREAMBLE = 10, TEXT = TOTAL - PREAMBLE };
    static const uint8_t preamble[PREAMBLE] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, TEXT, 0};
    char first_axis[24] = "", dictionary[TOTAL];
    if (tables) snprintf(first_axis, sizeof first_axis, "%" PRIu64 ", ", *tables);
    snprintf(dictionary, sizeof dictionary,
             "{'descr': '%s', 'fortran_order': False, 'shape': (%s%" PRIu64 ", %" PRIu64 "), }",
             type, first_axis, breadth_grid_rows(grid), breadth_grid_cols(grid));
    return output_put(output, preamble, PREAMBLE) &&
           output_print(output, "%-*s\n", TEXT - 1, dictionary);
}
