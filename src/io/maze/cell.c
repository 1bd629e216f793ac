#include "io/maze/cell.h"

#include "io/input/number.h"

int cell_value(span text) {
    if (span_length(text) > 1 && text.begin[0] == '0' && is_digit(text.begin[1]))
        return NOT_A_CELL; /* "01" is more likely two cells */
    uint64_t value;
    if (number_from_decimal(text, &value)) return value <= 1 ? (int)value : NOT_A_CELL;
    return span_is(text, "true") ? 1 : span_is(text, "false") ? 0 : NOT_A_CELL;
}

static bool refuse(loader *load, span text, uint64_t cells_before) {
    if (span_is_empty(text))
        return input_fail(&load->in, "cell %" PRIu64 " of this row is empty; it must be 0 or 1",
                          cells_before + 1);
    return input_fail(&load->in, "cell %" PRIu64 " of this row is \"%s\"; it must be 0 or 1",
                      cells_before + 1, span_excerpt(text).text);
}

bool cell_add(loader *load, span text) {
    int value = cell_value(text);
    if (value == NOT_A_CELL) return refuse(load, text, load->row.count);
    return bit_list_push(&load->in.run, &load->row, value);
}

bool cell_add_run(loader *load, span text) {
    if (span_is_empty(text)) return refuse(load, text, 0);
    uint64_t *words = bit_list_extend(&load->in.run, &load->row, span_length(text));
    if (!words) return false;
    if (pack_digits(text.begin, span_length(text), words)) return true;
    load->row.count = 0;
    if (cell_value(text) != NOT_A_CELL) return cell_add(load, text);
    span rest = text;
    while (*rest.begin == '0' || *rest.begin == '1') rest.begin++;
    return refuse(load, span_first_character(rest), (uint64_t)(rest.begin - text.begin));
}
