/* The file is a series of (KEYWORD ...) sections. Its names must be single letters, since two
 * longer ones could not be told apart once they were joined into a string. */
#include "io/lists/read_tpdb.h"

bool is_tpdb(input *in, span text) {
    (void)in;
    text = span_trim(text, SPACES);
    if (!span_starts_with(text, "(")) return false;
    for (char *at = text.begin; (at = memmem(at, (size_t)(text.end - at), "RULES", 5)); at++) {
        const span before = span_trim((span){text.begin, at}, SPACES);
        if (before.end[-1] == '(' && (is_space(at[5]) || at[5] == ')')) return true;
    }
    return false;
}

static size_t arrow_length(const char *at) {
    return at[0] != '-' || at[1] != '>' ? 0
           : at[2] == '='               ? 3
                                        : 2; /* ->= is a step like any other */
}

/* A bracket, a comma, an arrow or a name; empty at the end. */
static span take_token(input *in, span *rest) {
    char *at = rest->begin + strspn(rest->begin, SPACES);
    in->line += span_count_line_ends((span){rest->begin, at});
    span token = {at, at + (is_one_of(*at, "(),") ? 1 : arrow_length(at))};
    if (span_is_empty(token))
        while (*token.end && !is_one_of(*token.end, SPACES "(),") && !arrow_length(token.end))
            token.end++;
    rest->begin = token.end;
    return input_poll(in, 1) ? token : (span){at, at};
}

/* Joins names at `side`, which is behind the text that is left, and gives the token that ends them.
 */
static bool take_side(input *in, span *rest, span *side, char *ending) {
    for (side->end = side->begin;;) {
        const span token = take_token(in, rest);
        if (span_is_empty(token)) return input_fail(in, "the rules are cut short: expected )");
        *ending = *token.begin;
        if (arrow_length(token.begin) || is_one_of(*ending, ",)")) return true;
        if (*ending == '(')
            return input_fail(in, "these rules rewrite terms, and only strings can be searched");
        if (span_count_characters(token) > 1)
            return input_fail(in, "the name \"%s\" must be one letter; rename it",
                              span_excerpt(token).text);
        side->end =
            (char *)memmove(side->end, token.begin, span_length(token)) + span_length(token);
    }
}

static bool read_rules(input *in, span *rest, rule_file *file) {
    for (char ending = ','; ending == ',';) {
        /* Each side starts on the last byte of the token before it, which leaves room for its NUL.
         */
        span left = {.begin = rest->begin - 1};
        if (!take_side(in, rest, &left, &ending)) return false;
        if (span_is_empty(left) && ending == ')') break;
        if (ending != '-') return input_fail(in, "expected -> in this rule");
        if (span_is_empty(left)) return input_fail(in, "the rule has nothing before its arrow");
        span right = {.begin = rest->begin - 1};
        if (!take_side(in, rest, &right, &ending)) return false;
        if (ending == '-') return input_fail(in, "expected a comma between two rules");
        if (!rule_file_add(in, file, left, right)) return false;
    }
    return true;
}

/* Any other section, such as a comment. One that `must_be_empty` would change what the rules mean.
 */
static bool skip_section(input *in, span *rest, span keyword, bool must_be_empty) {
    for (size_t depth = 1; depth;) {
        const span token = take_token(in, rest);
        if (span_is_empty(token))
            return input_fail(in, "the %s section is cut short: expected )",
                              span_excerpt(keyword).text);
        if (must_be_empty && !span_is(token, ")") && !span_is(token, "full"))
            return input_fail(in, "%s is not supported: rules rewrite plain strings, at any place",
                              span_excerpt(keyword).text);
        depth += span_is(token, "(");
        depth -= span_is(token, ")");
    }
    return true;
}

bool read_tpdb(input *in, span text, rule_file *file) {
    in->line = 1;
    file->is_exact = true; /* any name is meant as a letter */
    while (text.begin[strspn(text.begin, SPACES)] == '(') {
        take_token(in, &text);
        const span keyword = take_token(in, &text);
        const bool changes_rules =
            span_is(keyword, "var") || span_is(keyword, "strategy") || span_is(keyword, "theory");
        if (!(span_is(keyword, "rules") ? read_rules(in, &text, file)
                                        : skip_section(in, &text, keyword, changes_rules)))
            return false;
    }
    return rule_file_read_last_word(in, file, text);
}
