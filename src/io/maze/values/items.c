#include "io/maze/values/items.h"

#include <float.h>
#include <math.h>

static double half_to_double(uint16_t bits) {
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    const double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                        : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                       : ldexp(fraction, -24);
    return bits >> 15 ? -size : size;
}

static inline double value_of(breadth_number_kind kind, size_t size, uint64_t top_bits) {
    const size_t spare = 64 - 8 * size;
    if (kind == BREADTH_UNSIGNED) return (double)(top_bits >> spare);
    if (kind == BREADTH_SIGNED) return (double)((int64_t)top_bits >> spare);
    const union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)(top_bits >> 32)};
    const union {
        uint64_t bits;
        double value;
    } whole = {top_bits};
    return size == 8   ? whole.value
           : size == 4 ? single.value
                       : half_to_double((uint16_t)(top_bits >> 48));
}

static inline __attribute__((always_inline)) void
convert(item_type type, const char *items, size_t stride, size_t count, double *values) {
    for (size_t i = 0; i < count; i++)
        values[i] = value_of(type.kind, type.size,
                             item_bits(items + i * stride, type.size, type.is_big_endian));
}

void items_to_doubles(item_type type, const char *items, size_t stride, size_t count,
                      double *values) {
    const bool swaps = type.is_big_endian;
    /* Each call has constants that make a loop of its own. The first two are the usual costs. */
    if (type.size == 1 && type.kind == BREADTH_UNSIGNED && stride == 1)
        convert(BYTE_ITEMS, items, 1, count, values);
    else if (type.size == 4 && type.kind == BREADTH_FLOAT && stride == 4 && !swaps)
        convert((item_type){BREADTH_FLOAT, 4, false}, items, 4, count, values);
    else if (type.size == 1)
        convert((item_type){type.kind, 1, false}, items, stride, count, values);
    else if (type.size == 2)
        convert((item_type){type.kind, 2, swaps}, items, stride, count, values);
    else if (type.size == 4)
        convert((item_type){type.kind, 4, swaps}, items, stride, count, values);
    else
        convert((item_type){type.kind, 8, swaps}, items, stride, count, values);
}

double item_nearest(item_type type, double value) {
    if (type.kind != BREADTH_FLOAT || type.size == 8 || !isfinite(value)) return value;
    /* The largest float is often written in too few digits, and so a little too large. */
    if (type.size == 4) return (float)fmax(-FLT_MAX, fmin(value, FLT_MAX));
    int exponent;
    frexp(value, &exponent);
    const int last_place = exponent < -13 ? -24 : exponent - 11;
    return ldexp(nearbyint(ldexp(value, -last_place)), last_place);
}
