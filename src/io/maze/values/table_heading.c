#include "io/maze/values/table_heading.h"

#include "io/input/number.h"
#include "io/maze/text/layout.h"
#include "io/maze/text/line_kind.h"
#include "io/maze/text/size_line.h"

/* A line, summed up. Its fields are counted from the first that is filled to the last. */
typedef struct survey {
    char separator;
    size_t margin, fields, trailing; /* the first and the last are the empty ones round them */
    size_t numbers, words, others;   /* a word starts with a letter */
    size_t length, digits;           /* of the first field */
    excerpt first;
    bool starts_with_number, is_quoted, is_one_word; /* the last: all its words are the same */
    double first_value, second_value;
    bool counts_on; /* from the second field, by ones */
} survey;

bool table_line_is_blank(span line) {
    const span text = span_trim(line, CSV_PUNCTUATION);
    return span_is_empty(text) || text_is_fence(line) || text_is_separator_hint(line) ||
           (span_length(text) > 2 && span_starts_with(text, "# ") && is_letter(text.begin[2]));
}

/* As in "1,5 2,5". A space before just three digits may be within a number. */
static bool has_spaces_between_numbers(span line) {
    bool found = false;
    for (const char *at = line.begin + 1; at + 1 < line.end; at++) {
        if (!is_digit(at[-1]) || *at != ' ') continue;
        const char *next = at + strspn(at, " -");
        const size_t digits = strspn(next, "0123456789");
        if (digits == 3 && next == at + 1) return false;
        found |= digits > 0;
    }
    return found;
}

static char table_separator(const input *in, span line) {
    const span values = span_trim(line, CSV_PUNCTUATION);
    char separator = separator_of(values);
    if (separator == ',' && !is_letter(*values.begin) && !span_contains(values, ", ") &&
        has_spaces_between_numbers(values))
        return ' ';
    if (separator == ',' && span_has(values, '\t') && !span_contains(values, ",\t")) return '\t';
    /* With one field filled, the separators round it may still be those of empty cells. */
    const span padded = span_trim(line, " ");
    if (!separator && (input_format_is(in, "csv") || is_one_of(*padded.begin, ",;") ||
                       span_contains(padded, "\"\"")))
        separator = separator_of(padded);
    return separator;
}

static void survey_field(survey *found, span field, size_t index, span first) {
    double value = 0;
    const bool is_value = number_from_value(field, &value);
    found->fields = index + 1;
    found->numbers += is_value;
    found->words += !is_value && is_letter(*field.begin);
    found->others += !is_value && !is_letter(*field.begin);
    found->is_one_word &= span_length(field) == span_length(first) &&
                          memcmp(field.begin, first.begin, span_length(first)) == 0;
    if (index == 1) found->second_value = value;
    if (index) {
        found->counts_on &= is_value && value == found->second_value + (double)(index - 1);
        return;
    }
    found->first = span_excerpt(field);
    found->starts_with_number = is_value;
    found->first_value = value;
    found->length = span_length(field);
    for (const char *at = field.begin; at < field.end; at++) found->digits += is_digit(*at);
}

/* `likely` is the separator of the lines near it. */
static survey survey_of(const input *in, span line, char likely) {
    survey found = {.separator = table_separator(in, line), .is_one_word = true, .counts_on = true};
    if (!found.separator && is_one_of(likely, ",;\t") && span_has(line, likely))
        found.separator = likely;
    found.is_quoted = *span_trim(line, SPACES).begin == '"';
    if (!is_one_of(found.separator, ",;\t")) line = span_trim(line, SPACES ",;");
    span first = {0};
    const size_t ends_in_empty = !span_is_empty(line) && line.end[-1] == found.separator;
    for (size_t index = 0; !span_is_empty(line); index++) {
        const span field = take_table_field(&line, found.separator);
        if (span_is_empty(field)) {
            found.margin += !found.fields;
            found.trailing++;
            continue;
        }
        if (!found.fields) first = field;
        found.trailing = 0;
        survey_field(&found, field, index - found.margin, first);
    }
    found.trailing += ends_in_empty;
    found.counts_on &= found.numbers + found.words + found.others == found.fields;
    return found;
}

