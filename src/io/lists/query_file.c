#include "io/lists/query_file.h"

#include "core/memory.h"
#include "io/shape.h"

bool query_add(query_reader *r, const void *pair, size_t size) {
    query_file *file = r->file;
    for (size_t i = 0; i < 2; i++) {
        if (!memory_reserve(&r->in.run, &file->ends[i], &file->end_capacities[i],
                            file->list.count + 1, size))
            return false;
        memcpy((char *)file->ends[i] + file->list.count * size, (const char *)pair + i * size,
               size);
    }
    file->list.count++;
    return true;
}

bool query_add_cells(query_reader *r, const breadth_voxel pair[2]) {
    const breadth_shape shape = r->file->list.shape;
    const breadth_cell cells[] = {breadth_cell_of(shape, pair[0]), breadth_cell_of(shape, pair[1])};
    for (size_t i = 0; i < 2; i++)
        if (cells[i].row == UINT64_MAX || cells[i].col >= shape.cols)
            return input_fail(
                &r->in, "the cell %s is outside the %s grid; a cell is %sROW,COL, counted from 0",
                numbers_text(shape.axes, pair[i], ",").text, shape_text(shape).text,
                shape.axes == 3 ? "LAYER," : "");
    return query_add(r, cells, sizeof *cells);
}

bool query_take_line(query_reader *r, span *text, span *line) {
    while (text_take_line(&r->in, text, line)) {
        *line = span_trim(*line, SPACES);
        if (!span_is_empty(*line) && !(r->in.line == 1 && text_is_separator_hint(*line)))
            return true;
    }
    return false;
}

void breadth_query_list_free(breadth_query_list *list) {
    query_file *file = (query_file *)list;
    if (!file) return;
    memory_free(NULL, file->text);
    memory_free(NULL, file->ends[0]);
    memory_free(NULL, file->ends[1]);
    memory_free(NULL, file->lengths);
    memory_free(NULL, file->lines);
    memory_free(NULL, file);
}
