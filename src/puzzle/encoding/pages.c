#include "puzzle/encoding/pages.h"

enum {
    MOST_PAGED_PLACES = 64,
    MOST_MEMBERS = 6, /* of a group */
    /* A group of PAGE_SIDE orders or fewer has at most 4^6 codes. */
    MOST_CODES = 4096,
    /* Each page costs dozens of bytes, so unless they are few, they must hold this many states. */
    FEW_PAGES = 4096,
    LEAST_PAGE_STATES = 24,
    /* A page's pieces are class * CLASS_UNIT + member, where members count within a group. */
    CLASS_UNIT = 8
};

enum { COLUMN_GROUP, ROW_GROUP, NO_GROUP };

/* Pieces of one orbit. An order of them is a sequence of kinds, or as a code, those digits. */
typedef struct group {
    unsigned members, kinds, orders;
    uint8_t order_kinds[PAGE_SIDE + 1][MOST_MEMBERS];
    uint8_t piece_of_kind[MOST_MEMBERS];
    uint8_t index_of_code[MOST_CODES];
    page_map *maps;
} group;

/* Pieces that a page does not tell apart: a group, or identical pieces. The places that they fill,
 * among those that earlier classes leave in the orbit, are one digit of the page's number. */
typedef struct piece_class {
    unsigned members, group;
    unsigned piece; /* unless it is a group */
    uint64_t weight, radix;
} piece_class;

typedef struct pages {
    numbering numbering;
    const key_layout *layout;
    const orbits *orbits;
    group groups[2];
    piece_class classes[MOST_PAGED_PLACES];
    uint8_t class_ends[MOST_PAGED_PLACES]; /* for each orbit */
    /* For each local piece. */
    uint8_t group_of[MOST_PAGED_PLACES], kind_in_group[MOST_PAGED_PLACES];
    uint8_t class_of[MOST_PAGED_PLACES];
    /* For each rank: its twist is a digit too, unless the weight is 0. */
    uint64_t twist_weights[MOST_PAGED_PLACES];
    uint64_t binomials[MOST_PAGED_PLACES + 1][MOST_PAGED_PLACES + 1];
    state_number *starts;
} pages;

/* Takes the rarest pieces that are still free, and returns how many orders they have. */
static unsigned try_group(const pages *p, const orbit *orbit, uint64_t *chosen) {
    const orbits *orbits = p->orbits;
    unsigned members = 0, orders = 1;
    *chosen = 0;
    for (unsigned copies = 1; copies < MOST_MEMBERS; copies++) {
        /* Which slides are possible depends on the blank, so a page must fix it. */
        for (unsigned kind = is_sliding(orbits->puzzle); kind < orbit->kinds; kind++) {
            unsigned piece = orbit->first + kind;
            if (orbits->copies[piece] != copies || p->group_of[piece] != NO_GROUP) continue;
            if (members + copies > MOST_MEMBERS ||
                orders * p->binomials[members + copies][copies] > PAGE_SIDE)
                return orders;
            members += copies;
            orders *= (unsigned)p->binomials[members][copies];
            *chosen |= (uint64_t)1 << piece;
        }
    }
    return orders;
}

static void choose_group(pages *p, unsigned which) {
    const orbits *orbits = p->orbits;
    group *group = &p->groups[which];
    uint64_t best = 0, chosen;
    group->orders = 1;
    for (unsigned i = 0; i < orbits->count; i++) {
        unsigned orders = try_group(p, &orbits->list[i], &chosen);
        if (orders <= group->orders) continue;
        group->orders = orders;
        best = chosen;
    }
    for (; best; best &= best - 1, group->kinds++) {
        unsigned piece = (unsigned)__builtin_ctzll(best);
        p->group_of[piece] = (uint8_t)which;
        p->kind_in_group[piece] = (uint8_t)group->kinds;
        group->piece_of_kind[group->kinds] = (uint8_t)piece;
        for (unsigned i = 0; i < orbits->copies[piece]; i++)
            group->order_kinds[0][group->members++] = (uint8_t)group->kinds;
    }
}

