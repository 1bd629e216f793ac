#include "io/maze/picture/colour_marks.h"

#include <stdlib.h>

enum { MOST_RUNS = 1 << 16 };

bool colour_marks_add(run *run, colour_marks *marks, hue hue, breadth_cell at, bool is_wall) {
    blot *blot = &marks->blots[hue];
    blot->pixels++;
    blot->walls += is_wall;
    if (hue == HUE_OTHER || blot->count == MOST_RUNS) return true;
    pixel_run *last = blot->count ? &blot->runs[blot->count - 1] : NULL;
    if (last && last->row == at.row && last->end == at.col) {
        last->end++;
        return true;
    }
    if (!memory_reserve(run, &blot->runs, &blot->capacity, blot->count + 1, sizeof *last))
        return false;
    blot->runs[blot->count++] = (pixel_run){at.row, at.col, at.col + 1};
    return true;
}

static int in_reading_order(const void *a, const void *b) {
    const pixel_run *left = a, *right = b;
    if (left->row != right->row) return left->row < right->row ? -1 : 1;
    return (left->first > right->first) - (left->first < right->first);
}

/* A dot, a disc or a square has no holes, and fills much of its bounding box. A route does not. */
bool colour_marks_find(colour_marks *marks, hue hue, bool is_lossy, breadth_cell *middle) {
    blot *blot = &marks->blots[hue];
    if (blot->count == 0 || blot->count == MOST_RUNS) return false;
    qsort(blot->runs, blot->count, sizeof *blot->runs, in_reading_order);
    uint64_t left = UINT64_MAX, right = 0, holes = 0;
    for (const pixel_run *run = blot->runs; run < blot->runs + blot->count; run++) {
        left = least_of(left, run->first);
        right = most_of(right, run->end);
        if (run > blot->runs)
            holes += run->row == run[-1].row ? run->first - run[-1].end
                                             : (run->row - run[-1].row - 1) * blot->pixels;
    }
    const uint64_t height = blot->runs[blot->count - 1].row - blot->runs[0].row + 1;
    if (holes > (is_lossy ? blot->pixels / 8 : 0) || 2 * blot->pixels <= height * (right - left))
        return false;
    uint64_t before = blot->pixels / 2;
    const pixel_run *centre = blot->runs;
    for (; before >= centre->end - centre->first; centre++) before -= centre->end - centre->first;
    *middle = (breadth_cell){centre->row, (centre->first + centre->end - 1) / 2};
    return true;
}

void colour_marks_free(run *run, colour_marks *marks) {
    for (hue hue = HUE_NONE; hue < HUES; hue++) memory_free(run, marks->blots[hue].runs);
}
