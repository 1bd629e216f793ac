#include "mpi/worker.h"

#include "cli/support/process.h"
#include "cli/support/status.h"
#include "mpi/messages.h"
#include "mpi/transport.h"

/* A worker asks for as many jobs as last it about this long. Its threads wait for one another at
 * the end of each range, so each of several is given a few jobs, however long they take. */
static const double RANGE_SECONDS = 0.05;
enum { LEAST_JOBS_A_THREAD = 8, MESSAGE_BYTES = 1 << 16 };

typedef struct worker {
    receiver receiver;
    text message; /* room for a call, and then the reports not yet sent */
    bool closed;
} worker;

static reply send_call(worker *worker, call call) {
    text *message = &worker->message;
    if (message->failed) transport_abort("no memory for a message");
    memcpy(message->bytes, &call, sizeof call);
    transport_send(LEADER, TO_SCHEDULER, message->bytes, message->length);
    reply reply;
    transport_receive(LEADER, TO_WORKER, message, false);
    memcpy(&reply, message->bytes, sizeof reply);
    message->length = sizeof call;
    worker->closed = !reply.is_open;
    return reply;
}

static void tick(receiver *receiver, const breadth_progress *doing) {
    (void)doing;
    worker *worker = (struct worker *)receiver;
    if (worker->message.length > sizeof(call)) send_call(worker, (call){.kind = CALL_REPORTS});
}

static bool put(receiver *receiver, const report *report) {
    worker *worker = (struct worker *)receiver;
    text *message = &worker->message;
    text_add_bytes(message, report, sizeof *report);
    text_add_bytes(message, report->answer.bytes, report->answer.length);
    text_add_bytes(message, report->notes.bytes, report->notes.length);
    WORLD.jobs_run += report->tally.answers;
    if (message->length > MESSAGE_BYTES) tick(receiver, NULL);
    return !worker->closed;
}

/* The range may have been cut short between two jobs, with no report to say so. */
static void report_interruption(worker *worker) {
    report report = {.is_last = true, .tally.exit_status = EXIT_INTERRUPTED};
    text_format(&report.notes, "breadth: rank %d was interrupted\n", WORLD.rank);
    put(&worker->receiver, &report);
    text_free(&report.notes);
}

void worker_run(const session *session, problem *problem) {
    worker worker = {.receiver = {put, tick}};
    text_add_bytes(&worker.message, &(call){0}, sizeof(call));
    const uint64_t threads = session ? session->inputs->request->machine.threads : 1;
    const uint64_t least = threads > 1 ? threads * LEAST_JOBS_A_THREAD : 1;
    bool stays = session;
    for (uint64_t wanted = least;;) {
        const reply reply = send_call(&worker, (call){stays ? CALL_DONE : CALL_LEAVE, wanted});
        if (!reply.is_open) break;
        number_range range = {reply.first, reply.first + reply.count - 1, 0};
        const double began = now();
        run_jobs(session, problem, &(number_list){&range, 1, .count = reply.count},
                 &worker.receiver);
        stays = !interrupted();
        if (!stays) report_interruption(&worker);
        const double lasted = now() - began;
        if (lasted < RANGE_SECONDS && reply.count == wanted) wanted *= 2;
        if (lasted > 2 * RANGE_SECONDS) wanted = wanted / 4 > least ? wanted / 4 : least;
    }
    text_free(&worker.message);
}
