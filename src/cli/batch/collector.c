#include "cli/batch/collector.h"

#include "cli/output/console.h"
#include "cli/output/csv.h"
#include "cli/output/tortuosity.h"
#include "cli/support/process.h"
#include "cli/support/status.h"

#include <inttypes.h>
#include <stdlib.h>

bool collector_is_open(const collector *collector) {
    return !collector->writer.status && !interrupted() &&
           collector->tally.exit_status != EXIT_INTERRUPTED;
}

/* A write for each answer would cost as much as a short query, so they wait for this. */
static void tick(receiver *receiver, const breadth_progress *doing) {
    collector *collector = (struct collector *)receiver;
    writer_flush(&collector->writer);
    if (collector->inputs && !collector->mid_answer)
        console_progress(collector->done, collector->total, doing);
}

static void add_up(tally *sum, const tally *more) {
    sum->load_seconds += more->load_seconds;
    sum->search_seconds += more->search_seconds;
    sum->answers += more->answers;
    sum->states += more->states;
    sum->cells += more->cells;
    sum->checked += more->checked;
    sum->matched += more->matched;
    sum->bytes_written += more->bytes_written;
    sum->bytes_read += more->bytes_read;
    sum->bytes_sent += more->bytes_sent;
    sum->in_set |= more->in_set;
    sum->in_table |= more->in_table;
    if (more->symmetries > sum->symmetries) sum->symmetries = more->symmetries;
    if (more->most_on_disk > sum->most_on_disk) sum->most_on_disk = more->most_on_disk;
    if (more->threads > sum->threads) sum->threads = more->threads;
    if (more->exit_status > sum->exit_status) sum->exit_status = more->exit_status;
}

static bool put(receiver *receiver, const report *report) {
    collector *collector = (struct collector *)receiver;
    const text *answer = &report->answer;
    /* Notes come before their answer, but after the levels that it has shown already. */
    if (report->notes.length) {
        writer_flush(&collector->writer);
        console_write(&report->notes);
    }
    writer_write(&collector->writer, report->job, answer);
    /* The progress line must not land in the middle of a line. */
    if (answer->length) collector->mid_answer = answer->bytes[answer->length - 1] != '\n';
    if (!report->is_last) return !collector->writer.status;
    if (report->tally.answers && !report->verdict.failed) writer_confirm(&collector->writer);
    add_up(&collector->tally, &report->tally);
    collector->done += report->tally.answers;
    if (collector->totals && report->tally.answers) {
        const inputs *inputs = collector->inputs;
        const uint64_t input = report->job >> (inputs_have_parts(inputs) ? PART_BITS : 0);
        totals_count(&collector->totals[inputs_group_of(inputs, input)], &report->verdict);
    }
    return !collector->writer.status && collector->tally.exit_status != EXIT_INTERRUPTED;
}

void collector_init(collector *collector) {
    *collector = (struct collector){.receiver = {put, tick}};
}

static bool keep_earlier_answers(collector *collector, const char *fingerprint) {
    writer *writer = &collector->writer;
    writer->status = resume_scan(&writer->kept, collector->inputs, fingerprint, collector->totals,
                                 &writer->error);
    writer->has_answer = writer->kept.count > 0;
    return writer->is_resuming = !writer->status;
}

bool collector_open(collector *collector, const inputs *inputs, const char *fingerprint) {
    const output_request *output = &inputs->request->output;
    writer *writer = &collector->writer;
    collector_init(collector);
    collector->inputs = inputs;
    if (output->summary &&
        !(collector->totals = calloc(inputs_group_count(inputs), sizeof(totals))))
        writer->status = no_memory(&writer->error);
    if (writer->status || output->omit_answers) return !writer->status;
    if (!writer_open(writer, output)) return false;
    if (output->resume) return keep_earlier_answers(collector, fingerprint);
    text header = {0};
    if (output->csv)
        csv_add_header(&header, &inputs->request->search);
    else if (inputs->request->search.tortuosity && !output->json && output->is_batch)
        tortuosity_add_header(&header);
    writer_write(writer, 0, &header);
    text_free(&header);
    return !writer->status;
}

/* It is the plain form's whole answer, and is kept out of JSON and CSV. */
static void report_matches(collector *collector) {
    const output_request *output = &collector->inputs->request->output;
    text line = {0};
    text_format(&line, "%" PRIu64 " of %" PRIu64 " lengths match\n", collector->tally.matched,
                collector->tally.checked);
    if (output->json || output->csv)
        console_write(&line);
    else
        writer_write(&collector->writer, 0, &line);
    text_free(&line);
}

void collector_close(collector *collector) {
    writer *writer = &collector->writer;
    console_clear();
    if (collector->tally.checked && collector_is_open(collector)) report_matches(collector);
    if (writer_close(writer) && collector->totals)
        writer->status =
            summary_write(collector->inputs, collector->totals, writer->has_answer, &writer->error);
    free(collector->totals);
}

bool collector_expect(collector *collector, uint64_t first_job, uint64_t count, number_list *jobs) {
    const kept_answers *kept = &collector->writer.kept;
    const uint64_t end = first_job + count;
    bool listed = true;
    for (; collector->runs_passed < kept->count; collector->runs_passed++) {
        const kept_run *run = &kept->runs[collector->runs_passed];
        if (run->first_job >= end) break;
        if (run->first_job > first_job)
            listed = listed && number_list_add(jobs, first_job, run->first_job - 1);
        if (run->end_job > first_job) first_job = run->end_job;
    }
    if (first_job < end) listed = listed && number_list_add(jobs, first_job, end - 1);
    if (!listed) collector->writer.status = no_memory(&collector->writer.error);
    collector->total = count;
    collector->done = count - jobs->count;
    return jobs->count && collector_is_open(collector);
}

uint64_t tally_work(const tally *tally, const char **unit) {
    if (tally->states) {
        *unit = "states";
        return tally->states;
    }
    *unit = tally->cells ? "cells" : "answers";
    return tally->cells ? tally->cells : tally->answers;
}
