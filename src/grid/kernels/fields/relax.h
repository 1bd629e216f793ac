/* Thirty-two fields at once, each in its own element of a vector: see fields/groups.h. */
#ifndef BREADTH_GRID_KERNELS_FIELDS_RELAX_H
#define BREADTH_GRID_KERNELS_FIELDS_RELAX_H

#include "core/cpu.h"
#include "grid/fields/contraction.h"
#include "grid/fields/distances.h"

/* As many of a node's distances as one register holds. Zipping interleaves the first or last four
 * of each eight elements of two. */
#if defined KERNEL_AVX512
typedef int16_t distance_vector __attribute__((vector_size(64), may_alias));
#define INTRINSIC(name, a, b) (distance_vector) _mm512_##name##_epi16((__m512i)(a), (__m512i)(b))
#elif defined KERNEL_AVX2
typedef int16_t distance_vector __attribute__((vector_size(32), may_alias));
#define INTRINSIC(name, a, b) (distance_vector) _mm256_##name##_epi16((__m256i)(a), (__m256i)(b))
#else
typedef int16_t distance_vector __attribute__((vector_size(16), may_alias));
#endif

#ifdef INTRINSIC
#include <immintrin.h>

INLINE distance_vector lesser(distance_vector a, distance_vector b) { return INTRINSIC(min, a, b); }
INLINE distance_vector zip_first(distance_vector a, distance_vector b) {
    return INTRINSIC(unpacklo, a, b);
}
INLINE distance_vector zip_last(distance_vector a, distance_vector b) {
    return INTRINSIC(unpackhi, a, b);
}
#else
INLINE distance_vector lesser(distance_vector a, distance_vector b) {
    return b ^ ((a ^ b) & (a < b));
}

INLINE distance_vector zip_first(distance_vector a, distance_vector b) {
    return (distance_vector){a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]};
}

INLINE distance_vector zip_last(distance_vector a, distance_vector b) {
    return (distance_vector){a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]};
}
#endif

enum {
    VECTORS_A_NODE = sizeof(node_distances) / sizeof(distance_vector),
    FIELDS_A_VECTOR = FIELDS_AT_ONCE / VECTORS_A_NODE
};

INLINE distance_vector *vectors_of(node_distances *distances, size_t node) {
    return (distance_vector *)&distances[node];
}

static void carry_to_core(const contraction *graph, node_distances *distances) {
    const removed_node *removed = graph->removed;
    for (size_t node = graph->core_count, wall = graph->wall; node < wall; node++, removed++)
        for (int side = 0; side < 2; side++) {
            const int16_t length = removed->lengths[side];
            if (removed->neighbours[side] == wall) continue;
            distance_vector *to = vectors_of(distances, removed->neighbours[side]);
            for (unsigned i = 0; i < VECTORS_A_NODE; i++)
                to[i] = lesser(to[i], vectors_of(distances, node)[i] + length);
        }
}

/* Returns the bits that changed. Without lengths, each edge is one step. */
INLINE distance_vector relax_node(node_distances *distances, size_t node,
                                  const uint32_t *neighbours, const int16_t *lengths,
                                  unsigned degree) {
    distance_vector changed = {0}, least[VECTORS_A_NODE];
#pragma GCC unroll 8
    for (unsigned edge = 0; edge < degree; edge++)
#pragma GCC unroll 4
        for (unsigned i = 0; i < VECTORS_A_NODE; i++) {
            const distance_vector through =
                vectors_of(distances, neighbours[edge])[i] + (int16_t)(lengths ? lengths[edge] : 0);
            least[i] = edge ? lesser(least[i], through) : through;
        }
#pragma GCC unroll 4
    for (unsigned i = 0; i < VECTORS_A_NODE; i++) {
        const distance_vector old = vectors_of(distances, node)[i],
                              new = lesser(old, least[i] + (int16_t)!lengths);
        vectors_of(distances, node)[i] = new;
        changed |= old ^ new;
    }
    return changed;
}

static void carry_from_core(const contraction *graph, node_distances *distances) {
    const removed_node *removed = graph->removed;
    for (size_t core = graph->core_count, i = graph->wall - core; i--;)
        relax_node(distances, core + i, removed[i].neighbours, removed[i].lengths, 2);
}

INLINE bool relax_as(const contraction *graph, const core_tile *tile, unsigned order,
                     node_distances *distances, unsigned degree, bool long_edges) {
    const size_t first = tile->first_node, count = tile->end_node - first,
                 step = order & 1 ? SIZE_MAX : 1;
    const size_t wall = graph->wall, ahead = order == 0 || order == 3 ? count : -count;
    const uint8_t *mirrored = graph->from_top_right + first;
    const uint32_t *neighbours = graph->neighbours;
    const int16_t *lengths = graph->lengths;
    distance_vector changed = {0};
    for (size_t turn = order & 1 ? count - 1 : 0; turn < count; turn += step) {
        const size_t node = first + (order & 2 ? mirrored[turn] : turn);
        /* The next tile is probably the one beyond this, the same way. */
        __builtin_prefetch(&distances[least_of(node + ahead, wall)], 1);
        const int16_t *own = lengths + node * degree;
        if (!own) __builtin_unreachable();
        changed |= relax_node(distances, node, neighbours + node * degree, long_edges ? own : NULL,
                              degree);
    }
    int16_t any = 0;
    for (unsigned i = 0; i < FIELDS_A_VECTOR; i++) any = (int16_t)(any | changed[i]);
    return any != 0;
}

