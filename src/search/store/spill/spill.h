/* Files for what does not fit in memory. They have no names, so searches that share a folder cannot
 * meet, and however a process ends, the system removes them. They are only ever appended to, and
 * whatever is read back is checked first.
 *
 * A failure to write stops the run as a lack of memory would. A failure to read is an error. */
#ifndef BREADTH_SEARCH_STORE_SPILL_SPILL_H
#define BREADTH_SEARCH_STORE_SPILL_SPILL_H

#include "core/memory.h"
#include "search/store/spill/checksum.h"

/* A search's folder. It lasts until it is closed and its files are freed. */
typedef struct spill spill;
typedef struct spill_file spill_file;

/* Some words of a file. */
typedef struct extent {
    uint64_t offset; /* in bytes */
    uint64_t words, checksum;
} extent;

/* Fails unless files can be made there. */
spill *spill_open(run *run, const char *folder);
/* As with memory_free(), either argument may be NULL. */
void spill_close(run *run, spill *spill);

typedef struct spill_usage {
    uint64_t written, read, held, most_held;
} spill_usage;

spill_usage spill_usage_of(const spill *spill);
/* team_poll(), with the bytes on disk in the progress. The spill may be NULL. */
bool spill_poll(const spill *spill, run *run, unsigned member);

spill_file *spill_file_new(run *run, spill *spill);
void spill_file_free(run *run, spill_file *file);

/* Any threads may call these four at once. The first leaves checksums to its caller. */
bool spill_append(run *run, spill_file *file, const uint64_t *words, size_t count,
                  uint64_t *offset);
bool spill_write(run *run, spill_file *file, const uint64_t *words, size_t count, extent *written);
bool spill_read(run *run, const spill_file *file, extent extent, uint64_t *words);
/* Starts to read in the background. */
void spill_prefetch(const spill_file *file, extent extent);

/* For checkpoints. These touch no run, and give 0 or an errno. */

/* Gives the file a name in an open folder, or where that cannot be, copies it there. Syncs it. */
int spill_keep(const spill_file *file, int folder, const char *name);
/* Gives EBADMSG if the words are not those that were written. */
int extent_read(int descriptor, extent extent, uint64_t *words);

#endif
