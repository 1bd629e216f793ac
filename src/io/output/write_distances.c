/* A grid's tables of distances, as NumPy arrays or comma-separated rows. */
#include "io/bits.h"
#include "io/output/distances.h"
#include "io/output/npy.h"

enum { PIECE = 2048, CELLS_BETWEEN_REPORTS = 1 << 20, LONGEST_NUMBER = 20 };

typedef struct table {
    const void *distances;
    size_t item_size;
    uint64_t cells;
} table;

/* The result's table, if it is one that the output has promised. */
static bool find_table(run *run, const breadth_output *output, const breadth_result *result,
                       table *table) {
    if (!output_check_shape(run, result, output->tables.rows, output->tables.cols)) return false;
    table->cells = output->tables.rows * output->tables.cols;
    table->distances = breadth_grid_result_distances(result, &table->item_size);
    if (!table->distances) return run_fail(run, BREADTH_INVALID, "the result has no distances");
    return table->item_size <= output->tables.item_size ||
           run_fail(run, BREADTH_INVALID, "the result's distances are wider than the file's");
}

static void put_csv(breadth_output *output, const table *table) {
    if (output->tables.added > 1) output_put(output, "\n", 1);
    for (uint64_t done = 0, col = 0; done < table->cells; done += PIECE) {
        char text[PIECE * (LONGEST_NUMBER + 1)], *end = text;
        for (uint64_t i = done; i < least_of(done + PIECE, table->cells); i++) {
            const int64_t distance = distance_at(table->distances, table->item_size, i);
            char digits[LONGEST_NUMBER], *first = digits + sizeof digits;
            uint64_t rest = distance < 0 ? 1 : (uint64_t)distance;
            do *--first = (char)('0' + rest % 10);
            while (rest /= 10);
            if (distance < 0) *end++ = '-';
            while (first < digits + sizeof digits) *end++ = *first++;
            col = col + 1 < output->tables.cols ? col + 1 : 0;
            *end++ = col ? ',' : '\n';
        }
        output->run.progress.share_done = (double)done / (double)table->cells;
        if (!output_put(output, text, (size_t)(end - text))) return;
    }
}

/* Writes a table as the file's integers, in sequence or at an offset. */
static void put_binary(run *run, breadth_output *output, const table *table, uint64_t offset) {
    const size_t size = output->tables.item_size;
    const bool must_widen = table->item_size < size;
    const uint64_t most = must_widen ? PIECE : CELLS_BETWEEN_REPORTS;
    for (uint64_t done = 0; done < table->cells && run_ok(run); done += most) {
        const size_t count = least_of(table->cells - done, most);
        const void *bytes = (const char *)table->distances + done * table->item_size;
        char wide[PIECE * sizeof(int64_t)];
        for (size_t i = 0; must_widen && i < count; i++) {
            const int64_t distance = distance_at(bytes, table->item_size, i);
            memcpy(wide + i * size, &distance, sizeof distance); /* the low bytes come first */
        }
        if (must_widen) bytes = wide;
        run->progress.share_done = (double)done / (double)table->cells;
        if (offset == IN_SEQUENCE)
            output_put(output, bytes, count * size);
        else
            destination_write(run, &output->destination, bytes, count * size, offset + done * size);
    }
}

/* With NULL for the count, the file is to hold one table, with no axis for it. */
static bool begin(breadth_output *output, const breadth_grid *grid, const uint64_t *count,
                  size_t size) {
    if (size != sizeof(int16_t) && size != sizeof(int32_t) && size != sizeof(int64_t))
        return run_fail(&output->run, BREADTH_INVALID, "{distance_bytes} must be 0, 2, 4 or 8");
    if (!output_check_name(&output->run, output->destination.name, BREADTH_CONTENT_FIELD))
        return false;
    output->tables.count = count ? *count : 1;
    output->tables.rows = breadth_grid_rows(grid);
    output->tables.cols = breadth_grid_cols(grid);
    output->tables.item_size = size;
    const char type[] = {'<', 'i', (char)('0' + size), '\0'};
    return output_is_named(output, ".csv") || npy_put_header(output, type, count, grid);
}

static void add(breadth_output *output, const breadth_result *result) {
    table table;
    if (!find_table(&output->run, output, result, &table)) return;
    output->tables.added++;
    if (output_is_named(output, ".csv"))
        put_csv(output, &table);
    else
        put_binary(&output->run, output, &table, IN_SEQUENCE);
}

breadth_status breadth_write_grid_distances(const char *path, const breadth_grid *grid,
                                            const breadth_result *result,
                                            const breadth_options *options, breadth_error *error) {
    breadth_output *output;
    breadth_status status = breadth_output_open(path, options, &output, error);
    if (status != BREADTH_OK) return status;
    size_t size = 0;
    if (!breadth_grid_result_distances(result, &size))
        size = sizeof(int32_t); /* add() refuses it */
    if (begin(output, grid, NULL, size)) add(output, result);
    return breadth_output_commit(output, error);
}

breadth_status breadth_output_begin_tables(breadth_output *output, const breadth_grid *grid,
                                           uint64_t tables, size_t distance_bytes,
                                           breadth_error *error) {
    /* The header goes out before any distance is known, so the grid's size must decide the type. */
    const uint64_t cells = breadth_grid_rows(grid) * breadth_grid_cols(grid);
    if (!distance_bytes)
        distance_bytes = cells - 1 <= INT32_MAX ? sizeof(int32_t) : sizeof(int64_t);
    const bool can_place = output->destination.can_seek && !output->compressing &&
                           !output->has_bytes && !output_is_named(output, ".csv") &&
                           tables < (INT64_MAX - NPY_HEADER_BYTES) / sizeof(int64_t) / cells;
    if (output->tables.item_size)
        run_record_failure(&output->run, BREADTH_INVALID, "the tables have begun already");
    else if (begin(output, grid, &tables, distance_bytes) && can_place)
        output->tables.placed = memory_zeroed(&output->run, tables, sizeof(atomic_bool));
    return output_report(output, error);
}

breadth_status breadth_output_add_table(breadth_output *output, const breadth_grid *grid,
                                        const breadth_result *result, breadth_error *error) {
    if (output->tables.added == output->tables.count ||
        output->tables.rows != breadth_grid_rows(grid) ||
        output->tables.cols != breadth_grid_cols(grid))
        run_record_failure(&output->run, BREADTH_INVALID, "the header promised no such table");
    else
        add(output, result);
    return output_report(output, error);
}

bool breadth_output_can_place_tables(const breadth_output *output) { return output->tables.placed; }

/* The output's run belongs to one thread, so this has its own. A table that fails stays missing,
 * and then the output cannot be committed. */
breadth_status breadth_output_place_table(breadth_output *output, uint64_t index,
                                          const breadth_result *result, breadth_error *error) {
    run run;
    table table;
    run_begin(&run, NULL, error);
    if (!output->tables.placed || index >= output->tables.count)
        run_record_failure(&run, BREADTH_INVALID, "the output has no place for such a table");
    else if (find_table(&run, output, result, &table))
        put_binary(&run, output, &table,
                   NPY_HEADER_BYTES + index * table.cells * output->tables.item_size);
    /* Relaxed: it is read only after the threads have been joined. */
    if (run_ok(&run))
        atomic_store_explicit(&output->tables.placed[index], true, memory_order_relaxed);
    return run_status(&run);
}
