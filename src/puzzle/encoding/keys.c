#include "puzzle/encoding/keys.h"

/* Larger puzzles are not searched for followers, which takes cubic time at worst. */
enum { MOST_PLACES_FOLLOWED = 512, MOST_PLACEMENTS_FOLLOWED = 1 << 14 };

/* Gives the place of each piece; of identical pieces, that of any one. */
static void locate(const puzzle *puzzle, const placement *state, uint16_t *place_of) {
    for (unsigned place = 0; place < puzzle->places; place++)
        place_of[state[place].piece] = (uint16_t)place;
}

/* Moves two pieces together everywhere that the first can go. If the second is always in a place
 * that depends only on the first's, it follows, and `image` is that function. */
static bool follows(const puzzle *puzzle, unsigned leader_place, unsigned place, uint16_t *image) {
    uint16_t queue[MOST_PLACES_FOLLOWED] = {(uint16_t)leader_place};
    memset(image, 0xff, puzzle->places * sizeof *image);
    image[leader_place] = (uint16_t)place;
    for (unsigned head = 0, tail = 1; head < tail; head++) {
        for (unsigned i = 0; i < puzzle->stepping_moves; i++) {
            const placement *move = puzzle_move(puzzle, i);
            uint16_t first = move[queue[head]].piece, second = move[image[queue[head]]].piece;
            if (image[first] == second) continue;
            if (image[first] != NOWHERE) return false;
            image[first] = second;
            queue[tail++] = first;
        }
    }
    return true;
}

static bool may_follow(const orbit *orbit) {
    return orbit->kinds == orbit->size && orbit->size > 1 && orbit->twists == 1;
}

typedef enum piece_role { ALONE, LEADS, FOLLOWS } piece_role;

static bool find_followers_of(run *run, key_layout *layout, const uint16_t *place_of,
                              unsigned leader, uint8_t *roles) {
    const orbits *orbits = layout->orbits;
    const puzzle *puzzle = orbits->puzzle;
    for (unsigned piece = leader + 1; piece < puzzle->places; piece++) {
        if (roles[piece] != ALONE || !may_follow(orbit_at(orbits, orbits->places[piece]))) continue;
        size_t count = layout->follower_count;
        if (!memory_reserve(run, &layout->follower_places, &layout->follower_capacity, count + 1,
                            puzzle->places * sizeof *layout->follower_places))
            return false;
        if (!follows(puzzle, place_of[leader], place_of[piece],
                     layout->follower_places + count * puzzle->places))
            continue;
        layout->followers[layout->follower_count++] = (follower){(uint16_t)piece, (uint16_t)leader};
        roles[piece] = FOLLOWS;
        roles[leader] = LEADS;
    }
    return run_poll_every(run, leader, 16);
}

static bool find_followers(run *run, key_layout *layout, const placement *start, uint8_t *roles) {
    const orbits *orbits = layout->orbits;
    const puzzle *puzzle = orbits->puzzle;
    if (orbits->loose || is_sliding(puzzle) || puzzle->places > MOST_PLACES_FOLLOWED ||
        puzzle->places * puzzle->stepping_moves > MOST_PLACEMENTS_FOLLOWED)
        return true;
    uint16_t place_of[MOST_PLACES_FOLLOWED] = {0};
    locate(puzzle, start, place_of);
    for (const orbit *orbit = orbits->list; orbit < orbits->list + orbits->count; orbit++) {
        for (unsigned i = 0; i < orbit->size && may_follow(orbit); i++) {
            unsigned leader = orbit->first + i;
            if (roles[leader] == FOLLOWS) continue;
            if (!find_followers_of(run, layout, place_of, leader, roles)) return false;
            /* An orbit's pieces are all alike, so if one leads none then neither will the rest. */
            if (roles[leader] == ALONE) break;
        }
    }
    return true;
}

static key_field new_field(const key_layout *layout, const orbit *orbit, unsigned subject) {
    unsigned first = layout->field_count;
    while (first > 0 && layout->fields[first - 1].orbit >= orbit)
        first = layout->fields[first - 1].first_of_orbit;
    return (key_field){orbit, (uint16_t)subject, .locates_piece = orbit->kinds == orbit->size,
                       .first_of_orbit = (uint16_t)first};
}

