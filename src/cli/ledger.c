#include "cli/ledger.h"

#include "cli/console.h"
#include "cli/process.h"
#include "cli/status.h"

/* A write for each answer would cost as much as a short query. */
static const double FLUSH_SECONDS = 0.02;

bool ledger_is_open(const ledger *ledger) {
    return !ledger->sink.status && !interrupted() && ledger->tally.exit_status != EXIT_INTERRUPTED;
}

static void skip_kept(ledger *ledger) {
    const kept_answers *kept = &ledger->sink.kept;
    for (; ledger->runs_passed < kept->count; ledger->runs_passed++) {
        const kept_run *run = &kept->runs[ledger->runs_passed];
        if (run->first_job > ledger->next_job) return;
        if (run->end_job > ledger->next_job) ledger->next_job = run->end_job;
    }
}

static feed_state next(feed *feed, uint64_t *job) {
    ledger *ledger = (struct ledger *)feed;
    skip_kept(ledger);
    if (ledger->next_job >= ledger->end_job || !ledger_is_open(ledger)) return FEED_END;
    *job = ledger->next_job++;
    return FEED_JOB;
}

static void tick(feed *feed, const breadth_progress *doing) {
    ledger *ledger = (struct ledger *)feed;
    sink_flush(&ledger->sink);
    ledger->next_flush = now() + FLUSH_SECONDS;
    if (!ledger->mid_answer) console_progress(ledger->done, ledger->total, doing);
}

static void add_up(tally *sum, const tally *more) {
    sum->load_seconds += more->load_seconds;
    sum->search_seconds += more->search_seconds;
    sum->answers += more->answers;
    sum->states += more->states;
    sum->cells += more->cells;
    if (more->threads > sum->threads) sum->threads = more->threads;
    if (more->exit_status > sum->exit_status) sum->exit_status = more->exit_status;
}

static bool put(feed *feed, uint64_t job, const report *report, bool is_last_part) {
    ledger *ledger = (struct ledger *)feed;
    if (report->notes.length) {
        sink_flush(&ledger->sink);
        console_write(&report->notes);
    }
    sink_write(&ledger->sink, job, &report->answer);
    /* The progress line must not land in the middle of an answer. */
    ledger->mid_answer = !is_last_part && report->answer.length;
    if (is_last_part) {
        add_up(&ledger->tally, &report->tally);
        ledger->done += report->tally.answers;
        if (now() >= ledger->next_flush) tick(feed, NULL);
    }
    return !ledger->sink.status;
}

void ledger_init(ledger *ledger) { *ledger = (struct ledger){.feed = {next, put, tick}}; }

uint64_t ledger_offer(ledger *ledger, uint64_t first_job, uint64_t count) {
    const kept_answers *kept = &ledger->sink.kept;
    ledger->next_job = first_job;
    ledger->end_job = first_job + count;
    ledger->total = count;
    ledger->done = 0;
    for (size_t i = ledger->runs_passed; i < kept->count; i++) {
        const kept_run *run = &kept->runs[i];
        if (run->first_job >= ledger->end_job) break;
        if (run->first_job >= first_job) ledger->done += run->end_job - run->first_job;
    }
    return ledger->done < count ? count - ledger->done : 0;
}

uint64_t tally_work(const tally *tally, const char **unit) {
    if (tally->states) {
        *unit = "states";
        return tally->states;
    }
    *unit = tally->cells ? "cells" : "answers";
    return tally->cells ? tally->cells : tally->answers;
}
