#include "puzzle/encoding/successors.h"

#include "core/cpu.h"

enum {
    MOST_TERMS = 512,
    MOST_IMAGES = 1 << 18,
    STEPS_AT_ONCE = 4,
    KEYS_AT_ONCE = 64 /* between looks at the room that is left */
};

typedef uint64_t word_pair __attribute__((vector_size(16), aligned(8), may_alias));

static size_t padded_steps(const puzzle *puzzle) {
    return divide_up(puzzle->step_count, STEPS_AT_ONCE) * STEPS_AT_ONCE;
}

/* A field that locates a piece stays where it is. What a place holds may go to any of the fields of
 * its orbit, which are in order of rank. */
static const key_field *field_of_rank(const key_layout *layout, const key_field *field,
                                      unsigned rank) {
    return field->locates_piece ? field : field - layout->orbits->rank[field->subject] + rank;
}

static bool can_reach_word(const key_layout *layout, const key_field *field, unsigned word) {
    const orbit *orbit = field->orbit;
    return field_of_rank(layout, field, orbit->first)->word <= word &&
           word <= field_of_rank(layout, field, orbit->first + orbit->size - 1)->word;
}

static void fill_images(const expander *expander, const key_field *field, unsigned word,
                        uint64_t *images) {
    const orbits *orbits = expander->layout->orbits;
    const puzzle *puzzle = orbits->puzzle;
    const orbit *orbit = field->orbit;
    for (unsigned value = 0; value < field_values(field); value++, images += padded_steps(puzzle)) {
        unsigned index = value / orbit->twists, twist = value % orbit->twists;
        unsigned from =
            field->locates_piece ? orbits->places[orbit->first + index] : field->subject;
        for (unsigned step = 0; step < puzzle->step_count; step++) {
            unsigned to = puzzle_step(puzzle, opposite(expander->way), step)[from].piece;
            unsigned turned = twist + puzzle_step(puzzle, expander->way, step)[to].twist;
            const key_field *target = field_of_rank(expander->layout, field, orbits->rank[to]);
            uint64_t image = field->locates_piece ? orbits->rank[to] - orbit->first : index;
            image =
                image * orbit->twists + (turned < orbit->twists ? turned : turned - orbit->twists);
            if (target->word == word) images[step] = image << target->shift;
        }
    }
}

static bool make_images(run *run, expander *expander) {
    const key_layout *layout = expander->layout;
    size_t stride = padded_steps(layout->orbits->puzzle), count = 0;
    unsigned terms = 0;
    if (layout->field_count > MOST_TERMS) return true;
    expander->terms = memory_alloc(run, least_of(layout->field_count * layout->words, MOST_TERMS),
                                   sizeof *expander->terms);
    expander->word_ends = memory_alloc(run, layout->words, sizeof *expander->word_ends);
    if (!run_ok(run)) return false;
    for (unsigned word = 0; word < layout->words; word++) {
        for (unsigned i = 0; i < layout->field_count; i++) {
            const key_field *field = &layout->fields[i];
            if (!can_reach_word(layout, field, word)) continue;
            if (terms == MOST_TERMS) return true;
            expander->terms[terms++] = (image_term){*field, (uint32_t)count};
            count += field_values(field) * stride;
            if (count > MOST_IMAGES) return true;
        }
        expander->word_ends[word] = terms;
    }
    expander->images = memory_zeroed(run, count + 1, sizeof *expander->images);
    if (!expander->images) return false;
    const image_term *term = expander->terms;
    for (unsigned word = 0; word < layout->words; word++)
        for (unsigned i = 0; i < layout->field_count; i++)
            if (can_reach_word(layout, &layout->fields[i], word))
                fill_images(expander, &layout->fields[i], word, expander->images + term++->images);
    return true;
}

bool expander_prepare(run *run, expander *expander, const key_layout *layout, direction way) {
    const puzzle *puzzle = layout->orbits->puzzle;
    *expander = (struct expander){.layout = layout, .way = way};
    if (puzzle->step_count <= MOST_HINTED_STEPS) {
        expander->hint_bits = bit_width(puzzle->step_count);
        if (!steps_find_sequels(run, puzzle, way, expander->sequels)) return false;
    }
    if (!is_sliding(puzzle)) return make_images(run, expander);
    for (unsigned i = 0; i < layout->field_count; i++) {
        const key_field *field = &layout->fields[i];
        *(field->word + 1U == layout->words ? &expander->last_lows : &expander->lows) |=
            (uint64_t)1 << field->shift;
    }
    return true;
}

void expander_free(run *run, expander *expander) {
    memory_free(run, expander->images);
    memory_free(run, expander->terms);
    memory_free(run, expander->word_ends);
}

/* False if the blank would leave the board, and then what it writes is of no use. */
INLINE bool slide_once(const expander *expander, size_t words, const uint64_t *key, unsigned step,
                       uint64_t *restrict after) {
    const puzzle *puzzle = expander->layout->orbits->puzzle;
    unsigned bits = expander->layout->fields->bits;
    uint64_t blank = key[0] & low_bits(bits);
    uint64_t to = puzzle->neighbours[blank][step ^ (expander->way == BACKWARD)];
    for (size_t w = 0; w < words; w++) {
        /* Finds the field that equals `to`. There is none if that tile is left over. */
        uint64_t lows = w + 1 == words ? expander->last_lows : expander->lows;
        uint64_t highs = lows << (bits - 1), rest = highs - lows, unlike = key[w] ^ to * lows;
        uint64_t tile = (~(((unlike & rest) + rest) | unlike) & highs) >> (bits - 1);
        after[w] = key[w] ^ (tile | (w == 0)) * (blank ^ to);
    }
    return to != NOWHERE;
}

