#include "cli/commands/scale/platform.h"

#include "scale_build.h"

#include <omp.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>

static void name_cpu(char *name, size_t size) {
    struct utsname system;
    snprintf(name, size, "%s", uname(&system) == 0 ? system.machine : "unknown CPU");
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file) return;
    char line[256], model[100];
    while (fgets(line, sizeof line, file)) {
        if (sscanf(line, "model name : %99[^\n]", model) != 1) continue;
        snprintf(name, size, "%s", model);
        break;
    }
    fclose(file);
}

/* The first CPU of this one's core. */
static size_t core_of(size_t cpu) {
    char text[96];
    snprintf(text, sizeof text, "/sys/devices/system/cpu/cpu%zu/topology/thread_siblings_list",
             cpu);
    FILE *file = fopen(text, "re");
    if (!file) return cpu;
    if (fgets(text, sizeof text, file)) cpu = strtoul(text, NULL, 10);
    fclose(file);
    return cpu;
}

/* If OpenMP binds threads it has bound this one already, so its places say more than our mask. */
static unsigned count_cores(unsigned cpus) {
    cpu_set_t allowed, cores;
    CPU_ZERO(&cores);
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return cpus;
    for (int place = 0; place < omp_get_num_places(); place++) {
        int numbers[CPU_SETSIZE];
        const int count = omp_get_place_num_procs(place);
        if (count > CPU_SETSIZE) return cpus;
        omp_get_place_proc_ids(place, numbers);
        for (int i = 0; i < count; i++) CPU_SET((size_t)numbers[i], &allowed);
    }
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &allowed)) CPU_SET(core_of(cpu), &cores);
    const unsigned count = (unsigned)CPU_COUNT(&cores);
    return count && count < cpus ? count : cpus;
}

static void name_binding(char *name, size_t size) {
    static const char *const POLICIES[] = {"none", "true", "primary", "close", "spread"};
    const size_t policy = omp_get_proc_bind();
    const char *places = policy ? getenv("OMP_PLACES") : NULL;
    snprintf(name, size, "%s%s%s", policy <= omp_proc_bind_spread ? POLICIES[policy] : "true",
             places ? " on " : "", places ? places : "");
}

platform platform_describe(const request *request) {
    platform platform = {.version = breadth_version(),
                         .compiler = BUILD_COMPILER,
                         .flags = BUILD_FLAGS,
                         .kernel = breadth_kernel_name(request->machine.kernel),
                         .cpus = breadth_available_cpus()};
    platform.cores = count_cores(platform.cpus);
    name_cpu(platform.cpu, sizeof platform.cpu);
    name_binding(platform.binding, sizeof platform.binding);
    return platform;
}
