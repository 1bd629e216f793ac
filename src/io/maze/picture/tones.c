#include "io/maze/picture/tones.h"

#include <stdlib.h>

enum { FLATNESS = 2, TONE_WIDTH = 32, PIXELS_FOR_EACH_STRAY = 1000, HARD_STEP = 192 };

static bool is_mid_grey(uint8_t grey) { return !is_black(grey) && !is_white(grey); }

static void add_mid_greys(tones *tones, const uint8_t *greys, const uint8_t *above, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint8_t grey = greys[i];
        if (!is_mid_grey(grey)) continue;
        tones->mid_greys[grey]++;
        if (i == 0) continue;
        tones->flat[grey] += abs(grey - greys[i - 1]) <= FLATNESS &&
                             abs(grey - above[i]) <= FLATNESS &&
                             abs(grey - above[i - 1]) <= FLATNESS;
        tones->soft_edges += i + 1 < count && (grey - greys[i - 1]) * (greys[i + 1] - grey) > 0;
    }
}

bool tones_add(run *run, tones *tones, const uint8_t *greys, size_t first, size_t count) {
    if (first + count > tones->width &&
        !memory_extend(run, &tones->above, &tones->width, 2 * (first + count), 1))
        return false;
    uint8_t any_mid = is_mid_grey(greys[0]);
    uint32_t hard_edges = 0;
    for (size_t i = 1; i < count; i++) {
        any_mid |= is_mid_grey(greys[i]);
        hard_edges += abs(greys[i] - greys[i - 1]) > HARD_STEP;
    }
    tones->hard_edges += hard_edges;
    if (any_mid) add_mid_greys(tones, greys, tones->above + first, count);
    memcpy(tones->above + first, greys, count);
    return true;
}

bool tones_have_soft_edges(const tones *tones) { return 4 * tones->soft_edges > tones->hard_edges; }

/* Where edges are hard and the greys few, even one pixel is meant: it may be a whole cell. */
static bool is_exact(const tones *tones, bool is_lossy) {
    unsigned greys = 0;
    for (unsigned grey = 0; grey <= UINT8_MAX; grey++) greys += tones->mid_greys[grey] > 0;
    return !is_lossy && greys <= 2 && !tones_have_soft_edges(tones);
}

unsigned tones_count(const tones *tones, uint64_t pixels, bool is_lossy, unsigned *mid_grey) {
    const bool exact = is_exact(tones, is_lossy);
    uint64_t counts[UINT8_MAX + 1];
    memcpy(counts, exact ? tones->mid_greys : tones->flat, sizeof counts);
    unsigned count = (unsigned)tones->has_black + tones->has_white;
    for (*mid_grey = 0;; count++) {
        unsigned peak = TONE_WIDTH;
        for (unsigned grey = TONE_WIDTH; is_mid_grey((uint8_t)grey); grey++)
            if (counts[grey] > counts[peak]) peak = grey;
        uint64_t total = 0;
        for (unsigned grey = peak - TONE_WIDTH; grey <= peak + TONE_WIDTH; grey++) {
            total += counts[grey];
            counts[grey] = 0;
        }
        if (total <= (exact ? 0 : pixels / PIXELS_FOR_EACH_STRAY)) return count;
        if (!*mid_grey) *mid_grey = peak;
    }
}

void tones_free(run *run, tones *tones) { memory_free(run, tones->above); }
