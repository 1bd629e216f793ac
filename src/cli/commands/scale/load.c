#include "cli/commands/scale/load.h"

#include "cli/support/process.h"

#include <math.h>
#include <omp.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* The columns of a line of /proc/stat. Steal is time that a hypervisor gave to another machine. */
enum { IDLE = 3, WAITING = 4, COLUMNS = 8 };

static double busy_seconds(void) {
    cpu_set_t allowed;
    /* If OpenMP binds threads, this one's mask is no longer the process's. */
    const bool has_mask =
        !omp_get_proc_bind() && sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    FILE *file = fopen("/proc/stat", "re");
    if (!file) return NAN;
    double ticks = 0;
    for (char line[256]; fgets(line, sizeof line, file) && strncmp(line, "cpu", 3) == 0;) {
        char *at;
        const size_t cpu = strtoul(line + 3, &at, 10);
        if (line[3] == ' ' || (has_mask && !CPU_ISSET(cpu, &allowed))) continue;
        for (unsigned column = 0; column < COLUMNS; column++)
            ticks += (double)strtoull(at, &at, 10) * (column != IDLE && column != WAITING);
    }
    fclose(file);
    return ticks / (double)sysconf(_SC_CLK_TCK);
}

load_reading load_read(void) {
    return (load_reading){now(), busy_seconds() - (double)clock() / CLOCKS_PER_SEC};
}

double load_since(load_reading before) {
    const double LEAST_SECONDS = 0.25; /* the system counts in hundredths */
    const load_reading after = load_read();
    const double seconds = after.wall - before.wall,
                 cpus = (after.others - before.others) / seconds;
    return seconds < LEAST_SECONDS ? (double)NAN : cpus < 0 ? 0 : cpus;
}
