/* Spreads a batch, or a problem's queries, over the ranks. Each reads its inputs itself. */
#include "cli/console.h"
#include "cli/process.h"
#include "cli/session.h"
#include "mpi/deal.h"
#include "mpi/order.h"
#include "mpi/wire.h"

#include <pthread.h>
#include <stdio.h>

/* Inputs can differ in size far more than queries do. */
enum { MOST_INPUTS_HELD = 16 };

static void play(const session *session, problem *problem, uint64_t count) {
    jobs jobs = session_jobs(session, problem, (count - 1) / (uint64_t)WORLD.ranks + 1);
    hand_run(&jobs, problem ? MOST_DEALT : MOST_INPUTS_HELD);
}

typedef struct table {
    feed *feed;
    uint64_t job_count;
} table;

static void *deal_at(void *context) {
    const table *table = context;
    dealer_run(table->feed, table->job_count);
    return NULL;
}

void share_lead(const session *session, problem *problem, uint64_t count, feed *feed) {
    order order = {.kind = problem ? ORDER_QUERIES : ORDER_INPUTS,
                   .seconds_spent = problem ? now() - problem->began : 0,
                   .input = problem ? problem->input : 0,
                   .query_count = problem ? problem->queries->count : 0,
                   .job_count = count};
    memcpy(order.fingerprint, session->fingerprint, sizeof order.fingerprint);
    order_give(order, &session->inputs->names);
    table table = {feed, count};
    pthread_t dealer;
    if (pthread_create(&dealer, NULL, deal_at, &table) != 0) wire_abort("cannot start a thread");
    play(session, problem, count);
    pthread_join(dealer, NULL);
}

/* The leader has loaded the same input, and given its warnings. */
static bool show_failure(feed *feed, uint64_t job, const report *report, bool is_last_part) {
    (void)feed;
    (void)job;
    if (!is_last_part || !report->tally.exit_status) return true;
    console_write(&report->notes);
    fprintf(stderr, "breadth: warning: rank %d leaves the queries to the others\n", WORLD.rank);
    return true;
}

static void follow_queries(const session *session, const order *order) {
    feed loading = {.put = show_failure};
    problem problem;
    problem_init(&problem, session, order->input);
    bool loaded = session_load(&problem, &loading) && session_index(&problem, &loading);
    if (loaded && problem.queries->count != order->query_count)
        wire_abort("the ranks see different files of queries");
    problem.began -= order->seconds_spent;
    if (loaded)
        play(session, &problem, order->job_count);
    else
        hand_run(NULL, 0);
    problem_free(&problem);
}

void share_follow(const request *request, const order *order, const text *names) {
    inputs inputs = {.request = request};
    text_add_bytes(&inputs.names, names->bytes, names->length);
    breadth_error error;
    if (inputs_index(&inputs, &error)) wire_abort(error.message);
    session session = {.request = request, .inputs = &inputs};
    memcpy(session.fingerprint, order->fingerprint, sizeof session.fingerprint);
    if (order->kind == ORDER_QUERIES)
        follow_queries(&session, order);
    else
        play(&session, NULL, order->job_count);
    inputs_free(&inputs);
}
