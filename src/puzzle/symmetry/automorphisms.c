#include "puzzle/symmetry/automorphisms.h"

#include <math.h>
#include <nausparse.h>
#include <setjmp.h>
#include <stdlib.h>

static_assert(HAVE_TLS, "searches run side by side, so nauty must be built for threads");

/* More than nauty takes for itself. */
enum { BYTES_A_VERTEX = 256 };

double order_ratio(group_order group, group_order subgroup) {
    return group.mantissa / subgroup.mantissa * pow(10, group.exponent - subgroup.exponent);
}

uint64_t order_quotient(group_order group, group_order subgroup) {
    if (!(order_ratio(group, subgroup) < 0x1p63)) return UINT64_MAX;
    uint64_t inverse = subgroup.odd; /* Newton's method doubles its correct bits, from three */
    for (int i = 0; i < 5; i++) inverse *= 2 - subgroup.odd * inverse;
    return group.odd * inverse << (group.twos - subgroup.twos);
}

/* nauty gives its callbacks no context but the array of orbits, so that is kept at the end. */
typedef struct collector {
    run *run;
    automorphisms *found;
    int orbits[];
} collector;

/* Likewise for the callback that is given only the graph. nauty's own way to be stopped is one flag
 * for all threads, so this jumps out instead. All that nauty holds is freed by its _freedyn(). */
typedef struct watched_graph {
    sparsegraph sparse, relabelled;
    int64_t work_left;
    jmp_buf give_up;
} watched_graph;

static const collector *collector_of(const int *orbits) {
    return (const collector *)((const char *)orbits - offsetof(collector, orbits));
}

// NOLINTBEGIN(readability-non-const-parameter): the types are nauty's
static void count_node(graph *g, int *vertices, int *continues, int level, int cells, int target,
                       int code, int words, int count) {
    (void)vertices, (void)continues, (void)level, (void)cells, (void)target, (void)code,
        (void)words;
    watched_graph *watched = (watched_graph *)g;
    if ((watched->work_left -= count) < 0) longjmp(watched->give_up, 1);
}

static void multiply_order(int *vertices, int *continues, int level, int *orbits, statsblk *stats,
                           int fixed, int index, int cell_size, int cells, int children,
                           int count) {
    (void)vertices, (void)continues, (void)level, (void)stats, (void)fixed, (void)cell_size;
    (void)cells, (void)children, (void)count;
    group_order *order = &collector_of(orbits)->found->order;
    const int twos = __builtin_ctz((unsigned)index);
    order->odd *= (unsigned)index >> twos;
    order->twos += twos;
}

static void collect(int number, int *images, int *orbits, int orbit_count, int fixed, int count) {
    (void)number, (void)orbit_count, (void)fixed, (void)count;
    const collector *into = collector_of(orbits);
    automorphisms *found = into->found;
    if (!memory_reserve(into->run, &found->generators, &found->capacity, found->count + 1,
                        found->width * sizeof *found->generators))
        return;
    uint16_t *generator = found->generators + found->count++ * found->width;
    for (size_t i = 0; i < found->width; i++) generator[i] = (uint16_t)images[i];
}

// NOLINTEND(readability-non-const-parameter)

static void fill_neighbours(const coloured_graph *drawing, sparsegraph *sparse) {
    const uint64_t *ends = drawing->edges.items;
    for (size_t i = 0; i < drawing->edges.count; i++) sparse->d[ends[i]]++;
    for (size_t v = 0, first = 0; v < drawing->colours.count; v++) {
        sparse->v[v] = first;
        first += (size_t)sparse->d[v];
        sparse->d[v] = 0;
    }
    for (size_t i = 0; i < drawing->edges.count; i++)
        sparse->e[sparse->v[ends[i]] + (size_t)sparse->d[ends[i]]++] = (int)ends[i ^ 1];
}

static int by_colour(const void *a, const void *b, void *colours) {
    const int left = *(const int *)a, right = *(const int *)b;
    const uint64_t *colour = colours;
    if (colour[left] != colour[right]) return colour[left] < colour[right] ? -1 : 1;
    return left - right;
}

/* Lists the vertices colour by colour, and marks all but the last of each. */
static void fill_partition(const list *colours, int *vertices, int *continues) {
    for (size_t i = 0; i < colours->count; i++) vertices[i] = (int)i;
    qsort_r(vertices, colours->count, sizeof *vertices, by_colour, colours->items);
    for (size_t i = 0; i < colours->count; i++)
        continues[i] = i + 1 < colours->count &&
                       colours->items[vertices[i]] == colours->items[vertices[i + 1]];
}

static void call_nauty(watched_graph *watched, int *vertices, int *continues, collector *into) {
    if (setjmp(watched->give_up)) return;
    sparsegraph *sparse = &watched->sparse;
    DEFAULTOPTIONS_SPARSEGRAPH(options);
    options.defaultptn = FALSE;
    automorphisms *found = into->found;
    options.userautomproc = found->width ? collect : NULL;
    options.userlevelproc = multiply_order;
    options.usernodeproc = count_node;
    options.getcanon = found->canonical_order != NULL;
    found->order = (group_order){.odd = 1};
    statsblk stats;
    sortlists_sg(sparse); /* so that the order of the edges does not matter */
    sparsenauty(sparse, vertices, continues, into->orbits, &options, &stats, &watched->relabelled);
    found->order.mantissa = stats.grpsize1;
    found->order.exponent = stats.grpsize2;
    if (found->canonical_order)
        memcpy(found->canonical_order, vertices, (size_t)sparse->nv * sizeof *vertices);
}

static void free_workspace(watched_graph *watched) {
    SG_FREE(watched->relabelled);
    nauty_freedyn();
    nautil_freedyn();
    nausparse_freedyn();
}

bool automorphisms_find(run *run, const coloured_graph *drawing, patience patience,
                        automorphisms *found) {
    const size_t count = drawing->colours.count, ends = drawing->edges.count;
    sparsegraph sparse = {.nde = ends,
                          .nv = (int)count,
                          .v = memory_alloc(run, count, sizeof *sparse.v),
                          .d = memory_zeroed(run, count, sizeof *sparse.d),
                          .e = memory_alloc(run, ends + 1, sizeof *sparse.e)};
    watched_graph watched = {.sparse = sparse, .work_left = patience};
    int *partition = memory_alloc(run, 2 * count, sizeof *partition);
    collector *into = memory_alloc(run, 1, sizeof *into + count * sizeof *into->orbits);
    if (sparse.v && sparse.d && sparse.e && partition && into &&
        memory_charge(run, count * BYTES_A_VERTEX)) {
        into->run = run;
        into->found = found;
        fill_neighbours(drawing, &sparse);
        fill_partition(&drawing->colours, partition, partition + count);
        call_nauty(&watched, partition, partition + count, into);
        free_workspace(&watched);
        memory_refund(run, count * BYTES_A_VERTEX);
    }
    void *blocks[] = {sparse.v, sparse.d, sparse.e, partition, into};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) memory_free(run, blocks[i]);
    if (watched.work_left >= 0) return run_ok(run);
    return patience == PATIENCE_LONG &&
           run_fail(run, BREADTH_INVALID,
                    "the puzzle's symmetries are too hard to find (see {BREADTH_WANT_CLASSES})");
}

unsigned automorphisms_version(void) { return NAUTYVERSIONID; }
