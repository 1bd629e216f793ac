#include "puzzle/symmetry/classes.h"

#include "core/team.h"

#include <math.h>

enum {
    /* Changes with the choice of canonical keys, which checkpoints hold. */
    CANONICAL_FORM = 1,
    MOST_UNASKED = 512,
    MOST_UNDER_STRESS = 4,
    WALKS = 64,
    /* There are about two to this power of different walks. */
    WALK_BITS = 32,
    /* As a multiple of a successor's cost in a search without symmetry. */
    IMAGE_COST = 3,
    /* Where each image must be unpacked, fewer save no time. */
    LEAST_WORTH_UNPACKING = 4
};

/* nauty takes some milliseconds at the first of these, and a second or so at the other. */
static const drawing_size MOST_DRAWN_UNASKED = {512, 1 << 14}, MOST_DRAWN = {1024, 1 << 17};

static bool refuse_size(run *run, bool all) {
    return all && run_fail(run, BREADTH_INVALID,
                           "the puzzle is too large for its symmetries to be found (see "
                           "{BREADTH_WANT_CLASSES})");
}

/* A state that many symmetries keep costs an image for each of them, and has a small class. So this
 * takes some walks about as long as a search could be deep, to see how common such states are. */
static bool pays(const classes *c) {
    const puzzle *puzzle = c->layout->orbits->puzzle;
    if (!c->canonizer.images && c->group.count < LEAST_WORTH_UNPACKING) return false;
    uint64_t images = 0, draws = 0, key[MOST_KEY_WORDS];
    for (unsigned walk = 0; walk < WALKS; walk++) {
        placement state[MOST_PLACES], after[MOST_PLACES];
        const size_t bytes = puzzle->places * sizeof *state;
        memcpy(state, c->points.centre, bytes);
        for (unsigned left = WALK_BITS / bit_width(puzzle->step_count | 1); left > 0; left--)
            if (puzzle_take_step(puzzle, state, FORWARD,
                                 (unsigned)(scramble(++draws) % puzzle->step_count), after))
                memcpy(state, after, bytes);
        if (same_placements(puzzle, state, c->points.centre)) continue;
        keys_pack(c->layout, state, key);
        const uint64_t ties = c->canonizer.choose(&c->canonizer, key).ties;
        images += ties * (ties - 1);
    }
    return IMAGE_COST * images <= WALKS * c->group.count;
}

static bool find(run *run, classes *c, const key_layout *layout, const uint64_t *centre,
                 symmetry_use use) {
    const bool all = use.all;
    const size_t most_listed = !all ? MOST_UNASKED : use.stress ? MOST_UNDER_STRESS : MOST_LISTED;
    const drawing_size limit = all ? MOST_DRAWN : MOST_DRAWN_UNASKED;
    const size_t most = least_of(canonizer_capacity(layout), most_listed);
    c->layout = layout;
    if (most == 0 || points_width(layout->orbits) > 2 * (size_t)MOST_PLACES)
        return refuse_size(run, all);
    placement state[MOST_PLACES];
    keys_unpack(layout, centre, state);
    if (!points_make(run, &c->points, layout->orbits, state)) return false;
    const drawing_size size = drawing_measure(&c->points, limit.arrows);
    if (size.moved_points > limit.moved_points || size.arrows > limit.arrows)
        return refuse_size(run, all);
    if (!group_find(run, &c->points, most, all, &c->group)) return false;
    if (all && !c->group.is_whole) {
        if (!isfinite(c->group.order)) return refuse_size(run, all);
        c->labeller = labeller_new(run, layout, &c->points);
        return c->labeller;
    }
    if (!all && c->group.count <= 1) return false;
    return canonizer_prepare(run, &c->canonizer, layout, &c->points, &c->group) &&
           (all || use.stress || pays(c));
}

classes *classes_find(run *run, const key_layout *layout, const uint64_t *centre,
                      symmetry_use use) {
    classes *found = memory_zeroed(run, 1, sizeof *found);
    if (found && find(run, found, layout, centre, use)) return found;
    classes_free(run, found);
    return NULL;
}

