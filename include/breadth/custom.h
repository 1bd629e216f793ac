/* A space of the caller's own: states of a fixed number of bytes, and functions that step between
 * them. Search it with the calls in space.h.
 *
 * Wherever space.h has a state as a `const char *`, this space has a pointer to `state_bytes`
 * bytes, with no NUL after them. Two states are the same only if all their bytes are, so clear any
 * padding. The library's pointers are aligned for any type of that size that needs no more than 8.
 * A move is named by its place among the successors that were emitted, from "1".
 *
 * Threads. The functions are called by the calling thread and by the library's, many at once, in no
 * fixed order, and perhaps many times for one state. They may be called again by a later call on
 * the result, to verify it or list its edges. So they must be safe to run side by side, and give
 * the same for the same state every time. They must not throw or jump out.
 *
 * Failure. A function that returns any status but BREADTH_OK ends the call that it serves, which
 * returns that status, with the message that the function wrote in `error`. */
#ifndef BREADTH_CUSTOM_H
#define BREADTH_CUSTOM_H

#include <breadth/space.h>

#define BREADTH_MAX_STATE_BYTES 65536

/* Valid during the call that it is given to, on that thread. */
typedef struct breadth_emitter breadth_emitter;

/* Copies a state. Repeats do no harm. False if the search is stopping, for want of memory or any
 * other reason: more states would be ignored, and the function may as well return BREADTH_OK. */
BREADTH_API bool breadth_emit(breadth_emitter *emitter, const void *state);

/* Emits each state that is one step from `state`. */
typedef breadth_status breadth_step_function(const void *state, breadth_emitter *emitter,
                                             void *context, breadth_error *error);

/* Sets `*is_goal`, which starts out false. */
typedef breadth_status breadth_goal_function(const void *state, bool *is_goal, void *context,
                                             breadth_error *error);

/* A symmetry is a renaming of the states that maps steps to steps, and if there is a goal_test,
 * goals to goals. A class is all that a group of those makes of one state. This replaces a state
 * by the one that stands for its class, and returns how many states the class has. */
typedef uint64_t breadth_canonical_function(void *state, void *context);

/* No more than the fewest steps from one state to the other, or if `to` is NULL, to any state that
 * goal_test accepts. BREADTH_NO_LIMIT promises that there is no path. */
typedef uint64_t breadth_bound_function(const void *from, const void *to, void *context);

typedef struct breadth_custom {
    /* The fewer, the less memory a search takes. */
    size_t state_bytes;
    breadth_step_function *successors;
    /* Optional: emits exactly the states that have this one as a successor. A search for listed
     * goals can then grow from both ends. */
    breadth_step_function *predecessors;
    /* In place of that: a promise that every step can be undone in one. It also saves memory. */
    bool symmetric;
    /* Optional: a query that lists no goals then seeks the nearest state that passes this test,
     * instead of exploring. */
    breadth_goal_function *goal_test;
    void *context;
    /* Optional. Ranks and checkpoints know a space by this and by the fields that are
     * set above, so give it a new name whenever its steps change. */
    const char *name;
    /* Optional: a large search then keeps one state of each class, provided that its goals, or when
     * exploring its starts, make up whole classes. Counts and paths are still of states. */
    breadth_canonical_function *canonical;
    /* Optional: a search for a goal then leaves out the states that can be on no shortest path.
     * If either function is wrong, so may the answer be; breadth_space_verify() uses neither. */
    breadth_bound_function *lower_bound;
} breadth_custom;

static inline breadth_custom breadth_custom_defaults(void) {
    breadth_custom custom;
    memset(&custom, 0, sizeof custom);
    return custom;
}

BREADTH_API void breadth_custom_init(breadth_custom *custom, size_t size);

/* The context must outlive the space. */
BREADTH_API breadth_status breadth_space_from_custom(const breadth_custom *custom,
                                                     const breadth_options *options,
                                                     breadth_space **space, breadth_error *error);

#endif
