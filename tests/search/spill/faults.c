/* Brings about a fault at each call in turn that makes, writes or reads a spilled file. No fault
 * may give a wrong count, lose the levels that were saved, or leave a file. */
#include "search/checkpoint/searches.h"

#include <breadth/puzzle.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/wait.h>

typedef enum fault {
    NONE,
    FULL_DISK,
    FAILED_WRITE,
    FLIPPED_BIT,
    FAILED_READ,
    LOST_FOLDER,
    KILL
} fault;
enum { KILLED = 77 };

static _Thread_local struct {
    fault fault;
    size_t strike_at, calls;
    bool names_needed; /* as on a network file system */
} disk;

static bool strikes(fault fault) {
    if (disk.fault != fault) return false;
    const size_t call = disk.calls++;
    return fault == FULL_DISK ? call >= disk.strike_at : call == disk.strike_at;
}

static bool is_spilled(int file) { return (fcntl(file, F_GETFL) & O_ACCMODE) == O_RDWR; }

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
int __real_openat(int folder, const char *name, int flags, ...);
int __wrap_openat(int folder, const char *name, int flags, ...);
ssize_t __real_pwrite(int file, const void *bytes, size_t count, off_t offset);
ssize_t __wrap_pwrite(int file, const void *bytes, size_t count, off_t offset);
ssize_t __real_pread(int file, void *bytes, size_t count, off_t offset);
ssize_t __wrap_pread(int file, void *bytes, size_t count, off_t offset);

int __wrap_openat(int folder, const char *name, int flags, ...) {
    if ((flags & O_TMPFILE) == O_TMPFILE) {
        if (strikes(LOST_FOLDER)) rmdir("spilled");
        errno = disk.names_needed ? EOPNOTSUPP : ENOSPC;
        if (disk.names_needed || strikes(FULL_DISK)) return -1;
    }
    return __real_openat(folder, name, flags, 0600);
}

/* Every read and write is short. */
ssize_t __wrap_pwrite(int file, const void *bytes, size_t count, off_t offset) {
    if (strikes(KILL)) _exit(KILLED);
    errno = disk.fault == FULL_DISK ? ENOSPC : EIO;
    if (strikes(FULL_DISK) || strikes(FAILED_WRITE)) return -1;
    const ssize_t written = __real_pwrite(file, bytes, count > 100 ? count - 3 : count, offset);
    if (written <= 0 || !strikes(FLIPPED_BIT)) return written;
    const size_t at = disk.strike_at * 7 % (size_t)written;
    const unsigned char flipped =
        ((const unsigned char *)bytes)[at] ^ (unsigned char)(1 << disk.strike_at % 8);
    return __real_pwrite(file, &flipped, 1, offset + (off_t)at) == 1 ? written : -1;
}

