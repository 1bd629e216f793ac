/* Counts the flat tones of a picture. With a third, no threshold is right until the user names it.
 */
#ifndef BREADTH_IO_MAZE_PICTURE_TONES_H
#define BREADTH_IO_MAZE_PICTURE_TONES_H

#include "core/memory.h"

typedef struct tones {
    bool has_black, has_white;
    uint8_t grey_bits; /* those that are set in any pixel */
    /* Between neighbours in a row: straight from black to white, or through a grey between. */
    uint64_t hard_edges, soft_edges;
    uint64_t mid_greys[256]; /* the pixels of each grey that is neither black nor white */
    uint64_t flat[256];      /* those of them that end a 2 x 2 square of one grey */
    uint8_t *above;          /* the last row */
    size_t width;
} tones;

/* Adds a stretch of a row, from column `first`. Black or white may stand in for a pixel that is to
 * count as no tone, so the first three fields are the caller's to set. */
bool tones_add(run *run, tones *tones, const uint8_t *greys, size_t first, size_t count);

static inline bool is_black(uint8_t grey) { return grey < 32; }
static inline bool is_white(uint8_t grey) { return grey > 223; }

bool tones_have_soft_edges(const tones *tones);

/* How many there are among so many pixels. Gives the commonest mid grey that is one, or else 0. */
unsigned tones_count(const tones *tones, uint64_t pixels, bool is_lossy, unsigned *mid_grey);

void tones_free(run *run, tones *tones);

#endif
