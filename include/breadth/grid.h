/* Grids of open cells and walls, flat or with layers. A finished grid is read-only, so threads may
 * search it at once.
 *
 * Rows cross this API as bits: column c is bit c % 64 of word c / 64, and a set bit is open. A
 * volume's rows are counted on through all of its layers, so whatever takes or gives rows and cells
 * serves volumes too. */
#ifndef BREADTH_GRID_H
#define BREADTH_GRID_H

#include <breadth/batch.h>

#define BREADTH_MAX_GRID_SIDE UINT64_C(4000000000)
#define BREADTH_MAX_VOLUME_SIDE UINT64_C(16000000)
#define BREADTH_MAX_GRID_CELLS (UINT64_C(1) << 44)

typedef struct breadth_grid breadth_grid;

/* Counted from 0 at the top left. */
typedef struct breadth_cell {
    uint64_t row, col;
} breadth_cell;

/* Both corners included. In a volume it is the box between them. */
typedef struct breadth_rectangle {
    breadth_cell first, last;
} breadth_rectangle;

typedef struct breadth_shape {
    unsigned axes;               /* 2 or 3 */
    uint64_t layers, rows, cols; /* the rows of one layer; a flat grid has 1 layer */
} breadth_shape;

/* A cell by its layer, and its row within that. */
typedef struct breadth_voxel {
    uint64_t layer, row, col;
} breadth_voxel;

/* A voxel outside the shape gives a cell that is outside too. */
static inline breadth_cell breadth_cell_of(breadth_shape shape, breadth_voxel voxel) {
    const bool inside = voxel.layer < shape.layers && voxel.row < shape.rows;
    const breadth_cell cell = {inside ? voxel.layer * shape.rows + voxel.row : UINT64_MAX,
                               voxel.col};
    return cell;
}

static inline breadth_voxel breadth_voxel_of(breadth_shape shape, breadth_cell cell) {
    const breadth_voxel voxel = {cell.row / shape.rows, cell.row % shape.rows, cell.col};
    return voxel;
}

/* Copies rows * cols bytes in reading order; a byte that is not zero is open. */
BREADTH_API breadth_status breadth_grid_new(uint64_t rows, uint64_t cols, const uint8_t *cells,
                                            const breadth_options *options, breadth_grid **grid,
                                            breadth_error *error);

/* A two-dimensional array of numbers, laid out and aligned in any way. */
typedef struct breadth_array {
    const void *items; /* the first row's first */
    uint64_t rows, cols;
    ptrdiff_t row_stride, col_stride; /* in bytes, and perhaps negative or 0 */
    size_t item_bytes;                /* 1, 2, 4 or 8 */
    uint64_t ignored_bits;            /* of each item: for a float, its sign */
} breadth_array;

/* Copies the array; an item is open if it has any bit set that is not ignored. */
BREADTH_API breadth_status breadth_grid_from_array(const breadth_array *array,
                                                   const breadth_options *options,
                                                   breadth_grid **grid, breadth_error *error);

/* The same for a volume, of which the array is the first layer. The stride is in bytes. */
BREADTH_API breadth_status breadth_grid_from_layers(const breadth_array *array, uint64_t layers,
                                                    ptrdiff_t layer_stride,
                                                    const breadth_options *options,
                                                    breadth_grid **grid, breadth_error *error);

BREADTH_API void breadth_grid_free(breadth_grid *grid);

BREADTH_API breadth_shape breadth_grid_shape(const breadth_grid *grid);
BREADTH_API uint64_t breadth_grid_rows(const breadth_grid *grid); /* of all layers together */
BREADTH_API uint64_t breadth_grid_cols(const breadth_grid *grid);
BREADTH_API uint64_t breadth_grid_memory(const breadth_grid *grid);

/* False outside the grid. */
BREADTH_API bool breadth_grid_is_open(const breadth_grid *grid, breadth_cell cell);

