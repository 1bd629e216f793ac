/* A grid's tables of distances or costs, as NumPy arrays, TIFF stacks or comma-separated rows. */
#include "io/bits.h"
#include "io/output/array.h"
#include "io/output/field.h"
#include "io/output/numerals.h"
#include "io/shape.h"

#include <float.h>

enum { PIECE = 2048, CELLS_BETWEEN_REPORTS = 1 << 20 };

/* The result's field, if it is a table that the output has promised. */
static bool find_field(run *run, const breadth_output *output, const breadth_result *result,
                       field *found) {
    if (!output_check_shape(run, result, output->tables.shape)) return false;
    *found = field_of(result);
    if (!found->items || found->has_costs != output->tables.has_costs)
        return run_fail(run, BREADTH_INVALID, "the result has no %s",
                        output->tables.has_costs ? "costs" : "distances");
    if (!found->has_costs)
        return found->item_size <= output->tables.item_size ||
               run_fail(run, BREADTH_INVALID, "the result's distances are wider than the file's");
    /* Infinity would say that the cell was not reached. */
    return output->tables.item_size == sizeof(double) ||
           breadth_grid_result_cost(result) <= FLT_MAX ||
           run_fail(run, BREADTH_INVALID,
                    "a cost of %g does not fit in 4 bytes (see {distance_bytes})",
                    breadth_grid_result_cost(result));
}

static void put_csv(breadth_output *output, field field) {
    const breadth_shape shape = output->tables.shape;
    const uint64_t cells = shape_cells(shape);
    const bool is_single = output->tables.item_size == sizeof(float);
    if (output->tables.added > 1) output_put(output, "\n\n", shape.axes - 1);
    for (uint64_t done = 0, col = 0, row = 0; done < cells; done += PIECE) {
        char text[PIECE * (LONGEST_NUMERAL + 2)], *end = text;
        for (uint64_t i = done; i < least_of(done + PIECE, cells); i++) {
            if (col == 0 && row++ % shape.rows == 0 && i) *end++ = '\n';
            end = field.has_costs ? spell_real(end, field_cost(field, i), is_single)
                                  : spell_integer(end, field_steps(field, i));
            col = col + 1 < shape.cols ? col + 1 : 0;
            *end++ = col ? ',' : '\n';
        }
        output->run.progress.share_done = (double)done / (double)cells;
        if (!output_put(output, text, (size_t)(end - text))) return;
    }
}

/* Steps get wider, and costs narrower. */
static void convert(field field, uint64_t first, size_t count, size_t size, char *to) {
    for (size_t i = 0; field.has_costs && i < count; i++) {
        const float cost = (float)field_cost(field, first + i);
        memcpy(to + i * sizeof cost, &cost, sizeof cost);
    }
    for (size_t i = 0; !field.has_costs && i < count; i++) {
        const int64_t steps = field_steps(field, first + i);
        memcpy(to + i * size, &steps, sizeof steps); /* the low bytes come first */
    }
}

/* Writes a table as the file's numbers, in sequence or at an offset. */
static void put_binary(run *run, breadth_output *output, field field, uint64_t offset) {
    const size_t size = output->tables.item_size;
    const uint64_t cells = shape_cells(output->tables.shape),
                   most = field.item_size == size ? CELLS_BETWEEN_REPORTS : PIECE;
    for (uint64_t done = 0; done < cells && run_ok(run); done += most) {
        const size_t count = least_of(cells - done, most);
        char converted[PIECE * sizeof(int64_t)];
        const char *bytes =
            field.item_size == size ? (const char *)field.items + done * size : converted;
        if (field.item_size != size) convert(field, done, count, size, converted);
        run->progress.share_done = (double)done / (double)cells;
        if (offset == IN_SEQUENCE)
            output_put(output, bytes, count * size);
        else
            destination_write(run, &output->destination, bytes, count * size, offset + done * size);
    }
}

