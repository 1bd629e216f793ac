#include "cli/backlog.h"

#include <stdlib.h>

/* Enough for some 30,000 short answers to overtake one slow job. */
static const size_t MOST_BYTES = 16 << 20;

static size_t bytes_of(const report *report) {
    return report->answer.capacity + report->notes.capacity;
}

void report_free(report *report) {
    text_free(&report->answer);
    text_free(&report->notes);
}

feed_state backlog_take(backlog *backlog, entry **taken) {
    if (backlog->closed) return FEED_END;
    if (backlog->bytes > MOST_BYTES) return FEED_LATER;
    entry *fresh = calloc(1, sizeof *fresh);
    if (!fresh && backlog->oldest) return FEED_LATER;
    uint64_t job;
    feed_state state = backlog->feed->next(backlog->feed, &job);
    if (state != FEED_JOB) {
        free(fresh);
        return state;
    }
    if (!fresh) {
        backlog->feed->put(backlog->feed, job, &(report){.answer.failed = true}, true);
        backlog->closed = true;
        return FEED_END;
    }
    fresh->job = job;
    *(backlog->oldest ? &backlog->newest->next : &backlog->oldest) = fresh;
    *taken = backlog->newest = fresh;
    backlog->bytes += sizeof *fresh;
    return FEED_JOB;
}

static void drop_oldest(backlog *backlog) {
    entry *oldest = backlog->oldest;
    backlog->oldest = oldest->next;
    report_free(&oldest->report);
    free(oldest);
}

void backlog_finish(backlog *backlog, entry *done) {
    done->state = ENTRY_DONE;
    backlog->bytes += bytes_of(&done->report);
    while (backlog->oldest && backlog->oldest->state == ENTRY_DONE) {
        const entry *oldest = backlog->oldest;
        if (!backlog->closed)
            backlog->closed =
                !backlog->feed->put(backlog->feed, oldest->job, &oldest->report, true);
        backlog->bytes -= sizeof *oldest + bytes_of(&oldest->report);
        drop_oldest(backlog);
    }
}

void backlog_free(backlog *backlog) {
    while (backlog->oldest) drop_oldest(backlog);
}
