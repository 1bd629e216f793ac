#include "io/lists/read_wolfram.h"

static const char *const ARROWS[] = {"->",     ":>",    "→", "\\[rule]", "\\[ruledelayed]",
                                     "\uf522", "\uf51f"};

/* Passes over white space, (* comments *) and # comments, and counts their lines. */
static void skip_blanks(span *rest, uint64_t *line) {
    char *at = rest->begin;
    for (size_t depth = 0; at < rest->end; at++) {
        if (at[0] == '(' && at[1] == '*') {
            depth++;
            at++;
        } else if (depth && at[0] == '*' && at[1] == ')') {
            depth--;
            at++;
        } else if (!depth && *at == '#' && is_space(at[1])) {
            at += strcspn(at, "\r\n") - 1;
        } else if (!depth && !is_space(*at)) {
            break;
        }
    }
    *line += span_count_line_ends((span){rest->begin, at});
    rest->begin = at;
}

static bool take(span *rest, uint64_t *line, const char *token) {
    skip_blanks(rest, line);
    if (!span_starts_with(*rest, token)) return false;
    rest->begin += strlen(token);
    return true;
}

static bool take_arrow(span *rest, uint64_t *line) {
    for (size_t i = 0; i < sizeof ARROWS / sizeof *ARROWS; i++)
        if (take(rest, line, ARROWS[i])) return true;
    return false;
}

/* A string on one line, with its escapes still in it. A word processor may have curled the quotes.
 */
static bool take_quoted(span *rest, uint64_t *line, span *string) {
    span after = *rest;
    uint64_t after_line = *line;
    const char *closer = take(&after, &after_line, "\"")  ? "\""
                         : take(&after, &after_line, "“") ? "”"
                                                          : NULL;
    if (!closer) return false;
    *string = after;
    for (; !span_starts_with(after, closer); after.begin++) {
        after.begin += *after.begin == '\\' && span_length(after) > 1;
        if (span_is_empty(after) || is_one_of(*after.begin, "\t\r\n")) return false;
    }
    string->end = after.begin;
    rest->begin = after.begin + strlen(closer);
    *line = after_line;
    return true;
}

bool is_wolfram(input *in, span text) {
    (void)in;
    uint64_t line = 0;
    span first, left;
    skip_blanks(&text, &line);
    span rest = text;
    if (!span_take_line(&rest, &first) || !span_has(first, '{')) return false;
    text.begin = memchr(first.begin, '{', span_length(first));
    while (take(&text, &line, "{")) continue;
    return take_quoted(&text, &line, &left) &&
           (take_arrow(&text, &line) || take(&text, &line, "<->"));
}

static bool refuse(input *in, span rest, const char *expected) {
    span found;
    skip_blanks(&rest, &in->line);
    if (!span_take_line(&rest, &found))
        return input_fail(in, "the list of rules is cut short: expected %s", expected);
    return input_fail(in, "expected %s, at: %s", expected, span_excerpt(found).text);
}

/* Leaves the string where it was written, which is never shorter. */
static bool take_string(input *in, span *rest, span *string) {
    if (!take_quoted(rest, &in->line, string))
        return refuse(in, *rest, "a string in double quotes");
    char *to = string->begin;
    for (const char *at = to; at < string->end; *to++ = *at++)
        if (*at == '\\' && !is_one_of(*++at, "\\\""))
            return input_fail(
                in, "only \\\" and \\\\ are read as escapes; write other letters as themselves");
    string->end = to;
    return true;
}

static bool read_rule(input *in, span *rest, rule_file *file) {
    span left, right;
    if (!take_string(in, rest, &left)) return false;
    if (span_is_empty(left)) return input_fail(in, "the rule has nothing before its arrow");
    if (!take_arrow(rest, &in->line)) return refuse(in, *rest, "->");
    return take_string(in, rest, &right) && rule_file_add(in, file, left, right) &&
           input_poll(in, 1);
}

bool read_wolfram(input *in, span text, rule_file *file) {
    in->line = 1;
    file->is_exact = true; /* whatever is within quotes is meant as letters */
    skip_blanks(&text, &in->line);
    span after_name = text;
    while (is_letter(*after_name.begin) || is_digit(*after_name.begin)) after_name.begin++;
    if (take(&after_name, &in->line, "=")) text = after_name;
    if (!take(&text, &in->line, "{"))
        return refuse(in, text, "only a list of rules, such as {\"A\" -> \"AB\"}");
    while (!take(&text, &in->line, "}")) {
        if (!read_rule(in, &text, file)) return false;
        skip_blanks(&text, &in->line);
        if (*text.begin != '}' && !take(&text, &in->line, ","))
            return refuse(in, text, "a comma or }");
    }
    take(&text, &in->line, ";");
    skip_blanks(&text, &in->line);
    span word;
    if (*text.begin == '"') {
        if (!take_string(in, &text, &word)) return false;
        if (!span_is_empty(word) && !rule_file_set_lone_end(in, file, word)) return false;
        skip_blanks(&text, &in->line);
    }
    return rule_file_read_last_word(in, file, text);
}
