/* Finds the words that agree in all places but one. Each place of each length is one pass through
 * a hash table, and threads take the passes in turn. A hash only suggests a bucket: the letters
 * decide. */
#include "core/team.h"
#include "strings/words.h"

enum { BLOCK = 256, LETTERS_A_THREAD = 1 << 15, LETTERS_A_CLAIM = 1 << 12 };

/* The words of one length, as rows of letters of one size. */
typedef struct sheet {
    run *run;
    word_index *index;
    const uint64_t *word_hashes;
    const uint32_t *words;
    size_t rows, length, letter_bytes;
    unsigned char *letters;
    uint64_t *hashes;
    atomic_size_t places_taken, entries_taken;
} sheet;

/* One thread's table. A bucket is a chain of rows, led by the first to arrive. */
typedef struct pass {
    uint32_t *slots; /* a leader plus one, under more bits of its hash */
    unsigned slot_bits, row_bits;
    uint32_t *next; /* for each row: the next in its chain, or 0 */
    uint32_t *leaders;
    size_t leader_count, follower_count;
} pass;

static bool keep_going(run *run, bool polls) { return polls ? run_poll(run) : run_ok(run); }

static const unsigned char *row_letters(const sheet *sheet, size_t row) {
    return sheet->letters + row * sheet->length * sheet->letter_bytes;
}

static uint32_t letter_at(const sheet *sheet, size_t row, size_t place) {
    if (sheet->letter_bytes == 1) return row_letters(sheet, row)[place];
    uint32_t letter;
    memcpy(&letter, row_letters(sheet, row) + place * sizeof letter, sizeof letter);
    return letter;
}

static void fill_rows(sheet *sheet, size_t begin, size_t end) {
    unsigned char *out = sheet->letters + begin * sheet->length * sheet->letter_bytes;
    for (size_t row = begin; row < end; row++) {
        const char *word = word_text(sheet->index, sheet->words[row]);
        sheet->hashes[row] = sheet->word_hashes[sheet->words[row]];
        if (sheet->letter_bytes == 1) {
            out = mempcpy(out, word, sheet->length);
            continue;
        }
        while (*word) {
            uint32_t letter = text_read(&word);
            out = mempcpy(out, &letter, sizeof letter);
        }
    }
}

static bool agree_elsewhere(const sheet *sheet, size_t first, size_t second, size_t place) {
    const unsigned char *a = row_letters(sheet, first), *b = row_letters(sheet, second);
    size_t before = place * sheet->letter_bytes, after = before + sheet->letter_bytes;
    return memcmp(a, b, before) == 0 &&
           memcmp(a + after, b + after, sheet->length * sheet->letter_bytes - after) == 0;
}

static inline void add_row(const sheet *sheet, pass *pass, uint32_t row, size_t place,
                           uint64_t hash) {
    uint32_t row_mask = (uint32_t)low_bits(pass->row_bits), mark = (uint32_t)hash & ~row_mask;
    size_t slot = hash >> (64 - pass->slot_bits);
    pass->next[row] = 0;
    for (; pass->slots[slot]; slot = (slot + 1) & low_bits(pass->slot_bits)) {
        uint32_t leader = (pass->slots[slot] ^ mark) - 1;
        if (leader >= row_mask || !agree_elsewhere(sheet, leader, row, place)) continue;
        pass->leaders[pass->leader_count] = leader;
        pass->leader_count += pass->next[leader] == 0;
        pass->follower_count++;
        pass->next[row] = pass->next[leader];
        pass->next[leader] = row;
        return;
    }
    pass->slots[slot] = mark | (row + 1);
}

static bool chain_rows(const sheet *sheet, pass *pass, size_t place, bool polls) {
    memset(pass->slots, 0, sizeof *pass->slots << pass->slot_bits);
    pass->leader_count = pass->follower_count = 0;
    for (size_t first = 0; first < sheet->rows; first += BLOCK) {
        size_t count = sheet->rows - first < BLOCK ? sheet->rows - first : BLOCK;
        uint64_t hashes[BLOCK];
        for (size_t i = 0; i < count; i++) {
            uint32_t letter = letter_at(sheet, first + i, place);
            hashes[i] = sheet->hashes[first + i] - letter_hash(place, letter);
            __builtin_prefetch(&pass->slots[hashes[i] >> (64 - pass->slot_bits)]);
        }
        for (size_t i = 0; i < count; i++)
            add_row(sheet, pass, (uint32_t)(first + i), place, hashes[i]);
        if (first / BLOCK % BLOCK == BLOCK - 1 && !keep_going(sheet->run, polls)) return false;
    }
    return true;
}

