#include "grid/engine/frontier.h"

bool frontier_reset(run *run, frontier *frontier, size_t count) {
    if (!memory_extend(run, &frontier->parts, &frontier->room, count, sizeof *frontier->parts))
        return false;
    for (frontier->count = 0; frontier->count < count;)
        frontier->parts[frontier->count++].windows.count = 0;
    return true;
}

uint64_t frontier_windows(const frontier *frontier) {
    uint64_t windows = 0;
    for (size_t i = 0; i < frontier->count; i++) windows += frontier->parts[i].windows.count;
    return windows;
}

void frontier_free(run *run, frontier *frontier) {
    for (size_t i = 0; i < frontier->room; i++) word_list_free(run, &frontier->parts[i].windows);
    memory_free(run, frontier->parts);
}

uint64_t frontier_memory(const frontier *frontier) {
    uint64_t bytes = memory_size(frontier->parts);
    for (size_t i = 0; i < frontier->room; i++)
        bytes += memory_size(frontier->parts[i].windows.words);
    return bytes;
}
