/* Letters that occur in no rule can never be changed, made or reordered, so keys leave them out.
 *
 * A string's skeleton is the sequence of its fixed letters. Live letters sit in the skeleton's
 * gaps, and a key holds only the gaps' contents, with a separator symbol between each two. If the
 * starts have different skeletons, every key begins with its skeleton's number. */
#ifndef BREADTH_STRINGS_SKELETON_H
#define BREADTH_STRINGS_SKELETON_H

#include "strings/rules/rules.h"

typedef struct skeleton {
    const char *letters;
    bool *gaps; /* for each byte of the letters, and their end: is there a gap before it? */
    size_t separators;
    size_t most_symbols; /* in a key whose string is within max_length */
} skeleton;

typedef struct layout {
    const alphabet *alphabet;
    size_t kind; /* PLAIN or SEPARATED */
    packing packing;
    unsigned number_symbols;
    skeleton *skeletons;
    size_t skeleton_count;
    text letters;
    bool *gaps;
} layout;

/* Finds the skeletons of a query, and gives the graph the keys of its ends. A goal whose skeleton
 * no start has is out of reach, and is left out. */
bool layout_build(run *run, layout *layout, const string_space *space,
                  const breadth_space_query *query, graph *graph);

static inline const skeleton *skeleton_of(const layout *layout, const uint64_t *key) {
    return &layout->skeletons[*key & low_bits(layout->number_symbols * layout->packing.bits)];
}

bool layout_spell(run *run, const layout *layout, const uint64_t *key, text *out);
void layout_free(run *run, layout *layout);

#endif
