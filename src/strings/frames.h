/* Letters that occur in no rule can never be changed, made or reordered, so keys leave them out.
 *
 * A string's frame is the sequence of its fixed letters. Live letters sit in the frame's gaps, and
 * a key holds only the gaps' contents, with a separator symbol between each two. If the starts
 * have different frames, every key begins with its frame's number. */
#ifndef BREADTH_STRINGS_FRAMES_H
#define BREADTH_STRINGS_FRAMES_H

#include "strings/rules.h"

typedef struct frame {
    const char *letters;
    bool *gaps; /* for each byte of the letters, and their end: is there a gap before it? */
    size_t separators;
    size_t most_symbols; /* in a key whose string is within max_length */
} frame;

typedef struct framing {
    const alphabet *alphabet;
    size_t kind; /* PLAIN or SEPARATED */
    packing packing;
    unsigned number_symbols;
    frame *frames;
    size_t frame_count;
    text letters;
    bool *gaps;
} framing;

/* Finds the frames of a query, and gives the graph the keys of its ends. A goal whose frame no
 * start has is out of reach, and is left out. */
bool framing_build(run *run, framing *framing, const breadth_space *space,
                   const breadth_space_query *query, graph *graph);

static inline const frame *frame_of(const framing *framing, const uint64_t *key) {
    return &framing->frames[*key & low_bits(framing->number_symbols * framing->packing.bits)];
}

bool framing_spell(run *run, const framing *framing, const uint64_t *key, text *out);
void framing_free(run *run, framing *framing);

#endif
