/* Arrays of every item size and layout, packed by any number of threads. */
#include "support/testing.h"

#include <breadth/grid.h>

/* Fills the memory, which is just large enough, and describes it in a layout chosen by chance. */
static breadth_array random_array(chance *chance, uint8_t **memory) {
    const uint64_t rows = 1 + chance_below(chance, 200), cols = 1 + chance_below(chance, 200);
    const size_t size = (size_t)1 << chance_below(chance, 4);
    const size_t near = size * (1 + chance_below(chance, 4) / 3), padding = chance_below(chance, 3);
    const bool by_columns = chance_below(chance, 2);
    const size_t row_stride = by_columns ? near : near * cols + padding;
    const size_t col_stride = by_columns ? near * rows + padding : near;
    const size_t last_row = (rows - 1) * row_stride, last_col = (cols - 1) * col_stride;
    const size_t bytes = last_row + last_col + size;
    *memory = calloc(bytes, 1);
    for (size_t i = 0; i < bytes / size; i++)
        (*memory)[chance_below(chance, bytes)] = (uint8_t)(1 << chance_below(chance, 8));
    const bool upwards = chance_below(chance, 2), leftwards = chance_below(chance, 4) == 0;
    return (breadth_array){*memory + (upwards ? last_row : 0) + (leftwards ? last_col : 0),
                           rows,
                           cols,
                           (ptrdiff_t)row_stride * (upwards ? -1 : 1),
                           (ptrdiff_t)col_stride * (leftwards ? -1 : 1),
                           size,
                           chance_below(chance, 2) << chance_below(chance, 8 * size)};
}

static bool is_open(const breadth_array *array, breadth_cell cell) {
    uint64_t item = 0;
    memcpy(&item,
           (const char *)array->items + (ptrdiff_t)cell.row * array->row_stride +
               (ptrdiff_t)cell.col * array->col_stride,
           array->item_bytes);
    return item & ~array->ignored_bits;
}

static void an_item_with_a_bit_that_counts_is_open(void **state) {
    (void)state;
    chance chance = {1};
    for (uint64_t i = 0; i < soaked(100); i++) {
        uint8_t *memory;
        const breadth_array array = random_array(&chance, &memory);
        const breadth_options options = stressed(1 + i % 4);
        breadth_grid *grid;
        assert_int_equal(breadth_grid_from_array(&array, &options, &grid, NULL), BREADTH_OK);
        uint64_t wrong = 0;
        for (breadth_cell cell = {0, 0}; cell.row < array.rows; cell.row++)
            for (cell.col = 0; cell.col < array.cols; cell.col++)
                wrong += breadth_grid_is_open(grid, cell) != is_open(&array, cell);
        assert_int_equal(wrong, 0);
        breadth_grid_free(grid);
        free(memory);
    }
}

static void what_is_no_array_is_refused(void **state) {
    (void)state;
    const breadth_array arrays[] = {
        {"abc", 1, 1, 3, 3, 3, 0}, {NULL, 1, 1, 1, 1, 1, 0}, {"a", 0, 1, 1, 1, 1, 0}};
    for (size_t i = 0; i <= COUNT_OF(arrays); i++) {
        const breadth_array *array = i < COUNT_OF(arrays) ? &arrays[i] : NULL;
        breadth_grid *grid;
        assert_int_equal(breadth_grid_from_array(array, NULL, &grid, NULL), BREADTH_INVALID);
        assert_null(grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_with_a_bit_that_counts_is_open),
        cmocka_unit_test(what_is_no_array_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
