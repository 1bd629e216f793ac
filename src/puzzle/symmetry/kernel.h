/* Chooses one key for each class of states: of a state's images under the listed symmetries, that
 * with the least hash, and if several tie, the least key.
 *
 * The hash is a byte, and an XOR over what each place holds. So the hashes of all the images are
 * the XOR of one row for each of the key's values, and come at once, in vectors. Only the images
 * that tie for the least are ever made, likewise as the OR of a row for each value. */
#ifndef BREADTH_PUZZLE_SYMMETRY_KERNEL_H
#define BREADTH_PUZZLE_SYMMETRY_KERNEL_H

#include "puzzle/encoding/keys.h"
#include "puzzle/symmetry/group.h"

enum {
    MOST_LISTED = 4096,
    /* The hashes of so many images fill a cache line. */
    BLOCK_LANES = 64,
    /* Above every hash: the mark of an image that cannot win. */
    LOST = UINT8_MAX,
    FIELDS_AT_ONCE = 4,
    /* Rows are numbered in these steps, so that a scaled index reaches into either table. */
    ROW = 8
};

typedef uint32_t field_lanes __attribute__((vector_size(4 * FIELDS_AT_ONCE), may_alias));
typedef uint8_t key_bytes __attribute__((vector_size(16)));

/* Each field has a row for each of its values. Spare lanes have row 0, which is empty. */
typedef struct row_reader {
    key_bytes bytes; /* those that hold each field, in a key of one word or two */
    field_lanes shifts, masks, first_rows;
} row_reader;

typedef struct canonical_choice {
    unsigned symmetry; /* one that took the key to the canonical one */
    unsigned ties;     /* how many do: the class has that share of the group's order */
} canonical_choice;

typedef struct canonizer canonizer;

/* Replaces the key by that of its class. */
typedef canonical_choice canonical_kernel(const canonizer *canonizer, uint64_t *key);

struct canonizer {
    const key_layout *layout;
    const points *points;
    const symmetry_group *group;
    canonical_kernel *choose;
    row_reader *readers;
    size_t reader_count, rows;
    size_t lanes;     /* one for each symmetry, and some to fill the last block */
    uint8_t *hashes;  /* block by block, then row by row */
    uint64_t *images; /* for each symmetry and row, its part of the key; NULL if too many */
    /* For each value of the first field: the lanes that cannot win, and whether that is all but the
     * identity's. */
    uint8_t *losers;
    bool *settles;
};

canonical_kernel choose_canonical_portable, choose_canonical_avx2, choose_canonical_avx512;

#endif
