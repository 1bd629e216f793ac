#include "core/pace.h"

static const double KEPT_OF_THE_PAST = 0.98;
static const double MOST_GAIN = 0.02, MOST_LOSS = 0.003; /* seconds; one hiccup is no verdict */
static const double ALONE_FOR_EACH_LOST = 8;

void pace_note(pace *pace, unsigned width, uint64_t work, double now) {
    const double seconds = now - pace->now;
    pace->now = now;
    if (width == 1) {
        pace->lone_seconds = pace->lone_seconds * KEPT_OF_THE_PAST + seconds;
        pace->lone_work = pace->lone_work * KEPT_OF_THE_PAST + (double)work;
        return;
    }
    if (pace->lone_work == 0) {
        pace->alone_until = now + 1e-9; /* one round, to compare with */
        return;
    }
    pace->gain += (double)work * pace->lone_seconds / pace->lone_work - seconds;
    if (pace->gain > MOST_GAIN) pace->gain = MOST_GAIN;
    if (pace->gain > -MOST_LOSS) return;
    pace->alone_until = now - pace->gain * ALONE_FOR_EACH_LOST;
    pace->gain = 0;
}
