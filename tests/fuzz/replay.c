/* Runs one target over its corpus, and over each input cut short at every byte. */
#include "fuzz.h"

#include <glob.h>

enum { MOST_BYTES = 4096 };

typedef bool fuzz_target(const uint8_t *data, size_t size);

static fuzz_target *target_named(const char *wanted) {
#define TARGET(name)                                                                               \
    if (strcmp(wanted, #name) == 0) return fuzz_##name;
#include "fuzz_targets.inc"
    return NULL;
}

static bool replay(fuzz_target *target, const char *path) {
    uint8_t data[MOST_BYTES];
    FILE *file = fopen(path, "rb");
    require(file != NULL, path);
    size_t size = fread(data, 1, sizeof data, file);
    fclose(file);
    fprintf(stderr, "%s\n", path);
    for (size_t cut = 0; cut < size; cut++) target(data, cut);
    return target(data, size);
}

int main(int count, char **arguments) {
    fuzz_target *target = count == 2 ? target_named(arguments[1]) : NULL;
    require(target != NULL, "usage: fuzz_replay TARGET, in its corpus folder");
    glob_t inputs;
    require(glob("*", 0, NULL, &inputs) == 0, "the corpus has inputs");
    bool any_accepted = false;
    for (size_t i = 0; i < inputs.gl_pathc; i++) any_accepted |= replay(target, inputs.gl_pathv[i]);
    globfree(&inputs);
    require(any_accepted, "some input gets through the whole parser");
    return 0;
}
