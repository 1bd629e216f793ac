/* What this process may use of the machine. */
#ifndef BREADTH_CORE_MACHINE_H
#define BREADTH_CORE_MACHINE_H

#include <stdint.h>

unsigned machine_cpus(void);
unsigned machine_default_threads(void);
uint64_t machine_memory(void);
uint64_t machine_memory_among(unsigned processes);

/* A container's quotas, or UINT64_MAX where it sets none. `membership` is a file in the form of
 * /proc/self/cgroup, and `mount` is where the control groups are mounted. */
uint64_t cgroup_cpus(const char *membership, const char *mount);
uint64_t cgroup_memory(const char *membership, const char *mount);
uint64_t cgroup_tasks(const char *membership, const char *mount);

/* The bytes that a value of OMP_STACKSIZE asks for; 0 for NULL or nonsense. */
uint64_t stack_size_in(const char *setting);

#endif