/* Fills (cols + 63) / 64 words; bits past the last column are clear. */
BREADTH_API void breadth_grid_get_row(const breadth_grid *grid, uint64_t row, uint64_t *bits);

/* Builds a grid a row at a time. Its memory grows with the rows added. */
typedef struct breadth_grid_builder breadth_grid_builder;

BREADTH_API breadth_status breadth_grid_builder_new(uint64_t cols, const breadth_options *options,
                                                    breadth_grid_builder **builder,
                                                    breadth_error *error);

/* A hint that saves growing by steps. It need not be exact, and is ignored if memory is short. */
BREADTH_API void breadth_grid_builder_expect(breadth_grid_builder *builder, uint64_t rows);

/* Reads (cols + 63) / 64 words, and ignores bits past the last column. */
BREADTH_API breadth_status breadth_grid_builder_add_row(breadth_grid_builder *builder,
                                                        const uint64_t *bits, breadth_error *error);

/* Makes the grid a volume. Call it after each layer, the last included. All layers must have as
 * many rows as the first. */
BREADTH_API breadth_status breadth_grid_builder_end_layer(breadth_grid_builder *builder,
                                                          breadth_error *error);

/* Frees the builder, whether or not it succeeds. */
BREADTH_API breadth_status breadth_grid_builder_finish(breadth_grid_builder *builder,
                                                       breadth_grid **grid, breadth_error *error);
BREADTH_API void breadth_grid_builder_free(breadth_grid_builder *builder);

/* Scratch memory that one search at a time may reuse, on any grid. With it, a query costs only
 * what it touches. NULL if there is no memory for it. */
typedef struct breadth_workspace breadth_workspace;
BREADTH_API breadth_workspace *breadth_workspace_new(void);
BREADTH_API void breadth_workspace_free(breadth_workspace *workspace);

typedef enum breadth_moves {
    BREADTH_MOVES_STRAIGHT = 0,     /* along one axis: 4 neighbours, or 6 in a volume */
    BREADTH_MOVES_DIAGONAL = 1,     /* also diagonally, where all that the move spans is open */
    BREADTH_MOVES_DIAGONAL_CUT = 2, /* also diagonally, whatever is beside the move: 8 or 26 */
    BREADTH_MOVES_EDGES_CUT = 3     /* the same, but along two axes at most: 8 or 18 */
} breadth_moves;

/* Cells in bulk: those of the rectangles, and those that are open in the mask, which is optional
 * and has the grid's shape. */
typedef struct breadth_region {
    const breadth_rectangle *rectangles;
    size_t rectangle_count;
    const breadth_grid *mask;
} breadth_region;

/* From the nearest start to the nearest goal, or with no goals, to all that is reachable.
 * A listed end on a wall is dropped with a warning; one outside the grid is invalid. */
typedef struct breadth_grid_query {
    const breadth_cell *starts;
    size_t start_count;
    const breadth_cell *goals;
    size_t goal_count;
    uint64_t max_steps; /* inclusive */
    unsigned want;      /* BREADTH_WANT_ flags */
    breadth_moves moves;
    breadth_workspace *workspace; /* optional */
    /* More starts and goals. The walls among these are dropped in silence. */
    breadth_region start_region, goal_region;
    /* With BREADTH_WANT_DISTANCES: 2, 4 or 8 bytes for each, and a distance that does not fit is
     * BREADTH_INVALID. 0 is 4, or 8 if some distance needs that. */
    size_t distance_bytes;
    /* Optional, with distance_bytes: the caller's room for rows * cols distances, which the result
     * then points to. If the search fails, its contents mean nothing. */
    void *distances;

    /* Lengths: see costs.h. Without them, every step's is 1.
     * A cell's size along each of the grid's axes in turn, so rows first if it is flat, from 1e-100
     * to 1e100. All 0 is 1 for each, and any other implies `euclidean`. */
    double spacing[3];
    double max_cost; /* inclusive; only with lengths or costs, and has_max_cost */
    bool euclidean, has_max_cost;
    /* When exploring: each way runs from its cell to the starts, as those who follow the directions
     * go. Without it, they retrace the ways outwards. Only BREADTH_CHARGE_ENTER can tell. */
    bool inwards;
    unsigned axis; /* for BREADTH_WANT_TORTUOSITY: among the grid's own, from 0 */
} breadth_grid_query;

