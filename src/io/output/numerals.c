#include "io/output/numerals.h"

#include "io/input/span.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

char *spell_integer(char *to, int64_t number) {
    char digits[LONGEST_NUMERAL], *first = digits + sizeof digits;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0) *to++ = '-';
    while (first < digits + sizeof digits) *to++ = *first++;
    return to;
}

char *spell_real(char *to, double number, bool is_single) {
    if (is_single) number = (float)number;
    if (fabs(number) < 1e15 && number == trunc(number)) return spell_integer(to, (int64_t)number);
    if (isinf(number)) return stpcpy(to, number > 0 ? "inf" : "-inf");
    char text[LONGEST_NUMERAL];
    for (int digits = is_single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if ((is_single ? strtof(text, NULL) : strtod(text, NULL)) == number) break;
    }
    /* The locale's decimal mark may be of several bytes. */
    for (const char *at = text; *at; at++)
        if (is_digit(*at) || is_one_of(*at, "+-ena"))
            *to++ = *at;
        else if (is_digit(at[-1]))
            *to++ = '.';
    return to;
}
