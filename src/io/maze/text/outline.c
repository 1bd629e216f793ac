#include "io/maze/text/outline.h"

#include "io/maze/text/legend.h"

void outline_add_row(outline *outline, uint64_t indent, uint64_t ink_end, uint64_t length) {
    const bool is_first = outline->rows++ == 0;
    outline->indent = is_first ? indent : least_of(outline->indent, indent);
    outline->shortest = is_first ? length : least_of(outline->shortest, length);
    outline->ink_end = most_of(outline->ink_end, ink_end);
    outline->longest = most_of(outline->longest, length);
}

void outline_settle(outline *outline, const loader *load, bool blank_is_floor) {
    const uint64_t declared = load->declared_cols;
    if (legend_names(&load->in->how, ' ') && !declared) {
        outline->width = outline->longest;
    } else if (declared) {
        outline->first = outline->ink_end > declared ? outline->indent : 0;
        outline->width = outline->ink_end - outline->first;
        if (blank_is_floor || outline->longest - outline->first == declared)
            outline->width = most_of(outline->width, declared);
    } else {
        const bool keeps_ends = outline->is_table && blank_is_floor;
        outline->first = outline->indent;
        outline->width = (keeps_ends ? outline->longest : outline->ink_end) - outline->first;
        outline->doubts_left = keeps_ends && outline->indent;
        outline->doubts_right = blank_is_floor && !keeps_ends &&
                                outline->shortest == outline->longest &&
                                outline->longest > outline->ink_end;
        outline->doubts_lines =
            blank_is_floor && outline->empty_lines && outline->empty_lines + 1 < outline->rows;
    }
}

bool outline_check(const outline *outline, input *in, uint64_t open_at_left,
                   uint64_t open_at_right) {
    const char *blank = outline->doubts_left && open_at_left > 1 ? "the empty first column"
                        : outline->doubts_right && open_at_right > 1
                            ? "the spaces that end each line"
                        : outline->doubts_lines && open_at_left > 1 ? "an empty line between rows"
                                                                    : NULL;
    return !blank ||
           input_doubt(in,
                       "%s may be floor; if so, add a size line and fill out the rows, and "
                       "if not, give {format} drawn",
                       blank);
}
