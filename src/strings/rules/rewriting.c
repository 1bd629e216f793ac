/* The successors of a string under rewriting rules, found and built in packed form.
 *
 * Two rewrites that do not overlap give the same string in either order, and most repeats in a
 * level come about that way. So a state skips every match that lies wholly to the left of the
 * rewrite that made it: its hint is the first place where a match may end.
 *
 * No state is lost, nor found late. Of all the steps into a new state from the level before, take
 * one that leaves the shortest suffix untouched. Had it been skipped, making the two rewrites in
 * the other order would have given such a step with a shorter suffix still. */
#include "strings/rules/rewriting.h"

#include "strings/rules/skeleton.h"

enum { COST_WINDOWS = 8, COST_WINDOW = 48, MOVES_A_PAUSE = 1 << 16 };

typedef struct rewriting {
    graph graph;
    const rule_set *rules;
    layout layout;
    bool length_limited;
} rewriting;

/* One string under one matcher. */
typedef struct subject {
    const rewriting *rewriting;
    const matcher *matcher;
    const uint64_t *key;
    size_t length, most_symbols;
} subject;

static inline uint32_t hint_after(const subject *subject, const move *move, size_t start) {
    /* The other order would pass through a longer string, which max_length might hide. */
    if (subject->rewriting->length_limited && move->right_length < move->left_length) return 0;
    /* After a deletion, a match that ends just there leaves the same suffix, and must be tried. */
    return start < UINT32_MAX ? (uint32_t)start + (move->right_length > 0) : 0;
}

static bool put_spliced(const subject *subject, const move *move, size_t end, successors *out) {
    const layout *layout = &subject->rewriting->layout;
    const packing packing = layout->packing;
    size_t start = end - move->left_length;
    size_t length = subject->length - move->left_length + move->right_length;
    if (!successors_reserve(out, 1, packed_words(&packing, length))) return false;
    uint64_t *key = out->keys.items + out->keys.count;
    size_t whole = start / packing.word_symbols;
    unsigned part = (unsigned)(start % packing.word_symbols) * packing.bits;
    for (size_t i = 0; i < whole; i++) key[i] = subject->key[i];
    key_writer writer = {key + whole, subject->key[whole] & low_bits(part), part};
    if (move->right_length < packing.word_symbols)
        writer_put(&packing, &writer, move->short_right[layout->kind],
                   move->right_length * packing.bits);
    else
        writer_put_rest(&packing, &writer,
                        subject->matcher->rights.items + move->right[layout->kind], 0);
    writer_put_rest(&packing, &writer, subject->key, end);
    successors_commit(out, (size_t)(writer_end(&writer) - key), hint_after(subject, move, start));
    return true;
}

/* Applies every move that matches up to `end`, where the symbol `following` comes next. */
__attribute__((always_inline)) static inline bool apply_moves(const subject *subject,
                                                              uint32_t first_move, size_t end,
                                                              uint32_t following, bool is_short,
                                                              successors *out) {
    const layout *layout = &subject->rewriting->layout;
    const move *moves = subject->matcher->moves;
    size_t bits = layout->packing.bits;
    for (uint32_t i = first_move; i; i = moves[i].next) {
        const move *move = &moves[i];
        size_t length = subject->length - move->left_length + move->right_length;
        if (move->run_symbol == following && end < subject->length) continue;
        if (length > subject->most_symbols) {
            out->pruned = true;
        } else if (is_short && length <= layout->packing.short_symbols) {
            size_t start = end - move->left_length;
            uint64_t key = *subject->key, suffix = key >> end * bits;
            uint64_t tail = suffix << move->right_length * bits | move->short_right[layout->kind];
            key = tail << start * bits | (key & low_bits((unsigned)(start * bits)));
            if (!successors_add(out, &key, 1, hint_after(subject, move, start))) return false;
        } else if (!put_spliced(subject, move, end, out)) {
            return false;
        }
    }
    return true;
}

static inline subject subject_of(const rewriting *rewriting, const matcher *matcher,
                                 const uint64_t *key, size_t length) {
    return (subject){rewriting, matcher, key, length,
                     skeleton_of(&rewriting->layout, key)->most_symbols};
}

/* Where to start reading, so as to see every match that ends at the hint or later. */
static inline size_t first_place(const subject *subject, size_t hint) {
    size_t least = subject->rewriting->layout.number_symbols;
    size_t longest = subject->matcher->longest_left;
    return hint > least + longest ? hint - longest : least;
}

