#include "io/lists/word_counts.h"

#include "io/input/number.h"

static bool is_count(span field) { return is_number(span_trim(field, "%")); }

/* How a line's fields divide. */
typedef struct fields {
    size_t numbers, words, before_word;
} fields;

static fields count_fields(span line) {
    fields found = {0};
    for (span field; span_take_field(&line, CSV_PUNCTUATION, &field);) {
        if (is_count(field))
            found.numbers++;
        else if (found.words++ == 0)
            found.before_word = found.numbers;
    }
    return found;
}

/* Numbers may be words, so it takes most of the first lines to have a word and a number. One line,
 * such as a title, may differ, and a phrase or a part of speech may stand beside the word. */
bool has_word_counts(span text) {
    enum { LINES_SAMPLED = 100, MOST_WORDS = 3 };
    size_t lines = 0, counted = 0;
    for (span line;
         lines < LINES_SAMPLED && span_take_line(&text, &line) && span_length(line) < TEXT_HEAD;) {
        const fields found = count_fields(line);
        lines += found.numbers || found.words;
        counted += found.numbers && found.words && found.words <= MOST_WORDS;
    }
    return counted >= 2 && 4 * (counted + 1) >= 3 * lines && 2 * counted > lines;
}

static void blank(span text) { memset(text.begin, ' ', span_length(text)); }

bool blank_word_counts(input *in, span text) {
    size_t word_column = 0;
    bool has_rows = false;
    for (span line; text_take_line(in, &text, &line);) {
        const fields found = count_fields(line);
        if (!has_rows && !found.numbers && found.words > 1) {
            input_note_at(in, in->line, "skipped the heading \"%s\"", span_excerpt(line).text);
            blank(line);
            continue;
        }
        has_rows |= found.numbers > 0;
        if (found.words) word_column = found.before_word;
        if (found.words > 1 && !input_doubt(in, "this line has a count and several words; give "
                                                "{format} counts to read each as a word"))
            return false;
        /* A line of numbers alone has one of them as its word, where the line above had. */
        const bool has_numeric_word = !found.words && found.numbers > 1;
        size_t column = 0;
        for (span field; span_take_field(&line, CSV_PUNCTUATION, &field); column++)
            if (is_count(field) && !(has_numeric_word && column == word_column)) blank(field);
    }
    return run_ok(&in->run);
}

/* Where the Stanford GraphBase's notes start in a line such as "cot*12,3", or NULL. */
static char *find_notes(span line) {
    char *at = line.end;
    while (at > line.begin && (is_digit(at[-1]) || at[-1] == ',')) at--;
    const bool has_mark = at - line.begin > 1 && is_one_of(at[-1], "*+ ") && is_letter(at[-2]);
    return has_mark && span_split((span){line.begin, at}, SPACES ",", NULL, 0) == 1 ? at - 1 : NULL;
}

void blank_graphbase_notes(span text) {
    if (!span_has(text, '*') && !span_has(text, '+')) return;
    bool has_counts = false;
    for (span rest = text, line; !has_counts && span_take_line(&rest, &line);) {
        const char *notes = find_notes(line = span_trim(line, SPACES));
        has_counts = notes && *notes != ' ' && line.end - notes > 1 && is_digit(line.end[-1]);
    }
    for (span line; has_counts && span_take_line(&text, &line);) {
        char *notes = find_notes(line = span_trim(line, SPACES));
        if (notes) blank((span){notes, line.end});
    }
}
