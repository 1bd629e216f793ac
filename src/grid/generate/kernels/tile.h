/* The first round of Borůvka's algorithm on a tile, a vector of rooms at a time.
 *
 * The lightest wall of a room is in the tree, and the heaviest of the four that meet at a corner is
 * not. That decides five walls in seven. Only the top bits of the weights are compared here: a tie
 * decides nothing, and leaves its walls to later rounds, which compare whole weights. */
#ifndef BREADTH_GRID_GENERATE_KERNELS_TILE_H
#define BREADTH_GRID_GENERATE_KERNELS_TILE_H

#include "grid/generate/kernels/draws.h"

/* An item for each room. Even the portable kernel has vectors for these. */
typedef int16_t item;
typedef item items __attribute__((vector_size(VECTOR_BYTES < 16 ? 16 : VECTOR_BYTES)));
enum { ITEMS = sizeof(items) / sizeof(item), ITEMS_A_WORD = sizeof(uint64_t) / sizeof(item) };
#define EACH_ITEM UINT64_C(0x0001000100010001)

/* The ways out of a room, and the lack of one. */
enum { EAST = EAST_WALL, SOUTH = SOUTH_WALL, WEST = 4, NORTH = 8, NO_CHOICE = 16 };
enum { NO_WALL = INT16_MAX, WEIGHT_SHIFT = 50, UNDECIDED_SHIFT = 8, ROOT_SHIFT = 4 };

/* A row ends with at least one item that is no room, and each array has more than a row of margin
 * before and after. */
typedef struct tile_arrays {
    ptrdiff_t pitch, size, margin;
    item *east, *south; /* weights, and later two generations of labels */
    item *way;          /* of the room's lightest wall */
    item *heaviest; /* of the walls at its south east corner, by the way that it lies from there */
    item *verdict;  /* its walls that are open, whether it is a root, and its undecided walls */
    uint8_t *opened, *undecided; /* a bit a wall */
} tile_arrays;

static bool lay_out(tile_arrays *arrays, const piece *tile, graph *graph) {
    enum { LINE = CACHE_LINE / sizeof(item) };
    const ptrdiff_t pitch = (ptrdiff_t)(tile->cols / ROOMS_A_BYTE + 1) * ROOMS_A_BYTE;
    const ptrdiff_t size = ((ptrdiff_t)tile->rows * pitch + LINE - 1) / LINE * LINE;
    const ptrdiff_t margin = (pitch / LINE + 2) * LINE, stride = size + 2 * margin;
    item *first = graph_scratch(graph, 6 * (size_t)stride * sizeof(item));
    if (!first) return false;
    first += margin;
    *arrays = (tile_arrays){.pitch = pitch,
                            .size = size,
                            .margin = margin,
                            .east = first,
                            .south = first + stride,
                            .way = first + 2 * stride,
                            .heaviest = first + 3 * stride,
                            .verdict = first + 4 * stride,
                            .opened = (uint8_t *)(first + 5 * stride)};
    arrays->undecided = arrays->opened + size / ROOMS_A_BYTE;
    return true;
}

