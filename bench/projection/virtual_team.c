#include "projection/virtual_team.h"

#include "core/barrier.h"
#include "core/team.h"
#include "projection/members.h"
#include "projection/wrap.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

WRAP(team_limit);
WRAP(team_gather);
WRAP(team_width);
WRAP(team_run);
WRAP(team_barrier);
WRAP(team_poll);
WRAP(team_hold);
WRAP(gate_wait);
WRAP(gate_advance);
WRAP(clock_seconds);
WRAP(pthread_mutex_lock);
WRAP(pthread_mutex_unlock);
WRAP(mmap);
WRAP(munmap);
WRAP(mremap);
WRAP(memory_populate);

enum { MUTEX_CLASSES = 61, HUGE_PAGE = 2 << 20 };

static const char TEAM_BARRIER, END_OF_TASK;

static struct virtual_team {
    unsigned size, started, patience;
    const virtual_machine *machine;
    member *members;
    team_costs costs;
    team_costs timed; /* from the first reading of the clock to the latest */
    bool timing;
    /* When each is next free. */
    double mutexes[MUTEX_CLASSES], address_space, memory;

    /* The task in progress, if any. */
    run *run;
    unsigned width;
    team_task *task;
    void *context;
} team;

void virtual_team_begin(unsigned size, const virtual_machine *machine) {
    team =
        (struct virtual_team){size, 1, team_patience(&(run){.threads = size}), .machine = machine};
    team.members = members_begin(size);
    member_go_on();
}

team_costs virtual_team_end(void) {
    members_end();
    return team.timed;
}

static member *pause_member(void) {
    const double used = member_pause();
    if (!team.task) team.costs.serial += used;
    team.costs.work += used;
    return member_running();
}

double wrap_clock_seconds(void) {
    if (!member_running()) return real_clock_seconds();
    const double clock = pause_member()->clock;
    if (!team.timing) team.costs = (team_costs){0};
    team.timing = true;
    team.timed = team.costs;
    member_go_on();
    return clock;
}

bool wrap_team_poll(run *run, unsigned index) {
    if (member_running() && team.task) {
        pause_member();
        member_go_on_in_turn();
    }
    return real_team_poll(run, index);
}

static void wake(member *waiter, member *waker) {
    const double waited = (waker->clock - waiter->clock) / team.patience;
    const delay delay = delay_after(&team.machine->delays, waited);
    waiter->clock = fmax(waiter->clock, waker->clock + delay.waiter);
    waiter->waits_at = NULL;
    waker->clock += delay.waker;
}

/* From member 0, down the tree. */
static void call_members(unsigned width) {
    for (unsigned i = 1; i < width; i++)
        wake(&team.members[i], &team.members[(i - 1) / TREE_FANOUT]);
}

/* Up the tree, to member 0. False unless all are there. */
static bool collect_members(const void *place, unsigned width) {
    member last = {0};
    for (unsigned i = 0; i < width; i++) {
        if (team.members[i].waits_at != place) return false;
        last.clock = fmax(last.clock, team.members[i].clock);
    }
    last.clock += delay_after(&team.machine->delays, 0).waiter * (log2(width) - 1);
    wake(team.members, &last);
    return true;
}

void wrap_team_barrier(run *run, unsigned members) {
    if (!member_running() || members == 1) {
        real_team_barrier(run, members);
        return;
    }
    pause_member()->waits_at = &TEAM_BARRIER;
    if (collect_members(&TEAM_BARRIER, members)) call_members(members);
    member_go_on_in_turn();
}

/* Both take their turn first, so no member sees a ticket that by its clock is yet to come. */
void wrap_gate_advance(gate *gate) {
    if (member_running() && team.task) {
        member *waker = pause_member();
        if (!waker->locks_held) member_go_on_in_turn();
        for (member *next = team.members; next < team.members + team.width; next++)
            if (next->waits_at == gate) wake(next, waker);
        member_go_on();
    }
    real_gate_advance(gate);
}

void wrap_gate_wait(gate *gate, unsigned last_ticket) {
    if (!member_running()) {
        real_gate_wait(gate, last_ticket);
        return;
    }
    member *waiter = pause_member();
    member_go_on_in_turn();
    if (gate_ticket(gate) == last_ticket) waiter->waits_at = gate;
    member_go_on_in_turn();
}

/* A call into the library from within a task gets no team of its own. */
unsigned wrap_team_limit(run *run) {
    if (!member_running()) return real_team_limit(run);
    return team.task && run != team.run ? 1 : team.size;
}