/* Gives the next digit its weight. The count stops growing once it is too large. */
static uint64_t add_digit(uint64_t *count, uint64_t radix) {
    uint64_t weight = *count;
    *count = radix < NO_PAGE && weight < NO_PAGE ? weight * radix : NO_PAGE;
    return weight;
}

/* Returns the count of pages. */
static uint64_t choose_digits(pages *p) {
    const orbits *orbits = p->orbits;
    uint64_t count = 1;
    unsigned classes = 0, group_classes[2] = {NOWHERE, NOWHERE};
    for (unsigned o = 0; o < orbits->count; o++) {
        const orbit *orbit = &orbits->list[o];
        unsigned first_class = classes, free_places = orbit->size;
        for (unsigned piece = orbit->first; piece < orbit->first + orbit->kinds; piece++) {
            unsigned group = p->group_of[piece];
            if (group != NO_GROUP && group_classes[group] == NOWHERE)
                group_classes[group] = classes++;
            unsigned class = group == NO_GROUP ? classes++ : group_classes[group];
            p->class_of[piece] = (uint8_t) class;
            p->classes[class].members += orbits->copies[piece];
            p->classes[class].group = group;
            p->classes[class].piece = piece;
        }
        p->class_ends[o] = (uint8_t)classes;
        for (piece_class *class = p->classes + first_class; class < p->classes + classes;
             class ++) {
            class->radix = p->binomials[free_places][class->members];
            class->weight = add_digit(&count, class->radix);
            free_places -= class->members;
        }
        /* The last twist may follow from their sum. */
        unsigned free_twists = orbit->size - (orbit->twist_modulus == orbit->twists);
        for (unsigned i = 0; i < free_twists && orbit->twists > 1; i++)
            p->twist_weights[orbit->first + i] = add_digit(&count, orbit->twists);
    }
    return count;
}

/* Counts the earlier members that are greater, to extend a Lehmer code of `count` members. */
static unsigned extend_code(unsigned code, unsigned count, unsigned *seen, unsigned member) {
    static const uint8_t bit_counts[32] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                                           1, 2, 2, 3, 2, 3, 3, 4, 2, 3, 3, 4, 3, 4, 4, 5};
    *seen |= 1U << member;
    return code * (count + 1) + bit_counts[*seen >> (member + 1)];
}

/* The page that a state of classes is in, and how each group's members have been reordered. */
static page_link rank_page(const pages *p, const placement *state) {
    const orbits *orbits = p->orbits;
    uint8_t filled[MOST_PAGED_PLACES] = {0};
    unsigned codes[NO_GROUP + 1] = {0}, seen[NO_GROUP + 1] = {0};
    uint64_t page = 0;
    for (unsigned o = 0, rank = 0; o < orbits->count; o++) {
        for (unsigned end = rank + orbits->list[o].size; rank < end; rank++) {
            placement held = state[orbits->places[rank]];
            unsigned index = held.piece / CLASS_UNIT, position = 0;
            const piece_class *class = &p->classes[index];
            for (unsigned c = o ? p->class_ends[o - 1] : 0; c < p->class_ends[o]; c++)
                position += c >= index ? filled[c] : 0;
            codes[class->group] = extend_code(codes[class->group], filled[index],
                                              &seen[class->group], held.piece % CLASS_UNIT);
            /* The combinatorial number system. */
            page += class->weight * p->binomials[position][++filled[index]] +
                    held.twist * p->twist_weights[rank];
        }
    }
    return (page_link){(uint32_t)page, (uint16_t)codes[ROW_GROUP], (uint16_t)codes[COLUMN_GROUP]};
}

/* Puts a class in some of the free places, and leaves the others at the front of the list. */
static void place_class(const pages *p, unsigned index, uint32_t page, uint16_t *free_places,
                        unsigned free_count, placement *state) {
    const piece_class *class = &p->classes[index];
    uint64_t digit = page / (uint32_t) class->weight % (uint32_t) class->radix;
    for (unsigned left = class->members, at = free_count; left > 0;) {
        if (p->binomials[--at][left] > digit) continue;
        digit -= p->binomials[at][left--];
        unsigned member = class->group == NO_GROUP ? 0 : left;
        state[free_places[at]].piece = (uint16_t)(index * CLASS_UNIT + member);
        for (unsigned i = at; i + 1 < free_count; i++) free_places[i] = free_places[i + 1];
    }
}

