/* Takes keys to their successors' keys, if possible without unpacking them. */
#ifndef BREADTH_PUZZLE_ENCODING_SUCCESSORS_H
#define BREADTH_PUZZLE_ENCODING_SUCCESSORS_H

#include "puzzle/definition/steps.h"
#include "puzzle/encoding/keys.h"

/* A step sends each field's value to new bits whatever the other fields hold, so a successor is the
 * OR of one image for each field. A term is one field's part in one word. Its images under all the
 * steps lie side by side, and so all successors are made at once, in vectors. */
typedef struct image_term {
    key_field field;
    uint32_t images; /* the index of its first */
} image_term;

/* For one direction. */
typedef struct expander {
    const key_layout *layout;
    direction way;
    unsigned hint_bits;
    sequels sequels[MOST_HINTED_STEPS + 1];
    /* NULL for a sliding puzzle, or if there would be too many. */
    uint64_t *images;
    image_term *terms;   /* word by word */
    unsigned *word_ends; /* in the terms */
    /* For a sliding puzzle: the lowest bit of each field, in the last word and in the others. */
    uint64_t last_lows, lows;
} expander;

/* Call expander_free() whether or not it succeeds. */
bool expander_prepare(run *run, expander *expander, const key_layout *layout, direction way);
void expander_free(run *run, expander *expander);

/* As a graph's expand(). With `every_order` it takes all the sequels that lengthen a path. */
bool expander_run(const expander *expander, bool every_order, slice *states, successors *out);

/* For a step that can be taken. */
void expander_take_step(const expander *expander, const uint64_t *key, unsigned step,
                        uint64_t *restrict after);

#endif
