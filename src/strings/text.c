#include "strings/text.h"

#include <utf8proc.h>

enum { MOST_BYTES = INT32_MAX, LETTERS_ON_STACK = 128, EXCERPT_BYTES = 200 };

bool text_append(run *run, text *out, const char *bytes, size_t count) {
    if (count == 0) return true;
    if (!memory_reserve(run, &out->bytes, &out->capacity, out->length + count, 1)) return false;
    memcpy(out->bytes + out->length, bytes, count);
    out->length += count;
    return true;
}

bool text_append_letter(run *run, text *out, uint32_t letter) {
    if (!memory_reserve(run, &out->bytes, &out->capacity, out->length + 4, 1)) return false;
    out->length +=
        (size_t)utf8proc_encode_char((int32_t)letter, (uint8_t *)out->bytes + out->length);
    return true;
}

static bool append_unicode(run *run, text *out, const char *given, bool fold_case, const char *kind,
                           size_t index) {
    utf8proc_option_t form = UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    if (fold_case) form |= UTF8PROC_CASEFOLD;
    int32_t on_stack[LETTERS_ON_STACK + 1], *letters = on_stack;
    const uint8_t *bytes = (const uint8_t *)given;
    utf8proc_ssize_t count = utf8proc_decompose(bytes, 0, letters, LETTERS_ON_STACK, form);
    if (count < 0)
        return run_fail(run, BREADTH_INVALID, "%s %zu is not UTF-8 (see --encoding)", kind,
                        index + 1);
    if (count > LETTERS_ON_STACK) {
        letters = memory_alloc(run, (size_t)count + 1, sizeof *letters);
        if (!letters) return false;
        utf8proc_decompose(bytes, 0, letters, count, form);
    }
    size_t length = (size_t)utf8proc_reencode(letters, count, form);
    bool appended = text_append(run, out, (const char *)letters, length + 1);
    if (letters != on_stack) memory_free(run, letters);
    return appended;
}

/* ASCII is its own normal form, and copying it is many times quicker than decomposing it. */
static bool append_ascii(run *run, text *out, const char *given, size_t length, bool fold_case) {
    if (!text_append(run, out, given, length + 1)) return false;
    if (!fold_case) return true;
    for (char *at = out->bytes + out->length - length - 1; *at; at++)
        if (*at >= 'A' && *at <= 'Z') *at += 'a' - 'A';
    return true;
}

bool text_append_normal(run *run, text *out, const char *given, bool fold_case, const char *kind,
                        size_t index) {
    if (!given) return run_fail(run, BREADTH_INVALID, "%s %zu is NULL", kind, index + 1);
    size_t length = 0;
    unsigned char bits = 0;
    while (given[length]) bits |= (unsigned char)given[length++];
    if (out->length + length < MOST_BYTES) {
        bool appended = bits < 0x80 ? append_ascii(run, out, given, length, fold_case)
                                    : append_unicode(run, out, given, fold_case, kind, index);
        if (!appended || out->length <= MOST_BYTES) return appended;
    }
    return run_fail(run, BREADTH_INVALID, "%s %zu takes the text past the limit of 2 GiB", kind,
                    index + 1);
}

uint32_t text_read_wide(const char **cursor) {
    int32_t letter;
    *cursor += utf8proc_iterate((const uint8_t *)*cursor, -1, &letter);
    return (uint32_t)letter;
}

static bool continues_letter(char byte) { return ((unsigned char)byte & 0xc0) == 0x80; }

size_t text_letters(const char *string) {
    size_t count = 0;
    for (; *string; string++) count += !continues_letter(*string);
    return count;
}

int text_excerpt(const char *string) {
    size_t length = strnlen(string, EXCERPT_BYTES);
    while (continues_letter(string[length])) length--;
    return (int)length;
}

bool letter_folds(uint32_t letter) {
    return utf8proc_get_property((int32_t)letter)->casefold_seqindex != UINT16_MAX;
}
