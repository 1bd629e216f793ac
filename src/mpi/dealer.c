#include "cli/process.h"
#include "mpi/deal.h"
#include "mpi/wire.h"

#include <stdlib.h>

/* A rank's open jobs, oldest first, chained as siblings. */
typedef struct seat {
    entry *oldest, *newest;
    bool has_part; /* of its oldest job, waiting for that job's turn */
} seat;

typedef struct dealer {
    backlog backlog;
    seat *seats;
    int hands, parts;
    uint64_t undealt;
} dealer;

static void send_deal(int rank, const deal *deal) {
    wire_send(rank, TO_HAND, deal, offsetof(struct deal, jobs) + deal->count * sizeof *deal->jobs);
}

static void deal_to(dealer *dealer, int rank, uint64_t wanted) {
    seat *seat = &dealer->seats[rank];
    /* Deals shrink towards the end, so that the ranks finish together. */
    uint64_t fair = dealer->undealt / (4 * (uint64_t)WORLD.ranks) + 1;
    deal deal = {.state = FEED_JOB};
    while (deal.count < wanted && deal.count < fair) {
        entry *taken;
        deal.state = backlog_take(&dealer->backlog, &taken);
        if (deal.state != FEED_JOB) break;
        *(seat->oldest ? &seat->newest->sibling : &seat->oldest) = taken;
        seat->newest = taken;
        deal.jobs[deal.count++] = taken->job;
        dealer->undealt--;
    }
    send_deal(rank, &deal);
}

static void take_report(dealer *dealer, seat *seat, const call *call, const text *message) {
    entry *entry = seat->oldest;
    if (!entry) wire_abort("a rank reported a job that it was not dealt");
    report *report = &entry->report;
    const char *answer = message->bytes + sizeof *call, *notes = answer + call->answer_length;
    text_add_bytes(&report->answer, answer, call->answer_length);
    text_add_bytes(&report->notes, notes, (size_t)(message->bytes + message->length - notes));
    report->answer.failed |= call->answer_failed;
    report->tally = call->tally;
    if (call->kind == CALL_PART) {
        seat->has_part = true;
        dealer->parts++;
    } else {
        seat->oldest = entry->sibling;
        backlog_finish(&dealer->backlog, entry);
    }
}

static void write_parts(dealer *dealer) {
    backlog *backlog = &dealer->backlog;
    for (int rank = 0; dealer->parts && rank < WORLD.ranks; rank++) {
        seat *seat = &dealer->seats[rank];
        entry *entry = seat->oldest;
        if (!seat->has_part || (entry != backlog->oldest && !backlog->closed)) continue;
        if (!backlog->closed)
            backlog->closed = !backlog->feed->put(backlog->feed, entry->job, &entry->report, false);
        report_free(&entry->report);
        seat->has_part = false;
        dealer->parts--;
        send_deal(rank, &(deal){.state = backlog->closed ? FEED_END : FEED_LATER});
    }
}

static void answer_call(dealer *dealer, int rank, const text *message) {
    call call;
    memcpy(&call, message->bytes, sizeof call);
    if (call.kind == CALL_WANT)
        deal_to(dealer, rank, call.wanted);
    else if (call.kind == CALL_LEAVE)
        dealer->hands--;
    else
        take_report(dealer, &dealer->seats[rank], &call, message);
    write_parts(dealer);
}

void dealer_run(feed *feed, uint64_t job_count) {
    static const double TICK_SECONDS = 0.05;
    dealer dealer = {.backlog.feed = feed,
                     .seats = calloc((size_t)WORLD.ranks, sizeof(seat)),
                     .hands = WORLD.ranks,
                     .undealt = job_count};
    if (!dealer.seats) wire_abort("no memory to deal jobs");
    text message = {0};
    double next_tick = 0;
    for (unsigned tries = 0; dealer.hands;) {
        int rank = wire_receive(ANY_RANK, TO_DEALER, &message, true);
        if (rank != ANY_RANK) {
            answer_call(&dealer, rank, &message);
            tries = 0;
        } else if (now() < next_tick) {
            wire_nap(&tries);
        } else {
            feed->tick(feed, NULL);
            next_tick = now() + TICK_SECONDS;
        }
    }
    text_free(&message);
    backlog_free(&dealer.backlog);
    free(dealer.seats);
}