/* The state of classes in which the members of each group are in order. */
static void unrank_page(const pages *p, uint32_t page, placement *state) {
    const orbits *orbits = p->orbits;
    for (unsigned o = 0, index = 0; o < orbits->count; o++) {
        const orbit *orbit = &orbits->list[o];
        const uint16_t *places = orbits->places + orbit->first;
        uint16_t free_places[MOST_PAGED_PLACES];
        memcpy(free_places, places, orbit->size * sizeof *places);
        for (unsigned count = orbit->size; index < p->class_ends[o]; index++) {
            place_class(p, index, page, free_places, count, state);
            count -= p->classes[index].members;
        }
        unsigned missing = orbit->twist_sum + orbit->size * orbit->twists;
        for (unsigned i = 0; i < orbit->size; i++) {
            uint32_t weight = (uint32_t)p->twist_weights[orbit->first + i];
            unsigned twist =
                orbit->twists == 1 ? 0 : (weight ? page / weight : missing) % orbit->twists;
            state[places[i]].twist = (uint16_t)twist;
            missing -= twist;
        }
    }
}

static void link_page(const numbering *numbering, uint32_t page, bool backwards, page_link *links) {
    const pages *p = (const pages *)numbering;
    placement state[MOST_PAGED_PLACES] = {0}, after[MOST_PAGED_PLACES] = {0};
    unrank_page(p, page, state);
    for (unsigned step = 0; step < numbering->steps; step++)
        links[step] =
            puzzle_take_step(p->orbits->puzzle, state, backwards ? BACKWARD : FORWARD, step, after)
                ? rank_page(p, after)
                : (page_link){.page = NO_PAGE};
}

/* Steps to the next arrangement in lexical order. False after the last. */
static bool next_order(uint8_t *items, unsigned count) {
    unsigned tail = count ? count - 1 : 0;
    while (tail > 0 && items[tail - 1] >= items[tail]) tail--;
    if (tail == 0) return false;
    uint8_t old[MOST_MEMBERS];
    memcpy(old, items, count);
    for (unsigned i = tail; i < count; i++) items[i] = old[count - 1 - (i - tail)];
    unsigned greater = tail;
    while (items[greater] <= old[tail - 1]) greater++;
    items[tail - 1] = items[greater];
    items[greater] = old[tail - 1];
    return true;
}

static unsigned order_code(const group *group, const uint8_t *order, const uint8_t *members) {
    unsigned code = 0;
    for (unsigned i = 0; i < group->members; i++) code = code * group->kinds + order[members[i]];
    assert(code < MOST_CODES);
    return code;
}

/* For each way to reorder the members, finds what it does to every order of their kinds. */
static bool make_maps(run *run, group *group) {
    uint8_t(*orders)[MOST_MEMBERS] = group->order_kinds, members[MOST_MEMBERS] = {0, 1, 2, 3, 4, 5};
    size_t count = 1;
    for (unsigned i = 2; i <= group->members; i++) count *= i;
    group->maps = memory_alloc(run, count, sizeof *group->maps);
    if (!group->maps) return false;

    for (unsigned i = 0; i < group->orders; i++) {
        group->index_of_code[order_code(group, orders[i], members)] = (uint8_t)i;
        next_order(memcpy(orders[i + 1], orders[i], MOST_MEMBERS), group->members);
    }
    do {
        unsigned code = 0, seen = 0;
        for (unsigned i = 0; i < group->members; i++)
            code = extend_code(code, i, &seen, members[i]);
        for (unsigned i = 0; i < PAGE_SIDE; i++)
            group->maps[code].image[i] =
                i < group->orders ? group->index_of_code[order_code(group, orders[i], members)]
                                  : (uint8_t)i;
    } while (next_order(members, group->members));
    return true;
}

