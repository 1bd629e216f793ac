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

#include "core/cpu.h"
#include "strings/moves.h"
#include "strings/rules/bitwise.h"
#include "strings/rules/closure.h"
#include "strings/rules/idle_letters.h"

enum {
    COST_WINDOWS = 8,
    COST_WINDOW = 48,
    MOVES_A_PAUSE = 1 << 16,
    SHORTS_AT_ONCE = 32,
    MANY_MOVES = 1 << 10
};

typedef struct rewriting {
    graph graph;
    const string_space *space;
    const rule_set *rules; /* the space's, or else those that can fire */
    rule_set *live_rules;
    text live_source;
    layout layout;
    bool length_limited;
    bitwise bitwise[2]; /* by direction */
} rewriting;

/* One string under one matcher. */
typedef struct subject {
    const layout *layout;
    const matcher *matcher;
    bool length_limited;
    const uint64_t *key;
    size_t length, most_symbols;
} subject;

static inline uint32_t hint_after(const subject *subject, const move *move, size_t start) {
    if (!move_hints(move, subject->length_limited)) return 0;
    /* After a deletion, a match that ends just there leaves the same suffix, and must be tried. */
    return start < UINT32_MAX ? (uint32_t)start + (move->right_length > 0) : 0;
}

static bool put_spliced(const subject *subject, const move *move, size_t end, successors *out) {
    const layout *layout = subject->layout;
    const packing packing = layout->packing;
    size_t start = end - move->left_length;
    size_t length = subject->length - move->left_length + move->right_length;
    if (!successors_reserve(out, 1, packed_words(&packing, length))) return false;
    uint64_t *key = out->keys.items + out->keys.count;
    size_t whole = word_at(&packing, start);
    unsigned part = place_in_word(&packing, start) * packing.bits;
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

/* Whether a match further on gives the same string: see `period` in matcher.h. The match ends at
 * `end`, where the symbol `following` comes next. */
static inline bool repeats_later(const subject *subject, const move *move, size_t end,
                                 uint32_t following) {
    if (move->period_symbol != following || end + move->period > subject->length) return false;
    if (move->period == 1) return true;
    const packing *packing = &subject->layout->packing;
    if (move->left_length > move->right_length)
        return packed_equal(packing, subject->key, end, subject->key, end - move->period,
                            move->period);
    const uint64_t *right = subject->matcher->rights.items + move->right[subject->layout->kind];
    return packed_equal(packing, subject->key, end, right, move->right_length - move->period,
                        move->period);
}

static bool apply_move(const subject *subject, const move *move, size_t end, uint32_t following,
                       successors *out) {
    if (repeats_later(subject, move, end, following)) return true;
    if (subject->length - move->left_length + move->right_length <= subject->most_symbols)
        return put_spliced(subject, move, end, out);
    out->pruned = true;
    return true;
}

static inline subject subject_of(const rewriting *rewriting, direction way, const uint64_t *key) {
    const layout *layout = &rewriting->layout;
    return (subject){
        layout, &rewriting->rules->matchers[way],     rewriting->length_limited,
        key,    packed_length(&layout->packing, key), skeleton_of(layout, key)->most_symbols};
}

/* Where to start reading, so as to see every match that ends at the hint or later. */
static inline size_t first_place(const subject *subject, size_t hint) {
    size_t least = subject->layout->number_symbols;
    size_t longest = subject->matcher->longest_left;
    return hint > least + longest ? hint - longest : least;
}

/* Some move's left side, in a key of one word. */
typedef struct match {
    uint32_t first_move;
    uint16_t subject, end;
} match;

/* Appends the subject's matches, with no branch that depends on its symbols. */
INLINE match *find_matches(const subject *subject, uint16_t number, size_t hint, match *next) {
    const matcher matcher = *subject->matcher;
    const unsigned bits = subject->layout->packing.bits;
    const uint64_t mask = low_bits(bits), seams = subject->layout->seams;
    const size_t length = subject->length;
    size_t end = first_place(subject, hint);
    uint64_t rest = *subject->key >> end * bits;
    for (uint32_t node = 0;; end++, rest >>= bits) {
        *next = (match){matcher.nodes[node].first_move, number, (uint16_t)end};
        next += (next->first_move != 0) & (end >= hint);
        if (end == length) return next;
        node = matcher_step(&matcher, seams >> end & 1 ? 0 : node, (uint32_t)(rest & mask));
    }
}

/* Takes keys of one word from the slice, and finds all their matches before applying any. A
 * result that fits in a word too takes only a few shifts. */
static bool expand_shorts(const rewriting *rewriting, direction way, slice *states,
                          successors *out) {
    subject subjects[SHORTS_AT_ONCE];
    match matches[SHORTS_AT_ONCE * 64], *end = matches;
    /* With countless rules, one string may be enough to fill `out`. */
    const size_t most =
        rewriting->rules->matchers[way].move_count < MANY_MOVES ? SHORTS_AT_ONCE : 1;
    for (uint16_t i = 0; i < most && states->count && !(*states->keys & KEY_MORE); i++) {
        subjects[i] = subject_of(rewriting, way, states->keys++);
        end = find_matches(&subjects[i], i, *states->hints++, end);
        states->count--;
    }
    const packing packing = rewriting->layout.packing;
    const size_t kind = rewriting->layout.kind, bits = packing.bits;
    const move *moves = rewriting->rules->matchers[way].moves;
    for (const match *match = matches; match < end; match++) {
        const subject *subject = &subjects[match->subject];
        const uint64_t key = *subject->key, suffix = key >> match->end * bits;
        const uint32_t following = (uint32_t)(suffix & low_bits(packing.bits));
        for (uint32_t i = match->first_move; i; i = moves[i].next) {
            const move *move = &moves[i];
            const size_t length = subject->length - move->left_length + move->right_length;
            if (move->period_symbol == following || length > packing.short_symbols ||
                length > subject->most_symbols) {
                if (!apply_move(subject, move, match->end, following, out)) return false;
                continue;
            }
            const size_t start = match->end - move->left_length;
            const uint64_t tail = suffix << move->right_length * bits | move->short_right[kind];
            const uint64_t made = tail << start * bits | (key & low_bits((unsigned)(start * bits)));
            if (!successors_add(out, &made, 1, hint_after(subject, move, start))) return false;
        }
    }
    return true;
}

/* Sets `*resume` to 0 when done, or to the hint to go on from after a pause. Matches that repeat,
 * or go past max_length, give no successors, so many of those make a pause too. */
static bool expand_long(subject subject, size_t hint, size_t *resume, successors *out) {
    const matcher *matcher = subject.matcher;
    const packing packing = subject.layout->packing;
    if (*resume) hint = *resume;
    size_t end = first_place(&subject, hint);
    symbol_reader reader = reader_at(&packing, subject.key, end);
    size_t moves = 0, most_moves = MOVES_A_PAUSE + matcher->longest_left;
    *resume = 0;
    for (uint32_t node = 0;; end++) {
        uint32_t first_move = matcher->nodes[node].first_move;
        uint32_t following = reader_next(&packing, &reader);
        if (first_move && end >= hint) {
            for (uint32_t i = first_move; i; i = matcher->moves[i].next)
                if (!apply_move(&subject, &matcher->moves[i], end, following, out)) return false;
            moves += matcher->nodes[node].move_count;
            if ((successors_full(out) || moves > most_moves) && end < subject.length)
                *resume = end + 1;
        }
        if (end == subject.length || *resume) return true;
        node = matcher_step(matcher, node, following);
    }
}

static bool expand(const graph *graph, direction way, slice *states, successors *out) {
    const rewriting *rewriting = (const struct rewriting *)graph;
    const bitwise *bitwise = &rewriting->bitwise[way];
    for (;;) {
        if (bitwise->wide_length >= 0 && !bitwise_expand(bitwise, states, out)) return false;
        if (!states->count || successors_full(out)) return true;
        if (!(*states->keys & KEY_MORE)) {
            if (!expand_shorts(rewriting, way, states, out)) return false;
            continue;
        }
        subject subject = subject_of(rewriting, way, states->keys);
        if (!expand_long(subject, *states->hints, &states->resume, out)) return false;
        if (states->resume) return true;
        states->keys += packed_words(&subject.layout->packing, subject.length);
        states->hints++;
        states->count--;
    }
}

/* The successors that come of the matches in `count` symbols from `place` on. */
static uint64_t count_successors(const subject *subject, size_t place, size_t count) {
    const matcher *matcher = subject->matcher;
    const packing *packing = &subject->layout->packing;
    symbol_reader reader = reader_at(packing, subject->key, place);
    uint64_t successors = 0;
    uint32_t following = reader_next(packing, &reader);
    for (uint32_t node = 0; count; count--) {
        node = matcher_step(matcher, node, following);
        following = reader_next(packing, &reader);
        place++;
        successors += matcher->nodes[node].move_count;
        for (uint32_t i = matcher->periodic ? matcher->nodes[node].first_move : 0; i;
             i = matcher->moves[i].next)
            successors -= repeats_later(subject, &matcher->moves[i], place, following);
    }
    return successors;
}

/* Reading all of a very long string would cost more than expanding it from its hint, so windows
 * stand for it. They miss the one successor at the end of a periodic run, which is added. */
static uint64_t cost(const graph *graph, direction way, const uint64_t *key) {
    const subject subject = subject_of((const rewriting *)graph, way, key);
    size_t first = subject.layout->number_symbols, length = subject.length - first;
    size_t window = COST_WINDOW + subject.matcher->longest_left, stride = length / COST_WINDOWS;
    uint64_t successors = 0;
    if (stride <= window) {
        successors = count_successors(&subject, first, length);
    } else {
        for (size_t i = 0; i < COST_WINDOWS; i++)
            successors += count_successors(&subject, first + i * stride, window);
        successors = successors * stride / window + 1;
    }
    return (subject.matcher->nodes->move_count + successors) *
           packed_words(&subject.layout->packing, subject.length);
}

static bool spell(const graph *graph, run *run, const uint64_t *key, text *out) {
    return layout_spell(run, &((const rewriting *)graph)->layout, key, out);
}

static bool name_move(const graph *graph, run *run, const uint64_t *from, const uint64_t *to,
                      text *out) {
    return move_of_rules(run, ((const rewriting *)graph)->space, graph, from, to, out);
}

static void free_graph(graph *graph, run *run) {
    rewriting *rewriting = (struct rewriting *)graph;
    layout_free(run, &rewriting->layout);
    rules_free(run, rewriting->live_rules);
    memory_free(run, rewriting->live_source.bytes);
    memory_free(run, graph->ends[FORWARD].items);
    memory_free(run, graph->ends[BACKWARD].items);
    memory_free(run, graph);
}

static bool prepare(run *run, rewriting *rewriting, const string_ends *ends, uint64_t max_length) {
    const rule_set *all = rewriting->space->rules;
    if (!idle_letters_check(run, rewriting->space, ends)) return false;
    rewriting->live_rules = rules_that_can_fire(run, all, ends, &rewriting->live_source);
    const rule_set *rules = rewriting->rules = rewriting->live_rules ? rewriting->live_rules : all;
    if (!run_ok(run) ||
        !layout_build(run, &rewriting->layout, rules, ends, max_length, rewriting->graph.ends))
        return false;
    rewriting->graph.graded =
        rules->graded && ends->counts[FORWARD] <= 1 && ends->counts[BACKWARD] <= 1;
    for (direction way = FORWARD; way <= BACKWARD; way++)
        bitwise_compile(&rewriting->bitwise[way], &rules->matchers[way], &rewriting->layout,
                        rewriting->length_limited);
    return true;
}

graph *rewriting_graph(run *run, const breadth_space *base, const breadth_space_query *query) {
    const string_space *space = strings_of(base);
    rewriting *made = memory_alloc(run, 1, sizeof *made);
    if (!made) return NULL;
    *made = (rewriting){
        .graph = {.hint_bits = 32,
                  .symmetric = space->flags & BREADTH_RULES_BOTH_WAYS,
                  .expand = expand,
                  .cost = cost,
                  .spell = spell,
                  .name_move = name_move,
                  .free = free_graph},
        .space = space,
        .length_limited = query->max_length != BREADTH_NO_LIMIT,
    };
    string_ends ends = {0};
    bool ok = ends_read(run, base, query, &made->graph, &ends) &&
              prepare(run, made, &ends, query->max_length);
    memory_free(run, ends.text.bytes);
    if (ok) return &made->graph;
    free_graph(&made->graph, run);
    return NULL;
}
