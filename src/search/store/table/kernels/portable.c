/* Permutes a row four bits at a time, by looking up where each group of four goes. */
#include "core/cpu.h"
#include "search/store/table/kernel.h"

typedef struct shuffle {
    page_row images[PAGE_SIDE / 4][16];
} shuffle;

INLINE void shuffle_prepare(shuffle *shuffle, const page_map *columns) {
    for (unsigned c = 0; c < PAGE_SIDE; c++) {
        page_row *image = &shuffle->images[columns->image[c] / 4][1 << columns->image[c] % 4];
        image->words[c / 64] = (uint64_t)1 << c % 64;
        image->words[1 - c / 64] = 0;
    }
    for (unsigned group = 0; group < PAGE_SIDE / 4; group++) {
        page_row *images = shuffle->images[group];
        images[0] = (page_row){0};
        for (unsigned bit = 2; bit < 16; bit *= 2)
            for (unsigned lower = 1; lower < bit; lower++)
                for (unsigned w = 0; w < 2; w++)
                    images[bit + lower].words[w] = images[bit].words[w] | images[lower].words[w];
    }
}

INLINE void shuffle_into(page_row *to, const page_row *from, const shuffle *shuffle) {
    page_row sum = *to;
    for (unsigned half = 0; half < 2; half++) {
        uint64_t bits = from->words[half];
        if (!bits) continue;
        for (unsigned group = 0; group < 16; group++) {
            const page_row *image = &shuffle->images[16 * half + group][bits >> 4 * group & 15];
            for (unsigned w = 0; w < 2; w++) sum.words[w] |= image->words[w];
        }
    }
    *to = sum;
}

#define KERNEL table_kernel_portable
#include "search/store/table/kernels/gather.h"
