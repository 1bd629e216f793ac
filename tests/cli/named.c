/* Makes every file system one that has no unnamed files. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
int __real_open(const char *path, int flags, ...);
int __wrap_open(const char *path, int flags, ...);

int __wrap_open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if ((flags & O_TMPFILE) != O_TMPFILE) return __real_open(path, flags, mode);
    errno = EOPNOTSUPP;
    return -1;
}
// NOLINTEND(bugprone-reserved-identifier)