/* OpenMP has kept the threads, asleep. They all answer before the team goes on. */
static void start_members(unsigned count) {
    const double now = pause_member()->clock;
    for (unsigned i = team.started; i < count; i++) team.members[i].clock = now - 1;
    team.started = count;
    call_members(count);
    for (unsigned i = 0; i < count; i++) team.members[i].waits_at = &END_OF_TASK;
    collect_members(&END_OF_TASK, count);
    member_go_on();
}

unsigned wrap_team_gather(run *run, unsigned width) {
    if (!member_running()) return real_team_gather(run, width);
    width = (unsigned)least_of(most_of(width, 1), wrap_team_limit(run));
    if (run->team && width > team.started)
        start_members((unsigned)least_of(most_of(width, 2 * (uint64_t)team.started), team.size));
    return width;
}

unsigned wrap_team_width(run *run, uint64_t work, uint64_t grain) {
    if (!member_running()) return real_team_width(run, work, grain);
    struct run unheld = {.options = run->options, .threads = wrap_team_limit(run)};
    return wrap_team_gather(run, real_team_width(&unheld, work, grain));
}

void wrap_team_hold(run *run, void (*body)(void *context), void *context) {
    if (!member_running() || run->team) {
        real_team_hold(run, body, context);
        return;
    }
    run->team = (void *)&team; /* outside team.c it is only compared with NULL */
    body(context);
    run->team = NULL;
    if (team.task || team.started == 1) return;
    start_members(team.started); /* to tell them to leave */
    team.started = 1;
}

static void run_member(void) {
    member *own = member_running();
    const unsigned index = (unsigned)(own - team.members), width = team.width;
    team_task *task = team.task;
    void *context = team.context;
    member_go_on();
    task(context, index, width);
    pause_member()->waits_at = &END_OF_TASK;
}

static void run_task(void *task) {
    wrap_team_gather(team.run, team.width);
    pause_member();
    team.task = *(team_task **)task;
    call_members(team.width);
    members_run(team.width, run_member);
    if (!collect_members(&END_OF_TASK, team.width)) {
        fputs("breadth-projection: the members wait for one another\n", stderr);
        exit(1);
    }
    team.task = NULL;
    team.costs.tasks++;
    member_go_on();
}

void wrap_team_run(run *run, unsigned width, team_task *task, void *context) {
    if (!member_running()) {
        real_team_run(run, width, task, context);
        return;
    }
    width = (unsigned)least_of(width, wrap_team_limit(run));
    if (width <= 1) {
        task(context, 0, 1);
        return;
    }
    run->most_threads = (unsigned)most_of(run->most_threads, width);
    team.costs.widest = (unsigned)most_of(team.costs.widest, width);
    team.run = run;
    team.width = width;
    team.context = context;
    wrap_team_hold(run, run_task, &task);
}

static void take_lock(const double *free_at) {
    if (!member_running()) return;
    member *taker = pause_member();
    if (!taker->locks_held++) member_go_on_in_turn();
    if (*free_at > taker->clock) wake(taker, &(member){.clock = *free_at});
    member_go_on();
}

static void release_lock(double *free_at) {
    if (!member_running()) return;
    member *holder = pause_member();
    holder->locks_held--;
    *free_at = holder->clock;
    member_go_on();
}

int wrap_pthread_mutex_lock(pthread_mutex_t *mutex) {
    take_lock(&team.mutexes[(uintptr_t)mutex % MUTEX_CLASSES]);
    return real_pthread_mutex_lock(mutex);
}

int wrap_pthread_mutex_unlock(pthread_mutex_t *mutex) {
    release_lock(&team.mutexes[(uintptr_t)mutex % MUTEX_CLASSES]);
    return real_pthread_mutex_unlock(mutex);
}

void *wrap_mmap(void *at, size_t bytes, int access, int flags, int file, off_t offset) {
    take_lock(&team.address_space);
    void *mapped = real_mmap(at, bytes, access, flags, file, offset);
    release_lock(&team.address_space);
    return mapped;
}

int wrap_munmap(void *at, size_t bytes) {
    take_lock(&team.address_space);
    const int status = real_munmap(at, bytes);
    release_lock(&team.address_space);
    return status;
}

void *wrap_mremap(void *at, size_t old_bytes, size_t bytes, int flags, ...) {
    take_lock(&team.address_space);
    void *moved = real_mremap(at, old_bytes, bytes, flags);
    release_lock(&team.address_space);
    return moved;
}

bool wrap_memory_populate(void *block, size_t page) {
    if (!member_running()) return real_memory_populate(block, page);
    const double began = wrap_clock_seconds();
    if (!real_memory_populate(block, page)) return false;
    member *own = pause_member();
    team.memory = fmax(team.memory, began) + HUGE_PAGE / team.machine->bytes_a_second;
    own->clock = fmax(own->clock, team.memory);
    member_go_on();
    return true;
}
