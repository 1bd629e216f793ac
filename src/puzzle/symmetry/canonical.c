#include "puzzle/symmetry/canonical.h"

#include "core/cpu.h"

enum {
    MOST_HASHES = 1 << 21,
    MOST_IMAGE_WORDS = 1 << 18,
    VECTOR_LANES = 8,
    LANES_AT_ONCE = 2 * VECTOR_LANES,
    /* The bit above the hash marks an image that has lost already. */
    HASH_MASK = (1 << 14) - 1,
    LOST = 1 << 14,
    NO_FIELD = NOWHERE
};

typedef int16_t lanes __attribute__((vector_size(2 * VECTOR_LANES), may_alias));

/* ---- Making the tables ---- */

static size_t count_rows(const key_layout *layout) {
    size_t rows = 0;
    for (unsigned i = 0; i < layout->value_count; i++) rows += field_values(&layout->fields[i]);
    return rows;
}

size_t canonizer_capacity(const key_layout *layout) {
    return least_of(MOST_HASHES / most_of(count_rows(layout), 1) / LANES_AT_ONCE * LANES_AT_ONCE,
                    MOST_LISTED);
}

typedef struct builder {
    canonizer *canonizer;
    uint16_t of_piece[MOST_PLACES],
        of_place[MOST_PLACES]; /* the field that each is the subject of */
} builder;

static fact fact_of_value(const orbits *orbits, const key_field *field, unsigned value) {
    const unsigned index = field->orbit->first + value / field->orbit->twists;
    const uint16_t twist = (uint16_t)(value % field->orbit->twists);
    return field->locates_piece ? (fact){orbits->places[index], {field->subject, twist}}
                                : (fact){field->subject, {(uint16_t)index, twist}};
}

/* Adds to a row what one of the facts that it implies becomes under each symmetry. */
static void add_fact(const builder *b, size_t row, fact known) {
    const canonizer *c = b->canonizer;
    const key_layout *layout = c->layout;
    for (size_t i = 0; i < c->group->count; i++) {
        const fact image = points_map_fact(c->points, group_member(c->group, c->points, i), known);
        const uint64_t code =
            (uint64_t)image.place << 32 | (uint64_t)image.held.piece << 16 | image.held.twist;
        int16_t *hash = &c->hashes[row * c->lanes + i];
        *hash = (int16_t)(*hash ^ (int)(scramble(code + 1) & HASH_MASK));
        const size_t index = least_of(b->of_piece[image.held.piece], b->of_place[image.place]);
        if (!c->images || index == NO_FIELD) continue;
        const key_field *field = &layout->fields[index];
        c->images[(i * c->rows + row) * layout->words + field->word] |=
            (uint64_t)field_value(layout->orbits, field, image.place, image.held) << field->shift;
    }
}

static void fill_rows(const builder *b, unsigned index) {
    const key_layout *layout = b->canonizer->layout;
    const key_field *field = &layout->fields[index];
    for (unsigned value = 0; value < field_values(field); value++) {
        const size_t row = b->canonizer->first_rows[index] + value;
        const fact known = fact_of_value(layout->orbits, field, value);
        add_fact(b, row, known);
        for (unsigned i = 0; i < layout->follower_count && field->locates_piece; i++)
            if (layout->followers[i].leader == field->subject)
                add_fact(b, row,
                         (fact){follower_place(layout, i, known.place),
                                {layout->followers[i].piece, 0}});
    }
}

/* If no symmetry renames the first field's piece, as none does a blank, then only the images that
 * put it in the least place may win. That often settles the matter. */
