/* A maze drawn in text. Its width is known only at the end, so its walls wait, a bit each. */
#include "io/maze/loader.h"

typedef struct drawing {
    loader *load;
    bit_list walls;    /* row after row, each as long as its line */
    uint32_t *lengths; /* of those rows */
    size_t rows, capacity;
    uint64_t width;
    /* Lines of spaces are rows of floor only if more of the drawing follows. */
    uint64_t spaces_waiting, spaces_line;
    bool warned;
} drawing;

static bool add_mark(drawing *drawing, span line, size_t col) {
    loader *load = drawing->load;
    char mark = line.begin[col];
    if (mark == '\t')
        return input_fail(&load->in, "a tab has no fixed width in a drawn maze; use spaces");
    if (!is_one_of(mark, "SEG"))
        return input_fail(
            &load->in,
            "character %zu is \"%s\", but a drawn maze has only # for wall, . or "
            "space for floor, S for start, and E or G for goal (see {format})",
            col + 1, span_excerpt(span_first_character((span){line.begin + col, line.end})).text);
    /* An end is open even under --invert, which will flip this bit with the rest. */
    load->row.words[col / 64] |= (uint64_t)load->in.how.invert << col % 64;
    return cell_list_add(&load->in.run, mark == 'S' ? &load->starts : &load->goals,
                         (breadth_cell){drawing->rows, col});
}

static bool add_line(drawing *drawing, span line) {
    loader *load = drawing->load;
    run *run = &load->in.run;
    size_t length = span_length(line);
    if (length > BREADTH_MAX_GRID_SIDE) return loader_promise(load, 1, length);
    uint64_t *words = bit_list_extend(run, &load->row, length);
    if (!words) return false;
    for (size_t first = 0; first < length; first += 64) {
        size_t count = least_of(length - first, 64);
        uint8_t is_wall[64], any_mark = 0;
        for (size_t i = 0; i < count; i++) {
            char c = line.begin[first + i];
            is_wall[i] = c == '#';
            any_mark |= (c != '#') & (c != '.') & (c != ' ');
        }
        pack_at_least(is_wall, count, 1, &words[first / 64]);
        for (size_t col = first; any_mark && col < first + count; col++)
            if (!is_one_of(line.begin[col], "#. ") && !add_mark(drawing, line, col)) return false;
    }
    if (!memory_reserve(run, &drawing->lengths, &drawing->capacity, drawing->rows + 1,
                        sizeof *drawing->lengths))
        return false;
    drawing->lengths[drawing->rows++] = (uint32_t)length;
    if (length > drawing->width) drawing->width = length;
    return bit_list_absorb(run, &drawing->walls, &load->row);
}

static bool take_line(drawing *drawing, span line) {
    input *in = &drawing->load->in;
    if (span_is_empty(line) || text_is_fence(line)) return true;
    while (line.end > line.begin && is_space(line.end[-1])) line.end--;
    if (span_is_empty(line)) {
        if (drawing->spaces_waiting++ == 0) drawing->spaces_line = in->line;
        return true;
    }
    if (drawing->spaces_waiting && !drawing->warned) {
        uint64_t here = in->line;
        in->line = drawing->spaces_line;
        input_warn(in, "this line of spaces is a row of floor; if it is not meant so, empty it");
        in->line = here;
        drawing->warned = true;
    }
    for (; drawing->spaces_waiting; drawing->spaces_waiting--)
        if (!add_line(drawing, (span){line.begin, line.begin})) return false;
    return add_line(drawing, line);
}

static bool build(const drawing *drawing) {
    loader *load = drawing->load;
    if (!run_ok(&load->in.run)) return false;
    if (!load->promised_rows && !loader_promise(load, drawing->rows, drawing->width)) return false;
    uint64_t first = 0;
    for (size_t row = 0; row < drawing->rows; first += drawing->lengths[row++]) {
        uint64_t *words = bit_list_extend(&load->in.run, &load->row, drawing->width);
        if (!words || (row % 256 == 0 && !run_poll(&load->in.run))) return false;
        memset(words, 0xff, words_for(drawing->width) * sizeof *words);
        for (uint64_t col = 0, length = drawing->lengths[row]; col < length; col += 64)
            *words++ = ~bits_from(drawing->walls.words, first + col, least_of(length - col, 64));
        if (!loader_end_row(load)) return false;
    }
    return true;
}

bool read_drawn(loader *load, span line) {
    drawing drawing = {.load = load};
    while (take_line(&drawing, line) && !loader_case_is_full(load, drawing.rows) &&
           text_read_line(&load->in, &line))
        if (load->is_case && !load->promised_rows && span_is_empty(line)) break;
    bool built = build(&drawing);
    memory_free(&load->in.run, drawing.walls.words);
    memory_free(&load->in.run, drawing.lengths);
    return built;
}
