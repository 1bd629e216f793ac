#include "strings/frames.h"

#include <stdlib.h>

typedef struct end {
    const char *string;
    size_t fixed; /* where its fixed letters begin in the framing's */
    direction way;
    frame *frame; /* NULL if it is left out */
} end;

static bool is_live(const framing *framing, uint32_t symbol) {
    return symbol < framing->alphabet->count;
}

static uint32_t read_symbol(const framing *framing, const char **cursor) {
    return alphabet_symbol(framing->alphabet, text_read(cursor));
}

static bool copy_fixed_letters(run *run, framing *framing, end *end) {
    end->fixed = framing->letters.length;
    size_t letters_read = 0;
    for (const char *cursor = end->string; *cursor;) {
        const char *letter = cursor;
        if (!run_poll_every(run, letters_read++, LETTERS_A_POLL)) return false;
        if (!is_live(framing, read_symbol(framing, &cursor)) &&
            !text_append(run, &framing->letters, letter, (size_t)(cursor - letter)))
            return false;
    }
    return text_append(run, &framing->letters, "", 1);
}

/* Starts come before goals of the same frame. */
static int by_frame(const void *a, const void *b, void *letters) {
    const end *first = a, *second = b;
    int order = strcmp((const char *)letters + first->fixed, (const char *)letters + second->fixed);
    return order ? order : (int)first->way - (int)second->way;
}

static void mark_gaps(const framing *framing, const end *end) {
    bool *gap = end->frame->gaps;
    for (const char *cursor = end->string; *cursor;) {
        const char *letter = cursor;
        if (is_live(framing, read_symbol(framing, &cursor)))
            *gap = true;
        else
            gap += cursor - letter;
    }
}

static void assign_frames(framing *framing, end *ends, size_t count) {
    qsort_r(ends, count, sizeof *ends, by_frame, framing->letters.bytes);
    frame *last = NULL;
    for (size_t i = 0; i < count; i++) {
        const char *letters = framing->letters.bytes + ends[i].fixed;
        if (!last || strcmp(last->letters, letters) != 0) {
            if (ends[i].way == BACKWARD) continue;
            last = &framing->frames[framing->frame_count++];
            *last = (frame){.letters = letters, .gaps = framing->gaps + ends[i].fixed};
        }
        ends[i].frame = last;
        mark_gaps(framing, &ends[i]);
    }
}

/* Rules that insert can open a gap anywhere. */
static void count_separators(frame *frame, bool inserts) {
    size_t gaps = 0;
    for (const char *cursor = frame->letters;; text_read(&cursor)) {
        bool *gap = &frame->gaps[cursor - frame->letters];
        *gap |= inserts || (!*cursor && gaps == 0);
        gaps += *gap;
        if (!*cursor) break;
    }
    frame->separators = gaps - 1;
}

static void choose_packing(framing *framing, const rule_set *rules, uint64_t max_length) {
    for (size_t i = 0; i < framing->frame_count; i++) {
        count_separators(&framing->frames[i], matcher_inserts(&rules->matchers[FORWARD]));
        if (framing->frames[i].separators) framing->kind = SEPARATED;
    }
    framing->packing = rules->packings[framing->kind];
    unsigned number_bits = framing->frame_count ? bit_width(framing->frame_count - 1) : 0;
    framing->number_symbols = (number_bits + framing->packing.bits - 1) / framing->packing.bits;
    for (size_t i = 0; i < framing->frame_count; i++) {
        frame *frame = &framing->frames[i];
        size_t live = max_length - text_letters(frame->letters);
        frame->most_symbols = max_length > SIZE_MAX / 2
                                  ? SIZE_MAX
                                  : framing->number_symbols + frame->separators + live;
    }
}

static bool pack_end(run *run, const framing *framing, const end *end, list *keys) {
    const packing *packing = &framing->packing;
    if (!list_reserve(run, keys,
                      packed_words(packing, framing->number_symbols + strlen(end->string))))
        return false;
    key_writer writer = {.out = keys->items + keys->count};
    writer_put(packing, &writer, (uint64_t)(end->frame - framing->frames),
               framing->number_symbols * packing->bits);
    const bool *gap = end->frame->gaps;
    bool past_first_gap = *gap;
    size_t letters_read = 0;
    for (const char *cursor = end->string; *cursor;) {
        const char *letter = cursor;
        if (!run_poll_every(run, letters_read++, LETTERS_A_POLL)) return false;
        /* The symbol of every fixed letter is the separator. */
        uint32_t symbol = read_symbol(framing, &cursor);
        if (!is_live(framing, symbol)) gap += cursor - letter;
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

static bool frame_ends(run *run, framing *framing, end *ends, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!copy_fixed_letters(run, framing, &ends[i])) return false;
    framing->frames = memory_alloc(run, count, sizeof *framing->frames);
    framing->gaps = memory_zeroed(run, framing->letters.length, sizeof *framing->gaps);
    if (!framing->frames || !framing->gaps) return false;
    assign_frames(framing, ends, count);
    return true;
}

bool framing_build(run *run, framing *framing, const breadth_space *space,
                   const breadth_space_query *query, graph *graph) {
    text strings = {0};
    end *ends = NULL;
    framing->alphabet = &space->alphabet;
    if (query_normal_ends(run, space, query, &strings))
        ends = memory_alloc(run, query->start_count + query->goal_count, sizeof *ends);
    size_t count = ends ? list_ends(run, query, strings.bytes, ends, graph) : 0;
    if (ends && frame_ends(run, framing, ends, count)) {
        choose_packing(framing, space->rules, query->max_length);
        for (size_t i = 0; i < count; i++)
            if (ends[i].frame && !pack_end(run, framing, &ends[i], &graph->ends[ends[i].way]))
                break;
    }
    memory_free(run, ends);
    memory_free(run, strings.bytes);
    return run_ok(run);
}

/* Appends the frame's letters from `*at` to the first gap at or after `least`. */
static bool spell_fixed(run *run, const frame *frame, size_t *at, size_t least, text *out) {
    size_t begin = *at;
    for (*at = least; !frame->gaps[*at];) ++*at;
    return text_append(run, out, frame->letters + begin, *at - begin);
}

bool framing_spell(run *run, const framing *framing, const uint64_t *key, text *out) {
    const packing *packing = &framing->packing;
    const frame *frame = frame_of(framing, key);
    symbol_reader reader = reader_at(packing, key, framing->number_symbols);
    size_t at = 0;
    if (!spell_fixed(run, frame, &at, 0, out)) return false;
    for (size_t left = packed_length(packing, key) - framing->number_symbols; left; left--) {
        uint32_t symbol = reader_next(packing, &reader);
        bool spelled = is_live(framing, symbol)
                           ? text_append_letter(run, out, framing->alphabet->letters[symbol])
                           : spell_fixed(run, frame, &at, at + 1, out);
        if (!spelled) return false;
    }
    return text_append(run, out, frame->letters + at, strlen(frame->letters + at) + 1);
}

void framing_free(run *run, framing *framing) {
    memory_free(run, framing->frames);
    memory_free(run, framing->letters.bytes);
    memory_free(run, framing->gaps);
}
