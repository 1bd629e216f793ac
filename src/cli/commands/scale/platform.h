/* What a reader must know of the machine and the build, to repeat a measurement. */
#ifndef BREADTH_CLI_COMMANDS_SCALE_PLATFORM_H
#define BREADTH_CLI_COMMANDS_SCALE_PLATFORM_H

#include "cli/args/request.h"

typedef struct platform {
    const char *version, *compiler, *flags, *kernel;
    char cpu[128], binding[128];
    unsigned cpus, cores; /* that this process may use; several CPUs may share a physical core */
} platform;

platform platform_describe(const request *request);

#endif
