/* Letters that occur in no rule can never be changed, made or reordered, so keys leave them out.
 *
 * A string's skeleton is the sequence of those fixed letters. The live letters sit in its gaps, and
 * a key holds only the gaps' contents, with a separator symbol between each two. If the starts have
 * different skeletons, every key begins with its skeleton's number.
 *
 * Where no rule changes a string's length, the separators never move either. If keys then fit in
 * one word, they are left out too, and the layout remembers where they were. */
#ifndef BREADTH_STRINGS_RULES_SKELETON_H
#define BREADTH_STRINGS_RULES_SKELETON_H

#include "strings/ends.h"
#include "strings/rules/matcher.h"

typedef struct skeleton {
    const char *letters;
    bool *gaps; /* for each byte of the letters, and their end: is there a gap before it? */
    size_t separators;
    size_t most_symbols; /* in a key whose string is within max_length */
} skeleton;

/* How one query's strings become keys. */
typedef struct layout {
    const alphabet *alphabet;
    size_t kind; /* PLAIN or SEPARATED */
    packing packing;
    unsigned number_symbols;
    uint64_t seams; /* a bit for each symbol before which a separator was left out */
    skeleton *skeletons;
    size_t skeleton_count;
    text letters;
    bool *gaps;
} layout;

/* Finds the skeletons of the ends, and appends their keys to `keys`, by direction. A goal whose
 * skeleton no start has is out of reach, and is left out. */
bool layout_build(run *run, layout *layout, const rule_set *rules, const string_ends *ends,
                  uint64_t max_length, list keys[2]);

static inline const skeleton *skeleton_of(const layout *layout, const uint64_t *key) {
    return &layout->skeletons[*key & low_bits(layout->number_symbols * layout->packing.bits)];
}

bool layout_spell(run *run, const layout *layout, const uint64_t *key, text *out);
void layout_free(run *run, layout *layout);

#endif
