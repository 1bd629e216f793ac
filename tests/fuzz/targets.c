#include "fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

stored_file store(const uint8_t *data, size_t size) {
    stored_file file = {.descriptor = memfd_create("input", 0)};
    require(write(file.descriptor, data, size) == (ssize_t)size, "the input can be stored");
    snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.descriptor);
    return file;
}

bool fuzz_target(const char *name, const uint8_t *data, size_t size) {
    static const struct {
        const char *name;
        bool (*run)(const uint8_t *data, size_t size);
    } others[] = {{"engines", fuzz_engines},
                  {"arguments", fuzz_arguments},
                  {"file_list", fuzz_file_list},
                  {"resume", fuzz_resume},
                  {"spec", fuzz_spec}};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (strcmp(name, others[i].name) == 0) return others[i].run(data, size);
    return fuzz_reader(name, data, size);
}
