#include "io/maze/values/notation.h"

#include "io/input/number.h"

static bool may_part_thousands(span number, const char *mark) {
    number = span_trim(number, "+-");
    uint64_t digits;
    return mark > number.begin && mark - number.begin <= 3 && *number.begin != '0' &&
           number.end - mark == 4 &&
           number_from_digits((span){number.end - 3, number.end}, &digits);
}

static bool refuse_field(input *in, span field, uint64_t col) {
    const bool is_grouped = is_digit(*span_trim(field, "+-").begin) &&
                            span_is_empty(span_trim(field, "+-0123456789.,' "));
    return input_fail(in, "cell %" PRIu64 " of this row is \"%s\", which is %s", col + 1,
                      span_excerpt(field).text,
                      is_number(field) ? "too large"
                      : is_grouped ? "not one number; write it with no separator between thousands"
                      : in->how.costs ? "not a number; a wall is inf, nan or -1"
                                      : "not a number");
}

bool notation_read(notation *notation, input *in, span field, uint64_t col, double *value) {
    if (!number_from_value(field, value)) return refuse_field(in, field, col);
    for (const char *at = field.begin; at < field.end; at++) {
        if (*at != '.' && *at != ',') continue;
        mark_use *use = *at == '.' ? &notation->point : &notation->comma;
        if (!use->line) *use = (mark_use){in->line, span_excerpt(field), false};
        use->is_proved = use->is_proved || !may_part_thousands(field, at);
        break;
    }
    return true;
}

bool notation_check(const notation *notation, input *in, bool doubts_points, const char *format) {
    const mark_use *point = &notation->point, *comma = &notation->comma;
    const mark_use *unsure = comma->line && !comma->is_proved ? comma
                             : point->line && !point->is_proved && (doubts_points || comma->line)
                                 ? point
                                 : NULL;
    if (!unsure || in->is_literal) return true;
    in->line = unsure->line;
    return input_fail(in,
                      "the %s in \"%s\" could part thousands; if so remove them all, and if it is "
                      "a decimal mark, give {format} %s",
                      unsure == comma ? "comma" : "point", unsure->number.text, format);
}
