#include "core/slowdown.h"

static const double KEPT_OF_THE_PAST = 0.98;
static const double MOST_GAIN = 0.02, MOST_LOSS = 0.003; /* seconds; one hiccup is no verdict */
static const double ALONE_FOR_EACH_LOST = 8;

void slowdown_note(slowdown_guard *guard, unsigned width, uint64_t work, double now) {
    const double seconds = now - guard->now;
    guard->now = now;
    if (width == 1) {
        guard->lone_seconds = guard->lone_seconds * KEPT_OF_THE_PAST + seconds;
        guard->lone_work = guard->lone_work * KEPT_OF_THE_PAST + (double)work;
        return;
    }
    if (guard->lone_work == 0) {
        guard->alone_until = now + 1e-9; /* one round, to compare with */
        return;
    }
    guard->gain += (double)work * guard->lone_seconds / guard->lone_work - seconds;
    if (guard->gain > MOST_GAIN) guard->gain = MOST_GAIN;
    if (guard->gain > -MOST_LOSS) return;
    guard->alone_until = now - guard->gain * ALONE_FOR_EACH_LOST;
    guard->gain = 0;
}
