/* How busy other programs keep the CPUs that this one may use. */
#ifndef BREADTH_CLI_COMMANDS_SCALE_LOAD_H
#define BREADTH_CLI_COMMANDS_SCALE_LOAD_H

typedef struct load_reading {
    double wall, others; /* seconds; the second is NAN if the system does not say */
} load_reading;

load_reading load_read(void);

/* The CPUs' worth that others have used since then, or NAN if that was too brief to tell. */
double load_since(load_reading before);

#endif
