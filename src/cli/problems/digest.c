#include "cli/problems/digest.h"

#include "cli/args/inputs.h"
#include "cli/support/process.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum { LANES = 4, BLOCK_WORDS = 8192 };

/* Files of answers store the outcome, so a change here would have their inputs solved again. */
static uint64_t mix(uint64_t sum, uint64_t word) {
    sum = (sum ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return sum ^ sum >> 32;
}

/* Several sums run side by side, which keeps up with the page cache. */
static bool add_file(uint64_t sums[LANES], const char *path) {
    const int file = is_stream(path) ? -1 : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    uint64_t block[BLOCK_WORDS + LANES];
    ssize_t got;
    while ((got = read(file, block, BLOCK_WORDS * sizeof *block)) > 0 && !interrupted()) {
        memset((char *)block + got, 0, LANES * sizeof *block);
        for (size_t i = 0; i * sizeof *block < (size_t)got; i += LANES)
            for (size_t lane = 0; lane < LANES; lane++)
                sums[lane] = mix(sums[lane], block[i + lane]);
        sums[0] = mix(sums[0], (uint64_t)got);
    }
    close(file);
    return got == 0;
}

void digest_input(const request *request, const char *path, char digest[DIGEST_SIZE]) {
    uint64_t sums[LANES] = {0}, all = 0;
    char picture[PATH_MAX] = "";
    *digest = '\0';
    if (!add_file(sums, path)) return;
    if (request->command == MAZE)
        breadth_maze_picture_path(path, &request->input.how, picture, sizeof picture);
    if (*picture && !add_file(sums, picture)) return;
    for (size_t lane = 0; lane < LANES; lane++) all = mix(all, sums[lane]);
    snprintf(digest, DIGEST_SIZE, "%016" PRIx64, all);
}
