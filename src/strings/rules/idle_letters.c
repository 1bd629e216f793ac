#include "strings/rules/idle_letters.h"

#include "strings/rules/matcher.h"

enum { POLL_EVERY = 1 << 12 };

/* Rules are numbered from 1. */
typedef struct letter_use {
    uint32_t last_on[2]; /* the last rule so far with the letter on its left, and on its right */
    bool made, listed;
} letter_use;

static letter_use *read_use(const alphabet *alphabet, letter_use *uses, const char **cursor) {
    return &uses[alphabet_symbol(alphabet, text_read(cursor))];
}

static bool survey_rule(run *run, string_space *space, letter_use *uses, uint32_t rule,
                        const char *const sides[2]) {
    const alphabet *alphabet = &space->rules->alphabet;
    for (size_t side = 0; side < 2; side++)
        for (const char *cursor = sides[side]; *cursor;)
            read_use(alphabet, uses, &cursor)->last_on[side] = rule;
    for (size_t side = space->flags & BREADTH_RULES_BOTH_WAYS ? 0 : 1; side < 2; side++) {
        for (const char *cursor = sides[side]; *cursor;) {
            letter_use *use = read_use(alphabet, uses, &cursor);
            use->made |= use->last_on[!side] != rule;
            if (use->made || use->listed) continue;
            use->listed = true;
            if (!list_push(run, &space->idle_letters,
                           (uint64_t)rule << 32 | (uint64_t)(use - uses)))
                return false;
        }
    }
    return true;
}

bool idle_letters_find(run *run, string_space *space) {
    letter_use *uses = memory_zeroed(run, space->rules->alphabet.count, sizeof *uses);
    if (!uses) return false;
    const char *left = space->source.bytes;
    for (uint32_t i = 0; i < space->count && run_poll_every(run, i, POLL_EVERY); i++) {
        const char *const sides[] = {left, next_string(left)};
        if (!survey_rule(run, space, uses, i + 1, sides)) break;
        left = next_string(sides[1]);
    }
    list *idle = &space->idle_letters;
    size_t kept = 0;
    for (size_t i = 0; i < idle->count; i++)
        if (!uses[(uint32_t)idle->items[i]].made) idle->items[kept++] = idle->items[i];
    idle->count = kept;
    memory_free(run, uses);
    return run_ok(run);
}

typedef enum letter_class {
    SMALL,
    CAPITAL,
    XYZ,
    CAPITAL_XYZ,
    GREEK,
    OTHER_LETTER,
    CLASSES
} letter_class;

static letter_class class_of(uint32_t letter) {
    if (letter >= 'a' && letter <= 'z') return letter >= 'x' ? XYZ : SMALL;
    if (letter >= 'A' && letter <= 'Z') return letter >= 'X' ? CAPITAL_XYZ : CAPITAL;
    return letter >= U'α' && letter <= U'ω' ? GREEK : OTHER_LETTER;
}

/* Variables are written unlike the strings: as x, y and z, in Greek, or in the other case. */
static bool looks_like_variable(uint32_t letter, const bool in_starts[CLASSES]) {
    const letter_class class = class_of(letter);
    if (class == OTHER_LETTER || in_starts[class]) return false;
    return class == SMALL ? !in_starts[XYZ] : class != CAPITAL || !in_starts[CAPITAL_XYZ];
}

bool idle_letters_check(run *run, const string_space *space, const string_ends *ends) {
    const list *idle = &space->idle_letters;
    if (idle->count == 0 || ends->counts[FORWARD] == 0) return true;
    bool in_starts[CLASSES] = {0};
    const char *cursor = ends->text.bytes;
    for (size_t i = 0; i < ends->counts[FORWARD]; i++, cursor++)
        while (*cursor) in_starts[class_of(text_read(&cursor))] = true;
    /* One that is no variable shows that the rules are for more letters than these starts have. */
    const uint32_t *letters = space->rules->alphabet.letters;
    for (size_t i = 0; i < idle->count; i++) {
        const uint32_t letter = letters[(uint32_t)idle->items[i]];
        if (class_of(letter) > CAPITAL || looks_like_variable(letter, in_starts)) continue;
        bool is_there = false;
        cursor = ends->text.bytes;
        for (size_t end = 0; end < ends->counts[FORWARD] && !is_there;
             end++, cursor = next_string(cursor))
            is_there = strchr(cursor, (int)letter);
        if (!is_there) return true;
    }
    for (size_t i = 0; i < idle->count; i++) {
        const uint32_t letter = letters[(uint32_t)idle->items[i]];
        if (!looks_like_variable(letter, in_starts)) continue;
        text spelt = {0};
        if (text_append_letter(run, &spelt, letter))
            run_record_failure(
                run, BREADTH_INVALID,
                "rule %u has \"%.*s\" on both sides, but no start has that letter and no rule "
                "makes it; name it in {variables} if it stands for any string, or else give "
                "{variables} ''",
                (unsigned)(idle->items[i] >> 32), (int)spelt.length, spelt.bytes);
        memory_free(run, spelt.bytes);
        return false;
    }
    return true;
}
