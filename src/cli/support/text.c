#include "cli/support/text.h"

#include "cli/support/numbers.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

enum { FIRST_CAPACITY = 256, SPILL_LENGTH = 100000 };

bool text_grow(text *text, size_t more) {
    if (!text->failed && text->spill && text->length >= SPILL_LENGTH) {
        text->failed = !text->spill(text->context);
        text->length = 0;
    }
    if (text->failed) return false;
    if (more <= text->capacity - text->length) return true;
    size_t capacity = text->capacity ? 2 * text->capacity : FIRST_CAPACITY;
    if (capacity < text->length + more) capacity = text->length + more;
    char *bytes = realloc(text->bytes, capacity);
    text->failed = !bytes;
    if (!bytes) return false;
    text->bytes = bytes;
    text->capacity = capacity;
    return true;
}

void text_add_number(text *text, uint64_t number) {
    if (MOST_DIGITS > text->capacity - text->length && !text_grow(text, MOST_DIGITS)) return;
    text->length = (size_t)(write_digits(text->bytes + text->length, number) - text->bytes);
}

void text_add_real(text *text, double number) {
    char digits[32];
    int precision = DBL_DIG;
    do snprintf(digits, sizeof digits, "%.*g", precision, number);
    while (precision++ < DBL_DECIMAL_DIG && strtod(digits, NULL) != number);
    text_add(text, digits);
}

void text_format(text *text, const char *format, ...) {
    char *formatted;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&formatted, format, arguments);
    va_end(arguments);
    if (length < 0) {
        text->failed = true;
        return;
    }
    text_add_bytes(text, formatted, (size_t)length);
    free(formatted);
}

static bool is_plain_json(char byte) {
    return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\';
}

void text_add_json(text *text, const char *string) {
    text_add(text, "\"");
    while (*string) {
        utf8proc_ssize_t length = 0;
        utf8proc_int32_t letter = 0;
        while (is_plain_json(string[length])) length++;
        if (!length) length = utf8proc_iterate((const utf8proc_uint8_t *)string, -1, &letter);
        if (length < 0)
            text_add(text, "\xEF\xBF\xBD");
        else if (letter == '"' || letter == '\\')
            text_format(text, "\\%c", letter);
        else if (letter && letter < ' ')
            text_format(text, "\\u%04x", (unsigned)letter);
        else
            text_add_bytes(text, string, (size_t)length);
        string += length < 0 ? 1 : length;
    }
    text_add(text, "\"");
}

void text_add_field(text *text, const char *string) {
    for (;; string++) {
        size_t length = strcspn(string, "\t\n\r");
        text_add_bytes(text, string, length);
        string += length;
        if (!*string) return;
        text_add(text, *string == '\t' ? "\\t" : *string == '\n' ? "\\n" : "\\r");
    }
}

void text_add_csv(text *text, const char *string) {
    const bool quoted = string[strcspn(string, ",\"\r\n")];
    if (quoted) text_add(text, "\"");
    const char *first = string + strspn(string, " ");
    if (*first && strchr("=+-@\t\r", *first) && strcmp(string, "-") != 0) text_add(text, "'");
    for (; *string; string++)
        text_add_bytes(text, *string == '"' ? "\"\"" : string, 1 + (*string == '"'));
    if (quoted) text_add(text, "\"");
}

void text_add_seconds(text *text, double seconds) {
    uint64_t microseconds = (uint64_t)(seconds * 1e6) + 1;
    char fraction[] = ".000000";
    text_add_number(text, microseconds / 1000000);
    for (int i = 6; i > 0; i--, microseconds /= 10) fraction[i] = (char)('0' + microseconds % 10);
    text_add(text, fraction);
}

static void add_scaled(text *text, double amount, double base, const char *const units[5]) {
    unsigned unit = 0;
    for (; amount >= 999.5 && unit < 4; unit++) amount /= base;
    text_format(text, "%.3g%s", amount, units[unit]);
}

void text_add_amount(text *text, double amount) {
    add_scaled(text, amount, 1000, (const char *[]){"", " k", " M", " G", " T"});
}

void text_add_size(text *text, uint64_t bytes) {
    add_scaled(text, (double)bytes, 1024, (const char *[]){" B", " KiB", " MiB", " GiB", " TiB"});
}

const char *text_string(text *text) {
    if (!text_grow(text, 1)) return "";
    text->bytes[text->length] = '\0';
    return text->bytes;
}

void text_free(text *text) {
    free(text->bytes);
    *text = (struct text){0};
}
