/* The folder of a checkpoint: the names of its files, its lock, and the step from one generation
 * to the next. Functions that return int give 0 or an errno. */
#ifndef BREADTH_SEARCH_CHECKPOINT_FOLDER_H
#define BREADTH_SEARCH_CHECKPOINT_FOLDER_H

#include "core/run.h"
#include "search/checkpoint/stream.h"

#define MANIFEST_NAME ((file_name){"manifest"})
/* While a save is under way, these two say which other parts are the checkpoint's own. */
#define NEW_MANIFEST_NAME ((file_name){"manifest.new"})
#define OLD_MANIFEST_NAME ((file_name){"manifest.old"})

typedef struct folder {
    const char *path;
    int descriptor, lock; /* -1 until opened */
} folder;

/* For the first rank: makes the folder if need be, and keeps other searches out of it. */
bool folder_lock(run *run, folder *folder);
/* For the others, afterwards. */
bool folder_join(run *run, folder *folder);
void folder_close(folder *folder);

file_name part_name(uint64_t generation, uint64_t part);

/* Makes the folder's names last through a power cut. */
int folder_sync(const folder *folder);

/* Puts the new manifest in place of the old, all at once. */
int folder_commit(const folder *folder);

bool folder_has(const folder *folder, file_name name);

int folder_remove(const folder *folder, file_name name);

#endif
