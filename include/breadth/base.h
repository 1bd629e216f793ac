/* What every call shares: statuses, messages, and how it may use the machine.
 *
 * - The library never prints and never exits. Its only global state is a note of the machine's
 *   limits.
 * - A call that can fail returns a status and fills the caller's breadth_error, which may be NULL.
 *   On failure it sets its output handle to NULL, unless it says otherwise.
 * - Take a struct from its _defaults() function if it has one, and the program still compiles when
 *   a later release adds fields. Languages that cannot call an inline function give the struct and
 *   its size to _init(), which does the same.
 * - Every _free() function accepts NULL. */
#ifndef BREADTH_BASE_H
#define BREADTH_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
#define BREADTH_API extern "C" __attribute__((visibility("default")))
#else
#define BREADTH_API __attribute__((visibility("default")))
#endif

#define BREADTH_NO_LIMIT UINT64_MAX
#define BREADTH_MAX_THREADS 1024

typedef enum breadth_status {
    BREADTH_OK = 0,
    BREADTH_INVALID = 1,       /* a bad argument, or a missing, empty or malformed input */
    BREADTH_IO_FAILED = 2,     /* a read, a write or an exchange between ranks failed */
    BREADTH_OUT_OF_MEMORY = 3, /* max_memory was reached, or the system refused */
    BREADTH_TIMED_OUT = 4,
    BREADTH_CANCELLED = 5,
    BREADTH_WRONG_ANSWER = 6 /* from the _verify() functions */
} breadth_status;

typedef struct breadth_error {
    char message[1024];
} breadth_error;

/* The instruction set of the grid search. All give the same results. */
typedef enum breadth_kernel {
    BREADTH_KERNEL_AUTO = 0, /* BREADTH_KERNEL in the environment, else the CPU's best */
    BREADTH_KERNEL_PORTABLE = 1,
    BREADTH_KERNEL_AVX2 = 2,
    BREADTH_KERNEL_AVX512 = 3
} breadth_kernel;

/* Owned by the library, and valid during the callback. */
typedef struct breadth_progress {
    const char *activity; /* such as "reading" or "searching" */
    double seconds;       /* since the call began */
    double share_done;    /* 0 to 1, or negative when unknown */
    uint64_t depth;
    uint64_t states; /* may be an estimate */
    uint64_t memory; /* bytes held */
    uint64_t disk;   /* bytes spilled, and not yet deleted */
} breadth_progress;

/* How one call may use the machine. NULL stands for the defaults. */
typedef struct breadth_options {
    /* At most this many threads, and no more than there are CPUs. 0: breadth_default_threads(). */
    unsigned threads;
    breadth_kernel kernel;
    /* Bytes that the call may hold, its problem included. 0: breadth_default_memory(). */
    uint64_t max_memory;
    /* 0: none. */
    double timeout_seconds;
    /* For testing: use all of `threads` however few the CPUs and however thin the frontier, and
     * work in tiny batches. Slower, with the same results. */
    bool stress;
    /* Called on the calling thread, some 20 times a second in long work. Return false to cancel. */
    bool (*on_progress)(const breadth_progress *progress, void *context);
    /* Called on the calling thread about input that is legal but may not be what was meant. */
    void (*on_warning)(const char *message, void *context);
    void *context;
    /* Messages name a setting as this API does, as in "see max_memory". A program whose users know
     * it by another name lists pairs here, such as "max_memory", "--limit", and then NULL. */
    const char *const *setting_names;
    /* With BREADTH_WANT_LEVELS: called on the calling thread as each level is completed. */
    void (*on_level)(uint64_t level, uint64_t states, void *context);
} breadth_options;

static inline breadth_options breadth_options_defaults(void) {
    breadth_options options;
    memset(&options, 0, sizeof options);
    return options;
}

BREADTH_API void breadth_options_init(breadth_options *options, size_t size);

/* "MAJOR.MINOR.PATCH" */
BREADTH_API const char *breadth_version(void);

/* The CPUs that this process may use, within its affinity mask, its container's quotas and what
 * `ulimit` leaves for threads. */
BREADTH_API unsigned breadth_available_cpus(void);

/* OMP_NUM_THREADS if it is set, but no more than breadth_available_cpus(). */
BREADTH_API unsigned breadth_default_threads(void);

/* A little under what the machine, the container and `ulimit -v` allow, in bytes. */
BREADTH_API uint64_t breadth_default_memory(void);

/* The same for each of several processes, which share all but `ulimit -v`. */
BREADTH_API uint64_t breadth_default_memory_among(unsigned processes);

/* The kernel that a search given `wanted` would run. Fails if this CPU lacks it. */
BREADTH_API breadth_status breadth_kernel_choose(breadth_kernel wanted, breadth_kernel *chosen,
                                                 breadth_error *error);

/* "auto", "portable", "avx2" or "avx512" */
BREADTH_API const char *breadth_kernel_name(breadth_kernel kernel);

#endif
