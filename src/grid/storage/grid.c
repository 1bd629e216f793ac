#include "grid/storage/grid.h"

#include "core/memory.h"
#include "core/team.h"

#include <inttypes.h>
#include <stdio.h>

bool grid_check_shape(run *run, breadth_shape shape) {
    if (shape.layers == 0 || shape.rows == 0 || shape.cols == 0)
        return run_fail(run, BREADTH_INVALID, "a grid needs at least one %srow and one column",
                        shape.axes == 3 ? "layer, one " : "");
    const uint64_t most = shape.axes == 3 ? BREADTH_MAX_VOLUME_SIDE : BREADTH_MAX_GRID_SIDE;
    if (most_of(shape.layers, most_of(shape.rows, shape.cols)) <= most &&
        shape.layers * shape.rows <=
            least_of(BREADTH_MAX_GRID_CELLS / shape.cols, BREADTH_MAX_GRID_SIDE))
        return true;
    char layers[32] = "";
    if (shape.axes == 3) snprintf(layers, sizeof layers, "%" PRIu64 " x ", shape.layers);
    return run_fail(run, BREADTH_INVALID,
                    "%s%" PRIu64 " x %" PRIu64 " is past the limit of %" PRIu64
                    " cells a side%s and 2^44 in all",
                    layers, shape.rows, shape.cols, most, *layers ? ", 4 billion rows" : "");
}

static point stored_size(breadth_shape shape) {
    if (shape_is_turned(shape)) return (point){1, shape.layers, shape.rows};
    if (shape.layers == 1 || shape.rows == 1)
        return (point){1, shape.layers * shape.rows, shape.cols};
    return (point){shape.layers, shape.rows, shape.cols};
}

point grid_axes_given(breadth_shape shape) {
    if (shape_is_turned(shape)) return (point){2, 0, 1};
    return shape.layers > 1 && shape.rows == 1 ? (point){1, 0, 2} : (point){0, 1, 2};
}

point grid_point(const breadth_grid *grid, breadth_cell cell) {
    if (grid->axes == 3) return breadth_voxel_of(grid->shape, cell);
    if (shape_is_turned(grid->shape)) return point_at_index(cell.row, grid->size);
    return (point){0, cell.row, cell.col};
}

breadth_grid *grid_new(run *run, breadth_shape shape) {
    if (!grid_check_shape(run, shape)) return NULL;
    breadth_grid *grid = memory_alloc(run, 1, sizeof *grid);
    if (!grid) return NULL;
    const point size = stored_size(shape);
    const unsigned axes = size.layer > 1 ? 3 : 2;
    const point last_window = window_holding(axes, box_of_size(size).last);
    *grid = (breadth_grid){shape, axes, size,
                           .blocks = point_plus(last_window, (point){axes - 1, 2, 2})};
    if (size.row == 1 || size.col == 1)
        grid->line = memory_zeroed(run, words_for(point_count(size)), sizeof(uint64_t));
    else
        grid->open = view_of(
            memory_zeroed(run, point_count(grid->blocks), block_words(axes) * sizeof(uint64_t)),
            grid->blocks, block_words(axes));
    if (grid->open.words || grid->line) return grid;
    memory_free(run, grid);
    return NULL;
}

void breadth_grid_free(breadth_grid *grid) {
    if (!grid) return;
    memory_free(NULL, grid->open.words);
    memory_free(NULL, grid->line);
    memory_free(NULL, grid->costs.items);
    memory_free(NULL, grid);
}

breadth_shape breadth_grid_shape(const breadth_grid *grid) { return grid->shape; }
uint64_t breadth_grid_rows(const breadth_grid *grid) {
    return grid->shape.layers * grid->shape.rows;
}
uint64_t breadth_grid_cols(const breadth_grid *grid) { return grid->shape.cols; }

uint64_t breadth_grid_memory(const breadth_grid *grid) {
    return memory_size(grid) + memory_size(grid->open.words) + memory_size(grid->line) +
           memory_size(grid->costs.items);
}

bool breadth_grid_is_open(const breadth_grid *grid, breadth_cell cell) {
    return cell.row < breadth_grid_rows(grid) && cell.col < grid->shape.cols &&
           grid_has(grid, grid_point(grid, cell));
}

bool grid_allows(const breadth_grid *grid, breadth_moves moves, point from, unsigned move) {
    if (moves == BREADTH_MOVES_DIAGONAL && move >= STRAIGHT_MOVES)
        for (unsigned moved = 1; moved < (MOVE_STEPS[move].layer ? 7 : 3); moved++)
            if (!grid_has(grid, point_part_way(from, move, moved))) return false;
    return grid_has(grid, point_after(from, move));
}

uint64_t grid_first_row_of_share(const breadth_grid *grid, unsigned member, unsigned members) {
    const bool by_layers = grid->axes == 3;
    const uint64_t side = block_side(grid->axes);
    const uint64_t edge =
        team_share(by_layers ? grid->blocks.layer : grid->blocks.row, member, members) * side;
    const uint64_t cells = edge ? edge - side / 2 : 0;
    return by_layers ? least_of(cells, grid->size.layer) * grid->size.row
                     : least_of(cells, grid->size.row);
}

