#include "core/machine.h"

#include <breadth/base.h>

const char *breadth_version(void) { return BREADTH_VERSION; }
unsigned breadth_available_cpus(void) { return machine_cpus(); }
unsigned breadth_default_threads(void) { return machine_default_threads(); }
uint64_t breadth_default_memory(void) { return machine_memory(); }
