/* The minimum spanning tree of a cubic lattice, by Borůvka's algorithm: in each round every set of
 * joined rooms opens its lightest wall. Tiles would save little here, where so many of a tile's
 * rooms lie on its faces, so each round passes over the whole lattice.
 *
 * All atomics are relaxed: a value only ever falls, or gains bits, and the team joins between the
 * pass that writes it and the one that needs it to be final. */
#include "grid/generate/volume_maze.h"

#include "core/memory.h"
#include "core/team.h"
#include "grid/generate/random.h"

#define LOAD(atomic) atomic_load_explicit(atomic, memory_order_relaxed)
#define STORE(atomic, value) atomic_store_explicit(atomic, value, memory_order_relaxed)
#define REPLACE(atomic, expected, value)                                                           \
    atomic_compare_exchange_weak_explicit(atomic, expected, value, memory_order_relaxed,           \
                                          memory_order_relaxed)

enum { EAST, SOUTH, BACK, WALLS_A_ROOM };
enum { ROOMS_A_THREAD = 1 << 14, ROOMS_A_POLL = 1 << 18 };

#define NO_OFFER UINT64_MAX

typedef struct lattice lattice;
typedef void row_pass(lattice *lattice, uint64_t row);

struct lattice {
    const generator *generator;
    point rooms;
    uint64_t apart[WALLS_A_ROOM]; /* the numbers of the rooms on either side of a wall */
    _Atomic uint32_t *parent;     /* a room of the same set with a lower number, or the room */
    _Atomic uint64_t *lightest;   /* for a set's first room, the least weight offered */
    _Atomic bool joined_any;
    row_pass *pass;
};

static point rooms_of(const generator *generator) {
    return (point){(generator->layers + 1) / 2, (generator->rows + 1) / 2,
                   (generator->cols + 1) / 2};
}

static void separate_rooms(lattice *lattice, uint64_t row) {
    for (uint64_t room = row * lattice->rooms.col; room < (row + 1) * lattice->rooms.col; room++) {
        STORE(&lattice->parent[room], (uint32_t)room);
        STORE(&lattice->lightest[room], NO_OFFER);
    }
}

static void offer(_Atomic uint64_t *lightest, uint64_t weight) {
    for (uint64_t held = LOAD(lightest); weight < held && !REPLACE(lightest, &held, weight);) {
    }
}

/* Every room's parent must be the first of its set. */
static void offer_walls(lattice *lattice, uint64_t row) {
    const point rooms = lattice->rooms;
    const uint64_t key = lattice->generator->key, first = row * rooms.col;
    _Atomic uint32_t *parent = lattice->parent;
    _Atomic uint64_t *lightest = lattice->lightest;
    const uint64_t walls[WALLS_A_ROOM] = {rooms.col - 1,
                                          row % rooms.row + 1 < rooms.row ? rooms.col : 0,
                                          row / rooms.row + 1 < rooms.layer ? rooms.col : 0};
    for (unsigned side = 0; side < WALLS_A_ROOM; side++) {
        for (uint64_t room = first, apart = lattice->apart[side]; room < first + walls[side];
             room++) {
            const uint32_t here = LOAD(&parent[room]), there = LOAD(&parent[room + apart]);
            /* Without a branch, as whether the sets differ is a matter of chance. */
            const uint64_t weight =
                random_draw(key, WALLS_A_ROOM * room + side) | -(uint64_t)(here == there);
            if (weight >= most_of(LOAD(&lightest[here]), LOAD(&lightest[there]))) continue;
            offer(&lightest[here], weight);
            offer(&lightest[there], weight);
        }
    }
}

static uint32_t first_of_set(const lattice *lattice, uint64_t room) {
    for (uint32_t parent; (parent = LOAD(&lattice->parent[room])) != room;) room = parent;
    return (uint32_t)room;
}

static void join_sets(lattice *lattice, uint64_t a, uint64_t b) {
    while ((a = first_of_set(lattice, a)) != (b = first_of_set(lattice, b))) {
        uint32_t later = (uint32_t)most_of(a, b);
        if (REPLACE(&lattice->parent[later], &later, (uint32_t)least_of(a, b))) return;
    }
}

