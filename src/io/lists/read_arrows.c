#include "io/lists/read_arrows.h"

#include "io/lists/read_thue.h"

/* The first arrow in the text; empty, and at its end, if there is none. */
static span find_arrow(span text) {
    for (char *at = text.begin; text.end - at >= 2; at++) {
        if ((at[0] == '-' || at[0] == '=') && at[1] == '>') return (span){at, at + 2};
        if (text.end - at >= 3 && (memcmp(at, "→", 3) == 0 || memcmp(at, "::=", 3) == 0))
            return (span){at, at + 3};
    }
    return (span){text.end, text.end};
}

static bool is_arrow(span word) { return span_length(find_arrow(word)) == span_length(word); }

bool has_arrow_rule(input *in, span text) {
    for (span line, words[2]; text_take_line(in, &text, &line);) {
        size_t count = span_split(line, SPACES, words, 2);
        if ((count == 2 || count == 3) && is_arrow(words[1])) return true;
        span arrow = count == 1 ? find_arrow(words[0]) : (span){0};
        if (!span_is_empty(arrow) && arrow.begin > words[0].begin) return true;
    }
    return false;
}

/* An arrow that stands alone wins, so that a side may itself hold one. */
static bool choose_arrow(input *in, span line, span *arrow) {
    span words[2];
    if (span_split(line, SPACES, words, 2) >= 2 && is_arrow(words[1])) {
        *arrow = words[1];
        return true;
    }
    *arrow = find_arrow(line);
    if (span_is_empty(*arrow)) return true;
    if (!span_is_empty(find_arrow((span){arrow->end, line.end})))
        return input_fail(in, "there are several arrows; put spaces round the one that is meant");
    if (arrow->begin > line.begin && is_one_of(arrow->begin[-1], "<-="))
        return input_fail(in, "the arrow must be ->, =>, ::= or →; put spaces round it if the mark "
                              "before it is a letter (see also {BREADTH_RULES_BOTH_WAYS})");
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
    return rule_file_add(in, file, left, right);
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
static bool read_line(input *in, rule_file *file, span line) {
    span arrow;
    if (!choose_arrow(in, line, &arrow)) return false;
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
    for (span line; text_take_line(in, &text, &line);) {
        line = span_trim(line, SPACES);
        if (span_is_empty(line)) continue;
        if (!(*line.begin == '#' ? check_comment(in, line) : read_line(in, file, line)))
            return false;
    }
    return true;
}