static bool begin(breadth_output *output, array_form array) {
    const size_t size = array.item_size;
    const bool has_costs = array.kind == 'f';
    if (output->tables.item_size)
        return run_fail(&output->run, BREADTH_INVALID, "the tables have begun already");
    if (size != 4 && size != 8 && (size != 2 || has_costs))
        return run_fail(&output->run, BREADTH_INVALID,
                        has_costs ? "a cost is written in 4 or 8 bytes"
                                  : "{distance_bytes} must be 0, 2, 4 or 8");
    if (!output_check_name(&output->run, output->destination.name, BREADTH_CONTENT_FIELD))
        return false;
    output->tables.count = array.tables ? *array.tables : 1;
    output->tables.shape = array.shape;
    output->tables.item_size = size;
    output->tables.has_costs = has_costs;
    if (!output_is_named(output, ".csv"))
        output->tables.offset =
            (output_is_tiff(output) ? tiff_put_header : npy_put_header)(output, array);
    return run_ok(&output->run);
}

static void add(breadth_output *output, const breadth_result *result) {
    field field;
    if (!find_field(&output->run, output, result, &field)) return;
    output->tables.added++;
    if (output_is_named(output, ".csv"))
        put_csv(output, field);
    else
        put_binary(&output->run, output, field, IN_SEQUENCE);
}

static breadth_status write_field(const char *path, array_form array, const breadth_result *result,
                                  const breadth_options *options, breadth_error *error) {
    breadth_output *output;
    const breadth_status status = breadth_output_open(path, options, &output, error);
    if (status != BREADTH_OK) return status;
    if (begin(output, array)) add(output, result);
    return breadth_output_commit(output, error);
}

breadth_status breadth_write_grid_distances(const char *path, const breadth_grid *grid,
                                            const breadth_result *result,
                                            const breadth_options *options, breadth_error *error) {
    const field field = field_of(result);
    return write_field(
        path,
        (array_form){breadth_grid_shape(grid), NULL, field.has_costs ? 'f' : 'i', field.item_size},
        result, options, error);
}

breadth_status breadth_write_grid_costs(const char *path, const breadth_grid *grid,
                                        const breadth_result *result, size_t bytes_each,
                                        const breadth_options *options, breadth_error *error) {
    return write_field(
        path,
        (array_form){breadth_grid_shape(grid), NULL, 'f', bytes_each ? bytes_each : sizeof(double)},
        result, options, error);
}

static breadth_status begin_tables(breadth_output *output, array_form array, breadth_error *error) {
    const bool can_place =
        output->destination.can_seek && !output->compressing && !output->has_bytes &&
        !output_is_named(output, ".csv") &&
        *array.tables < INT64_MAX / 2 / sizeof(int64_t) / shape_cells(array.shape);
    if (begin(output, array) && can_place)
        output->tables.placed = memory_zeroed(&output->run, *array.tables, sizeof(atomic_bool));
    return output_report(output, error);
}

breadth_status breadth_output_begin_tables(breadth_output *output, const breadth_grid *grid,
                                           uint64_t tables, size_t distance_bytes,
                                           breadth_error *error) {
    /* The header goes out before any distance is known, so the grid's size must decide the type. */
    const breadth_shape shape = breadth_grid_shape(grid);
    if (!distance_bytes)
        distance_bytes = shape_cells(shape) - 1 <= INT32_MAX ? sizeof(int32_t) : sizeof(int64_t);
    return begin_tables(output, (array_form){shape, &tables, 'i', distance_bytes}, error);
}

breadth_status breadth_output_begin_cost_tables(breadth_output *output, const breadth_grid *grid,
                                                uint64_t tables, size_t bytes_each,
                                                breadth_error *error) {
    return begin_tables(output,
                        (array_form){breadth_grid_shape(grid), &tables, 'f',
                                     bytes_each ? bytes_each : sizeof(double)},
                        error);
}

breadth_status breadth_output_add_table(breadth_output *output, const breadth_grid *grid,
                                        const breadth_result *result, breadth_error *error) {
    if (output->tables.added == output->tables.count ||
        !same_shape(output->tables.shape, breadth_grid_shape(grid)))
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
    field field;
    run_begin(&run, NULL, error);
    run.options.setting_names = output->run.options.setting_names;
    if (!output->tables.placed || index >= output->tables.count)
        run_record_failure(&run, BREADTH_INVALID, "the output has no place for such a table");
    else if (find_field(&run, output, result, &field))
        put_binary(&run, output, field,
                   output->tables.offset +
                       index * shape_cells(output->tables.shape) * output->tables.item_size);
    /* Relaxed: it is read only after the threads have been joined. */
    if (run_ok(&run))
        atomic_store_explicit(&output->tables.placed[index], true, memory_order_relaxed);
    return run_status(&run);
}
