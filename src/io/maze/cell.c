#include "io/maze/cell.h"

/* The exponent that ends a number, which may be absent. False if something else is there. */
static bool read_exponent(span text, int64_t *exponent) {
    *exponent = 0;
    if (span_is_empty(text)) return true;
    if (!is_one_of(*text.begin++, "eE") || span_is_empty(text)) return false;
    bool negative = *text.begin == '-';
    text.begin += is_one_of(*text.begin, "+-");
    uint64_t size;
    if (!span_to_number(text, &size) || size > INT32_MAX) return false;
    *exponent = negative ? -(int64_t)size : (int64_t)size;
    return true;
}

/* Works on the digits themselves, since strtod() rounds and follows the locale. */
int cell_value(span text) {
    if (span_is_empty(text)) return NOT_A_CELL;
    if (span_is(text, "true")) return 1;
    if (span_is(text, "false")) return 0;
    bool negative = *text.begin == '-';
    char *first = text.begin + is_one_of(*text.begin, "+-"), *at = first;
    const char *point = NULL, *one = NULL;
    for (; at < text.end; at++) {
        if (*at == '0') continue;
        if (*at == '1' && !one)
            one = at;
        else if ((*at == '.' || *at == ',') && !point)
            point = at;
        else
            break;
    }
    int64_t exponent;
    if (at - first == (point != NULL) || !read_exponent((span){at, text.end}, &exponent))
        return NOT_A_CELL;
    if (!point) point = at;
    if (point - first > 1 && *first == '0') return NOT_A_CELL; /* "01" is more likely two cells */
    if (!one) return 0;
    return !negative && exponent + (point - one) - (one < point) == 0 ? 1 : NOT_A_CELL;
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