void classes_free(run *run, classes *classes) {
    if (!classes) return;
    canonizer_free(run, &classes->canonizer);
    labeller_free(run, classes->labeller);
    memory_free(run, classes->group.listed);
    points_free(run, &classes->points);
    memory_free(run, classes);
}

uint32_t classes_fingerprint(const classes *classes) {
    const uint64_t form = CANONICAL_FORM + (classes->labeller ? automorphisms_version() : 0);
    return (uint32_t)scramble(group_fingerprint(&classes->group, &classes->points) + form) | 1;
}

uint64_t classes_symmetries_used(const classes *classes) {
    if (!classes->labeller) return classes->group.count;
    return classes->group.order < 0x1p64 ? (uint64_t)classes->group.order : UINT64_MAX;
}

bool classes_cover(const classes *classes, const uint64_t *key) {
    const key_layout *layout = classes->layout;
    const points *points = &classes->points;
    placement state[MOST_PLACES], image[MOST_PLACES];
    keys_unpack(layout, key, state);
    for (size_t i = 1; i < classes->group.count && layout->follower_count; i++) {
        points_map_state(points, group_member(&classes->group, points, i), state, image);
        if (!keys_can_hold(layout, image)) return false;
    }
    return true;
}

void classes_canonize(const classes *classes, uint64_t *key) {
    if (classes->labeller)
        labeller_choose(classes->labeller, key);
    else
        classes->canonizer.choose(&classes->canonizer, key);
}

/* A bit for each of the next 64 keys that its first field does not show to be canonical. A branch
 * for each could not be predicted. */
static uint64_t find_unsettled(const canonizer *c, const uint64_t *keys, size_t count) {
    uint64_t unsettled = 0;
    for (size_t i = 0; i < least_of(count, 64); i++, keys += c->layout->words)
        unsettled |= (uint64_t)(!c->settles || !c->settles[*keys & c->readers->masks[0]]) << i;
    return unsettled;
}

static bool label_successors(const classes *classes, size_t first, successors *out) {
    for (size_t i = first; i < out->count; i++) {
        out->hints[i] = 0;
        if (!labeller_choose(classes->labeller, out->keys.items + i * classes->layout->words) ||
            !team_poll(out->run, out->member))
            return false;
    }
    return true;
}

bool classes_canonize_successors(const classes *classes, size_t first, successors *out) {
    if (classes->labeller) return label_successors(classes, first, out);
    const canonizer *c = &classes->canonizer;
    const size_t words = c->layout->words;
    for (; first < out->count; first += 64) {
        uint64_t *keys = out->keys.items + first * words;
        for (uint64_t left = find_unsettled(c, keys, out->count - first); left; left &= left - 1) {
            const size_t i = (size_t)__builtin_ctzll(left);
            const unsigned symmetry = c->choose(c, keys + i * words).symmetry;
            uint32_t *hint = &out->hints[first + i]; /* 1 + a step, or 0 */
            if (*hint) *hint = 1U + group_member(c->group, c->points, symmetry)[*hint - 1];
        }
    }
    return true;
}

uint64_t classes_weigh(const classes *classes, const uint64_t *keys, size_t count) {
    const canonizer *c = &classes->canonizer;
    const size_t words = classes->layout->words, order = classes->group.count;
    uint64_t states = 0, key[MOST_KEY_WORDS];
    if (classes->labeller) {
        for (size_t i = 0; i < count; i++)
            states += labeller_weigh(classes->labeller, keys + i * words);
        return states;
    }
    states = count * order;
    for (size_t first = 0; first < count; first += 64) {
        const uint64_t *block = keys + first * words;
        for (uint64_t left = find_unsettled(c, block, count - first); left; left &= left - 1) {
            for (size_t w = 0; w < words; w++)
                key[w] = block[(size_t)__builtin_ctzll(left) * words + w];
            const unsigned ties = c->choose(c, key).ties;
            if (ties > 1) states -= order - order / ties;
        }
    }
    return states;
}
