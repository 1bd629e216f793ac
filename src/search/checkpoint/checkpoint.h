/* Saves a search between levels, and carries on from there in a later run. All of these but the
 * last are collective, and do nothing for a search that has no checkpoint. */
#ifndef BREADTH_SEARCH_CHECKPOINT_CHECKPOINT_H
#define BREADTH_SEARCH_CHECKPOINT_CHECKPOINT_H

#include "search/search.h"

/* Opens the query's folder. If that holds a checkpoint, brings a search with an empty store to
 * where it was saved, but for the cost of its frontiers. */
bool checkpoint_open(search *search);

/* Saves the search if that is due. A failure to save is only a warning. */
void checkpoint_after_level(search *search);

/* For a search that is about to give up its states, and could not be saved for a while. */
void checkpoint_now(search *search);

/* If memory, time or the caller has stopped the search, saves its last whole level. */
void checkpoint_after_stop(search *search);

void checkpoint_close(search *search);

#endif
