#include "strings/ladder/words.h"

#include "core/team.h"
#include "search/sort.h"
#include "strings/ladder/buckets.h"

enum { POLL_EVERY = 1 << 14, PREFETCH_AHEAD = 16, BYTES_A_THREAD = 1 << 17 };

/* What is known of each word while the index is made. */
typedef struct indexer {
    run *run;
    string_space *space;
    uint64_t *hashes;
    uint32_t *lengths; /* NO_WORD for a repeat */
} indexer;

static uint64_t hash_of(const char *string, uint32_t *length) {
    uint64_t hash = 0;
    uint32_t place = 0;
    while (*string) hash += letter_hash(place++, text_read(&string));
    if (length) *length = place;
    return hash;
}

static size_t first_slot(const word_index *index, uint64_t hash) {
    return hash >> (64 - index->slot_bits);
}

static uint32_t slot_mark(const word_index *index, uint64_t hash) {
    return (uint32_t)(hash & ~low_bits(index->number_bits));
}

/* Moves `*slot` on to the next word that may have this hash, or to a free slot and NO_WORD. */
static inline uint32_t probe(const word_index *index, uint64_t hash, size_t *slot) {
    for (;; ++*slot) {
        *slot &= low_bits(index->slot_bits);
        uint32_t entry = index->slots[*slot], number = entry ^ slot_mark(index, hash);
        if (entry == 0) return NO_WORD;
        if (number <= low_bits(index->number_bits)) return number - 1;
    }
}

static inline uint32_t find(const word_index *index, const char *string, uint64_t hash,
                            size_t *slot) {
    for (*slot = first_slot(index, hash);; ++*slot) {
        uint32_t word = probe(index, hash, slot);
        if (word == NO_WORD || strcmp(word_text(index, word), string) == 0) return word;
    }
}

uint32_t words_find(const word_index *index, const char *string) {
    size_t slot;
    return find(index, string, hash_of(string, NULL), &slot);
}

static bool copy_words(run *run, string_space *space, const char *const *words) {
    word_index *index = space->words;
    bool fold_case = space->flags & BREADTH_WORDS_IGNORE_CASE;
    index->starts = memory_alloc(run, space->count + 1, sizeof *index->starts);
    if (!index->starts) return false;
    index->starts[0] = 0;
    /* Normalising seldom lengthens a word, so the text will seldom have to move. */
    size_t bytes = 0;
    for (size_t i = 0; i < space->count; i++) bytes += words[i] ? strlen(words[i]) + 1 : 0;
    if (bytes < INT32_MAX &&
        !memory_reserve(run, &space->source.bytes, &space->source.capacity, bytes, 1))
        return false;
    for (size_t i = 0; i < space->count; i++) {
        if (!text_append_normal(run, &space->source, words[i], fold_case, "word", i) ||
            !run_poll_every(run, i, POLL_EVERY))
            return false;
        index->starts[i + 1] = (uint32_t)space->source.length;
    }
    index->text = space->source.bytes;
    return true;
}

static void hash_words(void *context, unsigned member, unsigned members) {
    const indexer *indexer = context;
    size_t count = indexer->space->count, end = team_share(count, member + 1, members);
    for (size_t i = team_share(count, member, members); i < end; i++)
        indexer->hashes[i] =
            hash_of(word_text(indexer->space->words, (uint32_t)i), &indexer->lengths[i]);
}

static bool fill_slots(run *run, word_index *index, const indexer *indexer) {
    size_t count = indexer->space->count;
    index->number_bits = bit_width(count);
    index->slot_bits = bit_width(count + count / 2) + (count < 2);
    index->slots = memory_zeroed(run, (size_t)1 << index->slot_bits, sizeof *index->slots);
    if (!index->slots) return false;
    for (uint32_t word = 0; word < count; word++) {
        if (word + PREFETCH_AHEAD < count)
            __builtin_prefetch(
                &index->slots[first_slot(index, indexer->hashes[word + PREFETCH_AHEAD])]);
        size_t slot;
        uint64_t hash = indexer->hashes[word];
        if (find(index, word_text(index, word), hash, &slot) == NO_WORD)
            index->slots[slot] = slot_mark(index, hash) | (word + 1);
        else
            indexer->lengths[word] = NO_WORD;
        if (!run_poll_every(run, word, POLL_EVERY)) return false;
    }
    return true;
}

/* `places` has the number of words of each length, and is left with where each group begins. */
static bool list_groups(run *run, word_index *index, uint32_t *places, size_t lengths) {
    size_t capacity = 0;
    for (uint32_t length = 0, total = 0; length < lengths; length++) {
        if (!places[length]) continue;
        if (!memory_reserve(run, &index->groups, &capacity, index->group_count + 1,
                            sizeof *index->groups))
            return false;
        word_group group = {length, total, total + places[length]};
        index->groups[index->group_count++] = group;
        places[length] = group.begin;
        total = group.end;
    }
    return true;
}

