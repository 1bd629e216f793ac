/* Packs local states into keys of bit fields.
 *
 * Where an orbit's pieces all differ, a field says where one piece is. Some pieces then need none:
 * one that follows another, as two stickers of a cube's corner follow the third; the last of an
 * orbit, which is in the place left over; and in a sliding puzzle the last two, by parity. Where
 * pieces are identical, a field says what one place holds. */
#ifndef BREADTH_PUZZLE_ENCODING_KEYS_H
#define BREADTH_PUZZLE_ENCODING_KEYS_H

#include "puzzle/encoding/orbits.h"

/* A field has at most 19 bits, for 4096 pieces of 127 twists. */
enum { MOST_KEY_WORDS = MOST_PLACES / 3 + 1 };

/* Its value is index * twists + twist, with the index of a place or a piece within the orbit. */
typedef struct key_field {
    const orbit *orbit;
    uint16_t subject; /* a piece, or else a place */
    bool locates_piece;
    uint16_t word;
    uint8_t shift, bits;
    uint16_t first_of_orbit; /* the index of the orbit's first field */
} key_field;

typedef struct follower {
    uint16_t piece, leader;
} follower;

typedef struct key_layout {
    const orbits *orbits;
    size_t bits, words;
    key_field *fields; /* in order of their bits; none straddles two words */
    unsigned field_count;
    /* After those come fields of no bits, for the pieces left over that can move. */
    unsigned value_count;
    follower *followers;
    unsigned follower_count;
    uint16_t *follower_places; /* for each follower, its place for each place of its leader */
    size_t follower_capacity;
    uint64_t odd_cells;  /* on a small sliding board, those of one colour of a chessboard */
    uint16_t *left_over; /* the other pieces that have no field */
    unsigned left_over_count;
} key_layout;

/* Takes a local start. Call keys_free() whether or not it succeeds. */
bool keys_lay_out(run *run, key_layout *layout, const orbits *orbits, const placement *start);
void keys_free(run *run, key_layout *layout);

/* False if a follower has left its leader, so that the start cannot reach this state. */
bool keys_can_hold(const key_layout *layout, const placement *state);

void keys_pack(const key_layout *layout, const placement *state, uint64_t *key);
void keys_unpack(const key_layout *layout, const uint64_t *key, placement *state);

/* The value of each field, those of no bits included. */
void keys_read_values(const key_layout *layout, const uint64_t *key, uint32_t *restrict values);

/* Those of no bits, given the others. */
void keys_read_left_over(const key_layout *layout, const uint64_t *key, uint32_t *restrict values);

/* Where a follower is when its leader is in this place. */
static inline unsigned follower_place(const key_layout *layout, unsigned follower,
                                      unsigned leader_place) {
    return layout
        ->follower_places[(size_t)follower * layout->orbits->puzzle->places + leader_place];
}

/* The value of a field whose subject is this place or this piece. */
static inline unsigned field_value(const orbits *orbits, const key_field *field, unsigned place,
                                   placement held) {
    const unsigned index = field->locates_piece ? orbits->rank[place] : held.piece;
    return (index - field->orbit->first) * field->orbit->twists + held.twist;
}

static inline unsigned field_values(const key_field *field) {
    return field->orbit->kinds * field->orbit->twists;
}

static inline unsigned field_read(const key_field *field, const uint64_t *key) {
    return (unsigned)(key[field->word] >> field->shift & low_bits(field->bits));
}

#endif
