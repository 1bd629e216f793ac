#include "strings/moves.h"

#include "search/sort.h"
#include "strings/rules/matcher.h"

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

/* Whether the move, whose left side ends at that byte, makes the change there. What lies before a
 * match must be in the common prefix, and what lies after it in the common suffix. */
static bool makes_change(const change *change, breadth_rule sides, size_t end) {
    const size_t after = change->from_length - end;
    if (after > change->suffix) return false;
    const size_t before = end - strlen(sides.left), length = strlen(sides.right);
    return before <= change->prefix && before + length + after == change->to_length &&
           memcmp(change->to + before, sides.right, length) == 0;
}

/* Where the move's rule starts in the source, which orders the rules. */
static const char *rule_of(const move *move) {
    return move->sides.left < move->sides.right ? move->sides.left : move->sides.right;
}

static bool name_change(run *run, const string_space *space, change change, text *out) {
    const alphabet *alphabet = &space->rules->alphabet;
    const matcher *matcher = &space->rules->matchers[FORWARD];
    const move *best = NULL;
    size_t letters_before = 0;
    uint32_t node = 0;
    const char *cursor = change.from;
    for (size_t letters = 0; run_poll_every(run, letters, POLL_EVERY); letters++) {
        for (uint32_t i = matcher->nodes[node].first_move; i; i = matcher->moves[i].next) {
            const move *move = &matcher->moves[i];
            if ((best && rule_of(move) >= rule_of(best)) ||
                !makes_change(&change, move->sides, (size_t)(cursor - change.from)))
                continue;
            best = move;
            letters_before = letters - move->left_length;
        }
        if (!*cursor) break;
        const uint32_t symbol = alphabet_symbol(alphabet, text_read(&cursor));
        node = symbol < alphabet->count ? matcher_step(matcher, node, symbol) : 0;
    }
    assert(best || !run_ok(run));
    if (!best || !run_ok(run)) return false;
    const uint64_t offset = (uint64_t)(rule_of(best) - space->source.bytes);
    const int64_t rule = (int64_t)sorted_place(&space->rule_offsets, offset) + 1;
    return move_write(run, out, rule_of(best) == best->sides.left ? rule : -rule, letters_before);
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
