#include "cli/process.h"
#include "mpi/deal.h"
#include "mpi/wire.h"

/* A hand asks for as many jobs as last it about this long. */
static const double DEAL_SECONDS = 0.01;

typedef struct hand {
    feed feed;
    deal deal;
    uint64_t played, wanted, most_held;
    double dealt_at;
    text message;
} hand;

static void receive_deal(hand *hand, deal *deal) {
    wire_receive(LEADER, TO_HAND, &hand->message, false);
    memcpy(deal, hand->message.bytes, hand->message.length);
}

static void ask_for_more(hand *hand) {
    double lasted = now() - hand->dealt_at;
    if (lasted < DEAL_SECONDS && 2 * hand->wanted <= hand->most_held) hand->wanted *= 2;
    if (lasted > 2 * DEAL_SECONDS) hand->wanted = (hand->wanted + 3) / 4;
    wire_send(LEADER, TO_DEALER, &(call){.kind = CALL_WANT, .wanted = hand->wanted}, sizeof(call));
    receive_deal(hand, &hand->deal);
    hand->played = 0;
    hand->dealt_at = now();
}

static feed_state next(feed *feed, uint64_t *job) {
    hand *hand = (struct hand *)feed;
    if (hand->played == hand->deal.count) {
        if (interrupted()) return FEED_END;
        ask_for_more(hand);
        if (!hand->deal.count) return hand->deal.state;
    }
    *job = hand->deal.jobs[hand->played++];
    WORLD.jobs_run++;
    return FEED_JOB;
}

static bool put(feed *feed, uint64_t job, const report *report, bool is_last_part) {
    (void)job;
    hand *hand = (struct hand *)feed;
    text *message = &hand->message;
    call call = {.kind = is_last_part ? CALL_DONE : CALL_PART,
                 .answer_length = report->answer.length,
                 .answer_failed = report->answer.failed,
                 .tally = report->tally};
    message->length = 0;
    text_add_bytes(message, &call, sizeof call);
    text_add_bytes(message, report->answer.bytes, report->answer.length);
    text_add_bytes(message, report->notes.bytes, report->notes.length);
    if (message->failed) wire_abort("no memory for a message");
    wire_send(LEADER, TO_DEALER, message->bytes, message->length);
    if (is_last_part) return true;
    deal receipt;
    receive_deal(hand, &receipt);
    return receipt.state != FEED_END;
}

void hand_run(const jobs *jobs, uint64_t most_held) {
    hand hand = {.feed = {next, put, NULL}, .wanted = 1, .most_held = most_held};
    if (jobs) pool_run(jobs, &hand.feed);
    wire_send(LEADER, TO_DEALER, &(call){.kind = CALL_LEAVE}, sizeof(call));
    text_free(&hand.message);
}