/* The next line, and the first after it that is mostly numbers, which has no fields if none is. */
static void survey_ahead(input *in, char separator, survey *line, survey *row) {
    size_t offset = 0;
    span text;
    *line = *row = (survey){0};
    if (text_peek_whole_line(in, &offset, &text))
        *line = survey_of(in, (span){text.begin, text_valid_end(text)}, separator);
    for (size_t seen = 0;
         seen <= 2 * (size_t)MOST_TITLE_LINES && text_peek_whole_line(in, &offset, &text); seen++) {
        text.end = text_valid_end(text);
        if (table_line_is_blank(text)) continue;
        if (line_array_start(&in->how, text)) {
            *row = (survey){.separator = '[', .fields = 1};
            return;
        }
        const survey next = survey_of(in, text, line->separator);
        const size_t rest = next.words + next.others;
        if (next.numbers > rest ||
            (next.numbers && next.numbers == rest && next.separator != ' ')) {
            *row = next;
            return;
        }
    }
}

static bool starts_count(double value) { return value == 0 || value == 1; }

static bool names_labels(const survey *heading) {
    static const char *const NAMES[] = {"id",   "index", "row",       "rows",
                                        "name", "label", "unnamed: 0"};
    char *first = (char *)heading->first.text;
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++)
        if (span_is((span){first, strchr(first, '\0')}, NAMES[i])) return true;
    return false;
}

static bool may_have_fields(const survey *row, size_t count) {
    return count >= row->fields && count <= row->fields + row->trailing;
}

/* Whether the line names the row's columns. If so it may show that the first holds labels. */
static bool is_heading(const survey *line, const survey *row, table_layout *layout) {
    /* R names a lone column with one quoted word, which shows no separator. */
    const bool names_lone_column = !line->separator && line->is_quoted && row->is_quoted &&
                                   row->fields == 2 && strcmp(line->first.text, "V1") == 0;
    if ((line->separator != row->separator && !names_lone_column) || !row->separator) return false;
    const bool is_words =
        !line->numbers && line->words && (!line->is_one_word || line->fields == 1);
    const bool has_first_label = row->starts_with_number && starts_count(row->first_value);
    const bool lacks_corner = may_have_fields(row, line->fields + 1);
    const bool is_from_r = is_words && line->is_quoted && row->is_quoted &&
                           (line->fields > 1 || names_lone_column) &&
                           line->fields + 1 == row->fields;
    row_labels labels = LABELS_NONE;
    size_t width = line->fields;
    if (is_from_r || (lacks_corner && line->margin == row->margin + 1)) {
        const bool counts =
            line->starts_with_number && starts_count(line->first_value) &&
            (line->fields == 1 || (line->counts_on && line->second_value == line->first_value + 1));
        labels = is_words                    ? LABELS_ANY
                 : !row->starts_with_number  ? LABELS_WORDS
                 : counts && has_first_label ? LABELS_COUNTING
                                             : LABELS_NONE;
        if (!labels) return false;
    } else {
        const bool counts = !line->starts_with_number && line->counts_on &&
                            starts_count(line->second_value) && has_first_label && line->fields > 3;
        if (!may_have_fields(row, line->fields) || line->margin != row->margin ||
            !(is_words || counts))
            return false;
        labels = counts ? LABELS_COUNTING : names_labels(line) ? LABELS_ANY : LABELS_NONE;
        width -= labels != LABELS_NONE;
    }
    layout->has_heading = true;
    layout->labels = labels;
    layout->separator = row->separator;
    layout->width = width;
    return true;
}

static size_t width_with_empties(const survey *line) {
    return line->margin + line->fields + line->trailing;
}

/* A line with the shape of the rows below is one of them, however damaged. */
static bool is_title(const survey *line, const survey *row, bool is_under_heading) {
    if (!row->fields || line->words + line->others < most_of(line->numbers, 1)) return false;
    /* A spreadsheet pads a title to the table's width too, but this may be a label and empty cells.
     */
    if (is_one_of(row->separator, ",;\t") && line->separator == row->separator &&
        (line->numbers || is_under_heading) && width_with_empties(line) == width_with_empties(row))
        return false;
    if (!line->separator && !row->separator)
        return line->words ? line->length != row->length ||
                                 (!line->digits && line->first.text[0] != line->first.text[1])
                           : line->length > row->length + 1 || line->length + 1 < row->length;
    return (line->separator != row->separator || line->fields != row->fields) &&
           (line->words || !line->numbers);
}

