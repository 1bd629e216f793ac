/* Finds the words that agree in all places but one. Each place of each length is one pass through
 * a hash table, and threads take the passes in turn. A hash only suggests a bucket: the letters
 * decide. */
#include "strings/ladder/buckets.h"

#include "core/team.h"

#include <limits.h>

enum { BLOCK = 128, POLL_BLOCKS = 512, LETTERS_A_THREAD = 1 << 15, LETTERS_A_CLAIM = 1 << 12 };

/* The words of one length, as rows of letters of one size, padded to whole cells. */
typedef struct matrix {
    run *run;
    word_index *index;
    const uint64_t *hashes; /* by word */
    const uint32_t *words;  /* by row */
    size_t rows, length, letter_bytes, row_cells;
    uint64_t *cells;
    atomic_size_t places_taken, entries_taken;
} matrix;

/* One thread's table, for one place. A bucket is a chain of rows, led by the first to arrive. */
typedef struct pass {
    size_t place;
    uint64_t other_letters; /* in the place's cell */
    uint32_t *slots;        /* a leader plus one, under more bits of its hash */
    size_t slot_count;
    uint32_t row_mask;
    uint32_t *next; /* for each row: the next in its chain, or 0 */
    uint32_t *leaders;
    size_t leader_count, follower_count;
} pass;

static uint64_t *row_cells(const matrix *matrix, size_t row) {
    return matrix->cells + row * matrix->row_cells;
}

static unsigned shift_of(const matrix *matrix, size_t place) {
    return (unsigned)(place * matrix->letter_bytes % sizeof(uint64_t)) * CHAR_BIT;
}

static size_t cell_of(const matrix *matrix, size_t place) {
    return place * matrix->letter_bytes / sizeof(uint64_t);
}

static void fill_rows(const matrix *matrix, size_t begin, size_t end) {
    unsigned letter_bits = (unsigned)matrix->letter_bytes * CHAR_BIT;
    uint64_t *cell = row_cells(matrix, begin);
    for (size_t row = begin; row < end; row++) {
        for (const char *word = word_text(matrix->index, matrix->words[row]); *word;) {
            uint64_t letters = 0;
            for (unsigned shift = 0; shift < 64 && *word; shift += letter_bits)
                letters |= (uint64_t)text_read(&word) << shift;
            *cell++ = letters;
        }
    }
}

static bool agree_elsewhere(const matrix *matrix, const pass *pass, size_t first, size_t second) {
    const uint64_t *a = row_cells(matrix, first), *b = row_cells(matrix, second);
    size_t blanked = cell_of(matrix, pass->place);
    uint64_t difference = 0;
    for (size_t i = 0; i < matrix->row_cells; i++)
        difference |= (a[i] ^ b[i]) & (i == blanked ? pass->other_letters : UINT64_MAX);
    return difference == 0;
}

static size_t home_slot(const pass *pass, uint64_t hash) {
    return (hash >> 32) * pass->slot_count >> 32;
}

static uint32_t slot_entry(const pass *pass, uint64_t hash, size_t row) {
    return ((uint32_t)hash & ~pass->row_mask) | (uint32_t)(row + 1);
}

static void add_row(const matrix *matrix, pass *pass, uint32_t row, uint64_t hash) {
    uint32_t entry = slot_entry(pass, hash, row);
    size_t slot = home_slot(pass, hash);
    for (; pass->slots[slot]; slot = slot + 1 < pass->slot_count ? slot + 1 : 0) {
        uint32_t leader = (pass->slots[slot] & pass->row_mask) - 1;
        if ((pass->slots[slot] ^ entry) > pass->row_mask ||
            !agree_elsewhere(matrix, pass, leader, row))
            continue;
        pass->leaders[pass->leader_count] = leader;
        pass->leader_count += pass->next[leader] == 0;
        pass->follower_count++;
        pass->next[row] = pass->next[leader];
        pass->next[leader] = row;
        return;
    }
    pass->slots[slot] = entry;
}

/* Most rows find their home slot free. They take it with no branch to mispredict, and only the
 * rest are looked at closely. */
static void add_block(const matrix *matrix, pass *pass, size_t first, size_t count) {
    const struct pass view = *pass;
    const uint64_t *cell = row_cells(matrix, first) + cell_of(matrix, view.place);
    uint64_t hashes[BLOCK];
    for (size_t i = 0; i < count; i++, cell += matrix->row_cells) {
        uint32_t letter = (uint32_t)((*cell & ~view.other_letters) >> shift_of(matrix, view.place));
        hashes[i] = matrix->hashes[matrix->words[first + i]] - letter_hash(view.place, letter);
        __builtin_prefetch(&view.slots[home_slot(&view, hashes[i])]);
    }
    memset(view.next + first, 0, count * sizeof *view.next);
    uint32_t crowded[BLOCK] = {0}, crowded_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *slot = &view.slots[home_slot(&view, hashes[i])], held = *slot;
        *slot = held | (slot_entry(&view, hashes[i], first + i) & -(uint32_t)(held == 0));
        crowded[crowded_count] = i;
        crowded_count += held != 0;
    }
    for (uint32_t i = 0; i < crowded_count; i++) {
        uint32_t held = view.slots[home_slot(&view, hashes[crowded[i]])];
        __builtin_prefetch(row_cells(matrix, (held & view.row_mask) - 1));
        __builtin_prefetch(view.next + (held & view.row_mask) - 1);
    }
    for (uint32_t i = 0; i < crowded_count; i++)
        add_row(matrix, pass, (uint32_t)first + crowded[i], hashes[crowded[i]]);
}

