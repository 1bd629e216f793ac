/* A table's plane in a stream. It begins with a fingerprint of the numbering, which the caller
 * reads for itself. */
#ifndef BREADTH_SEARCH_CHECKPOINT_PAGES_H
#define BREADTH_SEARCH_CHECKPOINT_PAGES_H

#include "search/checkpoint/attachments.h"
#include "search/store/table/table.h"

uint64_t numbering_fingerprint(const numbering *numbering);
void pages_write(stream *out, attachments *attachments, const plane *plane);

/* These put this rank's blocks in a table that is being restored. False if the stream has an error,
 * or the run has failed. Blocks come in order: `next_block` is the first that still may. */
bool pages_read(run *run, stream *in, store *table, uint64_t *next_block);
/* The form of version 1, which has every page. */
bool pages_read_whole_plane(run *run, stream *in, store *table);

#endif