/* Words that start the rows are labels if they differ: the same one twice may stand for a wall. */
static bool find_word_labels(input *in, const survey *line, const survey *row,
                             table_layout *layout) {
    if (layout->labels || line->starts_with_number || !is_letter(*line->first.text) ||
        line->fields < 2)
        return true;
    if (row->fields ? row->starts_with_number || strcmp(line->first.text, row->first.text) == 0
                    : !layout->has_heading)
        return true;
    layout->labels = LABELS_WORDS;
    layout->width -= layout->has_heading;
    if (layout->has_heading || !line->counts_on || line->fields < 3 || in->is_literal) return true;
    in->line++;
    return input_fail(
        in,
        "this row counts up, as a heading does; remove it, or give {format} csv if it is cells");
}

static bool settle_layout(loader *load, const survey *line, const survey *row,
                          table_layout *layout) {
    input *in = load->in;
    const bool is_literal_table = input_format_is(in, "csv");
    layout->separator = line->separator;
    layout->has_digits_together = !line->separator && line->digits == line->length &&
                                  load->declared_cols != 1 && !is_literal_table;
    if (!find_word_labels(in, line, row, layout)) return false;
    if (layout->labels) input_note_at(in, in->line + 1, "skipped the labels in the first column");
    layout->margin = row->fields ? least_of(line->margin, row->margin) : line->margin;
    if (layout->has_heading || layout->labels || load->declared_cols) return true;
    /* An empty last column moves only the corner that is the usual goal. */
    const bool may_move_goal = line->trailing && line->separator &&
                               (!row->fields || row->trailing) && loader_needs_goal(load);
    if (is_literal_table) layout->margin = 0;
    const bool counts =
        line->starts_with_number && line->counts_on &&
        line->second_value == line->first_value + 1 && row->fields &&
        (line->first_value == 0 ? line->fields > 2 : line->first_value == 1 && line->fields > 4);
    if (in->is_literal || !(layout->margin || counts || may_move_goal)) return true;
    in->line++;
    if (counts)
        return input_fail(in, "this row counts up, as a heading does; remove it, or give {format} "
                              "csv if it is cells");
    return input_fail(in,
                      "the %s column is empty; give {format} digits if it is no part of the grid, "
                      "or {format} csv if empty cells are walls",
                      layout->margin ? "first" : "last");
}

static bool skip_line(input *in, const char *what) {
    span line;
    if (!text_read_line(in, &line)) return false;
    input_note_at(in, in->line, "skipped the %s \"%s\"", what,
                  span_excerpt(span_trim(line, CSV_PUNCTUATION)).text);
    return true;
}

static bool skip_blank_lines(input *in, lookahead *ahead, span *line, uint64_t *empty_rows) {
    for (*empty_rows = 0;; *empty_rows += table_line_is_empty_row(*line)) {
        lookahead_begin(ahead, in);
        if (!text_peek_line(ahead, line)) return false;
        if (!table_line_is_blank(*line)) return true;
        if (!text_skip_line(in)) return false;
    }
}

bool table_heading_read(loader *load, table_layout *layout) {
    input *in = load->in;
    *layout = (table_layout){0};
    lookahead ahead;
    span text;
    for (size_t skipped = 0; skip_blank_lines(in, &ahead, &text, &layout->empty_rows); skipped++) {
        if (skipped && !layout->has_heading) layout->empty_rows = 0;
        layout->is_array =
            in->how.format ? input_format_is(in, "json") : line_array_start(&in->how, text) != NULL;
        if (layout->is_array) return true;
        if (line_kind_of(&in->how, text) == LINE_MAP_HEADER)
            return input_fail(
                in, "{costs} and {phases} need numbers, but this has only walls and floor");
        if (!load->has_size_line && !layout->has_heading) {
            if (!size_line_read(load)) return false;
            if (load->has_size_line) continue;
        }
        survey line, row;
        survey_ahead(in, layout->separator, &line, &row);
        const bool is_above = skipped <= MOST_TITLE_LINES;
        const char *what = is_above && is_heading(&line, &row, layout)              ? "heading"
                           : is_above && is_title(&line, &row, layout->has_heading) ? "title"
                                                                                    : NULL;
        if (!what) return settle_layout(load, &line, &row, layout);
        if (!skip_line(in, what)) return false;
    }
    return input_fail(in, "there are no cells");
}
