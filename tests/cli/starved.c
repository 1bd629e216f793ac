/* Linked into a copy of the command: its own allocation number $REFUSE, from 0, fails. Reaching
 * that one creates the file "refused". tests/api does the same to the libraries. */
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *wrap_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *real_realloc(void *block, size_t bytes) __asm__("__real_realloc");
void *wrap_realloc(void *block, size_t bytes) __asm__("__wrap_realloc");
__typeof__(vasprintf) real_vasprintf __asm__("__real_vasprintf"), wrap_vasprintf
    __asm__("__wrap_vasprintf");

/* Sequentially consistent, since speed does not matter here. */
static atomic_ulong requests;

static bool refuses(void) {
    const char *number = getenv("REFUSE");
    if (!number || requests++ != strtoul(number, NULL, 10)) return false;
    close(creat("refused", 0600));
    return true;
}

void *wrap_calloc(size_t count, size_t size) { return refuses() ? NULL : real_calloc(count, size); }

void *wrap_realloc(void *block, size_t bytes) {
    return refuses() ? NULL : real_realloc(block, bytes);
}

int wrap_vasprintf(char **text, const char *format, va_list arguments) {
    return refuses() ? -1 : real_vasprintf(text, format, arguments);
}
