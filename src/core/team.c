/* A team lives in one OpenMP region, where its members wait at gates of our own for tasks. It
 * starts no larger than it is likely to need. When a task wants more, the last member opens a
 * nested region, and its threads stay as further members. */
#include "core/team.h"

#include "core/barrier.h"
#include "core/machine.h"
#include "core/placement.h"

#include <limits.h>
#include <omp.h>
#include <sched.h>

/* What is not atomic is written by member 0 before it opens the gates, unless noted. */
typedef struct team {
    gate done;   /* advanced when the others have carried out an order */
    gate *calls; /* one a member, so that a narrow task wakes only its own */
    barrier_tree barrier;
    unsigned limit;
    unsigned size; /* the members that have started; written by the one that starts more */
    unsigned members;
    enum { WORK, GROW, LEAVE } order;
    team_task *task;
    void *context;
    int first_cpu;      /* where member 0 was last seen */
    unsigned done_seen; /* for member 0 alone */
} team;

/* The member whose task this thread is running. */
static _Thread_local unsigned own_member;

/* The widest task of this thread's last team. OpenMP keeps a region's threads for the next one, so
 * a series of like searches starts none. */
static _Thread_local unsigned last_width;

unsigned team_limit(run *run) {
    if (run->team) return run->team->limit;
    if (run->threads) return run->threads;
    unsigned asked = run->options.threads;
    if (asked <= 1) return run->threads = asked ? 1 : machine_default_threads();
    unsigned most = run->options.stress ? BREADTH_MAX_THREADS : machine_cpus();
    return run->threads = asked < most ? asked : most;
}

unsigned team_width(run *run, uint64_t work, uint64_t grain) {
    if (work < 2 * grain && !run->options.stress) return 1;
    const unsigned limit = team_limit(run);
    return team_gather(run, run->options.stress ? limit : (unsigned)least_of(work / grain, limit));
}

/* Each member passes the call on to a few more, so that none has to wake the whole team. */
static void pass_call_on(team *team, unsigned member) {
    const unsigned first = TREE_FANOUT * member + 1;
    for (unsigned next = first; next < first + TREE_FANOUT && next < team->members; next++)
        gate_advance(&team->calls[next]);
}

/* On a crowded machine the scheduler has its reasons, so a member insists only once in a while. */
static void avoid_cpu(int cpu, unsigned members, double *not_before) {
    static const double SECONDS_BETWEEN_MOVES = 0.005;
    if (sched_getcpu() != cpu || clock_seconds() < *not_before) return;
    leave_cpu(cpu, members);
    *not_before = clock_seconds() + SECONDS_BETWEEN_MOVES;
}

static void serve(team *team, unsigned member, unsigned ticket);

/* On the last member, which goes on serving as the first thread of the new region. */
static void open_nested_region(team *team, unsigned last, unsigned ticket) {
    omp_set_max_active_levels(omp_get_active_level() + 1);
#pragma omp parallel num_threads(team->members - last)
    if (omp_get_thread_num() == 0) {
        team->size = last + (unsigned)omp_get_num_threads();
        gate_advance(&team->done);
        serve(team, last, ticket);
    } else {
        serve(team, last + (unsigned)omp_get_thread_num(), 0);
    }
}

static void serve(team *team, unsigned member, unsigned ticket) {
    for (double not_before = 0;;) {
        gate_wait(&team->calls[member], ticket++);
        if (team->order == GROW) {
            open_nested_region(team, member, ticket);
            return;
        }
        pass_call_on(team, member);
        if (team->order == LEAVE) return;
        const unsigned members = team->members;
        avoid_cpu(team->first_cpu, members, &not_before);
        own_member = member;
        team->task(team->context, member, members);
        if (barrier_tree_arrive(&team->barrier, member, members)) gate_advance(&team->done);
    }
}

static void run_task(team *team, unsigned members, team_task *task, void *context) {
    team->order = WORK;
    team->members = members;
    team->task = task;
    team->context = context;
    team->first_cpu = sched_getcpu();
    pass_call_on(team, 0);
    const unsigned outer_member = own_member; /* this may be a job within another team's task */
    own_member = 0;
    task(context, 0, members);
    own_member = outer_member;
    if (!barrier_tree_arrive(&team->barrier, 0, members)) gate_wait(&team->done, team->done_seen++);
}

