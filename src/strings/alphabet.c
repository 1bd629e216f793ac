#include "strings/alphabet.h"

enum { UNICODE = 0x110000 };

static bool list_letters(run *run, alphabet *alphabet, const uint64_t *used, size_t words,
                         const struct alphabet *except) {
    size_t count = 0;
    for (size_t i = 0; i < words; i++) count += used[i] ? (size_t)__builtin_popcountll(used[i]) : 0;
    alphabet->letters = memory_alloc(run, count, sizeof *alphabet->letters);
    if (!alphabet->letters) return false;
    for (size_t i = 0; i < words; i++) {
        for (uint64_t rest = used[i]; rest; rest &= rest - 1) {
            uint32_t letter = (uint32_t)i * 64 + (uint32_t)__builtin_ctzll(rest);
            if (letter == 0 || (except && alphabet_symbol(except, letter) < except->count))
                continue;
            alphabet->letters[alphabet->count++] = letter;
            if (letter < 0x80) alphabet->ascii_symbols[letter] = (uint8_t)alphabet->count;
        }
    }
    return true;
}

bool alphabet_build(run *run, alphabet *alphabet, const text *text, const struct alphabet *except) {
    bool bytes[256] = {0};
    for (size_t i = 0; i < text->length; i++) bytes[(unsigned char)text->bytes[i]] = true;
    uint64_t ascii[4] = {0};
    for (unsigned byte = 0; byte < 256; byte++)
        ascii[byte / 64] |= (uint64_t)bytes[byte] << byte % 64;
    if (!(ascii[2] | ascii[3])) return list_letters(run, alphabet, ascii, 2, except);

    uint64_t *used = memory_zeroed(run, UNICODE / 64, sizeof *used);
    if (!used) return false;
    for (const char *at = text->bytes; at < text->bytes + text->length;) {
        uint32_t letter = text_read(&at);
        used[letter / 64] |= (uint64_t)1 << letter % 64;
    }
    bool listed = list_letters(run, alphabet, used, UNICODE / 64, except);
    memory_free(run, used);
    return listed;
}

uint32_t alphabet_symbol(const alphabet *alphabet, uint32_t letter) {
    if (letter < 0x80) {
        uint32_t known = alphabet->ascii_symbols[letter];
        return known ? known - 1 : alphabet->count;
    }
    uint32_t low = 0, high = alphabet->count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (alphabet->letters[middle] == letter) return middle;
        if (alphabet->letters[middle] < letter)
            low = middle + 1;
        else
            high = middle;
    }
    return alphabet->count;
}

bool alphabet_occurs(const alphabet *alphabet, const char *string) {
    while (alphabet->count && *string)
        if (alphabet_symbol(alphabet, text_read(&string)) < alphabet->count) return true;
    return false;
}
