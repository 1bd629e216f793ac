/* These work on the digits themselves, since strtod() rounds and follows the locale. */
#include "io/input/number.h"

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

bool number_from_decimal(span text, uint64_t *number) {
    bool negative = take_sign(&text), past_point = false, any_digit = false;
    uint64_t significant = 0; /* the digits as far as the last that is not zero */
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
        if (c != '0') significant = append_digit(append_zeros(significant, zeros), c);
        zeros = c == '0' ? zeros + 1 : 0;
    }
    if (!any_digit || !read_exponent(text, &exponent)) return false;
    int64_t power = zeros - decimals + exponent;
    *number = append_zeros(significant, power);
    return significant == 0 || (!negative && power >= 0);
}
