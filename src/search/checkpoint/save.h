#ifndef BREADTH_SEARCH_CHECKPOINT_SAVE_H
#define BREADTH_SEARCH_CHECKPOINT_SAVE_H

#include "search/checkpoint/folder.h"
#include "search/checkpoint/keys.h"
#include "search/checkpoint/manifest.h"
#include "search/checkpoint/view.h"

/* Collective: replaces the folder's checkpoint, or else leaves it as it was. Allocates nothing, and
 * works after the run has failed. It moves the generation on to one that the folder has never had.
 * Returns 0 on all ranks, or an errno on all. */
int save_search(const search_view *search, const folder *folder, key_writer *writer,
                fingerprints fingerprints, uint64_t *generation);

/* For the first rank: removes what a save has replaced or left unfinished, and nothing else. The
 * stream is scratch. Gives EEXIST if another's file has a name that a save needs. */
int remove_leftovers(const folder *folder, stream *scratch);

#endif