void expander_take_step(const expander *expander, const uint64_t *key, unsigned step,
                        uint64_t *restrict after) {
    const key_layout *layout = expander->layout;
    const puzzle *puzzle = layout->orbits->puzzle;
    if (is_sliding(puzzle)) {
        slide_once(expander, layout->words, key, step, after);
    } else if (expander->images) {
        const image_term *term = expander->terms;
        for (size_t w = 0, stride = padded_steps(puzzle); w < layout->words; w++)
            for (after[w] = 0; term < expander->terms + expander->word_ends[w]; term++)
                after[w] |=
                    expander->images[term->images + field_read(&term->field, key) * stride + step];
    } else {
        placement state[MOST_PLACES], moved[MOST_PLACES];
        keys_unpack(layout, key, state);
        puzzle_apply(puzzle, state, puzzle_step(puzzle, expander->way, step), moved);
        keys_pack(layout, moved, after);
    }
}

/* The functions below write one key's successors by the wanted steps, and their hints, and return
 * how many. A puzzle with no hints takes every step. */

INLINE size_t slide(const expander *expander, size_t words, const uint64_t *key, uint64_t wanted,
                    uint64_t *restrict keys, uint32_t *restrict hints) {
    size_t count = 0;
    for (unsigned step = 0; step < SLIDES; step++) {
        hints[count] = 1 + step;
        count += slide_once(expander, words, key, step, keys + count * words) & wanted >> step;
    }
    return count;
}

INLINE size_t combine_images(const expander *expander, size_t words, const uint64_t *key,
                             uint64_t wanted, uint64_t *restrict keys, uint32_t *restrict hints) {
    const puzzle *puzzle = expander->layout->orbits->puzzle;
    size_t stride = padded_steps(puzzle), count = 0;
    const uint64_t *images[MOST_TERMS];
    const image_term *term = expander->terms;
    for (size_t w = 0; w < words; w++) {
        size_t terms = 0;
        for (; term < expander->terms + expander->word_ends[w]; term++)
            images[terms++] =
                expander->images + term->images + field_read(&term->field, key) * stride;
        for (size_t step = 0; step < stride; step += STEPS_AT_ONCE) {
            word_pair low = {0}, high = {0};
            for (size_t t = 0; t < terms; t++) {
                low |= *(const word_pair *)(images[t] + step);
                high |= *(const word_pair *)(images[t] + step + 2);
            }
            for (size_t i = 0; i < 2; i++) {
                keys[(step + i) * words + w] = low[i];
                keys[(step + 2 + i) * words + w] = high[i];
            }
        }
    }
    if (!expander->hint_bits) {
        memset(hints, 0, puzzle->step_count * sizeof *hints);
        return puzzle->step_count;
    }
    for (unsigned step = 0; step < puzzle->step_count; step++) {
        for (size_t w = 0; w < words; w++) keys[count * words + w] = keys[step * words + w];
        hints[count] = 1 + step;
        count += wanted >> step & 1;
    }
    return count;
}

static size_t unpack_and_step(const expander *expander, const uint64_t *key, uint64_t wanted,
                              uint64_t *keys, uint32_t *hints) {
    const key_layout *layout = expander->layout;
    const puzzle *puzzle = layout->orbits->puzzle;
    placement state[MOST_PLACES], after[MOST_PLACES];
    size_t count = 0;
    keys_unpack(layout, key, state);
    for (unsigned step = 0; step < puzzle->step_count; step++) {
        if (expander->hint_bits && !(wanted >> step & 1)) continue;
        puzzle_apply(puzzle, state, puzzle_step(puzzle, expander->way, step), after);
        keys_pack(layout, after, keys + count * layout->words);
        hints[count++] = expander->hint_bits ? 1 + step : 0;
    }
    return count;
}

INLINE void expand_keys(const expander *expander, size_t words, bool every_order,
                        const slice *states, size_t count, successors *out) {
    bool sliding = is_sliding(expander->layout->orbits->puzzle);
    uint64_t *keys = out->keys.items + out->keys.count;
    uint32_t *hints = out->hints + out->count;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *key = states->keys + i * words;
        const sequels *next = &expander->sequels[expander->hint_bits ? states->hints[i] : 0];
        const uint64_t wanted = every_order ? next->lengthening : next->needed;
        size_t made = sliding            ? slide(expander, words, key, wanted, keys, hints)
                      : expander->images ? combine_images(expander, words, key, wanted, keys, hints)
                                         : unpack_and_step(expander, key, wanted, keys, hints);
        keys += made * words;
        hints += made;
    }
    out->keys.count = (size_t)(keys - out->keys.items);
    out->count = (size_t)(hints - out->hints);
}

bool expander_run(const expander *expander, bool every_order, slice *states, successors *out) {
    size_t words = expander->layout->words, stride = padded_steps(expander->layout->orbits->puzzle);
    while (states->count && !successors_full(out)) {
        size_t fitting = (out->room - out->keys.count) / (stride * words) + 1;
        size_t count = least_of(least_of(states->count, KEYS_AT_ONCE), fitting);
        if (!successors_reserve(out, count * stride, count * stride * words)) return false;
        /* The common widths get loops of their own, unrolled. */
        if (words == 1)
            expand_keys(expander, 1, every_order, states, count, out);
        else if (words == 2)
            expand_keys(expander, 2, every_order, states, count, out);
        else
            expand_keys(expander, words, every_order, states, count, out);
        states->keys += count * words;
        states->hints += count;
        states->count -= count;
    }
    return true;
}