static inline breadth_grid_query breadth_grid_query_defaults(void) {
    breadth_grid_query query;
    memset(&query, 0, sizeof query);
    query.max_steps = BREADTH_NO_LIMIT;
    return query;
}

BREADTH_API void breadth_grid_query_init(breadth_grid_query *query, size_t size);

/* The result does not refer to the grid, the query or the workspace. */
BREADTH_API breadth_status breadth_grid_search(const breadth_grid *grid,
                                               const breadth_grid_query *query,
                                               const breadth_options *options,
                                               breadth_result **result, breadth_error *error);

/* Answers the queries side by side: see batch.h. Their workspaces are not used. */
BREADTH_API breadth_status breadth_grid_search_many(const breadth_grid *grid,
                                                    const breadth_grid_query *queries, size_t count,
                                                    const breadth_batch *batch,
                                                    const breadth_options *options,
                                                    breadth_error *error);

/* Repeats the query with a plain queue that shares no code with the search, and checks all that
 * the result holds, a path step by step. Returns BREADTH_WRONG_ANSWER if anything differs. */
BREADTH_API breadth_status breadth_grid_verify(const breadth_grid *grid,
                                               const breadth_grid_query *query,
                                               const breadth_result *result,
                                               const breadth_options *options,
                                               breadth_error *error);

/* The shape of the grid that was searched. False for NULL, a stopped search or another kind. */
BREADTH_API bool breadth_grid_result_shape(const breadth_result *result, uint64_t *rows,
                                           uint64_t *cols);

/* The same with its layers. All 0 where that is false. */
BREADTH_API breadth_shape breadth_grid_result_axes(const breadth_result *result);

/* The ends of the path that was found. False if none was. */
BREADTH_API bool breadth_grid_result_ends(const breadth_result *result, breadth_cell *from,
                                          breadth_cell *to);

/* Zero it, then each call moves `cell` along the path, from the start to the goal inclusive. */
typedef struct breadth_grid_cursor {
    uint64_t cells_read;
    breadth_cell cell;
} breadth_grid_cursor;

/* False after the goal, or at once if the result has no path. */
BREADTH_API bool breadth_grid_result_next(const breadth_result *result,
                                          breadth_grid_cursor *cursor);

/* The same for up to `most` cells at once. Returns how many it has copied. */
BREADTH_API size_t breadth_grid_result_copy_path(const breadth_result *result,
                                                 breadth_grid_cursor *cursor, breadth_cell *cells,
                                                 size_t most);

/* With BREADTH_WANT_DISTANCES, when explored: rows * cols signed integers in reading order, -1
 * where unreached; otherwise NULL. The query's distance_bytes sets their size. */
BREADTH_API const void *breadth_grid_result_distances(const breadth_result *result,
                                                      size_t *bytes_each);

/* With BREADTH_WANT_NEAREST, likewise: the number of a nearest start, or -1, in 4 bytes or on a
 * huge grid 8. Starts are numbered from 0, walls included: those listed, then the cells of each
 * rectangle, then the open cells of the mask, in reading order. A repeat has its first number. */
BREADTH_API const void *breadth_grid_result_nearest(const breadth_result *result,
                                                    size_t *bytes_each);

/* With BREADTH_WANT_DIRECTIONS, likewise: a number for each axis of each cell, the (layers,) rows
 * and columns by which to step towards that start. A step is straight where it can be, and all 0 at
 * a start or if unreached. */
BREADTH_API const int8_t *breadth_grid_result_directions(const breadth_result *result);

#endif