static void write_buckets(sheet *sheet, const pass *pass, size_t place) {
    if (pass->leader_count == 0) return;
    word_index *index = sheet->index;
    /* Relaxed: this only deals out room, and the team's last barrier publishes its contents. */
    size_t at = atomic_fetch_add_explicit(
        &sheet->entries_taken, pass->leader_count + pass->follower_count, memory_order_relaxed);
    for (size_t i = 0; i < pass->leader_count; i++) {
        uint32_t bucket = (uint32_t)at, row = pass->leaders[i];
        do {
            uint32_t word = sheet->words[row];
            index->links[index->starts[word] + place] = bucket;
            index->buckets[at++] = word;
            row = pass->next[row];
        } while (row);
        index->buckets[at - 1] |= LAST_IN_BUCKET;
    }
}

static void take_places(sheet *sheet, pass *pass, bool polls) {
    size_t step = sheet->run->options.stress ? 1 : LETTERS_A_CLAIM / sheet->rows + 1;
    while (keep_going(sheet->run, polls)) {
        /* Relaxed: this only deals out places. */
        size_t first = atomic_fetch_add_explicit(&sheet->places_taken, step, memory_order_relaxed);
        if (first >= sheet->length) return;
        for (size_t place = first; place < first + step && place < sheet->length; place++) {
            if (!chain_rows(sheet, pass, place, polls)) return;
            write_buckets(sheet, pass, place);
        }
    }
}

static void index_sheet(void *context, unsigned member, unsigned members) {
    sheet *sheet = context;
    run *run = sheet->run;
    fill_rows(sheet, team_share(sheet->rows, member, members),
              team_share(sheet->rows, member + 1, members));
    team_barrier(run, members);
    pass pass = {.slot_bits = bit_width(sheet->rows * 2), .row_bits = bit_width(sheet->rows)};
    pass.slots = memory_alloc(run, (size_t)1 << pass.slot_bits, sizeof *pass.slots);
    pass.next = memory_alloc(run, sheet->rows, sizeof *pass.next);
    pass.leaders = memory_alloc(run, sheet->rows / 2 + 1, sizeof *pass.leaders);
    if (pass.slots && pass.next && pass.leaders) take_places(sheet, &pass, member == 0);
    memory_free(run, pass.slots);
    memory_free(run, pass.next);
    memory_free(run, pass.leaders);
}

static bool index_group(run *run, const breadth_space *space, word_group group,
                        const uint64_t *hashes) {
    word_index *index = space->words;
    sheet sheet = {.run = run,
                   .index = index,
                   .word_hashes = hashes,
                   .words = index->by_length + group.begin,
                   .rows = group.end - group.begin,
                   .length = group.length,
                   .letter_bytes = alphabet_is_ascii(&space->alphabet) ? 1 : sizeof(uint32_t),
                   .entries_taken = index->bucket_entries};
    if (sheet.rows < 2) return true;
    sheet.letters = memory_alloc(run, sheet.rows * sheet.length, sheet.letter_bytes);
    sheet.hashes = memory_alloc(run, sheet.rows, sizeof *sheet.hashes);
    unsigned width = team_width(run, sheet.rows * sheet.length, LETTERS_A_THREAD);
    if (sheet.letters && sheet.hashes)
        team_run(run, width < group.length ? width : group.length, index_sheet, &sheet);
    /* Relaxed: the team has joined. */
    index->bucket_entries = atomic_load_explicit(&sheet.entries_taken, memory_order_relaxed);
    memory_free(run, sheet.letters);
    memory_free(run, sheet.hashes);
    return run_ok(run);
}

bool buckets_build(run *run, breadth_space *space, const uint64_t *hashes) {
    word_index *index = space->words;
    index->links = memory_zeroed(run, space->source.length, sizeof *index->links);
    /* No letter is in more than one bucket. Entry 0 stays unused. */
    index->buckets = memory_alloc(run, space->source.length + 1, sizeof *index->buckets);
    index->bucket_entries = 1;
    if (!index->links || !index->buckets) return false;
    for (size_t i = 0; i < index->group_count; i++)
        if (!index_group(run, space, index->groups[i], hashes)) return false;
    uint32_t *trimmed = memory_resize(run, index->buckets, index->bucket_entries, sizeof *trimmed);
    if (trimmed) index->buckets = trimmed;
    return trimmed;
}
