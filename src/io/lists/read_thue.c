/* Unlike the other forms, Thue has no words: a space within a line is a letter. */
#include "io/lists/read_thue.h"

static const char ARROW[] = "::=";

bool is_thue(input *in, span text) {
    if (!span_contains(text, ARROW)) return false;
    for (span line; text_take_line(in, &text, &line);)
        if (span_is(span_trim(line, SPACES), ARROW)) return true;
    return false;
}

bool thue_check_right_side(input *in, span right) {
    const bool prints = span_starts_with(right, "~");
    return (!prints && !span_is(right, ":::")) ||
           input_fail(in, "this is Thue's %s rule, which a search cannot follow; remove it",
                      prints ? "output" : "input");
}

static bool check_tabs(input *in, span text) {
    return !span_has(text, '\t') || input_fail(in, "a tab cannot be a letter");
}

static bool add_rule(input *in, rule_file *file, span line) {
    char *arrow = memmem(line.begin, span_length(line), ARROW, strlen(ARROW));
    /* Thue has no comments. People write them as rules for a # that never occurs, or as this. */
    if (!arrow)
        return *line.begin == '#' ||
               input_fail(in, "expected LEFT::=RIGHT, not \"%s\"", span_excerpt(line).text);
    span left = {line.begin, arrow}, right = {arrow + strlen(ARROW), line.end};
    if (span_is_empty(left)) return input_fail(in, "the rule has nothing before its arrow");
    if (is_space(arrow[-1]) && (span_is_empty(right) || is_space(*right.begin))) {
        left = span_trim(left, SPACES);
        right = span_trim(right, SPACES);
    }
    file->is_exact = true; /* quotes and punctuation are ordinary letters in a program */
    return thue_check_right_side(in, right) && check_tabs(in, left) && check_tabs(in, right) &&
           rule_file_add(in, file, left, right);
}

bool read_thue(input *in, span text, rule_file *file) {
    uint64_t padded_line = 0;
    for (span whole; text_take_line(in, &text, &whole);) {
        const span line = span_trim(whole, SPACES);
        if (span_is(line, ARROW)) break;
        if (span_is_empty(line)) continue;
        if (!padded_line && span_length(line) != span_length(whole)) padded_line = in->line;
        if (!add_rule(in, file, line)) return false;
    }
    /* The lines that are left are joined. */
    span first = {text.begin, text.begin};
    for (span line; text_take_line(in, &text, &line);) {
        line = span_trim(line, SPACES);
        if (!check_tabs(in, line)) return false;
        if (span_contains(line, ARROW))
            return input_fail(in, "this rule is below the ::= that ends the rules");
        first.end = (char *)memmove(first.end, line.begin, span_length(line)) + span_length(line);
    }
    if (padded_line && span_has(first, ' ') && !in->is_literal) {
        in->line = padded_line;
        return input_fail(in, "spaces at either end of this line may be meant as letters; put "
                              "another symbol in their place, or give {format} thue to drop them");
    }
    return span_is_empty(first) || rule_file_set_lone_end(in, file, first);
}
