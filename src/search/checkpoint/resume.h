#ifndef BREADTH_SEARCH_CHECKPOINT_RESUME_H
#define BREADTH_SEARCH_CHECKPOINT_RESUME_H

#include "search/checkpoint/folder.h"
#include "search/checkpoint/manifest.h"
#include "search/checkpoint/view.h"

/* Collective: loads the folder's checkpoint into the search and gives its generation, or 0 if there
 * is none. Refuses one that is damaged or does not fit the search. Unless it refuses the
 * manifest, it removes what an unfinished save has left. */
bool resume_search(const search_view *search, const folder *folder, fingerprints fingerprints,
                   uint64_t *generation);

#endif
