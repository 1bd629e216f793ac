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

static void assign_skeletons(layout *layout, end *ends, size_t count) {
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

static void choose_packing(layout *layout, const rule_set *rules, uint64_t max_length) {
    for (size_t i = 0; i < layout->skeleton_count; i++) {
        count_separators(&layout->skeletons[i], matcher_inserts(&rules->matchers[FORWARD]));
        if (layout->skeletons[i].separators) layout->kind = SEPARATED;
    }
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
        if (!is_live(layout, symbol)) gap += cursor - letter;
        if (*gap && past_first_gap) writer_put(packing, &writer, symbol, packing->bits);
        past_first_gap |= *gap;
    }
    keys->count = (size_t)(writer_end(&writer) - keys->items);
    return true;
}

/* Returns how many are within max_length. */
static size_t list_ends(run *run, const breadth_space_query *query, const char *string, end *ends,
                        graph *graph) {
    size_t count = 0;
    for (size_t i = 0; i < query->start_count + query->goal_count; i++) {
        direction way = i < query->start_count ? FORWARD : BACKWARD;
        if (text_letters(string) <= query->max_length) {
            ends[count++] = (end){.string = string, .way = way};
        } else {
            run_warn(run, "the %s \"%.*s\" is longer than {max_length}, and is ignored",
                     way == FORWARD ? "start" : "goal", text_excerpt(string), string);
            /* Either side would otherwise prove too much by running out. */
            graph->ends_pruned[FORWARD] = graph->ends_pruned[BACKWARD] = true;
        }
        string += strlen(string) + 1;
    }
    return count;
}

static bool skeleton_ends(run *run, layout *layout, end *ends, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!copy_fixed_letters(run, layout, &ends[i])) return false;
    layout->skeletons = memory_alloc(run, count, sizeof *layout->skeletons);
    layout->gaps = memory_zeroed(run, layout->letters.length, sizeof *layout->gaps);
    if (!layout->skeletons || !layout->gaps) return false;
    assign_skeletons(layout, ends, count);
    return true;
}

bool layout_build(run *run, layout *layout, const string_space *space,
                  const breadth_space_query *query, graph *graph) {
    text strings = {0};
    end *ends = NULL;
    layout->alphabet = &space->alphabet;
    if (query_normal_ends(run, &space->base, query, &strings))
        ends = memory_alloc(run, query->start_count + query->goal_count, sizeof *ends);
    size_t count = ends ? list_ends(run, query, strings.bytes, ends, graph) : 0;
    if (ends && skeleton_ends(run, layout, ends, count)) {
        choose_packing(layout, space->rules, query->max_length);
        for (size_t i = 0; i < count; i++)
            if (ends[i].skeleton && !pack_end(run, layout, &ends[i], &graph->ends[ends[i].way]))
                break;
    }
    memory_free(run, ends);
    memory_free(run, strings.bytes);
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
    size_t at = 0;
    if (!spell_fixed(run, skeleton, &at, 0, out)) return false;
    for (size_t left = packed_length(packing, key) - layout->number_symbols; left; left--) {
        uint32_t symbol = reader_next(packing, &reader);
        bool spelled = is_live(layout, symbol)
                           ? text_append_letter(run, out, layout->alphabet->letters[symbol])
                           : spell_fixed(run, skeleton, &at, at + 1, out);
        if (!spelled) return false;
    }
    return text_append(run, out, skeleton->letters + at, strlen(skeleton->letters + at) + 1);
}

void layout_free(run *run, layout *layout) {
    memory_free(run, layout->skeletons);
    memory_free(run, layout->letters.bytes);
    memory_free(run, layout->gaps);
}
