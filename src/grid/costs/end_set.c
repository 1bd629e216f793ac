#include "grid/costs/end_set.h"

#include "core/memory.h"

static bool add_ends(void *context, point first, uint64_t cells) {
    end_set *set = context;
    for (; cells; cells &= cells - 1) {
        const point at = {first.layer, first.row, first.col + (uint64_t)__builtin_ctzll(cells)};
        const uint64_t bit = point_index(point_minus(at, set->bounds.first), box_size(set->bounds));
        set->bits[bit / 64] |= UINT64_C(1) << bit % 64;
    }
    return true;
}

bool end_set_make(run *run, const breadth_grid *grid, const grid_ends *ends, end_set *set) {
    *set = (end_set){ends->bounds, NULL};
    if (!ends->several) return true;
    set->bits =
        memory_zeroed(run, words_for(point_count(box_size(set->bounds))), sizeof *set->bits);
    return set->bits && ends_visit(run, grid, ends->given, add_ends, set);
}

void end_set_free(run *run, end_set *set) {
    memory_free(run, set->bits);
    set->bits = NULL;
}