static void rank_by_first_piece(canonizer *c) {
    const key_field *field = c->layout->fields;
    for (unsigned value = 0; value < field_values(field) && field->locates_piece; value++) {
        const fact known = fact_of_value(c->layout->orbits, field, value);
        uint16_t places[MOST_LISTED];
        unsigned least = NOWHERE, winners = 0;
        for (size_t i = 0; i < c->group->count; i++) {
            const fact image =
                points_map_fact(c->points, group_member(c->group, c->points, i), known);
            if (image.held.piece != field->subject) return;
            places[i] = (uint16_t)image.place;
            least = (unsigned)least_of(least, image.place);
        }
        for (size_t i = 0; i < c->group->count; i++) {
            winners += places[i] == least;
            if (places[i] != least) c->hashes[value * c->lanes + i] |= LOST;
        }
        c->settles[value] = winners == 1 && known.place == least;
    }
}

bool canonizer_prepare(run *run, canonizer *c, const key_layout *layout, const points *points,
                       const symmetry_group *group) {
    *c = (canonizer){layout, points, group, .rows = count_rows(layout),
                     .lanes = divide_up(group->count, LANES_AT_ONCE) * LANES_AT_ONCE};
    if (c->rows == 0) return true;
    const size_t image_words = group->count * c->rows * layout->words;
    c->first_rows = memory_zeroed(run, layout->value_count, sizeof *c->first_rows);
    c->hashes = memory_zeroed(run, c->rows * c->lanes, sizeof *c->hashes);
    c->settles = memory_zeroed(run, field_values(layout->fields), sizeof *c->settles);
    if (image_words <= MOST_IMAGE_WORDS)
        c->images = memory_zeroed(run, image_words, sizeof *c->images);
    if (!run_ok(run)) return false;
    builder b;
    b.canonizer = c;
    memset(b.of_piece, 0xff, sizeof b.of_piece);
    memset(b.of_place, 0xff, sizeof b.of_place);
    for (unsigned i = 0; i < layout->field_count; i++)
        (layout->fields[i].locates_piece ? b.of_piece : b.of_place)[layout->fields[i].subject] =
            (uint16_t)i;
    for (unsigned i = 0; i < layout->value_count && run_poll(run); i++) {
        if (i > 0) c->first_rows[i] = c->first_rows[i - 1] + field_values(&layout->fields[i - 1]);
        fill_rows(&b, i);
    }
    rank_by_first_piece(c);
    for (size_t row = 0; row < field_values(layout->fields); row++)
        for (size_t lane = group->count; lane < c->lanes; lane++)
            c->hashes[row * c->lanes + lane] = LOST;
    return run_ok(run);
}

void canonizer_free(run *run, canonizer *canonizer) {
    memory_free(run, canonizer->first_rows);
    memory_free(run, canonizer->hashes);
    memory_free(run, canonizer->images);
    memory_free(run, canonizer->settles);
}

/* ---- Choosing ---- */

INLINE lanes lesser(lanes a, lanes b) {
    lanes least;
    for (unsigned i = 0; i < VECTOR_LANES; i++) least[i] = (int16_t)(a[i] < b[i] ? a[i] : b[i]);
    return least;
}

/* In every lane. */
INLINE lanes least_lane(lanes a) {
    a = lesser(a, __builtin_shufflevector(a, a, 4, 5, 6, 7, 0, 1, 2, 3));
    a = lesser(a, __builtin_shufflevector(a, a, 2, 3, 0, 1, 6, 7, 4, 5));
    return lesser(a, __builtin_shufflevector(a, a, 1, 0, 3, 2, 5, 4, 7, 6));
}

/* Returns the least of them, in every lane. */
INLINE lanes hash_images(const canonizer *c, const uint32_t *rows, lanes *hashes) {
    const size_t vectors = c->lanes / VECTOR_LANES;
    lanes least = (lanes){0} + INT16_MAX;
    for (size_t at = 0; at < vectors; at += 2) {
        lanes low = {0}, high = {0};
        for (unsigned i = 0; i < c->layout->value_count; i++) {
            const lanes *row = (const lanes *)c->hashes + rows[i] * vectors + at;
            low ^= row[0];
            high ^= row[1];
        }
        hashes[at] = low;
        hashes[at + 1] = high;
        least = lesser(least, lesser(low, high));
    }
    return least_lane(least);
}

typedef struct lane_range {
    unsigned first, last;
} lane_range;