static state_number number_state(const pages *p, placement *state) {
    const orbits *orbits = p->orbits;
    unsigned codes[2] = {0};
    for (unsigned rank = 0; rank < orbits->puzzle->places; rank++) {
        uint16_t *piece = &state[orbits->places[rank]].piece;
        unsigned group = p->group_of[*piece];
        if (group != NO_GROUP)
            codes[group] = codes[group] * p->groups[group].kinds + p->kind_in_group[*piece];
        *piece = (uint16_t)(p->class_of[*piece] * CLASS_UNIT);
    }
    return (state_number){rank_page(p, state).page,
                          p->groups[ROW_GROUP].index_of_code[codes[ROW_GROUP]],
                          p->groups[COLUMN_GROUP].index_of_code[codes[COLUMN_GROUP]]};
}

static void key_of(const numbering *numbering, state_number number, uint64_t *key) {
    const pages *p = (const pages *)numbering;
    placement state[MOST_PAGED_PLACES] = {0};
    unrank_page(p, number.page, state);
    for (unsigned place = 0; place < p->orbits->puzzle->places; place++) {
        const piece_class *class = &p->classes[state[place].piece / CLASS_UNIT];
        const unsigned member = state[place].piece % CLASS_UNIT;
        state[place].piece = (uint16_t) class->piece;
        if (class->group == NO_GROUP) continue;
        const group *group = &p->groups[class->group];
        const uint8_t *kinds =
            group->order_kinds[class->group == ROW_GROUP ? number.row : number.column];
        state[place].piece = group->piece_of_kind[kinds[member]];
    }
    keys_pack(p->layout, state, key);
}

static bool make_numbering(run *run, pages *p, const key_layout *layout, const list *starts) {
    for (unsigned n = 0; n <= layout->orbits->puzzle->places; n++)
        for (unsigned k = 0; k <= n; k++)
            p->binomials[n][k] = k ? p->binomials[n - 1][k - 1] + p->binomials[n - 1][k] : 1;
    memset(p->group_of, NO_GROUP, sizeof p->group_of);
    choose_group(p, COLUMN_GROUP);
    choose_group(p, ROW_GROUP);
    group *columns = &p->groups[COLUMN_GROUP], *rows = &p->groups[ROW_GROUP];
    uint64_t count = choose_digits(p);
    if (count >= NO_PAGE ||
        (count > FEW_PAGES && rows->orders * columns->orders < LEAST_PAGE_STATES))
        return false;

    size_t start_count = starts->count / layout->words;
    p->starts = memory_alloc(run, start_count, sizeof *p->starts);
    if (!p->starts || !make_maps(run, columns) || !make_maps(run, rows)) return false;
    for (size_t i = 0; i < start_count && run_poll_every(run, i, 1 << 12); i++) {
        placement state[MOST_PAGED_PLACES];
        keys_unpack(layout, starts->items + i * layout->words, state);
        p->starts[i] = number_state(p, state);
    }
    p->numbering = (numbering){.pages = (uint32_t)count,
                               .rows = rows->orders,
                               .columns = columns->orders,
                               .steps = layout->orbits->puzzle->step_count,
                               .link = link_page,
                               .key_of = key_of,
                               .row_maps = rows->maps,
                               .column_maps = columns->maps,
                               .starts = p->starts,
                               .start_count = start_count};
    return run_ok(run);
}

numbering *pages_number(run *run, const key_layout *layout, const list *starts) {
    const puzzle *puzzle = layout->orbits->puzzle;
    if (puzzle->places > MOST_PAGED_PLACES || puzzle->step_count > MOST_LINKS) return NULL;
    pages *p = memory_zeroed(run, 1, sizeof *p);
    if (!p) return NULL;
    p->layout = layout;
    p->orbits = layout->orbits;
    if (make_numbering(run, p, layout, starts)) return &p->numbering;
    pages_free(run, &p->numbering);
    return NULL;
}

void pages_free(run *run, numbering *numbering) {
    pages *p = (pages *)numbering;
    if (!p) return;
    memory_free(run, p->groups[COLUMN_GROUP].maps);
    memory_free(run, p->groups[ROW_GROUP].maps);
    memory_free(run, p->starts);
    memory_free(run, p);
}
