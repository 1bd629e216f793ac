/* The public calls that concern no problem. */
#include "core/machine.h"
#include "core/run.h"

#include <breadth/cluster.h>

const char *breadth_version(void) { return BREADTH_VERSION; }
unsigned breadth_available_cpus(void) { return machine_cpus(); }
unsigned breadth_default_threads(void) { return machine_default_threads(); }
uint64_t breadth_default_memory(void) { return machine_memory(); }
uint64_t breadth_default_memory_among(unsigned processes) {
    return machine_memory_among(processes);
}

void breadth_options_init(breadth_options *options, size_t size) {
    const breadth_options defaults = breadth_options_defaults();
    sized_init(options, size, &defaults);
}

void breadth_cluster_init(breadth_cluster *cluster, size_t size) {
    const breadth_cluster defaults = breadth_cluster_defaults();
    sized_init(cluster, size, &defaults);
}
