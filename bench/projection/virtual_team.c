#include "projection/virtual_team.h"

#include "core/barrier.h"
#include "core/team.h"
#include "trial.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <ucontext.h>

/* The linker's names for these are reserved in C, so they are given as labels. */
#define WRAP(name)                                                                                 \
    __typeof__(name) real_##name __asm__("__real_" #name), wrap_##name __asm__("__wrap_" #name)
WRAP(team_limit);
WRAP(team_width);
WRAP(team_run);
WRAP(team_barrier);
WRAP(team_poll);
WRAP(team_hold);
WRAP(barrier_tree_wait);
WRAP(gate_wait);
WRAP(gate_advance);
WRAP(clock_seconds);

enum { STACK_BYTES = 8 << 20, KEPT_OPENINGS = 4096 };

/* A member may lead by this much before it gives way. Changing at every poll would empty the
 * caches, which real members do not share. */
static const double MOST_LEAD = 5e-6;

typedef struct member {
    ucontext_t context;
    void *stack;
    double clock;
    const void *waits_at; /* a barrier, a gate or the end of the task; NULL if it can run */
} member;

/* A member that is behind may come to a gate that, by its clock, has yet to open. */
typedef struct opening {
    const gate *gate;
    unsigned last_ticket;
    double clock;
} opening;

static const char TEAM_BARRIER, END_OF_TASK;

static struct {
    unsigned size; /* 0 while teams are real */
    const delays *delays;
    member *members, *running;
    ucontext_t scheduler;
    double last_reading, reading_cost; /* of the CPU clock */
    team_costs costs;
    /* The task in progress, if any. */
    run *run;
    unsigned width;
    team_task *task;
    void *context;
    double next_clock; /* the earliest among the other members that can run */
    opening openings[KEPT_OPENINGS];
    size_t opening_count;
} team;

static double cpu_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* Puts the time since the last reading on the running member's clock. That always advances, so that
 * a member that polls while it waits for another lets that one run. */
static double advance_clock(void) {
    const double reading = cpu_seconds();
    const double used = fmax(reading - team.last_reading - team.reading_cost, 1e-8);
    team.last_reading = reading;
    if (!team.task) team.costs.serial += used;
    team.costs.work += used;
    return team.running->clock += used;
}

void virtual_team_begin(unsigned size, const delays *measured) {
    enum { READINGS = 1000 };
    team.size = size;
    team.delays = measured;
    team.costs = (team_costs){0};
    team.running = team.members = checked(calloc(size, sizeof(member)));
    for (unsigned i = 0; i < size; i++) team.members[i].stack = checked(malloc(STACK_BYTES));
    const double began = cpu_seconds();
    for (unsigned i = 0; i < READINGS; i++) team.last_reading = cpu_seconds();
    team.reading_cost = (team.last_reading - began) / READINGS;
}

team_costs virtual_team_end(void) {
    for (unsigned i = 0; i < team.size; i++) free(team.members[i].stack);
    free(team.members);
    team.size = 0;
    return team.costs;
}

double wrap_clock_seconds(void) { return team.size ? advance_clock() : real_clock_seconds(); }

/* A call into the library from within a task gets no team of its own. */
unsigned wrap_team_limit(run *run) {
    if (!team.size) return real_team_limit(run);
    return team.task && run != team.run ? 1 : team.size;
}

unsigned wrap_team_width(run *run, uint64_t work, uint64_t grain) {
    if (!team.size) return real_team_width(run, work, grain);
    struct run unheld = {.options = run->options, .threads = wrap_team_limit(run)};
    return real_team_width(&unheld, work, grain);
}

void wrap_team_hold(run *run, void (*body)(void *context), void *context) {
    if (!team.size) {
        real_team_hold(run, body, context);
        return;
    }
    struct team *outer = run->team;
    run->team = (void *)&team; /* outside team.c it is only compared with NULL */
    body(context);
    run->team = outer;
}

static void give_way(void) {
    swapcontext(&team.running->context, &team.scheduler);
    team.last_reading = cpu_seconds();
}

bool wrap_team_poll(run *run, unsigned index) {
    if (team.size && team.task && advance_clock() > team.next_clock + MOST_LEAD) give_way();
    return real_team_poll(run, index);
}

/* The member goes on after an event at this time, which a tree of `members` passes on to it. */
static void resume(member *waiter, double event, unsigned members) {
    waiter->clock = event + delay_for(team.delays, members, event - waiter->clock);
    waiter->waits_at = NULL;
    if (waiter != team.running) team.next_clock = fmin(team.next_clock, waiter->clock);
}