ssize_t __wrap_pread(int file, void *bytes, size_t count, off_t offset) {
    const bool fails = disk.fault == FAILED_READ && is_spilled(file) && strikes(FAILED_READ);
    errno = EIO;
    return fails ? -1 : __real_pread(file, bytes, count > 100 ? count - 3 : count, offset);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

typedef struct subject {
    breadth_space *space;
    const char *start;
    breadth_space_query query;
    uint64_t answer;
} subject;

enum { SUBJECTS = 3 };

/* Levels in a set, a path, and levels in a table. */
static void make_subject(subject *made, unsigned kind) {
    static const char *const goal = "bbbaaa";
    made->space = kind < 2 ? rules_from("ab ba b b", 0) : puzzle_from("burnt:5");
    made->start = kind < 2 ? "aaabbb" : breadth_puzzle_solved(made->space);
    made->query =
        query_for(&made->start, kind == 1 ? &goal : NULL, BREADTH_WANT_LEVELS | BREADTH_WANT_PATH);
    made->answer = right_answer(made->space, &made->query);
}

static const conditions SPILLING = {.threads = 1, .spills = true, .unsaved = true};

/* Returns the runs that the fault ended, which it must do with this status and message. */
static unsigned strike_each_call(const subject *subject, fault fault, breadth_status status,
                                 const char *message) {
    unsigned ended = 0;
    /* The first call is the trial of the folder. */
    for (size_t call = fault == FULL_DISK || fault == LOST_FOLDER, struck = true; struck; call++) {
        conditions how = SPILLING;
        how.seconds = 600;
        how.unsaved = status != BREADTH_OUT_OF_MEMORY || call % 16;
        disk.fault = fault, disk.strike_at = call, disk.calls = 0;
        const outcome outcome = run_saving(subject->space, &subject->query, how);
        struck = disk.calls > call;
        disk.fault = NONE;
        assert_int_equal(count_spilled(), 0);
        if (outcome.status == BREADTH_OK) {
            assert_int_equal(outcome.answer, subject->answer);
        } else {
            if (outcome.status != status || !strstr(outcome.error.message, message))
                fail_msg("%s", outcome.error.message);
            assert_memory_equal(outcome.error.message, "spilled: ", strlen("spilled: "));
            if (!how.unsaved)
                assert_int_equal(
                    finish(subject->space, &subject->query, subject->answer).resumed_at,
                    outcome.depth);
            ended++;
        }
        remove_saved();
    }
    return ended;
}

static void strike_each_subject(fault fault, breadth_status status, const char *message) {
    for (unsigned kind = 0; kind < SUBJECTS; kind++) {
        subject subject;
        make_subject(&subject, kind);
        assert_true(strike_each_call(&subject, fault, status, message) > 8);
        breadth_space_free(subject.space);
    }
}

static void a_write_that_fails_is_a_stop(void **state) {
    (void)state;
    strike_each_subject(FULL_DISK, BREADTH_OUT_OF_MEMORY, "No space left");
    strike_each_subject(FAILED_WRITE, BREADTH_OUT_OF_MEMORY, "Input/output error");
    strike_each_subject(LOST_FOLDER, BREADTH_OUT_OF_MEMORY, "No such file");
}

static void what_cannot_be_read_back_is_an_error(void **state) {
    (void)state;
    strike_each_subject(FLIPPED_BIT, BREADTH_IO_FAILED, "damaged");
    strike_each_subject(FAILED_READ, BREADTH_IO_FAILED, "Input/output error");
}

static void a_kill_leaves_nothing(void **state) {
    (void)state;
    subject subject;
    make_subject(&subject, 1);
    for (int status = -1, call = 0; status != 0; call += 5) {
        const pid_t child = fork();
        if (child == 0) {
            disk.fault = KILL, disk.strike_at = (size_t)call, disk.calls = 0,
            disk.names_needed = call % 2;
            _exit(run_saving(subject.space, &subject.query, SPILLING).answer != subject.answer);
        }
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true((status == 0 && call > 20) ||
                    (WIFEXITED(status) && WEXITSTATUS(status) == KILLED));
        assert_int_equal(count_spilled(), 0);
    }
    breadth_space_free(subject.space);
}

static void *search_again_and_again(void *context) {
    const subject *subject = context;
    bool right = true;
    for (unsigned i = 0; i < 20; i++) {
        disk.names_needed = i % 2;
        right &= run_saving(subject->space, &subject->query, SPILLING).answer == subject->answer;
    }
    return right ? context : NULL;
}

static void searches_share_a_folder_with_other_files(void **state) {
    (void)state;
    write_text("spilled/breadth-notes", "mine");
    subject subjects[SUBJECTS];
    pthread_t threads[SUBJECTS];
    for (unsigned i = 0; i < SUBJECTS; i++) make_subject(&subjects[i], i);
    for (unsigned i = 0; i < SUBJECTS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, search_again_and_again, &subjects[i]),
                         0);
    for (unsigned i = 0; i < SUBJECTS; i++) {
        void *right;
        assert_int_equal(pthread_join(threads[i], &right), 0);
        assert_non_null(right);
        breadth_space_free(subjects[i].space);
    }
    struct stat about;
    assert_int_equal(count_spilled(), 1);
    assert_true(stat("spilled/breadth-notes", &about) == 0 && about.st_size == 4);
}

static void a_bad_folder_is_refused_before_the_search(void **state) {
    (void)state;
    subject subject;
    make_subject(&subject, 0);
    write_text("spilled", "a file");
    const outcome outcome = run_saving(subject.space, &subject.query, SPILLING);
    assert_int_equal(outcome.status, BREADTH_INVALID);
    assert_string_equal(outcome.error.message, "spilled: cannot spill there: Not a directory");
    assert_int_equal(outcome.levels_reported, 0);
    breadth_space_free(subject.space);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_write_that_fails_is_a_stop),
        scratch_test(what_cannot_be_read_back_is_an_error),
        scratch_test(a_kill_leaves_nothing),
        scratch_test(searches_share_a_folder_with_other_files),
        scratch_test(a_bad_folder_is_refused_before_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
