/* Brings the states of a checkpoint into a store. */
#ifndef BREADTH_SEARCH_CHECKPOINT_LOAD_H
#define BREADTH_SEARCH_CHECKPOINT_LOAD_H

#include "search/checkpoint/folder.h"
#include "search/checkpoint/manifest.h"

/* Fails the run if the stream has an error. Returns run_ok(). */
bool check_stream(run *run, const folder *folder, const stream *in);
/* Collective, for a search with an empty store. */
bool load_states(const search_view *search, const folder *folder, const manifest *manifest);

#endif
