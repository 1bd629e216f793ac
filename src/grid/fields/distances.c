#include "grid/fields/distances.h"

#include "core/team.h"

enum { FILL_BYTES = 2 << 20 };

typedef struct fill {
    run *run;
    char *bytes;
    size_t size;
} fill;

static void fill_share(void *context, unsigned member, unsigned members) {
    const fill *fill = context;
    size_t end = team_share(fill->size, member + 1, members);
    for (size_t at = team_share(fill->size, member, members); at < end; at += FILL_BYTES) {
        if (!team_poll(fill->run, member)) return;
        memset(fill->bytes + at, UINT8_MAX, least_of(end - at, FILL_BYTES));
    }
}

bool distances_clear(run *run, distance_field field, uint64_t cells) {
    fill fill = {run, field.values, cells * field.bytes_each};
    team_run(run, team_width(run, fill.size, FILL_BYTES), fill_share, &fill);
    return run_ok(run);
}
