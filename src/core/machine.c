#include "core/machine.h"

#include "core/numbers.h"

#include <breadth/base.h>
#include <ctype.h>
#include <limits.h>
#include <omp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define MEMBERSHIP "/proc/self/cgroup"
#define MOUNT "/sys/fs/cgroup"

/* What each further thread's malloc arena reserves without using it. */
static const uint64_t ARENA_ADDRESS_SPACE = 64 << 20;

/* The index-th word of a file as a number. UINT64_MAX for "max", -1 or a missing file. */
static uint64_t number_in(const char *folder, const char *name, int index) {
    char path[PATH_MAX + 64], text[128] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file) return UINT64_MAX;
    char *word = fgets(text, sizeof text, file);
    fclose(file);
    for (; word && index; index--) word = strchr(word + 1, ' ');
    if (!word) return UINT64_MAX;
    char *end;
    long long number = strtoll(word, &end, 10);
    return end == word || number < 0 ? UINT64_MAX : (uint64_t)number;
}

static uint64_t cpus_in(const char *folder) {
    uint64_t quota =
        least_of(number_in(folder, "cpu.max", 0), number_in(folder, "cpu.cfs_quota_us", 0));
    if (quota == UINT64_MAX) return quota;
    uint64_t period =
        least_of(number_in(folder, "cpu.max", 1), number_in(folder, "cpu.cfs_period_us", 0));
    return quota && period ? (quota - 1) / period + 1 : UINT64_MAX;
}

/* Past memory.high a process is not killed, but slowed until it might as well be. */
static uint64_t memory_in(const char *folder) {
    return least_of(
        least_of(number_in(folder, "memory.max", 0), number_in(folder, "memory.high", 0)),
        number_in(folder, "memory.limit_in_bytes", 0));
}

static uint64_t tasks_in(const char *folder) { return number_in(folder, "pids.max", 0); }

static bool lists(char *names, const char *wanted) {
    for (const char *name; (name = strsep(&names, ","));)
        if (strcmp(name, wanted) == 0) return true;
    return false;
}

/* The tightest quota from the process's group up to the root. Version 2 of control groups has one
 * tree, whose line names no controller; version 1 has a tree for each. */
static uint64_t tightest(const char *membership, const char *mount, const char *controller,
                         uint64_t (*quota_in)(const char *folder)) {
    uint64_t quota = UINT64_MAX;
    FILE *file = fopen(membership, "re");
    if (!file) return quota;
    for (char line[PATH_MAX / 2]; fgets(line, sizeof line, file);) {
        char *group = line, folder[PATH_MAX];
        strsep(&group, ":");
        char *controllers = strsep(&group, ":");
        if (!group) continue;
        const char *tree = *controllers ? controller : "";
        if (!lists(controllers, tree)) continue;
        for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
            *end = '\0';
            snprintf(folder, sizeof folder, "%s/%s%s", mount, tree, group);
            quota = least_of(quota, quota_in(folder));
        }
    }
    fclose(file);
    return quota;
}

uint64_t cgroup_cpus(const char *membership, const char *mount) {
    return tightest(membership, mount, "cpu", cpus_in);
}

uint64_t cgroup_memory(const char *membership, const char *mount) {
    return tightest(membership, mount, "memory", memory_in);
}

uint64_t cgroup_tasks(const char *membership, const char *mount) {
    return tightest(membership, mount, "pids", tasks_in);
}

typedef struct quotas {
    uint64_t cpus, memory, tasks;
} quotas;

/* Reading them takes a hundred times as long as a small query, so they are read once a second. */
static quotas container_quotas(void) {
    static _Atomic uint64_t cpus, memory, tasks, read_at;
    const uint64_t second = (uint64_t)time(NULL);
    /* Release and acquire on the time publish the rest. Threads that race store the same values. */
    if (atomic_load_explicit(&read_at, memory_order_acquire) != second) {
        atomic_store_explicit(&cpus, cgroup_cpus(MEMBERSHIP, MOUNT), memory_order_relaxed);
        atomic_store_explicit(&memory, cgroup_memory(MEMBERSHIP, MOUNT), memory_order_relaxed);
        atomic_store_explicit(&tasks, cgroup_tasks(MEMBERSHIP, MOUNT), memory_order_relaxed);
        atomic_store_explicit(&read_at, second, memory_order_release);
    }
    return (quotas){atomic_load_explicit(&cpus, memory_order_relaxed),
                    atomic_load_explicit(&memory, memory_order_relaxed),
                    atomic_load_explicit(&tasks, memory_order_relaxed)};
}

