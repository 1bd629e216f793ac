#include "projection/members.h"

#include "core/barrier.h"
#include "projection/wrap.h"
#include "trial.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>

WRAP(gate_wait);
WRAP(gate_advance);

enum { STACK_BYTES = 1 << 20, MOST_HOSTS = 64 };

/* A real thread, on a core of its own. Host 0 is the caller. */
typedef struct host {
    gate called;
    unsigned calls_seen;
    pthread_t thread;
    ucontext_t context;
} host;

/* Only the host that was last called touches this. */
static struct {
    member *members, *next; /* to run */
    unsigned count, width, host_count;
    bool ending;
    cpu_set_t allowed;
    host hosts[MOST_HOSTS];
} team;

static _Thread_local member *running;
static _Thread_local double went_on_at, cpu_before, reading_cost;

static double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void settle_on_core(size_t number) {
    enum { READINGS = 200 };
    size_t cpu = 0;
    while (!CPU_ISSET(cpu, &team.allowed) || number--) cpu++;
    cpu_set_t own;
    CPU_ZERO(&own);
    CPU_SET(cpu, &own);
    sched_setaffinity(0, sizeof own, &own);
    reading_cost = INFINITY;
    for (unsigned i = 0; i < READINGS; i++) {
        member_go_on();
        reading_cost = fmin(reading_cost, seconds_on(CLOCK_MONOTONIC) - went_on_at);
    }
}

member *member_running(void) { return running; }

/* The wall clock is quick to read, and the CPU's leaves out any time without a core. The member's
 * always advances, so one that polls while it waits for another lets that one run. */
double member_pause(void) {
    const double wall = seconds_on(CLOCK_MONOTONIC) - went_on_at - reading_cost;
    const double used = fmax(fmin(wall, seconds_on(CLOCK_THREAD_CPUTIME_ID) - cpu_before), 1e-8);
    running->clock += used;
    return used;
}

void member_go_on(void) {
    cpu_before = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    went_on_at = seconds_on(CLOCK_MONOTONIC);
}

static host *host_of(const member *member) {
    return &team.hosts[member ? (size_t)(member - team.members) % team.host_count : 0];
}

static member *earliest_member(void) {
    member *earliest = NULL;
    for (member *next = team.members; next < team.members + team.width; next++)
        if (!next->waits_at && (!earliest || next->clock < earliest->clock)) earliest = next;
    return earliest;
}

void member_go_on_in_turn(void) {
    if (team.width && earliest_member() != running)
        swapcontext(&running->context, &host_of(running)->context);
    member_go_on();
}

/* Runs members for as long as they are this host's. True if it has then called another host. */
static bool run_own_members(host *own) {
    for (; team.next && host_of(team.next) == own; team.next = earliest_member()) {
        running = team.next;
        swapcontext(&own->context, &running->context);
        running = NULL;
    }
    host *other = host_of(team.next);
    if (other != own) real_gate_advance(&other->called);
    return other != own;
}

static void *serve(void *own) {
    host *host = own;
    settle_on_core((size_t)(host - team.hosts));
    real_gate_advance(&team.hosts->called);
    for (real_gate_wait(&host->called, host->calls_seen++); !team.ending;
         real_gate_wait(&host->called, host->calls_seen++))
        run_own_members(host);
    return NULL;
}

member *members_begin(unsigned count) {
    sched_getaffinity(0, sizeof team.allowed, &team.allowed);
    team.host_count =
        (unsigned)least_of(least_of(count, MOST_HOSTS), (uint64_t)CPU_COUNT(&team.allowed));
    team.count = count;
    team.ending = false;
    team.members = checked(aligned_alloc(_Alignof(member), count * sizeof(member)));
    for (unsigned i = 0; i < count; i++) {
        team.members[i] = (member){.stack = checked(malloc(STACK_BYTES))};
        /* A kept thread's stack has been touched before. */
        memset((char *)team.members[i].stack + STACK_BYTES - (32 << 10), 1, 32 << 10);
    }
    for (host *host = team.hosts; host < team.hosts + team.host_count; host++) {
        gate_init(&host->called, 4);
        host->calls_seen = 0;
        if (host == team.hosts) continue;
        if (pthread_create(&host->thread, NULL, serve, host) != 0) checked(NULL);
        real_gate_wait(&team.hosts->called, team.hosts->calls_seen++);
    }
    settle_on_core(0);
    return running = team.members;
}

void members_end(void) {
    running = NULL;
    team.ending = true;
    for (host *host = team.hosts + 1; host < team.hosts + team.host_count; host++) {
        real_gate_advance(&host->called);
        pthread_join(host->thread, NULL);
    }
    for (unsigned i = 0; i < team.count; i++) free(team.members[i].stack);
    free(team.members);
    sched_setaffinity(0, sizeof team.allowed, &team.allowed);
}

static void prepare(member *member, void (*body)(void)) {
    getcontext(&member->context);
    member->context.uc_stack = (stack_t){.ss_sp = member->stack, .ss_size = STACK_BYTES};
    member->context.uc_link = &host_of(member)->context;
    makecontext(&member->context, body, 0);
}

void members_run(unsigned width, void (*body)(void)) {
    for (unsigned i = 0; i < width; i++) prepare(&team.members[i], body);
    running = NULL;
    team.width = width;
    team.next = earliest_member();
    while (run_own_members(team.hosts))
        real_gate_wait(&team.hosts->called, team.hosts->calls_seen++);
    team.width = 0;
    running = team.members;
}