static bool group_by_length(run *run, word_index *index, const indexer *indexer) {
    const uint32_t *lengths = indexer->lengths;
    size_t count = indexer->space->count;
    uint32_t beyond_longest = 0; /* NO_WORD wraps to 0 */
    for (size_t i = 0; i < count; i++)
        if (lengths[i] + 1 > beyond_longest) beyond_longest = lengths[i] + 1;
    uint32_t *places = memory_zeroed(run, beyond_longest, sizeof *places);
    index->by_length = memory_alloc(run, count, sizeof *index->by_length);
    if (places && index->by_length) {
        for (size_t i = 0; i < count; i++)
            if (lengths[i] != NO_WORD) places[lengths[i]]++;
        if (list_groups(run, index, places, beyond_longest))
            for (uint32_t i = 0; i < count; i++)
                if (lengths[i] != NO_WORD) index->by_length[places[lengths[i]]++] = i;
    }
    memory_free(run, places);
    return run_ok(run);
}

static bool note_cased_words(run *run, const string_space *space) {
    word_index *index = space->words;
    bool any = false;
    for (size_t i = 0; i < space->alphabet.count; i++)
        any |= letter_folds(space->alphabet.letters[i]);
    if (!any || space->flags & BREADTH_WORDS_IGNORE_CASE) return true;
    text folded = {0};
    for (uint32_t word = 0; word < space->count && run_poll_every(run, word, POLL_EVERY); word++) {
        folded.length = 0;
        if (!text_append_normal(run, &folded, word_text(index, word), true, "word", word)) break;
        if (strcmp(folded.bytes, word_text(index, word)) != 0 &&
            !list_push(run, &index->folded, hash_of(folded.bytes, NULL) >> 16))
            break;
    }
    list spare = {0};
    sort_list(run, &index->folded, &spare, UINT64_MAX);
    memory_free(run, spare.items);
    memory_free(run, folded.bytes);
    return run_ok(run);
}

bool words_differ_by_case(run *run, const word_index *index, const char *string) {
    text folded = {0};
    bool differ = false;
    if (text_append_normal(run, &folded, string, true, "goal", 0)) {
        uint64_t hash = hash_of(folded.bytes, NULL) >> 16;
        size_t place = sorted_place(&index->folded, hash);
        differ = (place < index->folded.count && index->folded.items[place] == hash) ||
                 words_find(index, folded.bytes) != NO_WORD;
    }
    memory_free(run, folded.bytes);
    return differ;
}

static void index_words(void *context) {
    indexer *indexer = context;
    run *run = indexer->run;
    word_index *index = indexer->space->words;
    team_run(run, team_width(run, indexer->space->source.length, BYTES_A_THREAD), hash_words,
             indexer);
    if (run_ok(run) && fill_slots(run, index, indexer) && group_by_length(run, index, indexer))
        buckets_build(run, indexer->space, indexer->hashes);
}

bool words_index(run *run, string_space *space, const char *const *words) {
    space->words = memory_zeroed(run, 1, sizeof *space->words);
    if (!space->words || !copy_words(run, space, words) ||
        !alphabet_build(run, &space->alphabet, &space->source, NULL))
        return false;
    indexer indexer = {run, space, memory_alloc(run, space->count, sizeof *indexer.hashes),
                       memory_alloc(run, space->count, sizeof *indexer.lengths)};
    if (indexer.hashes && indexer.lengths) {
        if (team_width(run, space->source.length, BYTES_A_THREAD) > 1)
            team_hold(run, index_words, &indexer);
        else
            index_words(&indexer);
    }
    memory_free(run, indexer.hashes);
    memory_free(run, indexer.lengths);
    return run_ok(run) && note_cased_words(run, space);
}

static bool one_step_apart(const char *a, const char *b) {
    size_t differences = 0;
    while (*a && *b && differences < 2) differences += text_read(&a) != text_read(&b);
    return differences == 1 && !*a && !*b;
}

/* Tries every letter in every place, by hash. */
static bool near_by_letters(run *run, const string_space *space, const char *string, list *near) {
    const word_index *index = space->words;
    uint64_t whole = hash_of(string, NULL);
    size_t place = 0, tries = 0;
    for (const char *cursor = string; *cursor; place++) {
        uint64_t blanked = whole - letter_hash(place, text_read(&cursor));
        for (size_t i = 0; i < space->alphabet.count; i++) {
            uint64_t hash = blanked + letter_hash(place, space->alphabet.letters[i]);
            size_t slot = first_slot(index, hash);
            for (uint32_t word; (word = probe(index, hash, &slot)) != NO_WORD; slot++)
                if (one_step_apart(word_text(index, word), string) && !list_push(run, near, word))
                    return false;
            if (!run_poll_every(run, tries++, POLL_EVERY)) return false;
        }
    }
    return true;
}

bool words_near(run *run, const string_space *space, const char *string, list *near) {
    const word_index *index = space->words;
    size_t length = text_letters(string);
    for (size_t i = 0; i < index->group_count; i++) {
        word_group group = index->groups[i];
        if (group.length != length) continue;
        if (group.end - group.begin > space->alphabet.count)
            return near_by_letters(run, space, string, near);
        for (const uint32_t *word = index->by_length + group.begin;
             word < index->by_length + group.end; word++)
            if (one_step_apart(word_text(index, *word), string) && !list_push(run, near, *word))
                return false;
    }
    return true;
}

void words_free(word_index *index) {
    if (!index) return;
    memory_free(NULL, index->starts);
    memory_free(NULL, index->slots);
    memory_free(NULL, index->by_length);
    memory_free(NULL, index->groups);
    memory_free(NULL, index->links);
    memory_free(NULL, index->buckets);
    memory_free(NULL, index->folded.items);
    memory_free(NULL, index);
}
