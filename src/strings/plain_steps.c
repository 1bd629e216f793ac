#include "strings/plain_steps.h"

#include "search/plain.h"

enum { STRINGS_A_POLL = 64 };

/* Appends the string with its bytes from `begin` to `end` replaced. */
static bool add_replaced(plain_steps *steps, const char *string, const char *begin, const char *end,
                         const char *replacement) {
    text *out = &steps->successors;
    return text_append(steps->run, out, string, (size_t)(begin - string)) &&
           text_append(steps->run, out, replacement, strlen(replacement)) &&
           text_append(steps->run, out, end, strlen(end) + 1) &&
           run_poll_every(steps->run, steps->calls++, STRINGS_A_POLL);
}

static bool apply_rule(plain_steps *steps, const char *string, const char *left, const char *right,
                       bool *pruned) {
    const char *at = strstr(string, left);
    if (!at) return true;
    if (text_letters(string) - text_letters(left) + text_letters(right) > steps->max_length) {
        *pruned = true;
        return true;
    }
    for (; at; at = strstr(at, left)) {
        if (!add_replaced(steps, string, at, at + strlen(left), right)) return false;
        if (!*at) break;
        text_read(&at);
    }
    return true;
}

bool plain_rewrite(plain_steps *steps, const char *string, bool backwards, bool *pruned) {
    bool both = strings_of(steps->space)->flags & BREADTH_RULES_BOTH_WAYS;
    const char *left = strings_of(steps->space)->source.bytes;
    for (size_t i = 0; i < strings_of(steps->space)->count; i++) {
        const char *right = next_string(left);
        if ((both || !backwards) && !apply_rule(steps, string, left, right, pruned)) return false;
        if ((both || backwards) && !apply_rule(steps, string, right, left, pruned)) return false;
        left = next_string(right);
    }
    return true;
}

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

bool plain_untouched_letters(plain_steps *steps, const char *string, text *out) {
    while (*string) {
        uint32_t letter = text_read(&string);
        const alphabet *in_rules = &strings_of(steps->space)->alphabet;
        if (alphabet_symbol(in_rules, letter) == in_rules->count &&
            !text_append_letter(steps->run, out, letter))
            return false;
    }
    return text_append(steps->run, out, "", 1);
}