static void open_lightest(lattice *lattice, uint64_t row) {
    const generator *generator = lattice->generator;
    for (uint64_t set = row * lattice->rooms.col; set < (row + 1) * lattice->rooms.col; set++) {
        const uint64_t weight = LOAD(&lattice->lightest[set]);
        if (weight == NO_OFFER) continue;
        STORE(&lattice->lightest[set], NO_OFFER);
        const uint64_t wall = random_index_of(generator->key, weight);
        const uint64_t room = wall / WALLS_A_ROOM, side = wall % WALLS_A_ROOM;
        atomic_fetch_or_explicit(&generator->room_walls[room], (uint8_t)(1U << side),
                                 memory_order_relaxed);
        join_sets(lattice, room, room + lattice->apart[side]);
        if (!LOAD(&lattice->joined_any)) STORE(&lattice->joined_any, true);
    }
}

static void point_to_firsts(lattice *lattice, uint64_t row) {
    for (uint64_t room = row * lattice->rooms.col; room < (row + 1) * lattice->rooms.col; room++)
        STORE(&lattice->parent[room], first_of_set(lattice, LOAD(&lattice->parent[room])));
}

static void pass_over_share(void *context, unsigned member, unsigned members) {
    lattice *lattice = context;
    const uint64_t rows = lattice->rooms.layer * lattice->rooms.row;
    const uint64_t first = team_share(rows, member, members);
    const uint64_t end = team_share(rows, member + 1, members);
    for (uint64_t row = first, next_poll = first; row < end; row++) {
        if (row == next_poll) {
            if (!team_poll(lattice->generator->run, member)) return;
            next_poll += divide_up(ROOMS_A_POLL, lattice->rooms.col);
        }
        lattice->pass(lattice, row);
    }
}

static bool pass_over_rows(lattice *lattice, row_pass *pass) {
    run *run = lattice->generator->run;
    lattice->pass = pass;
    team_run(run, team_width(run, point_count(lattice->rooms), ROOMS_A_THREAD), pass_over_share,
             lattice);
    return run_ok(run);
}

static void join_all(void *context) {
    lattice *lattice = context;
    /* A round leaves about a quarter of the sets. */
    const unsigned likely_rounds = 33 - (unsigned)__builtin_clzll(point_count(lattice->rooms)) / 2;
    for (unsigned round = 0; pass_over_rows(lattice, round ? point_to_firsts : separate_rooms);
         round++) {
        generator_poll(lattice->generator->run, 0, least_of(round, likely_rounds), likely_rounds);
        STORE(&lattice->joined_any, false);
        if (!pass_over_rows(lattice, offer_walls) || !pass_over_rows(lattice, open_lightest) ||
            !LOAD(&lattice->joined_any))
            return;
    }
}

bool carve_volume_maze(generator *generator) {
    run *run = generator->run;
    const point rooms = rooms_of(generator);
    const uint64_t count = point_count(rooms);
    run->progress.activity = "carving";
    generator->room_walls = memory_zeroed(run, count, sizeof *generator->room_walls);
    lattice lattice = {generator, rooms, .apart = {1, rooms.col, rooms.col * rooms.row},
                       .parent = memory_alloc(run, count, sizeof *lattice.parent),
                       .lightest = memory_alloc(run, count, sizeof *lattice.lightest)};
    if (run_ok(run) && team_width(run, count, ROOMS_A_THREAD) > 1)
        team_hold(run, join_all, &lattice);
    else if (run_ok(run))
        join_all(&lattice);
    memory_free(run, lattice.parent);
    memory_free(run, lattice.lightest);
    return run_ok(run);
}

static void draw_row(const generator *generator, uint64_t layer, uint64_t row, uint64_t *bits) {
    const point rooms = rooms_of(generator);
    const _Atomic uint8_t *walls =
        generator->room_walls + point_index((point){layer / 2, row / 2, 0}, rooms);
    for (uint64_t col = 0; col < rooms.col && !(layer & row & 1); col++) {
        const uint64_t open = LOAD(&walls[col]);
        const uint64_t cells = layer % 2 ? open >> BACK & 1
                               : row % 2 ? open >> SOUTH & 1
                                         : 1 | (open >> EAST & 1) << 1;
        bits[col / ROOMS_A_WORD] |= cells << col % ROOMS_A_WORD * 2;
    }
    /* On even sizes, these lead from the last room to the corner. */
    if (layer / 2 == rooms.layer - 1 && row / 2 == rooms.row - 1 &&
        (layer % 2 == 0 || row == generator->rows - 1))
        row_open_cell(bits, generator->cols - 1);
}

void generate_volume_maze(const generator *generator, row_batch batch) {
    memset(batch.bits, 0, batch_words(batch) * sizeof *batch.bits);
    for (uint64_t row = batch.first_row; row < batch.end_row; row++)
        draw_row(generator, row / generator->rows, row % generator->rows, batch_row(batch, row));
}
