/* Saves a search between levels, and carries on from there in a later run. Those that take a view
 * are collective. All do nothing for a search that has no checkpoint, which is NULL. */
#ifndef BREADTH_SEARCH_CHECKPOINT_CHECKPOINT_H
#define BREADTH_SEARCH_CHECKPOINT_CHECKPOINT_H

#include "search/checkpoint/view.h"

typedef struct checkpoint checkpoint;

/* Opens the query's folder. If that holds a checkpoint, brings a search with an empty store to
 * where it was saved, but for the cost of its frontiers. Close it even if this fails. */
bool checkpoint_open(checkpoint **opened, const search_view *search);
/* Saves the search if that is due. A failure to save is only a warning. */
void checkpoint_after_level(checkpoint *checkpoint, const search_view *search);
/* For a search that is about to give up its states, and could not be saved for a while. */
void checkpoint_now(checkpoint *checkpoint, const search_view *search);
/* If memory, time or the caller has stopped the search, saves its last whole level. */
void checkpoint_after_stop(checkpoint *checkpoint, const search_view *search);
/* The search is beginning again from level 0, and its levels are to replace those saved. */
void checkpoint_restart(checkpoint *checkpoint);
void checkpoint_close(checkpoint *checkpoint);

#endif
