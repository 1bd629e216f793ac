/* Numbers as binary files store them. */
#ifndef BREADTH_IO_MAZE_VALUES_ITEMS_H
#define BREADTH_IO_MAZE_VALUES_ITEMS_H

#include <breadth/costs.h>

typedef struct item_type {
    breadth_number_kind kind;
    unsigned size; /* 1, 2, 4 or 8 bytes */
    bool is_big_endian;
} item_type;

#define BYTE_ITEMS ((item_type){BREADTH_UNSIGNED, 1, false})
#define DOUBLE_ITEMS ((item_type){BREADTH_FLOAT, sizeof(double), false})

/* An item's bits, at the top of a word. Inlined for a known size, this is a single load. */
static inline uint64_t item_bits(const char *item, size_t size, bool is_big_endian) {
    uint64_t bits = 0;
    memcpy(&bits, item, size);
    return is_big_endian ? __builtin_bswap64(bits) : bits << (64 - 8 * size);
}

/* The items are `stride` bytes apart, and need not be aligned. */
void items_to_doubles(item_type type, const char *items, size_t stride, size_t count,
                      double *values);

/* What a decimal value, such as 0.1, became when it was stored as this type. */
double item_nearest(item_type type, double value);

#endif
