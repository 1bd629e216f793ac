#include "io/lists/read_arrows.h"

#include "io/lists/read_thue.h"

/* The first arrow in the text; empty, and at its end, if there is none. */
static span find_arrow(span text) {
    for (char *at = text.begin; text.end - at >= 2; at++) {
        if ((at[0] == '-' || at[0] == '=') && at[1] == '>') return (span){at, at + 2};
        static const char longer[][4] = {"→", "::=", "<->", "↔"};
        for (size_t i = 0; text.end - at >= 3 && i < sizeof longer / sizeof *longer; i++)
            if (memcmp(at, longer[i], 3) == 0) return (span){at, at + 3};
    }
    return (span){text.end, text.end};
}

/* The = of LEFT = RIGHT; empty if the line is no such thing. */
static span find_spaced_equals(span line) {
    span words[2];
    return span_split(line, SPACES, words, 2) == 3 && span_is(words[1], "=") ? words[1] : (span){0};
}

/* The same for LEFT=RIGHT. */
static span find_tight_equals(span line) {
    span word;
    if (span_split(line, SPACES, &word, 1) != 1 || !span_is_empty(find_arrow(word)))
        return (span){0};
    char *at = memchr(word.begin, '=', span_length(word));
    const bool fits =
        at && at > word.begin && at + 1 < word.end && !span_has((span){at + 1, word.end}, '=');
    return fits ? (span){at, at + 1} : (span){0};
}

/* Whether some = is neither the sign of a relation nor part of an arrow. */
static bool equals_is_a_letter(input *in, span text) {
    const uint64_t first_line = in->line;
    bool is_letter = false;
    for (span line; !is_letter && text_take_line(in, &text, &line);) {
        line = span_trim(line, SPACES);
        if (!span_has(line, '=') || *line.begin == '#') continue;
        span sign = find_spaced_equals(line);
        if (span_is_empty(sign)) sign = find_tight_equals(line);
        if (span_is_empty(sign)) sign = find_arrow(line);
        is_letter = span_has((span){line.begin, sign.begin}, '=') ||
                    span_has((span){sign.end, line.end}, '=');
    }
    in->line = first_line;
    return is_letter;
}

static bool is_arrow(span word) { return span_length(find_arrow(word)) == span_length(word); }

bool has_arrow_rule(input *in, span text) {
    const bool equals_is_sign = !equals_is_a_letter(in, text);
    for (span line, words[2]; text_take_line(in, &text, &line);) {
        if (!span_is_empty(find_spaced_equals(line)) ||
            (equals_is_sign && !span_is_empty(find_tight_equals(line))))
            return true;
        size_t count = span_split(line, SPACES, words, 2);
        if ((count == 2 || count == 3) && is_arrow(words[1])) return true;
        span arrow = count == 1 ? find_arrow(words[0]) : (span){0};
        if (!span_is_empty(arrow) && arrow.begin > words[0].begin) return true;
    }
    return false;
}

/* An arrow that stands alone wins, so that a side may itself hold one. */
static bool choose_arrow(input *in, span line, bool equals_is_sign, span *arrow) {
    span words[2];
    if (span_split(line, SPACES, words, 2) >= 2 && is_arrow(words[1])) {
        *arrow = words[1];
        return true;
    }
    *arrow = find_spaced_equals(line);
    if (span_is_empty(*arrow) && equals_is_sign) *arrow = find_tight_equals(line);
    if (!span_is_empty(*arrow)) return true;
    *arrow = find_arrow(line);
    if (span_is_empty(*arrow)) return true;
    if (!span_is_empty(find_arrow((span){arrow->end, line.end})))
        return input_fail(in, "there are several arrows; put spaces round the one that is meant");
    if (arrow->begin > line.begin && is_one_of(arrow->begin[-1], "<-="))
        return input_fail(in, "the arrow must be ->, =>, ::=, → or <->; put spaces round it if the "
                              "mark before it is a letter");
    return true;
}

static bool has_power(span side) {
    static const char *const marks[] = {"^", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "⁻"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (span_contains(side, marks[i])) return true;
    return false;
}

static bool add_sign(input *in, rule_file *file, span line, span arrow) {
    const rule_sign sign = span_is(arrow, "=")                            ? SIGN_EQUALS
                           : span_is(arrow, "<->") || span_is(arrow, "↔") ? SIGN_DOUBLE_ARROW
                                                                          : SIGN_ARROW;
    if (sign == SIGN_EQUALS && (has_power(line) || span_has(line, '*')) &&
        !input_doubt(
            in,
            "this may be a power or a product; write its letters out, as aab for a^2*b, or give "
            "{format} arrows if every mark is a letter"))
        return false;
    if (!memory_reserve(&in->run, &file->signs, &file->sign_capacity, file->list.count + 1,
                        sizeof sign))
        return false;
    file->signs[file->list.count] = sign;
    return true;
}

static bool add_rule(input *in, rule_file *file, span line, span arrow) {
    span left = span_trim((span){line.begin, arrow.begin}, SPACES);
    span right = span_trim((span){arrow.end, line.end}, SPACES);
    if (span_is_empty(left)) return input_fail(in, "the rule has nothing before its arrow");
    if (*arrow.begin == ':' && !in->how.format && !thue_check_right_side(in, right)) return false;
    if (span_split(left, SPACES, NULL, 0) > 1)
        return input_fail(in, "the left side, \"%s\", must be one word", span_excerpt(left).text);
    if (span_split(right, SPACES, NULL, 0) > 1)
        return input_fail(in,
                          "the right side, \"%s\", must be one word; each rule or comment needs "
                          "its own line",
                          span_excerpt(right).text);
    return add_sign(in, file, line, arrow) && rule_file_add(in, file, left, right);
}

static bool set_ends(input *in, rule_file *file, span line) {
    span words[2];
    bool is_first = !file->list.start && file->list.count == 0;
    if (!is_first || span_split(line, SPACES, words, 2) != 2)
        return input_fail(in, "expected %sLEFT -> RIGHT, not \"%s\" (see {format})",
                          is_first ? "START GOAL or " : "", span_excerpt(line).text);
    rule_file_set_ends(in, file, words[0], words[1]);
    return true;
}

static bool check_comment(input *in, span line) {
    span words[2];
    size_t count = span_split(line, SPACES, words, 2);
    return (count != 2 && count != 3) || !span_is(words[0], "#") || !is_arrow(words[1]) ||
           input_doubt(in, "this may be a comment or a rule for #; give {format} arrows for the "
                           "first, or write the rules as pairs");
}

/* Only comments may follow the word that stands alone after the rules. */
static bool read_line(input *in, rule_file *file, span line, bool equals_is_sign) {
    span arrow;
    if (!choose_arrow(in, line, equals_is_sign, &arrow)) return false;
    const bool has_lone_end = !file->list.start != !file->list.goal;
    if (has_lone_end)
        return input_fail(
            in, "this line is below a word that stands alone, which must come after all the rules");
    if (!span_is_empty(arrow)) return add_rule(in, file, line, arrow);
    if (file->list.count && span_split(line, SPACES, NULL, 0) == 1)
        return rule_file_set_lone_end(in, file, line);
    return set_ends(in, file, line);
}

bool read_arrows(input *in, span text, rule_file *file) {
    const bool equals_is_sign = !equals_is_a_letter(in, text);
    for (span line; text_take_line(in, &text, &line);) {
        line = span_trim(line, SPACES);
        if (span_is_empty(line)) continue;
        if (!(*line.begin == '#' ? check_comment(in, line)
                                 : read_line(in, file, line, equals_is_sign)))
            return false;
    }
    return true;
}
