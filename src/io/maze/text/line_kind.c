#include "io/maze/text/line_kind.h"

#include "io/input/number.h"
#include "io/maze/text/layout.h"

#include <utf8proc.h>

/* A line's characters, apart from separators. */
typedef struct tally {
    size_t all, bits, digits, letters;
    size_t drawn;       /* seldom in a title */
    size_t maybe_drawn; /* also as a title's underline or among its letters */
    bool is_wordy;      /* words have several different letters; a wall drawn as XX.XX does not */
} tally;

static tally count_characters(const breadth_read_options *how, span line) {
    tally count = {0};
    uint32_t different[3] = {0};
    for (size_t weight = 0, kinds = 0; !span_is_empty(line);) {
        const uint32_t code = span_take_character(&line);
        const int ascii = code < 0x80 ? (int)code : 0;
        const bool is_named = code != ' ' && legend_names(how, code);
        if (!is_named && (is_one_of(ascii, CSV_PUNCTUATION) || is_variation_selector(code)))
            continue;
        count.all++;
        count.bits += ascii == '0' || ascii == '1' || (is_named && is_digit(ascii));
        count.digits += is_digit(ascii);
        count.drawn += !is_digit(ascii) && (is_named || is_one_of(ascii, "#.SEG") || code == U'█');
        count.maybe_drawn += !is_named && is_one_of(ascii, "+-|segABab");
        const utf8proc_category_t category = utf8proc_category((int32_t)code);
        if (is_named || category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_LO)
            continue;
        count.letters++;
        if (count.is_wordy || code == different[0] || code == different[1]) continue;
        different[kinds++] = code;
        weight += ascii ? 1 : 2; /* in many scripts two letters make a word */
        count.is_wordy = weight >= 3;
    }
    return count;
}

static bool is_mostly_values(span line) {
    size_t fields = 0, bits = 0, numbers = 0;
    const bool tabular = span_has(line, ',') || span_has(line, ';') || span_has(line, '\t');
    for (span field; span_take_field(&line, CSV_PUNCTUATION, &field); fields++) {
        bits += is_one_of(digit_of_value(field), "01");
        numbers += is_number(field);
    }
    /* "n/a,1" is a row, but "Maze 1" is not. */
    return fields && (2 * bits + tabular > fields || numbers == fields);
}

line_kind line_kind_of(const breadth_read_options *how, span line) {
    if (text_is_fence(line) || text_is_separator_hint(line)) return LINE_FILLER;
    if (line_array_start(how, line)) return LINE_ARRAY;
    const tally count = count_characters(how, line);
    line = span_trim(line, CSV_PUNCTUATION);
    if (count.all == 0) return LINE_FILLER;
    if (span_starts_with(line, "type octile")) return LINE_MAP_HEADER;
    /* "1O11" is a row, but "Maze 100x100" is not. */
    const size_t digits = count.letters ? count.bits : count.digits;
    if ((count.is_wordy ? 4 * digits > 3 * count.all : 2 * digits > count.all) ||
        is_mostly_values(line))
        return LINE_DIGITS;
    if (2 * count.drawn > count.all) return LINE_DRAWING;
    if (count.is_wordy) return LINE_WORDS;
    /* "A,B" heads a table as often as it is a drawing. */
    return count.letters < count.all && 2 * (count.drawn + count.maybe_drawn) > count.all
               ? LINE_DRAWING
               : LINE_UNKNOWN;
}

bool line_has_prose(span line) {
    size_t run = 0;
    for (const char *at = line.begin; at < line.end; at++) {
        run = *at >= 'a' && *at <= 'z' ? run + 1 : 0;
        if (run >= 3 && at[0] != at[-1] && at[0] != at[-2] && at[-1] != at[-2]) return true;
    }
    return false;
}

line_kind line_peek_content(input *in, lookahead *ahead, span *line) {
    do {
        lookahead_begin(ahead, in);
        if (!text_peek_line(ahead, line)) break;
        const line_kind kind = line_kind_of(&in->how, *line);
        if (kind != LINE_FILLER) return kind;
    } while (text_skip_line(in));
    return LINE_FILLER;
}

line_kind line_peek_further(lookahead *ahead, span *line) {
    enum { MOST_LINES_AHEAD = 256 };
    while (ahead->lines < MOST_LINES_AHEAD && text_peek_line(ahead, line)) {
        const line_kind kind = line_kind_of(&ahead->in->how, *line);
        if (kind != LINE_FILLER) return kind;
    }
    *line = (span){ahead->copy, ahead->copy};
    return LINE_FILLER;
}

size_t line_count_cells(span line) {
    const span values = span_trim(line, CSV_PUNCTUATION);
    const char separator = separator_of(values);
    if (!separator) return span_count_characters(values);
    size_t count = 0;
    for (line = span_trim(line, SPACES ",;"); !span_is_empty(line); count++)
        take_cell_field(&line, separator);
    return count;
}

integers line_integers(span line) {
    line = span_trim(line, SPACES ",;");
    const char separator = separator_of(line);
    integers found = {.least = UINT64_MAX};
    for (; found.count < 3 && !span_is_empty(line); found.count++) {
        span field = take_cell_field(&line, separator);
        if (span_starts_with(field, "-")) {
            found.has_minus = true;
            field.begin++;
        }
        uint64_t *size = &found.sizes[found.count];
        if (!number_from_digits(field, size)) return (integers){0};
        found.least = least_of(found.least, *size);
        found.most = most_of(found.most, *size);
    }
    return found.count > 1 && span_is_empty(line) ? found : (integers){0};
}

char *line_array_start(const breadth_read_options *how, span line) {
    line = span_trim(line, SPACES);
    if (span_is_empty(line)) return NULL;
    if (is_one_of(*line.begin, "[{")) {
        const bool is_title =
            *line.begin == '[' && span_length(line) > 1 && is_letter(line.begin[1]);
        return is_title || legend_names(how, (uint32_t)*line.begin) ? NULL : line.begin;
    }
    if (!is_letter(*line.begin) && *line.begin != '_') return NULL;
    char before = '\0';
    for (char *at = line.begin; at < line.end; at++) {
        if (is_one_of(*at, "[{") && is_one_of(before, "=(]:")) {
            const span after = span_trim((span){at + 1, line.end}, SPACES);
            if (span_is_empty(after) || is_one_of(*after.begin, "[{(\"'#/")) return at;
        }
        if (!is_space(*at)) before = *at;
    }
    return NULL;
}
