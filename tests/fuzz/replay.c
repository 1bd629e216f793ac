/* Runs one target over its corpus, and over each input cut short at every byte. */
#include "fuzz.h"

#include <glob.h>

enum { MOST_BYTES = 4096 };

static bool replay(const char *target, const char *path) {
    uint8_t data[MOST_BYTES];
    FILE *file = fopen(path, "rb");
    require(file != NULL, path);
    size_t size = fread(data, 1, sizeof data, file);
    fclose(file);
    fprintf(stderr, "%s\n", path);
    for (size_t cut = 0; cut < size; cut++) fuzz_target(target, data, cut);
    return fuzz_target(target, data, size);
}

int main(int count, char **arguments) {
    require(count == 2, "usage: fuzz_replay TARGET, in its corpus folder");
    glob_t inputs;
    require(glob("*", 0, NULL, &inputs) == 0, "the corpus has inputs");
    bool any_accepted = false;
    for (size_t i = 0; i < inputs.gl_pathc; i++)
        any_accepted |= replay(arguments[1], inputs.gl_pathv[i]);
    globfree(&inputs);
    require(any_accepted, "some input gets through the whole parser");
    return 0;
}
