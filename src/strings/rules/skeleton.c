#include "strings/rules/skeleton.h"

#include <stdlib.h>

typedef struct end {
    const char *string;
    size_t fixed; /* where its fixed letters begin in the layout's */
    direction way;
    skeleton *skeleton; /* NULL if it is left out */
} end;

static bool is_live(const layout *layout, uint32_t symbol) {
    return symbol < layout->alphabet->count;
}

static uint32_t read_symbol(const layout *layout, const char **cursor) {
    return alphabet_symbol(layout->alphabet, text_read(cursor));
}

static bool copy_fixed_letters(run *run, layout *layout, end *end) {
    end->fixed = layout->letters.length;
    size_t letters_read = 0;
    for (const char *cursor = end->string; *cursor;) {
        const char *letter = cursor;
        if (!run_poll_every(run, letters_read++, LETTERS_A_POLL)) return false;
        if (!is_live(layout, read_symbol(layout, &cursor)) &&
            !text_append(run, &layout->letters, letter, (size_t)(cursor - letter)))
            return false;
    }
    return text_append(run, &layout->letters, "", 1);
}

/* Starts come before goals of the same skeleton. */
static int by_skeleton(const void *a, const void *b, void *letters) {
    const end *first = a, *second = b;
    int order = strcmp((const char *)letters + first->fixed, (const char *)letters + second->fixed);
    return order ? order : (int)first->way - (int)second->way;
}

static void mark_gaps(const layout *layout, const end *end) {
    bool *gap = end->skeleton->gaps;
    for (const char *cursor = end->string; *cursor;) {
        const char *letter = cursor;
        if (is_live(layout, read_symbol(layout, &cursor)))
            *gap = true;
        else
            gap += cursor - letter;
    }
}

static bool find_skeletons(run *run, layout *layout, end *ends, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!copy_fixed_letters(run, layout, &ends[i])) return false;
    layout->skeletons = memory_alloc(run, count, sizeof *layout->skeletons);
    layout->gaps = memory_zeroed(run, layout->letters.length, sizeof *layout->gaps);
    if (!layout->skeletons || !layout->gaps) return false;

    qsort_r(ends, count, sizeof *ends, by_skeleton, layout->letters.bytes);
    skeleton *last = NULL;
    for (size_t i = 0; i < count; i++) {
        const char *letters = layout->letters.bytes + ends[i].fixed;
        if (!last || strcmp(last->letters, letters) != 0) {
            if (ends[i].way == BACKWARD) continue;
            last = &layout->skeletons[layout->skeleton_count++];
            *last = (skeleton){.letters = letters, .gaps = layout->gaps + ends[i].fixed};
        }
        ends[i].skeleton = last;
        mark_gaps(layout, &ends[i]);
    }
    return true;
}

/* Rules that insert can open a gap anywhere. */
static void count_separators(skeleton *skeleton, bool inserts) {
    size_t gaps = 0;
    for (const char *cursor = skeleton->letters;; text_read(&cursor)) {
        bool *gap = &skeleton->gaps[cursor - skeleton->letters];
        *gap |= inserts || (!*cursor && gaps == 0);
        gaps += *gap;
        if (!*cursor) break;
    }
    skeleton->separators = gaps - 1;
}

/* The live letters of a string that follow fixed ones, but for the first of all. 0 if it has more
 * than `most` live letters. */
static uint64_t seams_of(const layout *layout, const char *string, size_t most) {
    uint64_t seams = 0;
    size_t live = 0;
    for (bool after_fixed = false; *string;) {
        bool fixed = !is_live(layout, read_symbol(layout, &string));
        if (!fixed && live == most) return 0;
        if (!fixed && live) seams |= (uint64_t)after_fixed << live;
        live += !fixed;
        after_fixed = fixed;
    }
    return seams;
}

/* The seams, if all the ends have the same and no gap of any end is empty. Otherwise 0. */
static uint64_t common_seams(const layout *layout, const rule_set *rules, const end *ends,
                             size_t count) {
    if (layout->skeleton_count != 1 || !rules->keeps_length) return 0;
    uint64_t common = 0;
    for (size_t i = 0; i < count; i++) {
        if (!ends[i].skeleton) continue;
        uint64_t seams = seams_of(layout, ends[i].string, rules->packings[PLAIN].short_symbols);
        if ((size_t)__builtin_popcountll(seams) != layout->skeletons->separators) return 0;
        if (common && seams != common) return 0;
        common = seams;
    }
    return common;
}

