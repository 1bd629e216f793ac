#include "strings/ladder/plain.h"

#include "search/verify/plain.h"

#include <stdlib.h>

static bool compare_with_every_word(plain_steps *steps, const string_set *words,
                                    const char *string) {
    for (size_t i = 0; i < words->count; i++) {
        const char *word = set_string(words, i), *a = word, *b = string;
        size_t changes = 0;
        while (*a && *b) changes += text_read(&a) != text_read(&b);
        if (changes == 1 && !*a && !*b &&
            !text_append(steps->run, &steps->successors, word, strlen(word) + 1))
            return false;
    }
    return true;
}

static bool try_every_letter(plain_steps *steps, const string_set *words, const char *string) {
    const alphabet *alphabet = &strings_of(steps->space)->alphabet;
    text *out = &steps->successors;
    for (const char *begin = string, *end = string; *begin; begin = end) {
        uint32_t old = text_read(&end);
        for (size_t i = 0; i < alphabet->count; i++) {
            size_t start = out->length;
            if (alphabet->letters[i] == old) continue;
            if (!text_append(steps->run, out, string, (size_t)(begin - string)) ||
                !text_append_letter(steps->run, out, alphabet->letters[i]) ||
                !text_append(steps->run, out, end, strlen(end) + 1))
                return false;
            if (set_find(words, out->bytes + start) == NOT_THERE) out->length = start;
        }
    }
    return true;
}

bool plain_change_letter(plain_steps *steps, const char *string, bool backwards,
                         bool *pruned) { // NOLINT(readability-non-const-parameter)
    (void)backwards, (void)pruned;
    const string_set *words = steps->context;
    return words->count < text_letters(string) * strings_of(steps->space)->alphabet.count
               ? compare_with_every_word(steps, words, string)
               : try_every_letter(steps, words, string);
}

bool plain_list_words(plain_steps *steps) {
    const string_space *space = strings_of(steps->space);
    string_set *words = steps->context = memory_zeroed(steps->run, 1, sizeof *words);
    if (!words) return false;
    const char *word = space->source.bytes;
    for (size_t i = 0; i < space->count; i++, word = next_string(word))
        if (!set_add(steps->run, words, word, 0)) return false;
    return true;
}

void plain_free_words(plain_steps *steps) {
    if (steps->context) set_free(steps->run, steps->context);
    memory_free(steps->run, steps->context);
}

bool plain_letter_move(plain_steps *steps, const char *string, const char *move) {
    uint32_t letter = text_read(&move);
    size_t position = letter && *move == '@' ? strtoull(move + 1, NULL, 10) : 0;
    for (size_t place = 1; *string; place++) {
        uint32_t old = text_read(&string);
        if (!text_append_letter(steps->run, &steps->successors, place == position ? letter : old))
            return false;
    }
    return text_append(steps->run, &steps->successors, "", 1);
}
