#include "mpi/scheduler.h"

#include "cli/support/process.h"
#include "mpi/messages.h"
#include "mpi/transport.h"

#include <stdlib.h>

enum { MOST_WAITING_BYTES = 16 << 20 };

/* A range of jobs that a rank was given, until all of its reports are passed on. */
typedef struct assignment {
    struct assignment *next;
    text reports; /* that wait for their turn */
    bool is_done;
} assignment;

typedef struct rank_state {
    assignment *assignment; /* or NULL */
    call call;              /* its last */
    bool awaits_reply;
} rank_state;

typedef struct scheduler {
    const number_list *jobs;
    uint64_t given; /* of those */
    receiver *receiver;
    assignment *oldest, *newest;
    size_t waiting_bytes;
    rank_state *ranks;
    int workers, awaiting; /* ranks that have not left, and those that wait for a reply */
    bool closed;           /* the receiver wants no more */
} scheduler;

static void pass_on(scheduler *scheduler, text *reports) {
    for (size_t at = 0; at < reports->length && !scheduler->closed;) {
        report report;
        memcpy(&report, reports->bytes + at, sizeof report);
        report.answer.bytes = reports->bytes + at + sizeof report;
        report.notes.bytes = report.answer.bytes + report.answer.length;
        at += sizeof report + report.answer.length + report.notes.length;
        scheduler->closed = !scheduler->receiver->put(scheduler->receiver, &report);
    }
    scheduler->waiting_bytes -= reports->length;
    reports->length = 0;
}

static void pass_on_oldest(scheduler *scheduler) {
    for (assignment *oldest; (oldest = scheduler->oldest);) {
        pass_on(scheduler, &oldest->reports);
        if (!oldest->is_done) return;
        scheduler->oldest = oldest->next;
        text_free(&oldest->reports);
        free(oldest);
    }
}

static void take_call(scheduler *scheduler, rank_state *rank, const text *message) {
    memcpy(&rank->call, message->bytes, sizeof(call));
    rank->awaits_reply = true;
    scheduler->awaiting++;
    assignment *assignment = rank->assignment;
    if (!assignment) return;
    text_add_bytes(&assignment->reports, message->bytes + sizeof(call),
                   message->length - sizeof(call));
    if (assignment->reports.failed) transport_abort("no memory for the answers that wait");
    scheduler->waiting_bytes += message->length - sizeof(call);
    assignment->is_done = rank->call.kind != CALL_REPORTS;
    if (assignment->is_done) rank->assignment = NULL;
    pass_on_oldest(scheduler);
}

static reply assign(scheduler *scheduler, rank_state *rank) {
    const number_list *jobs = scheduler->jobs;
    if (scheduler->given == jobs->count || interrupted()) return (reply){0};
    /* Ranges shrink towards the end, so that the ranks finish together. */
    uint64_t count = (jobs->count - scheduler->given) / (2 * (uint64_t)WORLD.ranks) + 1;
    const uint64_t first = number_list_at(jobs, scheduler->given);
    const uint64_t in_range = number_list_range(jobs, scheduler->given)->last - first + 1;
    if (count > rank->call.wanted) count = rank->call.wanted;
    if (count > in_range) count = in_range;
    scheduler->given += count;
    rank->assignment = calloc(1, sizeof *rank->assignment);
    if (!rank->assignment) transport_abort("no memory to give out jobs");
    *(scheduler->oldest ? &scheduler->newest->next : &scheduler->oldest) = rank->assignment;
    scheduler->newest = rank->assignment;
    return (reply){true, first, count};
}

/* The rank that has the oldest jobs is always answered, so the others' wait comes to an end. */
static void reply_if_due(scheduler *scheduler, int number) {
    rank_state *rank = &scheduler->ranks[number];
    const bool must_wait = scheduler->waiting_bytes > MOST_WAITING_BYTES && !scheduler->closed &&
                           rank->assignment != scheduler->oldest;
    if (!rank->awaits_reply || must_wait) return;
    reply reply = {.is_open = !scheduler->closed && rank->call.kind != CALL_LEAVE};
    if (reply.is_open && rank->call.kind == CALL_DONE) reply = assign(scheduler, rank);
    scheduler->workers -= !reply.is_open && rank->call.kind != CALL_REPORTS;
    scheduler->awaiting--;
    rank->awaits_reply = false;
    transport_send(number, TO_WORKER, &reply, sizeof reply);
}

void scheduler_run(const number_list *jobs, receiver *receiver) {
    static const double TICK_SECONDS = 0.05;
    scheduler scheduler = {.jobs = jobs,
                           .receiver = receiver,
                           .ranks = calloc((size_t)WORLD.ranks, sizeof(rank_state)),
                           .workers = WORLD.ranks};
    if (!scheduler.ranks) transport_abort("no memory to give out jobs");
    text message = {0};
    double next_tick = 0;
    for (unsigned tries = 0; scheduler.workers;) {
        if (now() >= next_tick) {
            receiver->tick(receiver, NULL);
            next_tick = now() + TICK_SECONDS;
        }
        const int sender = transport_receive(ANY_RANK, TO_SCHEDULER, &message, true);
        if (sender == ANY_RANK) {
            transport_nap(&tries);
            continue;
        }
        tries = 0;
        take_call(&scheduler, &scheduler.ranks[sender], &message);
        reply_if_due(&scheduler, sender);
        for (int rank = 0; scheduler.awaiting && rank < WORLD.ranks; rank++)
            reply_if_due(&scheduler, rank);
    }
    text_free(&message);
    free(scheduler.ranks);
}