/* Collects the matches first, with no branch that depends on the string. */
static inline bool expand_short(const rewriting *rewriting, const matcher *matcher, uint64_t key,
                                size_t hint, successors *out) {
    const unsigned bits = rewriting->layout.packing.bits;
    const uint64_t mask = low_bits(bits);
    size_t count = 0;
    subject subject = subject_of(rewriting, matcher, &key, bit_width(key >> 1) / bits);
    struct {
        uint32_t first_move, end;
    } matches[64];
    size_t end = first_place(&subject, hint);
    uint64_t rest = key >> end * bits;
    for (uint32_t node = 0;; end++, rest >>= bits) {
        uint32_t first_move = matcher->nodes[node].first_move;
        matches[count].first_move = first_move;
        matches[count].end = (uint32_t)end;
        count += (first_move != 0) & (end >= hint);
        if (end == subject.length) break;
        node = matcher_step(matcher, node, (uint32_t)(rest & mask));
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t following = (uint32_t)(key >> matches[i].end * bits & mask);
        if (!apply_moves(&subject, matches[i].first_move, matches[i].end, following, true, out))
            return false;
    }
    return true;
}

/* Sets `*resume` to 0 when done, or to the hint to go on from after a pause. Matches in a run, or
 * past max_length, give no successors, so many of those make a pause too. */
static bool expand_long(const rewriting *rewriting, const matcher *matcher, const uint64_t *key,
                        size_t hint, size_t *resume, successors *out) {
    const packing packing = rewriting->layout.packing;
    subject subject = subject_of(rewriting, matcher, key, packed_length(&packing, key));
    if (*resume) hint = *resume;
    size_t end = first_place(&subject, hint);
    symbol_reader reader = reader_at(&packing, key, end);
    size_t moves = 0, most_moves = MOVES_A_PAUSE + matcher->longest_left;
    *resume = 0;
    for (uint32_t node = 0;; end++) {
        uint32_t first_move = matcher->nodes[node].first_move;
        uint32_t following = reader_next(&packing, &reader);
        if (first_move && end >= hint) {
            if (!apply_moves(&subject, first_move, end, following, false, out)) return false;
            moves += matcher->nodes[node].move_count;
            if ((successors_full(out) || moves > most_moves) && end < subject.length)
                *resume = end + 1;
        }
        if (end == subject.length || *resume) return true;
        node = matcher_step(matcher, node, following);
    }
}

static bool expand(const graph *graph, direction way, slice *states, successors *out) {
    /* Copies, which the compiler can see that writing candidates leaves alone. */
    const rewriting rewriting = *(const struct rewriting *)graph;
    const matcher matcher = rewriting.rules->matchers[way];
    for (; states->count && !successors_full(out); states->count--, states->hints++) {
        const uint64_t *key = states->keys;
        if (!(*key & KEY_MORE)) {
            if (!expand_short(&rewriting, &matcher, *states->keys++, *states->hints, out))
                return false;
            continue;
        }
        if (!expand_long(&rewriting, &matcher, key, *states->hints, &states->resume, out))
            return false;
        if (states->resume) break;
        states->keys += key_words(KEY_VARIABLE, key);
    }
    return true;
}

static uint64_t count_matches(const matcher *matcher, const packing *packing, const uint64_t *key,
                              size_t place, size_t count) {
    symbol_reader reader = reader_at(packing, key, place);
    uint64_t matches = 0;
    for (uint32_t node = 0; count; count--) {
        node = matcher_step(matcher, node, reader_next(packing, &reader));
        matches += matcher->nodes[node].move_count;
    }
    return matches;
}

/* Reading all of a very long string would cost more than expanding it from its hint. */
static uint64_t cost(const graph *graph, direction way, const uint64_t *key) {
    const rewriting *rewriting = (const struct rewriting *)graph;
    const matcher *matcher = &rewriting->rules->matchers[way];
    const packing *packing = &rewriting->layout.packing;
    size_t first = rewriting->layout.number_symbols, length = packed_length(packing, key) - first;
    size_t window = COST_WINDOW + matcher->longest_left, stride = length / COST_WINDOWS;
    uint64_t matches = 0;
    if (stride <= window) {
        matches = count_matches(matcher, packing, key, first, length);
    } else {
        for (size_t i = 0; i < COST_WINDOWS; i++)
            matches += count_matches(matcher, packing, key, first + i * stride, window);
        matches = matches * stride / window;
    }
    return (matcher->nodes->move_count + matches) * packed_words(packing, first + length);
}

static bool spell(const graph *graph, run *run, const uint64_t *key, text *out) {
    return layout_spell(run, &((const rewriting *)graph)->layout, key, out);
}

static void free_graph(graph *graph, run *run) {
    layout_free(run, &((rewriting *)graph)->layout);
    memory_free(run, graph->ends[FORWARD].items);
    memory_free(run, graph->ends[BACKWARD].items);
    memory_free(run, graph);
}

graph *rewriting_graph(run *run, const breadth_space *base, const breadth_space_query *query) {
    const string_space *space = strings_of(base);
    rewriting *made = memory_alloc(run, 1, sizeof *made);
    if (!made) return NULL;
    *made = (rewriting){
        .graph =
            {.hint_bits = 32, .expand = expand, .cost = cost, .spell = spell, .free = free_graph},
        .rules = space->rules,
        .length_limited = query->max_length != BREADTH_NO_LIMIT,
    };
    if (layout_build(run, &made->layout, space, query, &made->graph)) return &made->graph;
    free_graph(&made->graph, run);
    return NULL;
}
