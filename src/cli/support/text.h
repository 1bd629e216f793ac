/* A growing buffer of output. A failure sticks, so a writer checks once, at the end. */
#ifndef BREADTH_CLI_SUPPORT_TEXT_H
#define BREADTH_CLI_SUPPORT_TEXT_H

#include <breadth/base.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct text {
    char *bytes;
    size_t length, capacity;
    bool failed;
    /* Optional: takes the bytes so far, so that a long text needs little memory. */
    bool (*spill)(void *context);
    void *context;
} text;

bool text_grow(text *text, size_t more);

static inline void text_add_bytes(text *text, const void *bytes, size_t length) {
    if (!length || (length > text->capacity - text->length && !text_grow(text, length))) return;
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
}

static inline void text_add(text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_add_number(text *text, uint64_t number);
/* In the fewest digits that read back exactly. */
void text_add_real(text *text, double number);
void text_format(text *text, const char *format, ...) PRINTF_LIKE(2);

/* Quoted, with U+FFFD for each byte that is not UTF-8. */
void text_add_json(text *text, const char *string);

/* With tabs and line breaks spelled \t, \n and \r, so that it stays one field of one line. */
void text_add_field(text *text, const char *string);

/* Quoted if RFC 4180 needs it, and with a ' before what a spreadsheet would run as a formula. */
void text_add_csv(text *text, const char *string);

/* To the microsecond, rounded up so that rates stay finite. */
void text_add_seconds(text *text, double seconds);

/* For people: "12.3 M", and "1.5 GiB". */
void text_add_amount(text *text, double amount);
void text_add_size(text *text, uint64_t bytes);

/* The text as a C string, until it next changes. */
const char *text_string(text *text);
void text_free(text *text);

#endif