INLINE items load(const item *from) {
    items loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

INLINE void store(item *to, items stored) { memcpy(to, &stored, sizeof stored); }

INLINE uint64_t word_at(const void *bytes, size_t word) {
    uint64_t bits;
    memcpy(&bits, (const char *)bytes + sizeof bits * word, sizeof bits);
    return bits;
}

INLINE void fill(item *from, const item *end, item value) {
    for (; from < end; from += ITEMS) store(from, (items){0} + value);
}

/* Weighs every other wall, below NO_WALL, and up to a vector more than was asked. */
INLINE void weigh_row(uint64_t key, uint64_t first_wall, item *weights, size_t count, item mask) {
    for (size_t col = 0; col < count; col += sizeof(vector) / sizeof(item)) {
        vector states = states_from(key, first_wall + 2 * col, 2 * (uint64_t)ITEMS_A_WORD),
               tops = {0};
        for (unsigned bit = 0; bit < 64; bit += 16, states += 2 * RANDOM_STEP)
            tops |= mix_top(states) >> WEIGHT_SHIFT << bit;
        tops &= (uint64_t)mask * EACH_ITEM;
        vector_store(weights + col, tops);
    }
}

static void weigh(tile_arrays a, const graph *graph, const piece *tile) {
    const maze_plan *maze = graph->maze;
    const uint64_t key = graph->draws_key;
    const item mask = (item)(graph->weight_bits >> WEIGHT_SHIFT);
    item *east = a.east, *south = a.south;
    fill(east - a.margin, east, NO_WALL);
    fill(south - a.margin, south, NO_WALL);
    for (uint64_t row = 0; row < tile->rows; row++, east += a.pitch, south += a.pitch) {
        const uint64_t wall = 2 * ((tile->top + row) * maze->cols + tile->left);
        weigh_row(key, wall, east, tile->cols, mask);
        weigh_row(key, wall + 1, south, tile->cols, mask);
        store(east + tile->cols - 1, (items){0} + NO_WALL);
        store(south + tile->cols, (items){0} + NO_WALL);
    }
    fill(east, a.east + a.size + a.pitch + 1, NO_WALL);
    fill(south - a.pitch, a.south + a.size + a.pitch, NO_WALL);
}

/* Either way it is one instruction. */
INLINE items lesser(items a, items b) {
#if __has_builtin(__builtin_elementwise_min)
    return __builtin_elementwise_min(a, b);
#else
#pragma omp simd
    for (unsigned i = 0; i < ITEMS; i++) a[i] = (item)(a[i] < b[i] ? a[i] : b[i]);
    return a;
#endif
}

/* The way whose weight is less than all the others, or 0. */
INLINE items least_way(items east, items south, items west, items north) {
    const items across = lesser(east, west), down = lesser(south, north);
    return ((east < lesser(west, down)) & EAST) | ((south < lesser(north, across)) & SOUTH) |
           ((west < lesser(east, down)) & WEST) | ((north < lesser(south, across)) & NORTH);
}

/* A corner on the tile's edge lacks two or more walls, which tie as its heaviest. */
static void choose(tile_arrays a) {
    fill(a.heaviest - a.margin, a.heaviest, 0);
    for (ptrdiff_t i = 0; i < a.size; i += ITEMS) {
        const items east = load(a.east + i), south = load(a.south + i);
        const items west = load(a.east + i - 1), north = load(a.south + i - a.pitch);
        const items is_no_room = (east & west & south & north) == NO_WALL;
        store(a.way + i, least_way(east, south, west, north) | (is_no_room & NO_CHOICE));
        store(a.heaviest + i,
              least_way(~load(a.south + i + 1), ~load(a.east + i + a.pitch), ~south, ~east));
    }
    fill(a.way + a.size, a.way + a.size + a.margin, 0);
}

/* Of two rooms that choose each other the first is a root, as is a room whose walls tie. */
static void decide(tile_arrays a) {
    for (ptrdiff_t i = 0; i < a.size; i += ITEMS) {
        const items way = load(a.way + i), ours = way & (EAST | SOUTH);
        const items theirs =
            ((load(a.way + i + 1) & WEST) | (load(a.way + i + a.pitch) & NORTH)) >> 2;
        const items corner = load(a.heaviest + i);
        const items east_is_shut =
            corner >> 3 | load(a.heaviest + i - a.pitch) >> 1 | (load(a.east + i) == NO_WALL);
        const items south_is_shut =
            corner >> 1 | load(a.heaviest + i - 1) << 1 | (load(a.south + i) == NO_WALL);
        const items undecided =
            ((~east_is_shut & EAST) | (~south_is_shut & SOUTH)) & ~ours & ~theirs;
        const items is_root = way == (ours & theirs);
        store(a.verdict + i,
              ours | theirs | (is_root & 1 << ROOT_SHIFT) | undecided << UNDECIDED_SHIFT);
        store(a.way + i, way & ~is_root);
    }
}

/* Packs the verdicts on walls into bits, and labels the roots from `nodes` on. Returns the next. */
static uint32_t read_verdicts(tile_arrays a, uint32_t nodes) {
    _Static_assert(ITEMS_A_WORD == (int)ROOMS_A_BYTE, "a word of verdicts makes a byte of walls");
    for (size_t i = 0; i < (size_t)a.size / ITEMS_A_WORD; i++) {
        const uint64_t verdicts = word_at(a.verdict, i);
        /* The product moves the items to bits 48, 50, 52 and 54. */
        const uint64_t walls = (verdicts & 0x0303 * EACH_ITEM) * UINT64_C(0x0001000400100040);
        a.opened[i] = (uint8_t)(walls >> 48);
        a.undecided[i] = (uint8_t)(walls >> (48 + UNDECIDED_SHIFT));
        /* This one makes running totals. */
        const uint64_t roots = (verdicts >> ROOT_SHIFT & EACH_ITEM) * EACH_ITEM;
        const uint64_t labels = nodes * EACH_ITEM + (roots << 16);
        memcpy(a.east + ITEMS_A_WORD * i, &labels, sizeof labels);
        nodes += (uint32_t)(roots >> 48);
    }
    return nodes;
}

INLINE items blend(items mask, items chosen, items other) {
    return (mask & chosen) | (~mask & other);
}

/* Each room takes the label of the one that it chose. Returns whether any changed. */
static bool pass_labels(tile_arrays a, const item *from, item *to) {
    items changes = {0};
    for (ptrdiff_t i = 0; i < a.size; i += ITEMS) {
        const items way = load(a.way + i), old = load(from + i);
        items label = blend(way == EAST, load(from + i + 1), old);
        label = blend(way == SOUTH, load(from + i + a.pitch), label);
        label = blend(way == WEST, load(from + i - 1), label);
        label = blend(way == NORTH, load(from + i - a.pitch), label);
        changes |= label ^ old;
        store(to + i, label);
    }
    uint64_t any = 0;
    for (size_t word = 0; word < ITEMS / ITEMS_A_WORD; word++) any |= word_at(&changes, word);
    return any != 0;
}

INLINE ptrdiff_t terminal_index(tile_arrays a, const piece *tile, uint32_t terminal) {
    const breadth_cell room = piece_room_of(tile, terminal);
    return (ptrdiff_t)(room.row - tile->top) * a.pitch + (ptrdiff_t)(room.col - tile->left);
}

static bool list_edges(tile_arrays a, graph *graph, const piece *tile) {
    const maze_plan *maze = graph->maze;
    const uint64_t key = graph->draws_key, weight_bits = graph->weight_bits;
    const uint8_t *undecided = a.undecided;
    const item *labels = a.east;
    size_t most = 0;
    for (size_t word = 0; word < (size_t)a.size / ROOMS_A_WORD; word++)
        most += (size_t)__builtin_popcountll(word_at(undecided, word));
    if (!edges_reserve(graph->run, &graph->edges, most)) return false;
    const edge_list edges = graph->edges;
    const size_t row_walls = 2 * tile->cols, beyond[2] = {1, (size_t)a.pitch};
    size_t count = 0;
    for (uint64_t row = tile->top; row < tile->top + tile->rows; row++) {
        const size_t first = count;
        for (size_t word = 0; word < words_for(row_walls); word++) {
            uint64_t walls = word_at(undecided, word) & bits_before(row_walls, word);
            for (; walls; walls &= walls - 1, count++) {
                const size_t wall = 64 * word + (size_t)__builtin_ctzll(walls);
                edges.keys[count] = wall;
                edges.ends[count].a = (uint16_t)labels[wall / 2];
                edges.ends[count].b = (uint16_t)labels[wall / 2 + beyond[wall % 2]];
            }
        }
        undecided += a.pitch / ROOMS_A_BYTE;
        labels += a.pitch;

        const uint64_t state = random_state(key, 2 * (row * maze->cols + tile->left));
        const uint64_t row_place = 8 * row * maze->pitch + 2 * tile->left;
        for (size_t i = first; i < count; i += LANES) {
            const vector walls = vector_load(edges.keys + i);
            const vector weights = mix_top(state + walls * RANDOM_STEP) & weight_bits;
            vector_store(edges.keys + i, weights | (row_place + walls));
        }
    }
    graph->edges.count = count;
    return true;
}

static bool contract_tile(graph *graph, const piece *tile) {
    const maze_plan *maze = graph->maze;
    assert(tile->left % ROOMS_A_BYTE == 0 && tile->rows * tile->cols <= UINT16_MAX);
    tile_arrays a;
    if (!lay_out(&a, tile, graph)) return false;
    graph->terminals = piece_terminals(tile);
    weigh(a, graph, tile);
    choose(a);
    for (uint32_t i = 0; i < graph->terminals; i++) a.way[terminal_index(a, tile, i)] = NO_CHOICE;
    decide(a);
    graph->nodes = read_verdicts(a, graph->terminals);
    for (uint64_t row = 0; row < tile->rows; row++)
        memcpy(maze->walls + (tile->top + row) * maze->pitch + tile->left / ROOMS_A_BYTE,
               a.opened + row * (size_t)a.pitch / ROOMS_A_BYTE,
               divide_up(tile->cols, ROOMS_A_BYTE));
    for (uint32_t i = 0; i < graph->terminals; i++) a.east[terminal_index(a, tile, i)] = (item)i;
    while (pass_labels(a, a.east, a.south) && pass_labels(a, a.south, a.east)) {
    }
    return list_edges(a, graph, tile);
}

#endif
