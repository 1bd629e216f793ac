#include "puzzle/symmetry/canonical.h"

#include "core/cpu.h"

enum { MOST_HASHES = 1 << 22, MOST_IMAGE_WORDS = 1 << 18, NO_FIELD = NOWHERE };

static size_t count_rows(const key_layout *layout) {
    size_t rows = 1;
    for (unsigned i = 0; i < layout->value_count; i++) rows += field_values(&layout->fields[i]);
    return rows;
}

size_t canonizer_capacity(const key_layout *layout) {
    return least_of(MOST_HASHES / count_rows(layout) / BLOCK_LANES * BLOCK_LANES, MOST_LISTED);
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
        const size_t block = i / BLOCK_LANES, lane = i % BLOCK_LANES;
        c->hashes[(block * c->rows + row) * BLOCK_LANES + lane] ^= (uint8_t)scramble(code + 1);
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
        const size_t row =
            b->canonizer->readers[index / FIELDS_AT_ONCE].first_rows[index % FIELDS_AT_ONCE] / ROW +
            value;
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
            if (places[i] != least) c->losers[value * c->lanes + i] = LOST;
        }
        c->settles[value] = winners == 1 && known.place == least;
    }
}

static canonical_choice choose_only_state(const canonizer *c, uint64_t *key) {
    *key = 0;
    return (canonical_choice){0, (unsigned)c->group->count};
}

static void set_reader(canonizer *c, unsigned index, size_t first_row) {
    const key_field *field = &c->layout->fields[index];
    row_reader *reader = &c->readers[index / FIELDS_AT_ONCE];
    const unsigned lane = index % FIELDS_AT_ONCE, first_byte = 8U * field->word + field->shift / 8;
    for (unsigned i = 0; i < 4; i++) reader->bytes[4 * lane + i] = (uint8_t)((first_byte + i) % 16);
    reader->shifts[lane] = field->shift % 8;
    reader->masks[lane] = (uint32_t)low_bits(field->bits);
    reader->first_rows[lane] = (uint32_t)first_row * ROW;
}

bool canonizer_prepare(run *run, canonizer *c, const key_layout *layout, const points *points,
                       const symmetry_group *group) {
    breadth_kernel kernel;
    if (!cpu_choose_kernel(run, &kernel)) return false;
    *c = (canonizer){layout,
                     points,
                     group,
                     .choose = KERNEL_FOR(choose_canonical, kernel),
                     .reader_count = divide_up(layout->value_count, FIELDS_AT_ONCE),
                     .rows = count_rows(layout),
                     .lanes = divide_up(group->count, BLOCK_LANES) * BLOCK_LANES};
    if (layout->value_count == 0) {
        c->choose = choose_only_state;
        return true;
    }
    const size_t image_words = group->count * c->rows * layout->words;
    c->readers = memory_zeroed(run, c->reader_count, sizeof *c->readers);
    c->losers = memory_zeroed(run, field_values(layout->fields), c->lanes);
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
    for (unsigned i = 0, row = 1; i < layout->value_count && run_poll(run); i++) {
        set_reader(c, i, row);
        row += field_values(&layout->fields[i]);
        fill_rows(&b, i);
    }
    rank_by_first_piece(c);
    for (size_t row = 0; row < field_values(layout->fields); row++)
        memset(c->losers + row * c->lanes + group->count, LOST, c->lanes - group->count);
    return run_ok(run);
}

void canonizer_free(run *run, canonizer *canonizer) {
    memory_free(run, canonizer->readers);
    memory_free(run, canonizer->losers);
    memory_free(run, canonizer->hashes);
    memory_free(run, canonizer->images);
    memory_free(run, canonizer->settles);
}
