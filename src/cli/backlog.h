/* Jobs that have been handed out, oldest first, with the reports that wait for their turn. */
#ifndef BREADTH_CLI_BACKLOG_H
#define BREADTH_CLI_BACKLOG_H

#include "cli/feed.h"

typedef enum entry_state { ENTRY_RUNNING, ENTRY_DONE, ENTRY_DEFERRED } entry_state;

typedef struct entry {
    struct entry *next;
    struct entry *sibling; /* free for the backlog's user to chain entries by */
    uint64_t job;
    entry_state state;
    report report;
} entry;

typedef struct backlog {
    feed *feed;
    entry *oldest, *newest;
    size_t bytes;
    bool closed; /* the feed wants no more reports */
} backlog;

/* Takes a job from the feed, unless too much is waiting already. */
feed_state backlog_take(backlog *backlog, entry **taken);

/* Marks the entry done, and passes on every report whose turn has come. */
void backlog_finish(backlog *backlog, entry *done);
void backlog_free(backlog *backlog);
void report_free(report *report);

#endif
