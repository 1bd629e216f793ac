/* The parts of the scale command. */
#ifndef BREADTH_CLI_COMMANDS_SCALE_H
#define BREADTH_CLI_COMMANDS_SCALE_H

#include "cli/args/request.h"
#include "cli/support/text.h"

typedef struct scale_point {
    unsigned threads, threads_used;
    double median, least, most; /* seconds */
    double speedup, efficiency; /* against the first point */
} scale_point;

/* One workload at each thread count, fewest first. */
typedef struct scale_series {
    text name;
    const char *unit;
    uint64_t work;
    scale_point points[MOST_THREAD_COUNTS];
    size_t count;
} scale_series;

typedef struct scale_setting {
    char cpu[128];
    unsigned cpus;
    const char *kernel;
    uint64_t repeats;
} scale_setting;

/* A member of the standard set. Its rules or words are made here, not read from a file. */
typedef struct scale_workload {
    const char *name;
    request request;
    const breadth_rule_list *rules;
    breadth_word_list words;
    void *storage;
} scale_workload;

/* Returns the exit status. */
int command_scale(const request *request);

enum { STANDARD_WORKLOADS = 5 };

/* Free the workload whether or not this succeeds. */
breadth_status scale_workload_init(scale_workload *workload, size_t index, breadth_error *error);
void scale_workload_free(scale_workload *workload);

void scale_add_heading(text *table, const scale_setting *setting);
void scale_add_table(text *table, scale_series *series);
void scale_add_json(text *json, scale_series *series, const scale_setting *setting);
void scale_add_plot(text *svg, scale_series *series, size_t count, const scale_setting *setting);

#endif
