#include "core/team.h"

#include "core/barrier.h"
#include "core/machine.h"

#include <omp.h>

typedef struct team {
    barrier barrier;
    gate *calls; /* one a member, so that a narrow task wakes only its own */
    unsigned size;
    /* Written by member 0 before it advances the gates. No task dismisses the team. */
    unsigned members;
    team_task *task;
    void *context;
} team;

unsigned team_limit(run *run) {
    if (run->team) return run->team->size;
    if (run->threads) return run->threads;
    unsigned asked = run->options.threads;
    if (asked <= 1) return run->threads = asked ? 1 : machine_default_threads();
    unsigned most = run->options.stress ? BREADTH_MAX_THREADS : machine_cpus();
    return run->threads = asked < most ? asked : most;
}

unsigned team_width(run *run, uint64_t work, uint64_t grain) {
    if (run->options.stress) return team_limit(run);
    if (work < 2 * grain) return 1;
    unsigned limit = team_limit(run);
    return work / grain < limit ? (unsigned)(work / grain) : limit;
}

static void serve(team *team, unsigned member) {
    for (unsigned ticket = 0;; ticket++) {
        gate_wait(&team->calls[member], ticket);
        if (!team->task) return;
        unsigned members = team->members;
        team->task(team->context, member, members);
        barrier_wait(&team->barrier, members);
    }
}

static void call(team *team, unsigned members, team_task *task, void *context) {
    team->members = members;
    team->task = task;
    team->context = context;
    for (unsigned member = 1; member < members; member++) gate_advance(&team->calls[member]);
}

void team_hold(run *run, void (*body)(void *context), void *context) {
    if (run->team) {
        body(context);
        return;
    }
    unsigned size = team_limit(run);
    team team = {.calls = memory_alloc(run, size, sizeof(gate))};
    if (!team.calls) size = 1; /* the body still runs, and finds that the run has failed */
    barrier_init(&team.barrier);
    for (unsigned member = 1; member < size; member++) gate_init(&team.calls[member]);
    run->team = &team;
#pragma omp parallel num_threads(size)
    if (omp_get_thread_num() == 0) {
        team.size = (unsigned)omp_get_num_threads();
        body(context);
        call(&team, team.size, NULL, NULL);
    } else {
        serve(&team, (unsigned)omp_get_thread_num());
    }
    run->team = NULL;
    memory_free(run, team.calls);
}

typedef struct lone_task {
    run *run;
    unsigned width;
    team_task *task;
    void *context;
} lone_task;

static void run_lone_task(void *context) {
    const lone_task *lone = context;
    team_run(lone->run, lone->width, lone->task, lone->context);
}

void team_run(run *run, unsigned width, team_task *task, void *context) {
    if (width > 1 && width > team_limit(run)) width = team_limit(run);
    if (width <= 1) {
        task(context, 0, 1);
    } else if (!run->team) {
        team_hold(run, run_lone_task, &(lone_task){run, width, task, context});
    } else {
        if (width > run->most_threads) run->most_threads = width;
        call(run->team, width, task, context);
        task(context, 0, width);
        barrier_wait(&run->team->barrier, width);
    }
}

void team_barrier(run *run, unsigned members) {
    if (members > 1) barrier_wait(&run->team->barrier, members);
}
