#include "strings/rules/doubts.h"

#include "strings/rules/matcher.h"

enum { POLL_EVERY = 1 << 12 };

/* Rules are numbered from 1. */
typedef struct letter_use {
    uint32_t last_on[2]; /* the last rule so far with the letter on its left, and on its right */
    bool made, doubted;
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
            if (use->made || use->doubted) continue;
            use->doubted = true;
            if (!list_push(run, &space->doubts, (uint64_t)rule << 32 | (uint64_t)(use - uses)))
                return false;
        }
    }
    return true;
}

bool doubts_find(run *run, string_space *space) {
    letter_use *uses = memory_zeroed(run, space->rules->alphabet.count, sizeof *uses);
    if (!uses) return false;
    const char *left = space->source.bytes;
    for (uint32_t i = 0; i < space->count && run_poll_every(run, i, POLL_EVERY); i++) {
        const char *const sides[] = {left, next_string(left)};
        if (!survey_rule(run, space, uses, i + 1, sides)) break;
        left = next_string(sides[1]);
    }
    list *doubts = &space->doubts;
    size_t kept = 0;
    for (size_t i = 0; i < doubts->count; i++)
        if (!uses[(uint32_t)doubts->items[i]].made) doubts->items[kept++] = doubts->items[i];
    doubts->count = kept;
    memory_free(run, uses);
    return run_ok(run);
}

bool doubts_warn(run *run, const string_space *space, const string_ends *ends) {
    if (space->doubts.count == 0 || ends->counts[FORWARD] == 0) return true;
    const alphabet *alphabet = &space->rules->alphabet;
    bool *in_starts = memory_zeroed(run, alphabet->count + 1, sizeof *in_starts);
    if (!in_starts) return false;
    const char *cursor = ends->text.bytes;
    for (size_t i = 0; i < ends->counts[FORWARD]; i++, cursor++)
        while (*cursor) in_starts[alphabet_symbol(alphabet, text_read(&cursor))] = true;
    text letter = {0};
    for (size_t i = 0; i < space->doubts.count; i++) {
        uint32_t symbol = (uint32_t)space->doubts.items[i];
        if (in_starts[symbol]) continue;
        if (text_append_letter(run, &letter, alphabet->letters[symbol]))
            run_warn(run,
                     "rule %u has \"%.*s\" on both sides, but no start has that letter and no rule "
                     "makes it; if it stands for any string, see {variables}",
                     (unsigned)(space->doubts.items[i] >> 32), (int)letter.length, letter.bytes);
        break;
    }
    memory_free(run, letter.bytes);
    memory_free(run, in_starts);
    return run_ok(run);
}
