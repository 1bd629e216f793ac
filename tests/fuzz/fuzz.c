#include "fuzz.h"

#include <sys/mman.h>
#include <unistd.h>
#include <utf8proc.h>

stored_file store(const uint8_t *data, size_t size) {
    stored_file file = {.descriptor = memfd_create("input", 0)};
    require(write(file.descriptor, data, size) == (ssize_t)size, "the input can be stored");
    snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.descriptor);
    return file;
}

void require_text(const char *text) {
    for (int32_t code; *text;) {
        ptrdiff_t length = utf8proc_iterate((const uint8_t *)text, -1, &code);
        require(length > 0, "text is UTF-8");
        text += length;
    }
}

static void check_warning(const char *message, void *context) {
    (void)context;
    require_text(message);
}

bool accepted(const trial *t, breadth_status status, const void *loaded) {
    require((status == BREADTH_OK) == (loaded != NULL), "a handle comes with success alone");
    if (loaded || status == BREADTH_OUT_OF_MEMORY) return loaded != NULL;
    require(status == BREADTH_INVALID, t->error.message);
    require(strncmp(t->error.message, t->path, strlen(t->path)) == 0, t->error.message);
    require_text(t->error.message);
    return false;
}

bool try_reader(bool (*read)(trial *t), const char *format, const uint8_t *data, size_t size) {
    stored_file file = store(data, size);
    trial t = {file.path, breadth_read_options_defaults(), .options = breadth_options_defaults()};
    t.how.format = format;
    t.options.max_memory = 16 << 20;
    t.options.on_warning = check_warning;
    bool plainly = read(&t);
    t.how.invert = t.how.ends_given = true;
    t.how.encoding = "UTF-16";
    bool recoded = size % 4 == 0 && read(&t);
    close(file.descriptor);
    return plainly || recoded;
}