static bool chain_rows(const matrix *matrix, pass *pass, size_t place, unsigned member) {
    memset(pass->slots, 0, pass->slot_count * sizeof *pass->slots);
    pass->place = place;
    pass->other_letters =
        ~(low_bits((unsigned)matrix->letter_bytes * CHAR_BIT) << shift_of(matrix, place));
    pass->leader_count = pass->follower_count = 0;
    for (size_t first = 0, blocks = 1; first < matrix->rows; first += BLOCK, blocks++) {
        add_block(matrix, pass, first, matrix->rows - first < BLOCK ? matrix->rows - first : BLOCK);
        if (blocks % POLL_BLOCKS == 0 && !team_poll(matrix->run, member)) return false;
    }
    return true;
}

static void write_buckets(matrix *matrix, const pass *pass, size_t place) {
    if (pass->leader_count == 0) return;
    word_index *index = matrix->index;
    /* Relaxed: this only deals out room, and the team's last barrier publishes its contents. */
    size_t first = atomic_fetch_add_explicit(
        &matrix->entries_taken, pass->leader_count + pass->follower_count, memory_order_relaxed);
    size_t at = first;
    for (size_t i = 0; i < pass->leader_count; i++) {
        uint32_t row = pass->leaders[i];
        do {
            index->buckets[at++] = matrix->words[row];
            row = pass->next[row];
        } while (row);
        index->buckets[at - 1] |= LAST_IN_BUCKET;
    }
    /* In a loop of its own, no cache miss waits for another. */
    for (size_t i = first, bucket = first; i < at; i++) {
        index->links[index->starts[index->buckets[i] & ~LAST_IN_BUCKET] + place] = (uint32_t)bucket;
        bucket = index->buckets[i] & LAST_IN_BUCKET ? i + 1 : bucket;
    }
}

static void take_places(matrix *matrix, pass *pass, unsigned member) {
    size_t step = matrix->run->options.stress ? 1 : LETTERS_A_CLAIM / matrix->rows + 1;
    while (team_poll(matrix->run, member)) {
        /* Relaxed: this only deals out places. */
        size_t first = atomic_fetch_add_explicit(&matrix->places_taken, step, memory_order_relaxed);
        if (first >= matrix->length) return;
        for (size_t place = first; place < first + step && place < matrix->length; place++) {
            if (!chain_rows(matrix, pass, place, member)) return;
            write_buckets(matrix, pass, place);
        }
    }
}

static void index_matrix(void *context, unsigned member, unsigned members) {
    matrix *matrix = context;
    run *run = matrix->run;
    fill_rows(matrix, team_share(matrix->rows, member, members),
              team_share(matrix->rows, member + 1, members));
    team_barrier(run, members);
    pass pass = {.slot_count = matrix->rows * 2,
                 .row_mask = (uint32_t)low_bits(bit_width(matrix->rows))};
    pass.slots = memory_alloc(run, pass.slot_count, sizeof *pass.slots);
    pass.next = memory_alloc(run, matrix->rows, sizeof *pass.next);
    pass.leaders = memory_alloc(run, matrix->rows / 2 + 1, sizeof *pass.leaders);
    if (pass.slots && pass.next && pass.leaders) take_places(matrix, &pass, member);
    memory_free(run, pass.slots);
    memory_free(run, pass.next);
    memory_free(run, pass.leaders);
}

static bool index_group(run *run, const string_space *space, word_group group,
                        const uint64_t *hashes) {
    word_index *index = space->words;
    matrix matrix = {.run = run,
                     .index = index,
                     .hashes = hashes,
                     .words = index->by_length + group.begin,
                     .rows = group.end - group.begin,
                     .length = group.length,
                     .letter_bytes = alphabet_is_ascii(&space->alphabet) ? 1 : sizeof(uint32_t),
                     .entries_taken = index->bucket_entries};
    if (matrix.rows < 2) return true;
    matrix.row_cells = cell_of(&matrix, matrix.length - 1) + 1;
    matrix.cells = memory_alloc(run, matrix.rows * matrix.row_cells, sizeof *matrix.cells);
    unsigned width = team_width(run, matrix.rows * matrix.length, LETTERS_A_THREAD);
    if (matrix.cells)
        team_run(run, width < group.length ? width : group.length, index_matrix, &matrix);
    /* Relaxed: the team has joined. */
    index->bucket_entries = atomic_load_explicit(&matrix.entries_taken, memory_order_relaxed);
    memory_free(run, matrix.cells);
    return run_ok(run);
}

bool buckets_build(run *run, string_space *space, const uint64_t *hashes) {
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
