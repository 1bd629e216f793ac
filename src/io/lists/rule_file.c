#include "io/lists/rule_file.h"

static bool is_punctuated(span word) {
    if (span_length(word) < 2) return false;
    if (is_one_of(*word.begin, "\"'") && word.end[-1] == *word.begin) return true;
    if (span_length(word) > 2 && *word.begin == '"' && word.end[-2] == '"') return true;
    return is_one_of(word.end[-1], ",;") && is_letter(word.end[-2]);
}

bool rule_file_add(input *in, rule_file *file, span left, span right) {
    if (!memory_reserve(&in->run, &file->rules, &file->capacity, file->list.count + 1,
                        sizeof *file->rules))
        return false;
    if (!file->is_exact && is_punctuated(right) &&
        !input_doubt(in,
                     "%s has quotes, a comma or a semicolon; remove them or, if they are "
                     "letters, give {format} %s",
                     span_excerpt(right).text, file->list.is_judges_form ? "pairs" : "arrows"))
        return false;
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

/* Whether the symbol is in a left side or a start, or beside other letters. */
static bool is_used_as_letter(const breadth_rule_list *list, const char *symbol, bool may_be_part) {
    bool is_used = list->start && strstr(list->start, symbol) && strcmp(list->start, symbol) != 0;
    for (size_t i = 0; i < list->count && !is_used; i++) {
        const breadth_rule rule = list->rules[i];
        is_used = (strstr(rule.left, symbol) && strcmp(rule.left, symbol) != 0) ||
                  (!may_be_part && strstr(rule.right, symbol) && strcmp(rule.right, symbol) != 0);
    }
    return is_used;
}

static bool empty_if(const char **string, const char *symbol) {
    const bool is_symbol = *string && strcmp(*string, symbol) == 0;
    if (is_symbol) *string = "";
    return is_symbol;
}

static rule_sign sign_of(const rule_file *file, size_t rule) {
    return file->signs ? file->signs[rule] : SIGN_ARROW;
}

/* As in a group's presentation, unless some side has 1 as a letter. */
static void read_ones(rule_file *file) {
    breadth_rule_list *list = &file->list;
    bool stands_alone = false;
    for (size_t i = 0; i < 2 * list->count; i++) {
        const char *side = i % 2 ? list->rules[i / 2].right : list->rules[i / 2].left;
        if (!strchr(side, '1')) continue;
        if (side[1] || sign_of(file, i / 2) != SIGN_EQUALS) return;
        stands_alone = true;
    }
    if (!stands_alone) return;
    list->one_is_empty = true;
    empty_if(&list->start, "1");
    empty_if(&list->goal, "1");
    for (size_t i = 0; i < list->count; i++) {
        empty_if(&file->rules[i].left, "1");
        empty_if(&file->rules[i].right, "1");
    }
}

static bool reverse_relations(input *in, rule_file *file) {
    breadth_rule_list *list = &file->list;
    for (size_t i = 0, written = list->count; i < written; i++) {
        if (sign_of(file, i) == SIGN_ARROW) continue;
        if (!memory_reserve(&in->run, &file->rules, &file->capacity, list->count + 1,
                            sizeof *file->rules))
            return false;
        file->rules[list->count++] = (breadth_rule){file->rules[i].right, file->rules[i].left};
        list->rules = file->rules;
        list->relation_count++;
    }
    return true;
}

static bool read_epsilon(input *in, rule_file *file, const char *epsilon) {
    breadth_rule_list *list = &file->list;
    if (is_used_as_letter(list, epsilon, false)) return true;
    list->epsilon_is_empty |= strcmp(epsilon, "ε") == 0;
    empty_if(&list->start, epsilon);
    empty_if(&list->goal, epsilon);
    for (size_t i = 0; i < list->count; i++) {
        empty_if(&file->rules[i].right, epsilon);
        if (empty_if(&file->rules[i].left, epsilon) && sign_of(file, i) == SIGN_ARROW)
            return input_fail(in,
                              "rule %zu has an empty left side; write it the other way round, "
                              "and give {BREADTH_RULES_BOTH_WAYS}",
                              i + 1);
    }
    return true;
}

static bool check_right_sides(input *in, const breadth_rule_list *list) {
    const char *format = list->is_judges_form ? "pairs" : "arrows";
    const bool has_lambda = is_used_as_letter(list, "λ", false);
    const bool has_bar = list->is_judges_form || is_used_as_letter(list, "|", true);
    for (size_t i = 0; i < list->count; i++) {
        const char *right = list->rules[i].right, *bar = has_bar ? NULL : strchr(right, '|');
        if (!has_lambda && strcmp(right, "λ") == 0)
            return input_doubt(in,
                               "rule %zu gives λ; write ε for the empty string, or give {format} "
                               "%s for the letter",
                               i + 1, format);
        if (bar && bar > right && bar[1])
            return input_doubt(in,
                               "rule %zu has a |; write each alternative as a rule of its own, "
                               "or give {format} %s for the letter",
                               i + 1, format);
    }
    return true;
}

static void mark_bytes(bool seen[256], const char *text) {
    for (; *text; text++) seen[(unsigned char)*text] = true;
}

static bool has_byte_of_its_own(const char *end, const char *other, const bool in_rules[256]) {
    bool elsewhere[256];
    memcpy(elsewhere, in_rules, sizeof elsewhere);
    mark_bytes(elsewhere, other);
    while (*end && elsewhere[(unsigned char)*end]) end++;
    return *end;
}

/* A title of two words looks just like START GOAL. What gives it away is that it starts as titles
 * and comments do, and that each word has a letter which nothing else has. */
static bool check_ends(input *in, const rule_file *file) {
    const breadth_rule_list *list = &file->list;
    if (in->how.ends_given || !list->start || !list->goal || !list->count) return true;
    const char *start = list->start;
    const bool is_capitalised =
        *start >= 'A' && *start <= 'Z' && start[1] >= 'a' && start[1] <= 'z';
    if (!is_capitalised && *start != '#') return true;
    bool in_rules[256] = {0};
    for (size_t i = 0; i < list->count; i++) {
        mark_bytes(in_rules, list->rules[i].left);
        mark_bytes(in_rules, list->rules[i].right);
    }
    in->line = file->ends_line;
    return !has_byte_of_its_own(start, list->goal, in_rules) ||
           !has_byte_of_its_own(list->goal, start, in_rules) ||
           input_doubt(in,
                       "this line may be a title; remove it or, if it is the start and the "
                       "goal, give {format} %s",
                       list->is_judges_form ? "pairs" : "arrows");
}

bool rule_file_settle(input *in, rule_file *file) {
    in->line = 0;
    if (file->is_exact || input_format_is(in, "pairs")) return true;
    read_ones(file);
    return read_epsilon(in, file, "ε") && read_epsilon(in, file, "ϵ") &&
           check_right_sides(in, &file->list) && check_ends(in, file) &&
           reverse_relations(in, file);
}
