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

/* The value is `significant` times ten to the `power`. */
typedef struct decimal {
    bool negative;
    uint64_t significant; /* the digits as far as the last that is not zero */
    int64_t power;
} decimal;

static bool parse_decimal(span text, decimal *value) {
    *value = (decimal){.negative = take_sign(&text)};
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
