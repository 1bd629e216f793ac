#include "io/lists/rule_file.h"

static bool stands_for_nothing(span word) {
    return span_is(word, "ε") || span_is(word, "λ") || span_is(word, "ϵ");
}

static bool is_punctuated(span word) {
    if (span_length(word) < 2) return false;
    if (is_one_of(*word.begin, "\"'") && word.end[-1] == *word.begin) return true;
    if (span_length(word) > 2 && *word.begin == '"' && word.end[-2] == '"') return true;
    return is_one_of(word.end[-1], ",;") && is_letter(word.end[-2]);
}

/* Any word is a legal side of a rule, so what was probably meant otherwise can only be warned of.
 */
static void doubt_right_side(input *in, rule_file *file, span right) {
    if (file->doubted || in->how.format) return;
    bool nothing = stands_for_nothing(right);
    file->doubted = nothing || is_punctuated(right);
    if (file->doubted)
        input_warn(in, "all of %s is read as letters; %s ({format} confirms this reading)",
                   span_excerpt(right).text,
                   nothing ? "to delete, write LEFT -> and nothing more"
                           : "rules take no quotes, commas or semicolons");
}

bool rule_file_add(input *in, rule_file *file, span left, span right) {
    if (!memory_reserve(&in->run, &file->rules, &file->capacity, file->list.count + 1,
                        sizeof *file->rules))
        return false;
    doubt_right_side(in, file, right);
    file->rules[file->list.count++] = (breadth_rule){span_terminate(left), span_terminate(right)};
    file->list.rules = file->rules;
    return true;
}

void rule_file_set_ends(const input *in, rule_file *file, span start, span goal) {
    file->list.start = span_terminate(start);
    file->list.goal = span_terminate(goal);
    file->ends_line = in->line;
}

bool rule_file_set_lone_end(input *in, rule_file *file, span word) {
    if (file->list.start || file->list.goal)
        return input_fail(in, "\"%s\" stands alone, but the file has given its ends already",
                          span_excerpt(word).text);
    *(in->how.start_given ? &file->list.goal : &file->list.start) = span_terminate(word);
    return true;
}

bool rule_file_read_last_word(input *in, rule_file *file, span rest) {
    in->line--;
    for (span line, word; text_take_line(in, &rest, &line);) {
        const size_t count = span_split(line, SPACES, &word, 1);
        if (count > 1 || (count && is_one_of(*word.begin, "{}(),")))
            return input_fail(in, "expected at most one word after the rules, not \"%s\"",
                              span_excerpt(line).text);
        if (count && !rule_file_set_lone_end(in, file, word)) return false;
    }
    return true;
}

static void mark_bytes(bool seen[256], const char *text) {
    for (; *text; text++) seen[(unsigned char)*text] = true;
}

/* A title of two words looks just like START GOAL. What gives it away is a letter that only one of
 * them has, and no rule. A goal of one byte is more likely a placeholder, for exploring. */
void rule_file_doubt_ends(input *in, const rule_file *file) {
    const breadth_rule_list *list = &file->list;
    if (file->doubted || in->how.format || in->how.ends_given) return;
    if (!list->start || !list->goal || !list->count || !list->goal[1]) return;
    bool in_start[256] = {0}, in_goal[256] = {0}, in_rules[256] = {0}, is_odd = false;
    mark_bytes(in_start, list->start);
    mark_bytes(in_goal, list->goal);
    for (size_t i = 0; i < list->count; i++) {
        mark_bytes(in_rules, list->rules[i].left);
        mark_bytes(in_rules, list->rules[i].right);
    }
    for (size_t i = 0; i < 256; i++) is_odd |= in_start[i] != in_goal[i] && !in_rules[i];
    in->line = file->ends_line;
    if (is_odd)
        input_warn(in, "this line is read as the start and the goal, but they differ in letters "
                       "that no rule has; if it is a title, remove it");
}
