#include "strings/moves.h"

#include <inttypes.h>
#include <stdio.h>

enum { POLL_EVERY = 1 << 10 };

bool move_write(run *run, text *out, int64_t rule, size_t letters_before) {
    char name[48];
    snprintf(name, sizeof name, "%" PRId64 "@%zu", rule, letters_before + 1);
    return text_append_string(run, out, name);
}

/* Two strings, in bytes. Their common prefix and common suffix may overlap. */
typedef struct change {
    const char *from, *to;
    size_t from_length, to_length, prefix, suffix;
} change;

static change change_between(const char *from, const char *to) {
    change change = {from, to, strlen(from), strlen(to), 0, 0};
    size_t most = change.from_length < change.to_length ? change.from_length : change.to_length;
    while (change.prefix < most && from[change.prefix] == to[change.prefix]) change.prefix++;
    while (change.suffix < most &&
           from[change.from_length - 1 - change.suffix] == to[change.to_length - 1 - change.suffix])
        change.suffix++;
    return change;
}

/* The first byte at which the rule makes the change, or SIZE_MAX. What lies before a match must be
 * in the common prefix, and what lies after it in the common suffix. */
static size_t place_of(const change *change, const char *left, const char *right) {
    size_t left_length = strlen(left), right_length = strlen(right);
    if (left_length > change->from_length ||
        change->from_length - left_length + right_length != change->to_length)
        return SIZE_MAX;
    size_t outside = change->from_length - left_length;
    for (size_t at = outside > change->suffix ? outside - change->suffix : 0;
         at <= change->prefix && at <= outside; at++)
        if (memcmp(change->from + at, left, left_length) == 0 &&
            memcmp(change->to + at, right, right_length) == 0)
            return at;
    return SIZE_MAX;
}

static bool name_change(run *run, const string_space *space, change change, text *out) {
    const char *left = space->source.bytes;
    for (size_t i = 0; run_poll_every(run, i, POLL_EVERY); i++) {
        assert(i < space->count);
        const char *right = next_string(left);
        size_t at = place_of(&change, left, right);
        bool reversed = at == SIZE_MAX && space->flags & BREADTH_RULES_BOTH_WAYS;
        if (reversed) at = place_of(&change, right, left);
        if (at != SIZE_MAX)
            return move_write(run, out, reversed ? -(int64_t)(i + 1) : (int64_t)(i + 1),
                              text_letters(change.from) - text_letters(change.from + at));
        left = next_string(right);
    }
    return false;
}

bool move_of_rules(run *run, const string_space *space, const graph *graph, const uint64_t *from,
                   const uint64_t *to, text *out) {
    text both = {0};
    bool named = graph->spell(graph, run, from, &both) && graph->spell(graph, run, to, &both) &&
                 name_change(run, space, change_between(both.bytes, next_string(both.bytes)), out);
    memory_free(run, both.bytes);
    return named;
}

bool move_of_words(run *run, const char *from, const char *to, text *out) {
    size_t position = 1;
    uint32_t letter;
    while ((letter = text_read(&to)) == text_read(&from)) position++;
    char rest[32];
    snprintf(rest, sizeof rest, "@%zu", position);
    return text_append_letter(run, out, letter) && text_append_string(run, out, rest);
}
