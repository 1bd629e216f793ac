#include "puzzle/symmetry/group.h"

#include "core/fnv.h"

typedef struct lister {
    run *run;
    const points *points;
    symmetry_group *group;
    size_t most;
    uint32_t *slots; /* a symmetry's index plus one, by the hash of its steps */
    size_t slot_count;
    list chosen; /* the generators of those that are listed */
} lister;

static uint64_t hash_steps(const points *points, const uint16_t *symmetry) {
    return scramble(fnv_add(FNV_START, symmetry, points->steps * sizeof *symmetry));
}

static uint32_t *slot_for(const lister *l, const uint16_t *symmetry) {
    for (size_t at = hash_steps(l->points, symmetry);; at++) {
        uint32_t *slot = &l->slots[at & (l->slot_count - 1)];
        if (!*slot || memcmp(group_member(l->group, l->points, *slot - 1), symmetry,
                             l->points->steps * sizeof *symmetry) == 0)
            return slot;
    }
}

/* Room for one more, which counts only once it is kept. */
static uint16_t *draft(lister *l) {
    symmetry_group *group = l->group;
    const size_t width = l->points->width;
    return memory_reserve(l->run, &group->listed, &group->capacity, group->count + 1,
                          width * sizeof *group->listed)
               ? group->listed + group->count * width
               : NULL;
}

static void keep_if_new(lister *l, const uint16_t *drafted) {
    uint32_t *slot = slot_for(l, drafted);
    if (!*slot) *slot = (uint32_t)++l->group->count;
}

/* Lists every product of the chosen generators, unless there are too many. */
static bool close_list(lister *l, const uint16_t *generators) {
    const size_t width = l->points->width;
    for (size_t at = 0; at < l->group->count && l->group->count <= l->most; at++) {
        for (size_t i = 0; i < l->chosen.count && l->group->count <= l->most; i++) {
            uint16_t *product = draft(l);
            if (!product) return false;
            const uint16_t *first = group_member(l->group, l->points, at);
            const uint16_t *second = generators + l->chosen.items[i] * width;
            for (size_t k = 0; k < width; k++) product[k] = second[first[k]];
            keep_if_new(l, product);
        }
        if (!run_poll_every(l->run, at, 256)) return false;
    }
    return true;
}

/* Takes generators for as long as the subgroup that they make can be listed. */
static bool list_subgroup(lister *l, const automorphisms *found) {
    symmetry_group *group = l->group;
    uint16_t *identity = draft(l);
    if (!identity) return false;
    for (unsigned i = 0; i < l->points->width; i++) identity[i] = (uint16_t)i;
    keep_if_new(l, identity);
    for (size_t i = 0; i < found->count; i++) {
        const uint16_t *generator = found->generators + i * found->width;
        const size_t before = group->count;
        if (*slot_for(l, generator)) continue;
        if (!points_check_symmetry(l->run, l->points, generator) ||
            !list_push(l->run, &l->chosen, i) || !close_list(l, found->generators))
            return false;
        if (group->count <= l->most) continue;
        group->count = before;
        return true;
    }
    group->is_whole = true;
    return true;
}

/* Divides the automorphisms by those that fix every step. */
static bool find_order(run *run, coloured_graph *drawing, const points *points, group_order all,
                       double *order) {
    automorphisms idle = {0};
    for (unsigned step = 0; step < points->steps; step++) drawing_pin(drawing, step);
    if (!run_poll(run) || !automorphisms_find(run, drawing, PATIENCE_LONG, &idle)) return false;
    const uint64_t exact = order_quotient(all, idle.order);
    *order = exact == UINT64_MAX ? order_ratio(all, idle.order) : (double)exact;
    return true;
}

bool group_find(run *run, const points *points, size_t most, bool wants_order,
                symmetry_group *group) {
    *group = (symmetry_group){0};
    coloured_graph drawing = {0};
    automorphisms found = {.width = points->width};
    lister l = {run, points, group, most, .slot_count = (size_t)2 << bit_width(most)};
    l.slots = memory_zeroed(run, l.slot_count, sizeof *l.slots);
    if (l.slots && drawing_make(run, points, &drawing) &&
        automorphisms_find(run, &drawing, wants_order ? PATIENCE_LONG : PATIENCE_BRIEF, &found) &&
        list_subgroup(&l, &found)) {
        if (group->is_whole)
            group->order = (double)group->count;
        else if (wants_order)
            find_order(run, &drawing, points, found.order, &group->order);
    }
    drawing_free(run, &drawing);
    memory_free(run, found.generators);
    memory_free(run, l.slots);
    memory_free(run, l.chosen.items);
    return run_ok(run);
}

uint64_t group_fingerprint(const symmetry_group *group, const points *points) {
    uint64_t sum = 0;
    for (size_t i = 0; i < group->count; i++)
        sum += hash_steps(points, group_member(group, points, i));
    return sum;
}
