#include "search/ranks.h"

bool ranks_sum(level_loop *loop, uint64_t *values, size_t count) {
    const breadth_cluster *cluster = loop->cluster;
    if (!levels_agree(loop)) return false;
    return !cluster || cluster->sum(cluster->context, values, count) ||
           run_fail(loop->run, BREADTH_IO_FAILED, "lost contact with another rank");
}

bool ranks_least(level_loop *loop, size_t key_bits, list *key) {
    (void)key_bits, (void)key;
    return levels_agree(loop);
}