/* The first task of new members. Waiting for it to end yields this CPU to any that is queued on
 * it, which can then move away. */
static void do_nothing(void *context, unsigned member, unsigned members) {
    (void)context, (void)member, (void)members;
}

static void grow(team *team, unsigned width) {
    /* At least doubling keeps the nest shallow. */
    const unsigned wanted = (unsigned)least_of(most_of(width, 2 * team->size), team->limit);
    team->order = GROW;
    team->members = wanted;
    gate_advance(&team->calls[team->size - 1]);
    gate_wait(&team->done, team->done_seen++);
    if (team->size < wanted) team->limit = team->size;
    run_task(team, team->size, do_nothing, NULL);
}

unsigned team_gather(run *run, unsigned width) {
    team *team = run->team;
    if (team && width > team->size && team->size < team->limit) grow(team, width);
    return width > 1 ? (unsigned)least_of(width, team_limit(run)) : 1;
}

/* If the user has limited or placed OpenMP's threads, a nested region may get none. */
static bool can_grow(void) {
    return !omp_get_dynamic() && omp_get_thread_limit() == INT_MAX &&
           omp_get_proc_bind() == omp_proc_bind_false;
}

/* A forked child has none of the threads that OpenMP keeps, and would wait for them for ever. So
 * they are released first, and both sides start new ones. */
static void release_kept_threads(void) {
    omp_pause_resource_all(omp_pause_soft);
    last_width = 0;
}

static void prepare_for_forks(void) { pthread_atfork(release_kept_threads, NULL, NULL); }

static void lead(run *run, unsigned asked, void (*body)(void *context), void *context) {
    team *team = run->team;
    team->size = (unsigned)omp_get_num_threads();
    if (team->size < asked) team->limit = team->size;
    run_task(team, team->size, do_nothing, NULL);
    body(context);
    team->order = LEAVE;
    team->members = team->size;
    pass_call_on(team, 0);
}

static void hold(run *run, unsigned size, void (*body)(void *context), void *context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare_for_forks);
    team team = {.limit = team_limit(run)};
    team.calls = memory_alloc(run, team.limit, sizeof(gate));
    barrier *nodes = memory_alloc(run, team.limit - 1, sizeof(barrier));
    if (!team.calls || !nodes) team.limit = 1; /* the body still runs, and finds the run failed */
    if (size > team.limit || !can_grow()) size = team.limit;
    const unsigned patience = team_patience(run);
    barrier_tree_init(&team.barrier, nodes, team.limit, patience);
    gate_init(&team.done, patience);
    for (unsigned member = 1; member < team.limit; member++)
        gate_init(&team.calls[member], patience);
    run->team = &team;
    pthread_t waker;
    const bool woke = size > 1 && last_width == 0 && wake_another_cpu(&waker);
#pragma omp parallel num_threads(size)
    if (omp_get_thread_num() == 0)
        lead(run, size, body, context);
    else
        serve(&team, (unsigned)omp_get_thread_num(), 0);
    if (woke) pthread_join(waker, NULL);
    run->team = NULL;
    last_width = run->most_threads;
    memory_free(run, team.calls);
    memory_free(run, nodes);
}

void team_hold(run *run, void (*body)(void *context), void *context) {
    if (run->team)
        body(context);
    else
        hold(run, (unsigned)most_of(last_width, 2), body, context);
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
    team *team = run->team;
    width = team_gather(run, width);
    if (width <= 1) {
        task(context, 0, 1);
    } else if (!team) {
        hold(run, width, run_lone_task, &(lone_task){run, width, task, context});
    } else {
        if (width > run->most_threads) run->most_threads = width;
        run_task(team, width, task, context);
    }
}

void team_barrier(run *run, unsigned members) {
    if (members > 1) barrier_tree_wait(&run->team->barrier, own_member, members);
}

bool team_poll(run *run, unsigned member) { return member == 0 ? run_poll(run) : run_ok(run); }
