/* Turns numbers into cells, in the same way whatever form they came in. They are costs, or phases
 * of which the caller names the open ones, or else a mask: zero and one positive value. */
#ifndef BREADTH_IO_MAZE_VALUES_VALUES_H
#define BREADTH_IO_MAZE_VALUES_VALUES_H

#include "io/maze/loader.h"
#include "io/maze/values/items.h"

/* These add to the loader's row. */
bool values_add_items(loader *load, item_type type, const void *items, size_t count);

static inline bool values_add(loader *load, const double *values, size_t count) {
    return values_add_items(load, DOUBLE_ITEMS, values, count);
}

/* Text in which each digit is a value. */
bool values_add_digits(loader *load, span digits);

/* Items from the input's stream. False, with no message, if that ends first. */
bool values_read_items(loader *load, item_type type, uint64_t count);

/* Once all are added: fails if the caller's phases are nowhere. */
bool values_check_phases(loader *load);

#endif
