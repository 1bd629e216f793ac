#include "mpi/batch.h"

#include "cli/output/console.h"
#include "cli/problems/kinds.h"
#include "cli/support/process.h"
#include "mpi/scheduler.h"
#include "mpi/transport.h"
#include "mpi/worker.h"

#include <pthread.h>
#include <stdio.h>

typedef struct schedule {
    const number_list *jobs;
    receiver *receiver;
} schedule;

static void *run_schedule(void *context) {
    const schedule *schedule = context;
    scheduler_run(schedule->jobs, schedule->receiver);
    return NULL;
}

void batch_lead(const inputs *inputs, const char *fingerprint, problem *problem,
                const number_list *jobs, receiver *receiver) {
    order order = {.kind = problem ? ORDER_PARTS : ORDER_INPUTS,
                   .seconds_spent = problem ? now() - problem->began : 0,
                   .input = problem ? problem->input : 0,
                   .part_count = problem ? problem_part_count(problem) : 0};
    snprintf(order.fingerprint, sizeof order.fingerprint, "%s", fingerprint);
    text names = inputs->names;
    order_share(&order);
    order_share_text(&names);
    schedule schedule = {jobs, receiver};
    pthread_t scheduler;
    if (pthread_create(&scheduler, NULL, run_schedule, &schedule) != 0)
        transport_abort("cannot start a thread");
    worker_run(&(session){.inputs = inputs, .fingerprint = fingerprint}, problem);
    pthread_join(scheduler, NULL);
}

/* The leader has loaded the same input, and given its warnings. */
static bool show_failure(receiver *receiver, const report *report) {
    (void)receiver;
    if (!report->tally.exit_status) return true;
    console_write(&report->notes);
    console_warn(false, "rank %d leaves this input to the others", WORLD.rank);
    return true;
}

static void show_no_progress(receiver *receiver, const breadth_progress *doing) {
    (void)receiver;
    (void)doing;
}

void batch_follow(const inputs *inputs, const order *order) {
    const session session = {.inputs = inputs, .fingerprint = order->fingerprint};
    if (order->kind == ORDER_INPUTS) {
        worker_run(&session, NULL);
        return;
    }
    receiver loading = {show_failure, show_no_progress};
    problem problem;
    problem_init(&problem, problem_kind_of(inputs->request->command), inputs, order->input);
    const bool ready =
        run_load(&session, &problem, &loading) && run_prepare(&session, &problem, &loading);
    if (ready && problem_part_count(&problem) != order->part_count)
        transport_abort("the ranks see different files under one name");
    problem.began -= order->seconds_spent;
    worker_run(ready ? &session : NULL, &problem);
    problem_free(&problem);
}
