#include "grid/frontier.h"

bool frontier_resize(run *run, frontier *frontier, size_t count) {
    if (!memory_extend(run, &frontier->parts, &frontier->room, count, sizeof *frontier->parts))
        return false;
    while (frontier->count < count) frontier->parts[frontier->count++].patches.count = 0;
    frontier->count = count;
    return true;
}

void frontier_free(run *run, frontier *frontier) {
    for (size_t i = 0; i < frontier->room; i++) block_list_free(run, &frontier->parts[i].patches);
    memory_free(run, frontier->parts);
}

uint64_t frontier_memory(const frontier *frontier) {
    uint64_t bytes = memory_size(frontier->parts);
    for (size_t i = 0; i < frontier->room; i++)
        bytes += block_list_memory(&frontier->parts[i].patches);
    return bytes;
}
