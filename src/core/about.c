/* The public calls that concern no problem. */
#include "core/machine.h"
#include "core/run.h"

#include <breadth/breadth.h>

const char *breadth_version(void) { return BREADTH_VERSION; }
unsigned breadth_available_cpus(void) { return machine_cpus(); }
unsigned breadth_default_threads(void) { return machine_default_threads(); }
uint64_t breadth_default_memory(void) { return machine_memory(); }
uint64_t breadth_default_memory_among(unsigned processes) {
    return machine_memory_among(processes);
}

DEFINE_INIT(breadth_batch, batch)
DEFINE_INIT(breadth_cluster, cluster)
DEFINE_INIT(breadth_custom, custom)
DEFINE_INIT(breadth_grid_query, query)
DEFINE_INIT(breadth_options, options)
DEFINE_INIT(breadth_puzzle, puzzle)
DEFINE_INIT(breadth_space_query, query)
