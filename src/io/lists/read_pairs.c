/* Rules as a stream of words, taken two at a time wherever the lines break. */
#include "io/lists/rules.h"

static bool is_like_an_arrow(span word) {
    static const char *const arrows[] = {"->",  "=>", "→", "-->", "==>", "<->", "<=>",
                                         "::=", ":=", "↔", "⇒",   "⟶",   "↦"};
    for (size_t i = 0; i < sizeof arrows / sizeof *arrows; i++)
        if (span_is(word, arrows[i])) return true;
    return false;
}

/* Any text is a legal stream of words, so one in another form can only be warned of. */
static const char *doubt_about(span line) {
    span words[2];
    size_t count = span_split(line, SPACES, words, 2);
    if (count == 1) {
        span inner = span_trim(words[0], ",;");
        if (span_has(inner, ',') || span_has(inner, ';'))
            return "commas and semicolons are letters here; only white space parts LEFT from RIGHT";
    }
    if (count == 2 && span_length(words[0]) > 1 && is_one_of(words[0].end[-1], ",;") &&
        !is_one_of(words[1].end[-1], ",;"))
        return "commas and semicolons are letters here; only white space parts LEFT from RIGHT";
    if (count == 2 && span_length(words[0]) > 2 && *words[0].begin == '"' &&
        words[0].end[-1] == '"')
        return "quotation marks are letters here";
    if (count > 2 && is_like_an_arrow(words[1]))
        return "the arrow is read as a word; an arrow rule is LEFT -> RIGHT, alone on its line";
    if (count > 2 && *words[0].begin == '#')
        return "this is read as words, not as a comment; only arrow rules have comments";
    return NULL;
}

static bool add_pair(input *in, rule_file *file, span left, span right) {
    if (file->list.start || input_format_is(in, "rules"))
        return rule_file_add(in, file, left, right);
    if (in->how.ends_given)
        input_warn(in,
                   "the first pair, \"%s %s\", is the file's start and goal, which the options "
                   "replace; if it is a rule, pass --format rules",
                   span_excerpt(left).text, span_excerpt(right).text);
    file->list.start = span_seal(left);
    file->list.goal = span_seal(right);
    return true;
}

bool read_pairs(input *in, span text, rule_file *file) {
    span left = {0};
    uint64_t left_line = 0, first_odd_line = 0;
    bool may_warn = !input_format_is(in, "pairs");
    for (span line, word; text_take_line(in, &text, &line);) {
        const char *doubt = may_warn ? doubt_about(line) : NULL;
        if (doubt) input_warn(in, "%s (--format pairs confirms this reading)", doubt);
        may_warn = may_warn && !doubt;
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