static void add_field(key_layout *layout, const orbit *orbit, unsigned subject) {
    key_field field = new_field(layout, orbit, subject);
    field.bits = (uint8_t)bit_width(field_values(&field) - 1);
    assert(field.bits > 0);
    if (layout->bits % 64 + field.bits > 64) layout->bits = 64 * words_for(layout->bits);
    field.word = (uint16_t)(layout->bits / 64);
    field.shift = (uint8_t)(layout->bits % 64);
    layout->fields[layout->field_count++] = field;
    layout->bits += field.bits;
}

static void lay_out_orbit(key_layout *layout, const orbit *orbit, const uint8_t *roles) {
    const orbits *orbits = layout->orbits;
    bool by_parity = is_sliding(orbits->puzzle) && !orbits->loose && orbit->size > 2;
    unsigned implied = orbit->twists > 1 ? 0 : by_parity ? 2 : 1;
    for (unsigned i = 0; i < orbit->size; i++) {
        unsigned index = orbit->first + i;
        if (orbit->kinds == 1 && orbit->twists == 1)
            layout->left_over[layout->left_over_count++] = (uint16_t)orbit->first;
        else if (orbit->kinds < orbit->size)
            add_field(layout, orbit, orbits->places[index]);
        else if (roles[index] == ALONE && i + implied >= orbit->size)
            layout->left_over[layout->left_over_count++] = (uint16_t)index;
        else if (roles[index] != FOLLOWS)
            add_field(layout, orbit, index);
    }
}

bool keys_lay_out(run *run, key_layout *layout, const orbits *orbits, const placement *start) {
    unsigned places = orbits->puzzle->places;
    *layout = (key_layout){.orbits = orbits};
    layout->fields = memory_alloc(run, places, sizeof *layout->fields);
    layout->followers = memory_alloc(run, places, sizeof *layout->followers);
    layout->left_over = memory_alloc(run, places, sizeof *layout->left_over);
    uint8_t roles[MOST_PLACES] = {ALONE};
    if (!run_ok(run) || !find_followers(run, layout, start, roles)) return false;
    for (unsigned i = 0; i < orbits->count; i++) lay_out_orbit(layout, &orbits->list[i], roles);
    layout->value_count = layout->field_count;
    for (unsigned i = 0; i < layout->left_over_count; i++) {
        const orbit *orbit = orbit_at(orbits, orbits->places[layout->left_over[i]]);
        if (orbit->kinds > 1)
            layout->fields[layout->value_count++] = new_field(layout, orbit, layout->left_over[i]);
    }
    for (unsigned cell = 0, columns = orbits->puzzle->columns; columns && cell < 64; cell++)
        layout->odd_cells |= (uint64_t)((cell / columns + cell % columns) % 2) << cell;
    layout->bits = most_of(layout->bits, 1);
    layout->words = words_for(layout->bits);
    return true;
}

void keys_free(run *run, key_layout *layout) {
    memory_free(run, layout->fields);
    memory_free(run, layout->followers);
    memory_free(run, layout->follower_places);
    memory_free(run, layout->left_over);
    *layout = (key_layout){0};
}

static unsigned place_follower(const key_layout *layout, unsigned index, const uint16_t *place_of) {
    return follower_place(layout, index, place_of[layout->followers[index].leader]);
}

bool keys_can_hold(const key_layout *layout, const placement *state) {
    uint16_t place_of[MOST_PLACES];
    locate(layout->orbits->puzzle, state, place_of);
    for (unsigned i = 0; i < layout->follower_count; i++)
        if (state[place_follower(layout, i, place_of)].piece != layout->followers[i].piece)
            return false;
    return true;
}

void keys_pack(const key_layout *layout, const placement *state, uint64_t *key) {
    const orbits *orbits = layout->orbits;
    uint16_t place_of[MOST_PLACES];
    locate(orbits->puzzle, state, place_of);
    memset(key, 0, layout->words * sizeof *key);
    for (unsigned i = 0; i < layout->field_count; i++) {
        const key_field *field = &layout->fields[i];
        unsigned place = field->locates_piece ? place_of[field->subject] : field->subject;
        key[field->word] |= (uint64_t)field_value(orbits, field, place, state[place])
                            << field->shift;
    }
}