/* The part of a row in the blocks that have 64 columns, which count the margin. */
typedef struct row_part {
    uint64_t *first_block;
    size_t count;
    unsigned layer, row; /* within the blocks */
} row_part;

static inline row_part row_part_at(unsigned axes, const breadth_grid *grid, point first) {
    point cell = with_margin(axes, first);
    cell.col = first.col;
    const point holder = window_holding(axes, cell);
    return (row_part){
        view_block(axes, grid->open, holder),
        least_of(64 / block_side(axes), grid->blocks.col - least_of(grid->blocks.col, holder.col)),
        (unsigned)(cell.layer % block_side(axes)), (unsigned)(cell.row % block_side(axes))};
}

static inline uint64_t row_part_get(unsigned axes, row_part part) {
    if (axes == FLAT) return blocks_row((const block *)part.first_block, part.count, part.row);
    const uint8_t *bytes = (const uint8_t *)(part.first_block + part.layer) + part.row;
    uint64_t bits = 0;
    for (size_t i = 0; i < part.count; i++) bits |= (uint64_t)bytes[i * CACHE_LINE] << 8 * i;
    return bits;
}

static inline void row_part_set(unsigned axes, row_part part, uint64_t bits) {
    uint8_t *bytes = (uint8_t *)(part.first_block + part.layer) + part.row;
    if (axes == FLAT)
        blocks_set_row((block *)part.first_block, part.count, part.row, bits);
    else
        for (size_t i = 0; i < part.count; i++) bytes[i * CACHE_LINE] = (uint8_t)(bits >> 8 * i);
}

static inline void set_row_of_blocks(unsigned axes, breadth_grid *grid, point at,
                                     const uint64_t *bits) {
    const unsigned margin = stride_levels(axes);
    const uint64_t cols = grid->size.col;
    row_part part = row_part_at(axes, grid, at);
    part.count = 64 / block_side(axes);
    uint64_t carry = 0;
    for (; at.col + 64 <= cols; at.col += 64, part.first_block += part.count * block_words(axes)) {
        const uint64_t word = *bits++;
        row_part_set(axes, part, word << margin | carry);
        carry = word >> (64 - margin);
    }
    const uint64_t rest = cols % 64 ? *bits & ~(UINT64_MAX << cols % 64) : 0;
    row_part_set(axes, row_part_at(axes, grid, at), rest << margin | carry);
    at.col += 64;
    if (at.col < cols + margin)
        row_part_set(axes, row_part_at(axes, grid, at), rest >> (64 - margin));
}

void grid_set_row(breadth_grid *grid, point first, const uint64_t *bits) {
    if (grid->axes == 3) {
        set_row_of_blocks(3, grid, first, bits);
    } else if (!grid->line) {
        set_row_of_blocks(FLAT, grid, first, bits);
    } else if (grid->size.col == 1) {
        uint8_t *byte = (uint8_t *)grid->line + first.row / 8;
        *byte = (uint8_t)((*byte & ~(1U << first.row % 8)) | (bits[0] & 1) << first.row % 8);
    } else {
        memcpy(grid->line, bits, words_for(grid->size.col) * sizeof *bits);
        grid->line[(grid->size.col - 1) / 64] &= UINT64_MAX >> -grid->size.col % 64;
    }
}

static inline void get_words(unsigned axes, const breadth_grid *grid, point at, size_t count,
                             uint64_t *bits) {
    const unsigned margin = stride_levels(axes);
    uint64_t word = row_part_get(axes, row_part_at(axes, grid, at));
    for (size_t i = 0; i < count; i++) {
        at.col += 64;
        const uint64_t next =
            at.col < grid->size.col + margin ? row_part_get(axes, row_part_at(axes, grid, at)) : 0;
        bits[i] = word >> margin | next << (64 - margin);
        word = next;
    }
}

static void get_any_words(const breadth_grid *grid, point first, size_t count, uint64_t *bits) {
    if (grid->axes == 3)
        get_words(3, grid, first, count, bits);
    else if (!grid->line)
        get_words(FLAT, grid, first, count, bits);
    else if (grid->size.col == 1)
        *bits = line_has(grid->line, first.row);
    else
        memcpy(bits, grid->line + first.col / 64, count * sizeof *bits);
}

uint64_t grid_word(const breadth_grid *grid, point first) {
    uint64_t bits;
    get_any_words(grid, first, 1, &bits);
    return bits;
}

void grid_get_row(const breadth_grid *grid, point first, uint64_t *bits) {
    get_any_words(grid, first, words_for(grid->size.col), bits);
}

void breadth_grid_get_row(const breadth_grid *grid, uint64_t row, uint64_t *bits) {
    const point first = grid_point(grid, (breadth_cell){row, 0});
    if (shape_is_turned(grid->shape))
        *bits = grid_has(grid, first);
    else
        grid_get_row(grid, first, bits);
}
