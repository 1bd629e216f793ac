#include "strings/plain.h"

enum { STRINGS_A_POLL = 64, REHASHES_A_POLL = 1 << 16 };

static size_t *slot_of(const string_set *set, const char *string) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (const char *at = string; *at; at++) hash = (hash ^ (unsigned char)*at) * 0x100000001b3U;
    for (size_t at = hash ^ hash >> 32;; at++) {
        size_t *slot = &set->slots[at & (set->slot_count - 1)];
        if (!*slot || strcmp(set_string(set, *slot - 1), string) == 0) return slot;
    }
}

size_t set_find(const string_set *set, const char *string) {
    return set->count ? *slot_of(set, string) - 1 : NOT_THERE;
}

static bool add_slots(run *run, string_set *set) {
    size_t count = set->slot_count ? 2 * set->slot_count : 64;
    size_t *slots = memory_zeroed(run, count, sizeof *slots);
    if (!slots) return false;
    memory_free(run, set->slots);
    set->slots = slots;
    set->slot_count = count;
    for (size_t i = 0; i < set->count; i++) {
        *slot_of(set, set_string(set, i)) = i + 1;
        if (!run_poll_every(run, i, REHASHES_A_POLL)) return false;
    }
    return true;
}

bool set_add(run *run, string_set *set, const char *string, uint64_t steps) {
    if (2 * set->count >= set->slot_count && !add_slots(run, set)) return false;
    size_t *slot = slot_of(set, string), start = set->text.length;
    if (*slot) return true;
    if (!memory_reserve(run, &set->members, &set->capacity, set->count + 1, sizeof *set->members) ||
        !text_append(run, &set->text, string, strlen(string) + 1))
        return false;
    set->members[set->count++] = (struct member){start, steps};
    *slot = set->count;
    return true;
}

void set_free(run *run, string_set *set) {
    memory_free(run, set->text.bytes);
    memory_free(run, set->members);
    memory_free(run, set->slots);
}

bool plain_steps_begin(plain_steps *steps) {
    if (!steps->space->words) return true;
    const char *word = steps->space->source.bytes;
    for (size_t i = 0; i < steps->space->count; i++, word = next_string(word))
        if (!set_add(steps->run, &steps->words, word, 0)) return false;
    return true;
}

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

static bool rewrite(plain_steps *steps, const char *string, bool backwards, bool *pruned) {
    bool both = steps->space->flags & BREADTH_RULES_BOTH_WAYS;
    const char *left = steps->space->source.bytes;
    for (size_t i = 0; i < steps->space->count; i++) {
        const char *right = next_string(left);
        if ((both || !backwards) && !apply_rule(steps, string, left, right, pruned)) return false;
        if ((both || backwards) && !apply_rule(steps, string, right, left, pruned)) return false;
        left = next_string(right);
    }
    return true;
}

static bool compare_with_every_word(plain_steps *steps, const char *string) {
    for (size_t i = 0; i < steps->words.count; i++) {
        const char *word = set_string(&steps->words, i), *a = word, *b = string;
        size_t changes = 0;
        while (*a && *b) changes += text_read(&a) != text_read(&b);
        if (changes == 1 && !*a && !*b &&
            !text_append(steps->run, &steps->successors, word, strlen(word) + 1))
            return false;
    }
    return true;
}

static bool try_every_letter(plain_steps *steps, const char *string) {
    const alphabet *alphabet = &steps->space->alphabet;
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
            if (set_find(&steps->words, out->bytes + start) == NOT_THERE) out->length = start;
        }
    }
    return true;
}

bool plain_successors(plain_steps *steps, const char *string, bool backwards, bool *pruned) {
    steps->successors.length = 0;
    if (!run_poll(steps->run)) return false;
    if (steps->space->rules) return rewrite(steps, string, backwards, pruned);
    return steps->words.count < text_letters(string) * steps->space->alphabet.count
               ? compare_with_every_word(steps, string)
               : try_every_letter(steps, string);
}

void plain_steps_free(plain_steps *steps) {
    set_free(steps->run, &steps->words);
    memory_free(steps->run, steps->successors.bytes);
}

bool plain_advance(plain_steps *steps, plain_search *search, uint64_t max_steps) {
    string_set *seen = &search->seen;
    size_t index = search->head++;
    uint64_t distance = seen->members[index].steps;
    steps->run->progress.depth = distance;
    steps->run->progress.states = seen->count;
    if (distance == max_steps && search->cut_short) return true;
    if (!plain_successors(steps, set_string(seen, index), search->backwards, &search->cut_short))
        return false;
    const text *found = &steps->successors;
    for (size_t at = 0; at < found->length; at += strlen(found->bytes + at) + 1) {
        if (distance == max_steps)
            search->cut_short |= set_find(seen, found->bytes + at) == NOT_THERE;
        else if (!set_add(steps->run, seen, found->bytes + at, distance + 1))
            return false;
    }
    return true;
}
