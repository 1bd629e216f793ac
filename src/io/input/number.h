/* Numbers in text. A whole one that is too large becomes UINT64_MAX, which every limit refuses. */
#ifndef BREADTH_IO_INPUT_NUMBER_H
#define BREADTH_IO_INPUT_NUMBER_H

#include "io/input/span.h"

/* False unless it is all digits. */
bool number_from_digits(span text, uint64_t *number);

/* Also as programs print floats, such as 12.0, 12,00 or 1.2e+01. False if negative or not whole. */
bool number_from_decimal(span text, uint64_t *number);

/* Whether it is written in that way, whatever its value. */
bool is_number(span text);

/* The nearest double to any such number, with a decimal point or comma. False if it is too large.
 */
bool number_from_real(span text, double *number);

/* Also what programs write for a value that is not a finite number: inf, NaN, NA, null, TRUE. */
bool number_from_value(span text, double *number);

#endif