static bool relax(const contraction *graph, const core_tile *tile, unsigned order,
                  node_distances *distances) {
    if (graph->degree == 4)
        return tile->has_long_edge ? relax_as(graph, tile, order, distances, 4, true)
                                   : relax_as(graph, tile, order, distances, 4, false);
    return tile->has_long_edge ? relax_as(graph, tile, order, distances, 8, true)
                               : relax_as(graph, tile, order, distances, 8, false);
}

/* Three perfect shuffles transpose each square of eight by eight elements. */
INLINE void transpose_squares(distance_vector rows[OCTET]) {
#pragma GCC unroll 3
    for (int round = 0; round < 3; round++) {
        distance_vector old[OCTET];
#pragma GCC unroll 8
        for (int i = 0; i < OCTET; i++) old[i] = rows[i];
#pragma GCC unroll 8
        for (int i = 0; i < OCTET; i++)
            rows[i] = i % 2 ? zip_last(old[i / 2], old[i / 2 + OCTET / 2])
                            : zip_first(old[i / 2], old[i / 2 + OCTET / 2]);
    }
}

static void transpose(const contraction *graph, const node_distances *distances, int16_t *packed,
                      size_t pitch, uint32_t states[FIELDS_AT_ONCE], node_distances *depths) {
    /* A few octets at a time, so that each field gets whole cache lines. */
    enum { OCTETS_AT_ONCE = 16 };
    distance_vector negated_depths[VECTORS_A_NODE] = {0};
    memset(states, 0, FIELDS_AT_ONCE * sizeof *states);
    for (size_t first = 0; first < graph->octet_count; first += OCTETS_AT_ONCE)
        for (size_t part = 0; part < VECTORS_A_NODE; part++) {
            const size_t count = least_of(OCTETS_AT_ONCE, graph->octet_count - first);
            distance_vector octets[OCTETS_AT_ONCE][OCTET], reached = {0},
                                                           negated_depth = negated_depths[part];
            for (size_t octet = 0; octet < count; octet++) {
                distance_vector rows[OCTET];
#pragma GCC unroll 8
                for (int i = 0; i < OCTET; i++) {
                    const distance_vector found =
                        ((const distance_vector
                              *)&distances[graph->octet_nodes[first + octet][i]])[part];
                    const distance_vector unreached = (UNREACHED - 1 - found) >> 15;
                    rows[i] = found | unreached;
                    reached += unreached + 1;
                    negated_depth = lesser(negated_depth, -rows[i]);
                }
                transpose_squares(rows);
#pragma GCC unroll 8
                for (int i = 0; i < OCTET; i++) octets[octet][i] = rows[i];
            }
            negated_depths[part] = negated_depth;
            for (size_t field = 0; field < FIELDS_A_VECTOR; field++) {
                int16_t *to = packed + (part * FIELDS_A_VECTOR + field) * pitch + first * OCTET;
                for (size_t octet = 0; octet < count; octet++)
                    memcpy(to + octet * OCTET,
                           (const int16_t *)&octets[octet][field % OCTET] + field / OCTET * OCTET,
                           OCTET * sizeof *to);
            }
            for (size_t field = 0; field < FIELDS_A_VECTOR; field++)
                states[part * FIELDS_A_VECTOR + field] += (uint16_t)reached[field];
        }
    for (size_t part = 0; part < VECTORS_A_NODE; part++)
        vectors_of(depths, 0)[part] = -negated_depths[part];
}

#define OCTET_OF(type)                                                                             \
    type __attribute__((vector_size(OCTET * sizeof(type)), aligned(1), may_alias))
typedef OCTET_OF(int16_t) octet_int16;
typedef OCTET_OF(int32_t) octet_int32;
typedef OCTET_OF(int64_t) octet_int64;

static void unpack(const contraction *graph, const int16_t *packed, void *field, size_t bytes_each,
                   size_t cells) {
    const octet_int16 *from = (const octet_int16 *)packed;
    const uint32_t *places = graph->octets;
    const size_t whole = graph->octet_count - (places[graph->octet_count - 1] == cells / OCTET);
    for (size_t i = 0; bytes_each == sizeof(int16_t) && i < whole; i++)
        ((octet_int16 *)field)[places[i]] = from[i];
    for (size_t i = 0; bytes_each == sizeof(int32_t) && i < whole; i++) {
#ifdef INTRINSIC
        ((octet_int32 *)field)[places[i]] = (octet_int32)_mm256_cvtepi16_epi32((__m128i)from[i]);
#else
        ((octet_int32 *)field)[places[i]] = __builtin_convertvector(from[i], octet_int32);
#endif
    }
    for (size_t i = 0; bytes_each == sizeof(int64_t) && i < whole; i++)
        ((octet_int64 *)field)[places[i]] = __builtin_convertvector(from[i], octet_int64);
    for (size_t i = 0; whole < graph->octet_count && i < cells % OCTET; i++)
        distances_set((distance_field){field, bytes_each}, cells - cells % OCTET + i,
                      (uint64_t)packed[whole * OCTET + i]);
}

#define GROUP_KERNEL                                                                               \
    { carry_to_core, relax, carry_from_core, transpose, unpack }

#endif