INLINE lane_range find_lanes(const canonizer *c, const lanes *hashes, lanes sought) {
    lanes first = (lanes){0} + INT16_MAX, from_end = first, index = {0, 1, 2, 3, 4, 5, 6, 7};
    for (size_t at = 0; at < c->lanes / VECTOR_LANES; at++, index += VECTOR_LANES) {
        const lanes others = (hashes[at] != sought) & INT16_MAX;
        first = lesser(first, index | others);
        from_end = lesser(from_end, (index ^ (MOST_LISTED - 1)) | others);
    }
    return (lane_range){(unsigned)least_lane(first)[0],
                        (unsigned)least_lane(from_end)[0] ^ (MOST_LISTED - 1)};
}

static void map_by_unpacking(const canonizer *c, unsigned symmetry, const uint64_t *key,
                             uint64_t *image) {
    placement state[MOST_PLACES], mapped[MOST_PLACES];
    keys_unpack(c->layout, key, state);
    points_map_state(c->points, group_member(c->group, c->points, symmetry), state, mapped);
    keys_pack(c->layout, mapped, image);
}

/* The image may replace the key. */
INLINE void make_image(const canonizer *c, size_t words, unsigned symmetry, const uint32_t *rows,
                       const uint64_t *key, uint64_t *image) {
    if (!c->images) {
        map_by_unpacking(c, symmetry, key, image);
        return;
    }
    const uint64_t *parts = c->images + symmetry * c->rows * words;
    uint64_t sum[MOST_KEY_WORDS];
    for (size_t w = 0; w < words; w++) sum[w] = 0;
    for (unsigned i = 0; i < c->layout->value_count; i++)
        for (size_t w = 0; w < words; w++) sum[w] |= parts[rows[i] * words + w];
    for (size_t w = 0; w < words; w++) image[w] = sum[w];
}

static canonical_choice break_tie(const canonizer *c, const uint32_t *rows, const lanes *hashes,
                                  lane_range tied, uint64_t *key) {
    const size_t words = c->layout->words;
    const int16_t *hash = (const int16_t *)hashes;
    uint64_t least[MOST_KEY_WORDS], image[MOST_KEY_WORDS];
    canonical_choice choice = {tied.first, 1};
    make_image(c, words, tied.first, rows, key, least);
    for (unsigned lane = tied.first + 1; lane <= tied.last; lane++) {
        if (hash[lane] != hash[tied.first]) continue;
        make_image(c, words, lane, rows, key, image);
        const int order = key_compare(c->layout->bits, image, least);
        choice.ties += order == 0;
        if (order >= 0) continue;
        memcpy(least, image, words * sizeof *image);
        choice = (canonical_choice){lane, 1};
    }
    memcpy(key, least, words * sizeof *key);
    return choice;
}

canonical_choice canonizer_choose(const canonizer *c, uint64_t *key) {
    const key_layout *layout = c->layout;
    if (c->rows == 0) return (canonical_choice){0, (unsigned)c->group->count}; /* the only state */
    if (c->settles[field_read(layout->fields, key)]) return (canonical_choice){0, 1};
    uint32_t rows[MOST_PLACES];
    lanes hashes[MOST_LISTED / VECTOR_LANES];
    keys_read_values(layout, key, rows);
    for (unsigned i = 0; i < layout->value_count; i++) rows[i] += c->first_rows[i];
    const lane_range tied = find_lanes(c, hashes, hash_images(c, rows, hashes));
    if (tied.first != tied.last) return break_tie(c, rows, hashes, tied, key);
    if (tied.first == 0) return (canonical_choice){0, 1};
    /* The common widths get loops of their own, unrolled. */
    if (layout->words == 1)
        make_image(c, 1, tied.first, rows, key, key);
    else if (layout->words == 2)
        make_image(c, 2, tied.first, rows, key, key);
    else
        make_image(c, layout->words, tied.first, rows, key, key);
    return (canonical_choice){tied.first, 1};
}
