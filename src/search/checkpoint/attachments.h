/* Spilled files that a checkpoint shares. Each gets a name beside the part that refers to it, and
 * the part lists the extents that matter, with their checksums. Errors become the stream's. */
#ifndef BREADTH_SEARCH_CHECKPOINT_ATTACHMENTS_H
#define BREADTH_SEARCH_CHECKPOINT_ATTACHMENTS_H

#include "search/checkpoint/folder.h"
#include "search/list.h"
#include "search/store/spill/spill.h"

enum { MOST_ATTACHMENTS = 64 };

/* Those of the part that is being written. Starts zeroed. */
typedef struct attachments {
    const spill_file *files[MOST_ATTACHMENTS];
    unsigned count;
} attachments;

/* Writes the file's number, and attaches it if it has none. */
void attach(stream *out, attachments *attachments, const spill_file *file);
void write_extent(stream *out, extent extent);

/* Reads a number, and opens that attachment for the caller to close. -1 after an error. */
int attachment_open(stream *in);
extent read_extent(stream *in);
/* Replaces the list's items by the extent's words. */
bool attachment_read(run *run, stream *in, int descriptor, extent extent, list *words);

file_name attachment_name(file_name part, uint64_t number);
/* Gives 0 or an errno. */
int attachments_remove(const folder *folder, file_name part);

#endif