static uint64_t ulimit_of(unsigned resource) {
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit.rlim_cur;
}

static uint64_t address_space(void) {
    return least_of(ulimit_of(RLIMIT_AS), ulimit_of(RLIMIT_DATA));
}

static uint64_t physical_memory(void) {
    return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

uint64_t stack_size_in(const char *setting) {
    static const char UNITS[] = "bkmg", BLANKS[] = " \t\n\v\f\r";
    if (!setting) return 0;
    char *end;
    const uint64_t number = strtoull(setting, &end, 10);
    end += strspn(end, BLANKS);
    const char *unit = strchr(UNITS, *end ? tolower((unsigned char)*end) : 'k');
    if (!unit) return 0;
    const unsigned shift = 10 * (unsigned)(unit - UNITS);
    return least_of(number, UINT64_MAX >> 1 >> shift) << shift;
}

/* Its stack follows `ulimit -s`, which judges and clusters set as high as the memory limit, or one
 * of OpenMP's settings. Runtimes differ in which of those wins, so the largest counts. */
static uint64_t thread_address_space(void) {
    static const char *const SETTINGS[] = {"OMP_STACKSIZE", "GOMP_STACKSIZE", "KMP_STACKSIZE"};
    uint64_t asked = 0;
    for (size_t i = 0; i < sizeof SETTINGS / sizeof *SETTINGS; i++)
        asked = most_of(asked, stack_size_in(getenv(SETTINGS[i])));
    pthread_attr_t defaults;
    size_t usual = 0;
    pthread_attr_init(&defaults);
    pthread_attr_getstacksize(&defaults, &usual);
    pthread_attr_destroy(&defaults);
    return most_of(asked, usual) + ARENA_ADDRESS_SPACE;
}

/* OpenMP ends the process if it cannot create a thread. So threads get at most half of the tasks
 * that are allowed, and a quarter of the address space. */
static uint64_t affordable_threads(void) {
    const uint64_t each = thread_address_space();
    const uint64_t tasks = least_of(container_quotas().tasks, ulimit_of(RLIMIT_NPROC));
    if (each > physical_memory() || tasks < 2) return 1;
    return least_of(tasks / 2, 1 + address_space() / 4 / each);
}

unsigned machine_cpus(void) {
    uint64_t cpus = least_of((uint64_t)omp_get_num_procs(), container_quotas().cpus);
    return (unsigned)least_of(least_of(cpus, affordable_threads()), BREADTH_MAX_THREADS);
}

unsigned machine_default_threads(void) {
    return (unsigned)least_of((uint64_t)omp_get_max_threads(), machine_cpus());
}

/* What the program and its libraries had mapped when this was first asked, which is before any call
 * has held much. */
static uint64_t program_address_space(void) {
    static _Atomic uint64_t bytes; /* relaxed: threads that race store much the same value */
    if (!atomic_load_explicit(&bytes, memory_order_relaxed)) {
        const uint64_t pages = least_of(number_in("/proc/self", "statm", 0), UINT32_MAX);
        atomic_store_explicit(&bytes, pages * (uint64_t)sysconf(_SC_PAGESIZE),
                              memory_order_relaxed);
    }
    return atomic_load_explicit(&bytes, memory_order_relaxed);
}

uint64_t machine_memory(void) { return machine_memory_among(1); }

uint64_t machine_memory_among(unsigned processes) {
    uint64_t bytes = least_of(physical_memory(), container_quotas().memory) / most_of(processes, 1);
    uint64_t space = address_space();
    uint64_t reserved = space == RLIM_INFINITY ? 0
                                               : program_address_space() +
                                                     (machine_cpus() - 1) * thread_address_space();
    bytes = least_of(bytes, space - least_of(reserved, space / 4 * 3));
    return bytes - bytes / 8;
}
