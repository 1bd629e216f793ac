/* The successors of a string under rules with variables: for each match of a left side, the right
 * side with the variables' values put in. A variable may copy or move any letter, so keys hold them
 * all. The rules' constants are the first symbols, and the other letters of the ends come next. */
#include "strings/patterns/substitution.h"

#include "core/team.h"
#include "search/key_set.h"
#include "strings/ends.h"
#include "strings/moves.h"
#include "strings/packing.h"
#include "strings/patterns/pattern.h"

enum { WORK_A_POLL = 1 << 18, FEW_SUCCESSORS = 256 };

/* Far past any memory, and far from overflow. */
#define LONGEST_STRING ((size_t)1 << 48)
#define GREATEST_COST ((uint64_t)1 << 32)

typedef struct substitution {
    graph graph;
    const pattern_set *patterns;
    alphabet others;
    packing packing;
    uint64_t max_length;
} substitution;

/* Goes through the matches of all patterns in one string after another. */
typedef struct expander {
    const substitution *substitution;
    successors *out;
    const uint64_t *key;
    uint32_t *symbols; /* the key's, unpacked */
    size_t symbol_capacity;
    const pattern *patterns;
    list candidates, spare; /* the numbers of those that could match, if there is an index */
    size_t tried, to_try;
    matches matches;
    uint64_t next_poll;
    key_set given;
} expander;

static void expander_free(expander *expander) {
    memory_free(expander->out->run, expander->symbols);
    memory_free(expander->out->run, expander->candidates.items);
    memory_free(expander->out->run, expander->spare.items);
    key_set_free(expander->out->run, &expander->given);
}

static bool begin_string(expander *expander, direction way, const uint64_t *key) {
    const packing *packing = &expander->substitution->packing;
    const pattern_set *set = expander->substitution->patterns;
    matches *matches = &expander->matches;
    size_t length = packed_length(packing, key);
    if (!memory_reserve(expander->out->run, &expander->symbols, &expander->symbol_capacity,
                        length + 1, sizeof *expander->symbols))
        return false;
    assert(expander->symbols);
    symbol_reader reader = reader_at(packing, key, 0);
    for (size_t i = 0; i < length; i++) expander->symbols[i] = reader_next(packing, &reader);
    expander->key = key;
    const pattern_index *index = &set->indexes[way];
    if (index->runs && !pattern_index_find(expander->out->run, index, expander->symbols, length,
                                           &expander->candidates, &expander->spare))
        return false;
    expander->patterns = set->patterns[way];
    expander->tried = 0;
    expander->to_try = index->runs ? expander->candidates.count : set->counts[way];
    matches->symbols = expander->symbols;
    matches->length = length;
    matches->begun = false;
    matches->work += length;
    return true;
}

/* False when there are no more, or the run must stop. */
static bool next_match(expander *expander) {
    matches *matches = &expander->matches;
    const list *candidates = &expander->candidates;
    while (expander->tried < expander->to_try) {
        matches->pattern =
            expander->patterns +
            (candidates->count ? candidates->items[expander->tried] : expander->tried);
        if (matches->work >= expander->next_poll) {
            expander->next_poll = matches->work + WORK_A_POLL;
            if (!team_poll(expander->out->run, expander->out->member)) return false;
        }
        match_outcome outcome = matches_next(matches, expander->next_poll);
        if (outcome == MATCHED) return true;
        if (outcome == MATCHING_PAUSED) continue;
        expander->tried++;
        matches->begun = false;
        matches->work++;
    }
    return false;
}

/* Writes the match's successor after the last of `out`, without adding it. Returns its words, or 0
 * if it is too long or the run has failed. */
static size_t write_successor(expander *expander) {
    const packing *packing = &expander->substitution->packing;
    const pattern *pattern = expander->matches.pattern;
    const binding *bindings = expander->matches.bindings;
    const term *end = pattern->right + pattern->right_terms;
    successors *out = expander->out;
    size_t length = 0;
    for (const term *term = pattern->right; term < end && length < LONGEST_STRING; term++)
        length += term->kind == CONSTANT ? 1 : bindings[term->value].length;
    expander->matches.work += pattern->right_terms;
    if (length > expander->substitution->max_length) {
        out->pruned = true;
        return 0;
    }
    size_t words = packed_words(packing, length);
    if (!successors_reserve(out, 1, words)) return 0;
    key_writer writer = {.out = out->keys.items + out->keys.count};
    for (const term *term = pattern->right; term < end; term++) {
        if (term->kind == CONSTANT)
            writer_put(packing, &writer, term->value, packing->bits);
        else
            writer_put_range(packing, &writer, expander->key, bindings[term->value].begin,
                             bindings[term->value].length);
    }
    writer_end(&writer);
    expander->matches.work += words;
    return words;
}

/* Countless matches may give a few strings, so past the first few, repeats are dropped here. */
static bool expand_string(expander *expander) {
    successors *out = expander->out;
    key_set_clear(&expander->given);
    for (size_t count = 0; next_match(expander) && run_ok(out->run);) {
        size_t words = write_successor(expander);
        if (words && ++count > FEW_SUCCESSORS) {
            size_t before = key_set_count(&expander->given);
            if (!key_set_add(out->run, &expander->given, out->keys.items + out->keys.count)) break;
            if (key_set_count(&expander->given) == before) continue;
        }
        if (words) successors_commit(out, words, 0);
    }
    return run_ok(out->run);
}