static void choose_packing(layout *layout, const rule_set *rules, const end *ends, size_t count,
                           uint64_t max_length) {
    for (size_t i = 0; i < layout->skeleton_count; i++)
        count_separators(&layout->skeletons[i], matcher_inserts(&rules->matchers[FORWARD]));
    layout->seams = common_seams(layout, rules, ends, count);
    if (layout->seams) layout->skeletons->separators = 0;
    for (size_t i = 0; i < layout->skeleton_count; i++)
        if (layout->skeletons[i].separators) layout->kind = SEPARATED;
    layout->packing = rules->packings[layout->kind];

    unsigned number_bits = layout->skeleton_count ? bit_width(layout->skeleton_count - 1) : 0;
    layout->number_symbols = (number_bits + layout->packing.bits - 1) / layout->packing.bits;
    for (size_t i = 0; i < layout->skeleton_count; i++) {
        skeleton *skeleton = &layout->skeletons[i];
        size_t live = max_length - text_letters(skeleton->letters);
        skeleton->most_symbols = max_length > SIZE_MAX / 2
                                     ? SIZE_MAX
                                     : layout->number_symbols + skeleton->separators + live;
    }
}

static bool pack_end(run *run, const layout *layout, const end *end, list *keys) {
    const packing *packing = &layout->packing;
    if (!list_reserve(run, keys,
                      packed_words(packing, layout->number_symbols + strlen(end->string))))
        return false;
    key_writer writer = {.out = keys->items + keys->count};
    writer_put(packing, &writer, (uint64_t)(end->skeleton - layout->skeletons),
               layout->number_symbols * packing->bits);
    const bool *gap = end->skeleton->gaps;
    bool past_first_gap = *gap;
    size_t letters_read = 0;
    for (const char *cursor = end->string; *cursor;) {
        const char *letter = cursor;
        if (!run_poll_every(run, letters_read++, LETTERS_A_POLL)) return false;
        /* The symbol of every fixed letter is the separator. */
        uint32_t symbol = read_symbol(layout, &cursor);
        bool live = is_live(layout, symbol);
        if (!live) gap += cursor - letter;
        if (live || (*gap && past_first_gap && !layout->seams))
            writer_put(packing, &writer, symbol, packing->bits);
        past_first_gap |= *gap;
    }
    keys->count = (size_t)(writer_end(&writer) - keys->items);
    return true;
}

bool layout_build(run *run, layout *layout, const rule_set *rules, const string_ends *given,
                  uint64_t max_length, list keys[2]) {
    size_t count = given->counts[FORWARD] + given->counts[BACKWARD];
    end *ends = memory_alloc(run, count, sizeof *ends);
    if (!ends) return false;
    const char *string = given->text.bytes;
    for (size_t i = 0; i < count; i++, string = next_string(string))
        ends[i] = (end){.string = string, .way = i < given->counts[FORWARD] ? FORWARD : BACKWARD};
    layout->alphabet = &rules->alphabet;
    if (find_skeletons(run, layout, ends, count)) {
        choose_packing(layout, rules, ends, count, max_length);
        for (size_t i = 0; i < count; i++)
            if (ends[i].skeleton && !pack_end(run, layout, &ends[i], &keys[ends[i].way])) break;
    }
    memory_free(run, ends);
    return run_ok(run);
}

/* Appends the skeleton's letters from `*at` to the first gap at or after `least`. */
static bool spell_fixed(run *run, const skeleton *skeleton, size_t *at, size_t least, text *out) {
    size_t begin = *at;
    for (*at = least; !skeleton->gaps[*at];) ++*at;
    return text_append(run, out, skeleton->letters + begin, *at - begin);
}

bool layout_spell(run *run, const layout *layout, const uint64_t *key, text *out) {
    const packing *packing = &layout->packing;
    const skeleton *skeleton = skeleton_of(layout, key);
    symbol_reader reader = reader_at(packing, key, layout->number_symbols);
    uint64_t seams = layout->seams;
    size_t at = 0;
    if (!spell_fixed(run, skeleton, &at, 0, out)) return false;
    for (size_t left = packed_length(packing, key) - layout->number_symbols; left; left--) {
        uint32_t symbol = reader_next(packing, &reader);
        bool live = is_live(layout, symbol);
        if ((!live || seams & 1) && !spell_fixed(run, skeleton, &at, at + 1, out)) return false;
        if (live && !text_append_letter(run, out, layout->alphabet->letters[symbol])) return false;
        seams >>= 1;
    }
    return text_append(run, out, skeleton->letters + at, strlen(skeleton->letters + at) + 1);
}

void layout_free(run *run, layout *layout) {
    memory_free(run, layout->skeletons);
    memory_free(run, layout->letters.bytes);
    memory_free(run, layout->gaps);
}