static double latest_at(const void *place, unsigned *count) {
    double latest = 0;
    *count = 0;
    for (const member *next = team.members; next < team.members + team.width; next++) {
        if (next->waits_at != place) continue;
        latest = fmax(latest, next->clock);
        ++*count;
    }
    return latest;
}

static void meet(const void *place, unsigned members) {
    if (members == 1) return;
    advance_clock();
    team.running->waits_at = place;
    unsigned count;
    const double latest = latest_at(place, &count);
    if (count == members) {
        for (member *next = team.members; next < team.members + team.width; next++)
            if (next->waits_at == place) resume(next, latest, members);
        team.costs.barriers++;
    }
    give_way();
}

void wrap_team_barrier(run *run, unsigned members) {
    if (team.size)
        meet(&TEAM_BARRIER, members);
    else
        real_team_barrier(run, members);
}

void wrap_barrier_tree_wait(barrier_tree *barrier, unsigned index, unsigned members) {
    if (team.size)
        meet(barrier, members);
    else
        real_barrier_tree_wait(barrier, index, members);
}

/* It does not give way, since the caller may hold a lock. */
void wrap_gate_advance(gate *gate) {
    if (team.size && team.task) {
        const double clock = advance_clock();
        team.openings[team.opening_count++ % KEPT_OPENINGS] = (opening){gate, gate->ticket, clock};
        for (member *next = team.members; next < team.members + team.width; next++)
            if (next->waits_at == gate) resume(next, fmax(clock, next->clock), 2);
        team.last_reading = cpu_seconds();
    }
    real_gate_advance(gate);
}

void wrap_gate_wait(gate *gate, unsigned last_ticket) {
    if (!team.size || !team.task) {
        real_gate_wait(gate, last_ticket);
        return;
    }
    const double clock = advance_clock();
    if (gate->ticket == last_ticket) team.running->waits_at = gate;
    for (size_t age = 1;
         !team.running->waits_at && age <= least_of(team.opening_count, KEPT_OPENINGS); age++) {
        const opening opened = team.openings[(team.opening_count - age) % KEPT_OPENINGS];
        if (opened.gate != gate || opened.last_ticket != last_ticket) continue;
        if (opened.clock > clock) resume(team.running, opened.clock, 2);
        break;
    }
    give_way();
}

static void run_member(void) {
    team.last_reading = cpu_seconds();
    team.task(team.context, (unsigned)(team.running - team.members), team.width);
    advance_clock();
    team.running->waits_at = &END_OF_TASK;
}

/* The runnable member with the earliest clock, or NULL. */
static member *choose_member(void) {
    member *earliest = NULL;
    team.next_clock = INFINITY;
    for (member *next = team.members; next < team.members + team.width; next++) {
        if (next->waits_at) continue;
        if (earliest) team.next_clock = fmin(team.next_clock, fmax(earliest->clock, next->clock));
        if (!earliest || next->clock < earliest->clock) earliest = next;
    }
    return earliest;
}

static void start_member(member *started, double began) {
    if (started != team.members) resume(started, began, team.width);
    getcontext(&started->context);
    started->context.uc_stack = (stack_t){.ss_sp = started->stack, .ss_size = STACK_BYTES};
    started->context.uc_link = &team.scheduler;
    makecontext(&started->context, run_member, 0);
}

static void run_task(void *context) {
    (void)context;
    while ((team.running = choose_member())) swapcontext(&team.scheduler, &team.running->context);
    unsigned count;
    const double latest = latest_at(&END_OF_TASK, &count);
    if (count < team.width) {
        fputs("breadth-projection: the members wait for one another\n", stderr);
        exit(1);
    }
    resume(team.members, latest, team.width);
    team.costs.barriers++;
}

void wrap_team_run(run *run, unsigned width, team_task *task, void *context) {
    if (!team.size) {
        real_team_run(run, width, task, context);
        return;
    }
    width = (unsigned)least_of(width, wrap_team_limit(run));
    if (width <= 1) {
        task(context, 0, 1);
        return;
    }
    const double began = advance_clock();
    run->most_threads = (unsigned)most_of(run->most_threads, width);
    team.run = run;
    team.width = width;
    team.task = task;
    team.context = context;
    team.opening_count = 0;
    for (unsigned i = 0; i < width; i++) start_member(&team.members[i], began);
    wrap_team_hold(run, run_task, NULL);
    team.task = NULL;
    team.running = team.members;
    team.last_reading = cpu_seconds();
}
