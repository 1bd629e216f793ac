/* These work on the digits themselves, since strtod() rounds and follows the locale. */
#include "io/input/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t append_digit(uint64_t number, char digit) {
    return number >= UINT64_MAX / 10 ? UINT64_MAX : number * 10 + (uint64_t)(digit - '0');
}

static uint64_t append_zeros(uint64_t number, int64_t zeros) {
    for (; zeros > 0 && number != 0 && number != UINT64_MAX; zeros--)
        number = append_digit(number, '0');
    return number;
}

bool number_from_digits(span text, uint64_t *number) {
    *number = 0;
    for (const char *at = text.begin; at < text.end; at++) {
        if (!is_digit(*at)) return false;
        *number = append_digit(*number, *at);
    }
    return !span_is_empty(text);
}

/* True for a minus. */
static bool take_sign(span *text) {
    static const char MINUS_SIGN[] = "\u2212";
    if (!span_is_empty(*text) && *text->begin == *MINUS_SIGN &&
        span_starts_with(*text, MINUS_SIGN)) {
        text->begin += strlen(MINUS_SIGN);
        return true;
    }
    if (span_is_empty(*text) || (*text->begin != '+' && *text->begin != '-')) return false;
    return *text->begin++ == '-';
}

/* The exponent that ends a number, which may be absent. False if something else is there. */
static bool read_exponent(span text, int64_t *exponent) {
    *exponent = 0;
    if (span_is_empty(text)) return true;
    if ((*text.begin++ | ' ') != 'e') return false;
    bool negative = take_sign(&text);
    uint64_t size;
    if (!number_from_digits(text, &size) || size > INT32_MAX) return false;
    *exponent = negative ? -(int64_t)size : (int64_t)size;
    return true;
}

/* The value is `significant` times ten to the `power`. */
typedef struct decimal {
    bool negative;
    uint64_t significant; /* the digits as far as the last that is not zero */
    int64_t power;
    span digits; /* those same digits as they are written, with any decimal mark */
} decimal;

static bool parse_decimal(span text, decimal *value) {
    *value = (decimal){.negative = take_sign(&text)};
    value->digits = (span){text.begin, text.begin};
    bool past_point = false, any_digit = false;
    int64_t zeros = 0, decimals = 0, exponent;
    for (; !span_is_empty(text); text.begin++) {
        char c = *text.begin;
        if ((c == '.' || c == ',') && !past_point) {
            past_point = true;
            continue;
        }
        if (!is_digit(c)) break;
        any_digit = true;
        decimals += past_point;
        if (c != '0') value->significant = append_digit(append_zeros(value->significant, zeros), c);
        if (c != '0') value->digits.end = text.begin + 1;
        zeros = c == '0' ? zeros + 1 : 0;
    }
    if (!any_digit || !read_exponent(text, &exponent)) return false;
    value->power = zeros - decimals + exponent;
    return true;
}

bool number_from_decimal(span text, uint64_t *number) {
    decimal value;
    if (!parse_decimal(text, &value)) return false;
    *number = append_zeros(value.significant, value.power);
    return value.significant == 0 || (!value.negative && value.power >= 0);
}

bool is_number(span text) {
    decimal value;
    return parse_decimal(text, &value);
}

/* With no decimal mark, strtod() reads the same in every locale. */
static double nearest_double(const decimal *value) {
    enum { MOST_DIGITS = 800 }; /* past these, digits matter only in not being zero */
    char text[MOST_DIGITS + 32];
    size_t length = 0;
    int64_t power = value->power;
    for (const char *at = value->digits.begin; at < value->digits.end; at++) {
        if (!is_digit(*at) || (*at == '0' && length == 0)) continue;
        if (length == MOST_DIGITS)
            power++;
        else
            length++;
        text[length - 1] = *at;
    }
    snprintf(text + length, sizeof text - length, "e%" PRId64, power);
    return strtod(text, NULL);
}

bool number_from_real(span text, double *number) {
    /* All that a double holds exactly, so that one operation rounds the number rightly. */
    static const double POWERS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    decimal value;
    if (!parse_decimal(text, &value)) return false;
    const uint64_t places = (uint64_t)llabs(value.power);
    double size = (double)value.significant;
    if (value.significant >> 53 == 0 && places < sizeof POWERS / sizeof *POWERS)
        size = value.power < 0 ? size / POWERS[places] : size * POWERS[places];
    else if (value.significant)
        size = nearest_double(&value);
    *number = value.negative ? -size : size;
    return isfinite(size);
}

bool number_from_value(span text, double *number) {
    static const struct {
        const char *name;
        double value;
    } NAMES[] = {
        {"inf", INFINITY}, {"infinity", INFINITY}, {"\u221e", INFINITY}, {"nan", NAN},  {"na", NAN},
        {"n/a", NAN},      {"#n/a", NAN},          {"null", NAN},        {"none", NAN}, {"true", 1},
        {"false", 0}};
    if (number_from_real(text, number)) return true;
    const bool negative = take_sign(&text);
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        if (!span_is(text, NAMES[i].name)) continue;
        *number = negative ? -NAMES[i].value : NAMES[i].value;
        return true;
    }
    return false;
}
