/* Moves the bands so that each holds an even share of the frontier. */
#include "grid/flood.h"

enum { BINS = 2048 };

static band frontier_span(const flood *flood) {
    band span = {INT64_MAX, INT64_MIN};
    for (unsigned i = 0; i < flood->width; i++) {
        const list *frontier = &flood->lanes[i].frontier;
        for (size_t entry = 0; entry < frontier->count; entry++) {
            int64_t key = band_key(frontier->places[entry]);
            if (key < span.first) span.first = key;
            if (key >= span.end) span.end = key + 1;
        }
    }
    return span.first < span.end ? span : (band){0, 1};
}

static void draw_bands(flood *flood, unsigned width) {
    const band span = frontier_span(flood);
    const size_t total = flood_patches(flood);
    unsigned shift = 0;
    while ((span.end - span.first) >> shift >= BINS) shift++;
    uint32_t bins[BINS] = {0};
    for (unsigned i = 0; i < flood->width; i++) {
        const list *frontier = &flood->lanes[i].frontier;
        for (size_t entry = 0; entry < frontier->count; entry++)
            bins[(band_key(frontier->places[entry]) - span.first) >> shift]++;
    }
    size_t bin = 0, below = 0;
    for (unsigned i = 1; i < width; i++) {
        for (; bin < BINS && below < total * i / width; bin++) below += bins[bin];
        band *before = &flood->lanes[i - 1].band;
        before->end = span.first + (int64_t)(bin << shift);
        if (before->end < before->first + BAND_REACH) before->end = before->first + BAND_REACH;
        flood->lanes[i].band.first = before->end;
    }
}

static bool hand_over(flood *flood, unsigned from, unsigned width) {
    list *frontier = &flood->lanes[from].frontier;
    unsigned owner = from < width ? from : width - 1;
    for (size_t entry = frontier->count; entry--;) {
        const place at = frontier->places[entry];
        while (band_key(at) < flood->lanes[owner].band.first) owner--;
        while (band_key(at) >= flood->lanes[owner].band.end) owner++;
        if (owner == from) continue;
        list *to = &flood->lanes[owner].frontier;
        if (!list_reserve(flood->setup.run, to, to->count + 1, 1)) return false;
        to->places[to->count] = at;
        to->blocks[to->count++] = frontier->blocks[entry];
        list_remove(frontier, entry);
    }
    return true;
}

bool flood_deal(flood *flood, unsigned width) {
    const unsigned old_width = flood->width;
    flood->lanes[0].band.first = WHOLE_GRID.first;
    flood->lanes[width - 1].band.end = WHOLE_GRID.end;
    if (width == 1 && old_width == 1) return true;
    if (width > 1) draw_bands(flood, width);
    if (width > old_width) flood->width = width;
    for (unsigned i = 0; i < old_width; i++)
        if (!hand_over(flood, i, width)) return false;
    flood->width = width;
    return true;
}
