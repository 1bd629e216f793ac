#include "grid/trace.h"

enum { HOPS_A_POLL = 1 << 14 };

typedef struct arrival {
    uint64_t level;
    breadth_cell cell;
} arrival;

static bool earlier(arrival a, arrival b) {
    if (a.level != b.level) return a.level < b.level;
    return a.cell.row != b.cell.row ? a.cell.row < b.cell.row : a.cell.col < b.cell.col;
}

/* Any walk from a footprint bounds a level from above, and the true one is among those walks. */
static void try_footprint(const flood *flood, const footprint *print, const table *targets,
                          arrival *best) {
    ripples ripples;
    bool rippled = false;
    for (unsigned part = 0; part < WINDOW_BLOCKS; part++) {
        const place at = window_part(print->at, part);
        const block *wanted = table_find(targets, at, 1);
        if (!wanted) continue;
        if (!rippled)
            flood->setup.kernel->ripple(flood->setup.grid, flood->setup.moves, print->at,
                                        &print->cells, &ripples);
        rippled = true;
        for (unsigned steps = 0; steps < STRIDE_LEVELS; steps++) {
            block hit = block_and(ripples.within[steps][part], *wanted);
            if (!block_any(hit)) continue;
            arrival found = {print->level + steps, block_first_cell(hit, at)};
            if (earlier(found, *best)) *best = found;
            break;
        }
    }
}

uint64_t trace_first_reached(const flood *flood, const table *targets, breadth_cell *cell) {
    arrival best = {UINT64_MAX, {0, 0}};
    for (unsigned i = 0; i < flood->width; i++) {
        const trail *trail = &flood->lanes[i].trail;
        for (size_t k = 0; k < trail->count && trail->prints[k].level <= best.level; k++)
            try_footprint(flood, &trail->prints[k], targets, &best);
    }
    *cell = best.cell;
    return best.level;
}

static bool window_has(const block *window, place at, breadth_cell cell) {
    place offset = block_holding(cell) - at;
    return place_row(offset) < 2 && place_col(offset) < 2 &&
           block_has(&window[2 * place_row(offset) + place_col(offset)], cell);
}

/* The first legal move from a cell into a set that it is known to border. */
static unsigned move_into(const flood_setup *setup, const block *window, place at,
                          breadth_cell cell) {
    for (unsigned move = 0;; move++) {
        breadth_cell next = cell_after(cell, move);
        if (!window_has(window, at, next)) continue;
        if (move < STRAIGHT_MOVES || setup->moves == BREADTH_MOVES_DIAGONAL_CUT ||
            (breadth_grid_is_open(setup->grid, (breadth_cell){cell.row, next.col}) &&
             breadth_grid_is_open(setup->grid, (breadth_cell){next.row, cell.col})))
            return move;
    }
}

static void write_moves(const flood_setup *setup, const ripples *ripples, place at,
                        breadth_cell cell, unsigned steps, path_writer writer) {
    while (steps--) {
        unsigned move = move_into(setup, ripples->within[steps], at, cell);
        cell = cell_after(cell, move);
        if (writer.backwards)
            answer_set_move(writer.answer, writer.step - steps - 1, move);
        else
            answer_set_move(writer.answer, writer.step + steps, move ^ 1);
    }
}

/* From a cell that is n levels into stride k, the only cells within n steps that are marked in the
 * plane of stride k - 1 are on that stride's last level. So the walk hops a stride at a time. */
breadth_cell trace_back(const flood *flood, breadth_cell cell, uint64_t level, path_writer writer) {
    const flood_setup *setup = &flood->setup;
    ripples ripples;
    while (level > 0) {
        const uint64_t stride_before = (level - 1) / STRIDE_LEVELS;
        const unsigned steps = (unsigned)(level - stride_before * STRIDE_LEVELS);
        if (!run_poll_every(setup->run, stride_before, HOPS_A_POLL)) break;
        const place at = patch_holding(cell);
        const block seed = block_of_cell(cell);
        setup->kernel->ripple(setup->grid, setup->moves, at, &seed, &ripples);
        for (unsigned part = 0; part < WINDOW_BLOCKS; part++) {
            const block *planes = marks_at(&flood->marks, window_part(at, part));
            block hit =
                block_and(ripples.within[steps][part], planes[stride_before % PLANES_TO_TRACE]);
            if (!block_any(hit)) continue;
            cell = block_first_cell(hit, window_part(at, part));
            break;
        }
        if (writer.answer->moves) write_moves(setup, &ripples, at, cell, steps, writer);
        writer.step = writer.backwards ? writer.step - steps : writer.step + steps;
        level -= steps;
    }
    return cell;
}
