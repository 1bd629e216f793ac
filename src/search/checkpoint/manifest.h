/* The small file that says whose a checkpoint is, how far the search had come, and which files
 * hold its states. docs/checkpoints.md specifies it. */
#ifndef BREADTH_SEARCH_CHECKPOINT_MANIFEST_H
#define BREADTH_SEARCH_CHECKPOINT_MANIFEST_H

#include "search/checkpoint/stream.h"
#include "search/checkpoint/view.h"

enum { CHECKPOINT_VERSION = 2 };

/* What the parts hold for each side. */
typedef enum saved_form {
    SAVED_SET,    /* the frontier, then the states that were seen */
    SAVED_LEVELS, /* every level */
    SAVED_PLANE,  /* a bit for each numbered state; only in version 1 */
    SAVED_PAGES,  /* the same, for the pages that are neither empty nor full */
    SAVED_FORMS
} saved_form;

typedef struct saved_side {
    uint64_t depth, states, spent, pruned;
} saved_side;

typedef struct fingerprints {
    uint64_t space, query;
    uint64_t keys; /* of how states are coded */
} fingerprints;

fingerprints fingerprints_of(const search_view *search);

/* Stored as numbers, in this order. */
typedef struct manifest {
    fingerprints fingerprints;
    uint64_t generation, parts, form;
    uint64_t states;
    saved_side sides[2];
    uint64_t level_count; /* the counts that follow the manifest: none, or one a level */
    /* Version 1 has none of these, and they are 0. */
    uint64_t reduction;   /* the graph's */
    uint64_t class_count; /* the counts of classes that follow those: none, or as many */

    uint64_t version; /* comes before the numbers */
} manifest;

/* The levels that are complete, or with a goal, the fewest steps that a path could have. */
static inline uint64_t manifest_proved(const manifest *manifest) {
    return manifest->sides[0].depth + manifest->sides[1].depth + 1;
}

static inline bool manifest_is_of_table(const manifest *manifest) {
    return manifest->form >= SAVED_PLANE;
}

void manifest_write(stream *out, const manifest *manifest);

/* The version that a newly opened stream claims, checked or not, since a later one may check its
 * blocks differently. 0 if it is no manifest. The block must have been zeroed beforehand. */
unsigned manifest_version(const stream *in);

/* False if the stream has an error. */
bool manifest_read(stream *in, manifest *manifest);

/* After that has failed: whether the file is one that a kill cut short. */
bool manifest_was_begun(const stream *in);

/* The seed of a part's checksums, which ties it to this manifest and to its own name. */
uint64_t part_seed(const manifest *manifest, uint64_t part);

#endif