static bool expand(const graph *graph, direction way, slice *states, successors *out) {
    binding bindings[MOST_VARIABLES];
    expander expander = {(const substitution *)graph, out, .matches.bindings = bindings,
                         .next_poll = WORK_A_POLL / 16};
    for (; states->count && !successors_full(out); states->count--) {
        if (!begin_string(&expander, way, states->keys) || !expand_string(&expander)) break;
        states->keys += key_words(KEY_VARIABLE, states->keys);
    }
    expander_free(&expander);
    return run_ok(out->run);
}

static bool name_move(const graph *graph, run *run, const uint64_t *from, const uint64_t *to,
                      text *name) {
    binding bindings[MOST_VARIABLES];
    successors out = {.run = run};
    expander expander = {(const substitution *)graph, &out, .matches.bindings = bindings};
    bool found = false;
    if (begin_string(&expander, FORWARD, from))
        while (!found && run_ok(run) && next_match(&expander))
            found =
                write_successor(&expander) && key_compare(KEY_VARIABLE, out.keys.items, to) == 0;
    assert(found || !run_ok(run));
    const pattern *pattern = expander.matches.pattern;
    if (found) move_write(run, name, pattern->rule, pattern->literal ? bindings[0].length : 0);
    expander_free(&expander);
    successors_free(&out);
    return run_ok(run);
}

/* The ways to share the string among each pattern's variables. Constants rule out most of those
 * before a successor is written. */
static uint64_t cost(const graph *graph, direction way, const uint64_t *key) {
    const substitution *substitution = (const struct substitution *)graph;
    const pattern_set *set = substitution->patterns;
    uint64_t length = packed_length(&substitution->packing, key), total = 0;
    uint64_t words = key_words(KEY_VARIABLE, key);
    if (length >= GREATEST_COST / 2) return GREATEST_COST;
    for (uint64_t variables = 1, ways = 1; variables <= set->most_variables; variables++) {
        const uint32_t *count = set->census[way][variables];
        total +=
            count[0] * least_of(words + words * ways, GREATEST_COST) + count[1] * (words + ways);
        if (total >= GREATEST_COST) return GREATEST_COST;
        ways = least_of(ways * (length + variables) / variables, GREATEST_COST);
    }
    return total;
}

static bool spell(const graph *graph, run *run, const uint64_t *key, text *out) {
    const substitution *substitution = (const struct substitution *)graph;
    const alphabet *constants = &substitution->patterns->constants;
    symbol_reader reader = reader_at(&substitution->packing, key, 0);
    for (size_t left = packed_length(&substitution->packing, key); left; left--) {
        uint32_t symbol = reader_next(&substitution->packing, &reader);
        uint32_t letter = symbol < constants->count
                              ? constants->letters[symbol]
                              : substitution->others.letters[symbol - constants->count];
        if (!text_append_letter(run, out, letter)) return false;
    }
    return text_append(run, out, "", 1);
}

static bool pack_ends(run *run, substitution *substitution, const string_ends *ends) {
    const alphabet *constants = &substitution->patterns->constants;
    if (!alphabet_build(run, &substitution->others, &ends->text, constants)) return false;
    const packing packing = substitution->packing =
        packing_for(constants->count + substitution->others.count);
    const char *cursor = ends->text.bytes;
    for (size_t i = 0, read = 0; i < ends->counts[FORWARD] + ends->counts[BACKWARD];
         i++, cursor++) {
        list *keys = &substitution->graph.ends[i < ends->counts[FORWARD] ? FORWARD : BACKWARD];
        if (!list_reserve(run, keys, packed_words(&packing, strlen(cursor)))) return false;
        key_writer writer = {.out = keys->items + keys->count};
        while (*cursor) {
            uint32_t letter = text_read(&cursor), symbol = alphabet_symbol(constants, letter);
            if (symbol == constants->count)
                symbol += alphabet_symbol(&substitution->others, letter);
            writer_put(&packing, &writer, symbol, packing.bits);
            if (!run_poll_every(run, read++, LETTERS_A_POLL)) return false;
        }
        keys->count = (size_t)(writer_end(&writer) - keys->items);
    }
    return true;
}

static void free_graph(graph *graph, run *run) {
    memory_free(run, ((substitution *)graph)->others.letters);
    memory_free(run, graph->ends[FORWARD].items);
    memory_free(run, graph->ends[BACKWARD].items);
    memory_free(run, graph);
}

graph *substitution_graph(run *run, const breadth_space *base, const breadth_space_query *query) {
    const string_space *space = strings_of(base);
    substitution *made = memory_alloc(run, 1, sizeof *made);
    if (!made) return NULL;
    *made = (substitution){
        .graph = {.forward_only = !base->reversible,
                  .symmetric = space->flags & BREADTH_RULES_BOTH_WAYS,
                  .expand = expand,
                  .cost = base->reversible ? cost : NULL,
                  .spell = spell,
                  .name_move = name_move,
                  .free = free_graph},
        .patterns = space->patterns,
        .max_length = query->max_length,
    };
    string_ends ends = {0};
    bool ok = ends_read(run, base, query, &made->graph, &ends) && pack_ends(run, made, &ends);
    memory_free(run, ends.text.bytes);
    if (ok) return &made->graph;
    free_graph(&made->graph, run);
    return NULL;
}
