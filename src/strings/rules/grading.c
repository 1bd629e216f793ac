/* Each test finds a quantity that every step changes by the same amount, which is not 0. */
#include "strings/rules/grading.h"

enum { MOST_SORTED_LETTERS = 64 };

/* The quantity is the string's length. */
static bool change_length_alike(const text *source) {
    size_t change = 0;
    for (size_t at = 0; at < source->length;) {
        const char *left = source->bytes + at, *right = next_string(left);
        const size_t own = text_letters(right) - text_letters(left);
        if (own == 0 || (change && own != change)) return false;
        change = own;
        at = (size_t)(next_string(right) - source->bytes);
    }
    return true;
}

/* Every rule swaps two letters, and none swaps them back. The quantity is the number of pairs of
 * places whose letters stand in the order that some rule gives them. */
static bool only_sort(const text *source, const alphabet *alphabet) {
    uint64_t passes[MOST_SORTED_LETTERS] = {0}; /* a bit for each letter that this one can pass */
    if (alphabet->count > MOST_SORTED_LETTERS) return false;
    for (size_t at = 0; at < source->length;) {
        const char *left = source->bytes + at, *right = next_string(left);
        at = (size_t)(next_string(right) - source->bytes);
        if (text_letters(left) != 2 || text_letters(right) != 2) return false;
        const uint32_t first = text_read(&left), second = text_read(&left);
        if (text_read(&right) != second || text_read(&right) != first) return false;
        const uint32_t a = alphabet_symbol(alphabet, first), b = alphabet_symbol(alphabet, second);
        passes[a] |= (uint64_t)1 << b;
        if (passes[b] >> a & 1) return false;
    }
    return true;
}

bool rules_are_graded(const text *source, const alphabet *alphabet) {
    return change_length_alike(source) || only_sort(source, alphabet);
}
