/* The figures of the scale command, for people and for scripts. */
#include "cli/commands/scale.h"

#include <inttypes.h>

void scale_add_heading(text *table, const scale_setting *setting) {
    text_format(table, "%s, %u CPU%s, %s kernel; medians of %" PRIu64 " after a warm-up\n",
                setting->cpu, setting->cpus, setting->cpus == 1 ? "" : "s", setting->kernel,
                setting->repeats);
}

void scale_add_table(text *table, scale_series *series) {
    text_add(table, "\n");
    text_add_field(table, text_string(&series->name));
    text_format(table, "\nthreads  used    seconds  spread %9s/s  speedup  efficiency\n",
                series->unit);
    for (size_t i = 0; i < series->count; i++) {
        const scale_point *point = &series->points[i];
        text rate = {0};
        text_add_amount(&rate, (double)series->work / point->median);
        text_format(table, "%7u %5u %10.6f %6.0f%% %11s %8.2f %10.0f%%\n", point->threads,
                    point->threads_used, point->median,
                    100 * (point->most - point->least) / point->median, text_string(&rate),
                    point->speedup, 100 * point->efficiency);
        table->failed |= rate.failed;
        text_free(&rate);
    }
}

void scale_add_json(text *json, scale_series *series, const scale_setting *setting) {
    for (size_t i = 0; i < series->count; i++) {
        const scale_point *point = &series->points[i];
        text_add(json, "{\"workload\":");
        text_add_json(json, text_string(&series->name));
        text_format(json,
                    ",\"threads\":%u,\"threads_used\":%u,\"median_seconds\":%.6f,"
                    "\"min_seconds\":%.6f,\"max_seconds\":%.6f,\"rate\":%.0f,\"unit\":\"%s\","
                    "\"speedup\":%.3f,\"efficiency\":%.3f,\"repeats\":%" PRIu64
                    ",\"kernel\":\"%s\",\"cpus\":%u,\"cpu\":",
                    point->threads, point->threads_used, point->median, point->least, point->most,
                    (double)series->work / point->median, series->unit, point->speedup,
                    point->efficiency, setting->repeats, setting->kernel, setting->cpus);
        text_add_json(json, setting->cpu);
        text_add(json, "}\n");
    }
}