void keys_unpack(const key_layout *layout, const uint64_t *key, placement *state) {
    const orbits *orbits = layout->orbits;
    uint16_t place_of[MOST_PLACES];
    memset(state, 0xff, orbits->puzzle->places * sizeof *state);
    for (unsigned i = 0; i < layout->field_count; i++) {
        const key_field *field = &layout->fields[i];
        unsigned value = field_read(field, key), twists = field->orbit->twists;
        uint16_t index = (uint16_t)(field->orbit->first + value / twists);
        uint16_t place = field->locates_piece ? orbits->places[index] : field->subject;
        state[place] =
            (placement){field->locates_piece ? field->subject : index, (uint16_t)(value % twists)};
        place_of[state[place].piece] = place;
    }
    for (unsigned i = 0; i < layout->follower_count; i++)
        state[place_follower(layout, i, place_of)] = (placement){layout->followers[i].piece, 0};
    /* The pieces left over and the places left over are both in order of orbit. */
    placement *last = NULL, *before_last = NULL;
    for (unsigned i = 0, rank = 0; i < layout->left_over_count; i++) {
        while (state[orbits->places[rank]].piece != NOWHERE) rank++;
        before_last = last;
        last = &state[orbits->places[rank]];
        *last = (placement){layout->left_over[i], 0};
    }
    if (is_sliding(orbits->puzzle) && before_last && !orbits_parities_agree(orbits, state)) {
        placement swapped = *last;
        *last = *before_last;
        *before_last = swapped;
    }
}

static void read_left_over_by_unpacking(const key_layout *layout, const uint64_t *key,
                                        uint32_t *values) {
    placement state[MOST_PLACES];
    uint16_t place_of[MOST_PLACES];
    keys_unpack(layout, key, state);
    locate(layout->orbits->puzzle, state, place_of);
    for (unsigned i = layout->field_count; i < layout->value_count; i++) {
        const unsigned place = place_of[layout->fields[i].subject];
        values[i] = field_value(layout->orbits, &layout->fields[i], place, state[place]);
    }
}

/* The last two tiles take the two cells that are left, in the order that keeps the parity. */
static void read_last_tiles(const key_layout *layout, uint32_t *values) {
    const unsigned count = layout->field_count;
    uint64_t filled = 0, inversions = 0; /* only the parity of its bits counts */
    for (unsigned i = 0; i < count; i++) {
        inversions ^= filled >> values[i];
        filled |= (uint64_t)1 << values[i];
    }
    const unsigned low = (unsigned)__builtin_ctzll(~filled);
    const unsigned high = (unsigned)__builtin_ctzll(~filled & (~filled - 1));
    inversions ^= filled >> low ^ filled >> high;
    const unsigned colour = (unsigned)(layout->odd_cells >> values[0]);
    const unsigned swapped =
        ((unsigned)__builtin_parityll(inversions) ^ colour ^ (unsigned)layout->orbits->parities) &
        1;
    values[count + swapped] = low;
    values[count + !swapped] = high;
}

void keys_read_values(const key_layout *layout, const uint64_t *key, uint32_t *restrict values) {
    for (unsigned i = 0; i < layout->field_count; i++)
        values[i] = field_read(&layout->fields[i], key);
    keys_read_left_over(layout, key, values);
}

void keys_read_left_over(const key_layout *layout, const uint64_t *key, uint32_t *restrict values) {
    const unsigned count = layout->field_count, left = layout->value_count - count;
    if (left == 0) return;
    const bool by_parity = is_sliding(layout->orbits->puzzle) && left == 2;
    if (layout->follower_count || (by_parity && layout->value_count > 64)) {
        read_left_over_by_unpacking(layout, key, values);
    } else if (by_parity) {
        read_last_tiles(layout, values);
    } else {
        for (unsigned i = count; i < layout->value_count; i++) {
            const unsigned size = layout->fields[i].orbit->size;
            unsigned missing = size * (size - 1) / 2;
            for (unsigned k = 0; k + 1 < size; k++)
                missing -= values[layout->fields[i].first_of_orbit + k];
            values[i] = missing;
        }
    }
}
