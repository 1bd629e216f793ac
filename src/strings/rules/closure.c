/* Walks the matcher's trie of left sides, along letters that have arisen. A branch whose letter has
 * not yet arisen waits for it. So the walk never sees the bulk of the idle rules. */
#include "strings/rules/closure.h"

enum { MOST_NODES = 1 << 14, MOST_RULES = 1 << 12 };

#define ARISEN UINT32_MAX

typedef struct closure {
    run *run;
    const rule_set *all;
    /* For each symbol: ARISEN, or the last of the branches that wait for it, from 1, or 0. */
    uint32_t *symbols;
    list waiting; /* a node, over the branch before it that waits for the same symbol */
    list reached; /* nodes, as a queue */
    size_t arisen;
    text *source; /* of the rules that can fire */
    size_t rule_count;
} closure;

static bool supply_letters(closure *closure, const char *string) {
    const alphabet *alphabet = &closure->all->alphabet;
    for (size_t read = 0; *string; read++) {
        uint32_t symbol = alphabet_symbol(alphabet, text_read(&string));
        if (!run_poll_every(closure->run, read, LETTERS_A_POLL)) return false;
        if (symbol == alphabet->count || closure->symbols[symbol] == ARISEN) continue;
        for (uint32_t branch = closure->symbols[symbol]; branch;) {
            assert(branch <= closure->waiting.count);
            uint64_t entry = closure->waiting.items[branch - 1];
            if (!list_push(closure->run, &closure->reached, entry >> 32)) return false;
            branch = (uint32_t)entry;
        }
        closure->symbols[symbol] = ARISEN;
        closure->arisen++;
    }
    return true;
}

static bool visit_node(closure *closure, uint32_t number) {
    run *run = closure->run;
    const matcher *matcher = &closure->all->matchers[FORWARD];
    const node *node = &matcher->nodes[number];
    /* The node's own moves come before those of its fallback. The root is its own fallback. */
    uint32_t inherited = number ? matcher->nodes[node->fallback].first_move : 0;
    for (uint32_t i = node->first_move; i != inherited; i = matcher->moves[i].next) {
        breadth_rule rule = matcher->moves[i].sides;
        if (++closure->rule_count > MOST_RULES ||
            !text_append_string(run, closure->source, rule.left) ||
            !text_append_string(run, closure->source, rule.right) ||
            !supply_letters(closure, rule.right))
            return false;
    }
    for (uint64_t child = node->first_child; child < node->first_child + node->child_count;
         child++) {
        uint32_t *state = &closure->symbols[matcher->nodes[child].symbol];
        if (*state == ARISEN) {
            if (!list_push(run, &closure->reached, child)) return false;
        } else {
            if (!list_push(run, &closure->waiting, child << 32 | *state)) return false;
            *state = (uint32_t)closure->waiting.count;
        }
    }
    return true;
}

/* False as soon as it is clear that nothing will be gained. */
static bool close_letters(closure *closure, const string_ends *ends) {
    size_t most_letters = (size_t)1 << (closure->all->packings[PLAIN].bits - 1);
    const char *start = ends->text.bytes;
    for (size_t i = 0; i < ends->counts[FORWARD]; i++, start = next_string(start))
        if (!supply_letters(closure, start)) return false;
    if (closure->arisen > most_letters || !list_push(closure->run, &closure->reached, 0))
        return false;
    for (size_t i = 0; i < closure->reached.count; i++)
        if (!visit_node(closure, (uint32_t)closure->reached.items[i]) ||
            closure->arisen > most_letters || closure->reached.count > MOST_NODES)
            return false;
    return true;
}

rule_set *rules_that_can_fire(run *run, const rule_set *all, const string_ends *ends,
                              text *source) {
    if (all->packings[PLAIN].bits == 1) return NULL;
    closure closure = {.run = run, .all = all, .source = source};
    closure.symbols = memory_zeroed(run, all->alphabet.count, sizeof *closure.symbols);
    rule_set *live = NULL;
    if (closure.symbols && close_letters(&closure, ends))
        live = rules_compile(run, source, closure.rule_count, false);
    memory_free(run, closure.symbols);
    memory_free(run, closure.waiting.items);
    memory_free(run, closure.reached.items);
    return live;
}
