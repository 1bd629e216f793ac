#include "strings/text.h"

#include <utf8proc.h>

enum { MOST_BYTES = INT32_MAX, LETTERS_ON_STACK = 128 };

/* Normalising sorts each run of marks in quadratic time. No language needs more than 30. */
enum { MOST_MARKS_IN_A_ROW = 100 };

static const utf8proc_option_t NFC = UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE;

bool text_append_letter(run *run, text *out, uint32_t letter) {
    if (!memory_reserve(run, &out->bytes, &out->capacity, out->length + 4, 1)) return false;
    out->length +=
        (size_t)utf8proc_encode_char((int32_t)letter, (uint8_t *)out->bytes + out->length);
    return true;
}

/* A caller's string on its way through utf8proc. */
typedef struct normalising {
    run *run;
    const char *kind;
    size_t index;
    uint64_t letters_seen, marks_in_a_row;
} normalising;

/* Passes each letter on, or one that does not exist, which makes utf8proc give up. */
static int32_t inspect_letter(int32_t letter, void *context) {
    normalising *string = context;
    utf8proc_category_t category = utf8proc_category(letter);
    bool is_mark = category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
    string->marks_in_a_row = is_mark ? string->marks_in_a_row + 1 : 0;
    if (string->marks_in_a_row > MOST_MARKS_IN_A_ROW)
        run_record_failure(string->run, BREADTH_INVALID,
                           "%s %zu is past the limit of %d combining marks in a row", string->kind,
                           string->index + 1, MOST_MARKS_IN_A_ROW);
    run_poll_every(string->run, string->letters_seen++, LETTERS_A_POLL);
    return run_ok(string->run) ? letter : -1;
}

/* Returns the letters that it needs room for, or a negative number if the run has failed. */
static ptrdiff_t decompose(normalising string, const char *given, int32_t *letters,
                           ptrdiff_t room) {
    ptrdiff_t count = utf8proc_decompose_custom((const uint8_t *)given, 0, letters, room, NFC,
                                                inspect_letter, &string);
    if (count < 0)
        run_record_failure(string.run, BREADTH_INVALID, "%s %zu is not UTF-8 (see {encoding})",
                           string.kind, string.index + 1);
    return count;
}

/* One letter for one, so that words keep their lengths: full folding would make "ss" of "ß". */
static int32_t fold(int32_t letter) {
    int32_t folded;
    const ptrdiff_t count = utf8proc_decompose_char(letter, &folded, 1, UTF8PROC_CASEFOLD, NULL);
    return count == 1 ? folded : utf8proc_tolower(letter);
}

/* Returns how many letters are left. utf8proc 2.8 takes the vowel U+11A7 for an empty final
 * consonant, and drops it after a Hangul syllable, so it is hidden as NUL, which no string has. */
static ptrdiff_t compose(int32_t *letters, ptrdiff_t count) {
    enum { O_YAE = 0x11a7 };
    for (ptrdiff_t i = 0; i < count; i++) letters[i] = letters[i] == O_YAE ? 0 : letters[i];
    count = utf8proc_normalize_utf32(letters, count, NFC);
    for (ptrdiff_t i = 0; i < count; i++) letters[i] = letters[i] ? letters[i] : O_YAE;
    return count;
}

/* Leaves UTF-8 and a NUL where the decomposed letters were, and returns the bytes of both. */
static size_t encode(int32_t *letters, ptrdiff_t count, bool fold_case) {
    count = compose(letters, count);
    if (fold_case) {
        for (ptrdiff_t i = 0; i < count; i++) letters[i] = fold(letters[i]);
        count = compose(letters, count); /* some letters have a composed form in lower case alone */
    }
    return (size_t)utf8proc_reencode(letters, count, 0) + 1;
}

static bool append_unicode(normalising string, text *out, const char *given, bool fold_case) {
    int32_t on_stack[LETTERS_ON_STACK + 1], *letters = on_stack;
    ptrdiff_t count = decompose(string, given, letters, LETTERS_ON_STACK);
    if (count > LETTERS_ON_STACK) {
        letters = memory_alloc(string.run, (size_t)count + 1, sizeof *letters);
        count = letters ? decompose(string, given, letters, count) : -1;
    }
    bool appended = count >= 0 && text_append(string.run, out, (const char *)letters,
                                              encode(letters, count, fold_case));
    if (letters != on_stack) memory_free(string.run, letters);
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
                                    : append_unicode((normalising){run, kind, index, 0, 0}, out,
                                                     given, fold_case);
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

bool letter_folds(uint32_t letter) { return fold((int32_t)letter) != (int32_t)letter; }
