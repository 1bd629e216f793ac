#include "io/lists/read_pairs.h"

static bool is_like_an_arrow(span word) {
    static const char *const arrows[] = {"->",  "=>", "→", "-->", "==>", "<->", "<=>",
                                         "::=", ":=", "↔", "⇒",   "⟶",   "↦"};
    for (size_t i = 0; i < sizeof arrows / sizeof *arrows; i++)
        if (span_is(word, arrows[i])) return true;
    return false;
}

static bool is_like_csv(const span *words, size_t count) {
    span inner = span_trim(words[0], ",;");
    if (count == 1) return span_has(inner, ',') || span_has(inner, ';');
    if (span_length(words[0]) > 2 && *words[0].begin == '"' && words[0].end[-1] == '"') return true;
    return !span_is_empty(inner) && is_one_of(words[0].end[-1], ",;") &&
           !is_one_of(words[1].end[-1], ",;");
}

/* Any text is a legal stream of words. This says why a line may be in another form, or is NULL. */
static const char *sign_of_other_form(span line, bool is_only_line) {
    span words[2];
    size_t count = span_split(line, SPACES, words, 2);
    if ((count == 1 || count == 2) && is_like_csv(words, count))
        return "this may be CSV, but only white space parts words";
    if (count > 4 && span_is(words[1], "=")) return "a relation is LEFT = RIGHT, alone on its line";
    if (count > 2 && is_like_an_arrow(words[1]))
        return "an arrow rule is LEFT -> RIGHT, alone on its line";
    if (count > 2 && !is_only_line)
        return "this line has over two words, so it may hold a title, a comment or a third column";
    return NULL;
}

static bool add_pair(input *in, rule_file *file, span left, span right) {
    if (file->list.start || input_format_is(in, "rules"))
        return rule_file_add(in, file, left, right);
    if (in->how.ends_given &&
        !input_doubt(in,
                     "the first pair, \"%s %s\", would be set aside; give {format} rules if it is "
                     "a rule, or {format} pairs if it is a start and a goal",
                     span_excerpt(left).text, span_excerpt(right).text))
        return false;
    rule_file_set_ends(in, file, left, right);
    return true;
}

bool read_pairs(input *in, span text, rule_file *file) {
    span left = {0};
    uint64_t left_line = 0, first_odd_line = 0;
    file->list.is_judges_form = !input_format_is(in, "rules");
    const span inside = span_trim(text, SPACES);
    const bool is_only_line = !span_has(inside, '\n') && !span_has(inside, '\r');
    for (span line, word; text_take_line(in, &text, &line);) {
        const char *sign = sign_of_other_form(line, is_only_line);
        if (sign && !input_doubt(in, "%s; to read it as it is, give {format} pairs", sign))
            return false;
        while (span_take_field(&line, SPACES, &word)) {
            if (left.begin && !add_pair(in, file, left, word)) return false;
            left = left.begin ? (span){0} : word;
            left_line = in->line;
        }
        if (left.begin && !first_odd_line) first_odd_line = in->line;
    }
    if (!left.begin) return true;
    in->line = left_line;
    if (first_odd_line != left_line)
        return input_fail(in,
                          "\"%s\" has no partner: words go in pairs, and line %" PRIu64
                          " is the first with an odd number",
                          span_excerpt(left).text, first_odd_line);
    return input_fail(in,
                      "\"%s\" has no partner: words go in pairs, START GOAL and then LEFT RIGHT; "
                      "to delete, write the rules as LEFT -> RIGHT",
                      span_excerpt(left).text);
}
