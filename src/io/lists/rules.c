/* Picks the reader of a rule file. */
#include "io/lists/rules.h"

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

static bool read_any(input *in, rule_file *file) {
    span text;
    if (!input_check_format(in, "rules", "pairs, rules, arrows") ||
        !text_read_whole(in, &file->text, &text))
        return false;
    text_plain_spaces(&text);
    bool arrows = in->how.format ? input_format_is(in, "arrows") : has_arrow_rule(in, text);
    in->line = 0;
    if (!(arrows ? read_arrows(in, text, file) : read_pairs(in, text, file))) return false;
    doubt_ends(in, file);
    in->line = 0;
    return file->list.count || file->list.start || input_fail(in, "the input is empty");
}

breadth_status breadth_read_rules(const char *path, const breadth_read_options *how,
                                  const breadth_options *options, breadth_rule_list **list,
                                  breadth_error *error) {
    input in;
    rule_file *file = NULL;
    if (input_open(&in, path, how, options, error)) file = memory_zeroed(&in.run, 1, sizeof *file);
    *list = file ? &file->list : NULL;
    if (file && !(read_any(&in, file) && run_ok(&in.run))) {
        breadth_rule_list_free(*list);
        *list = NULL;
    }
    return input_close(&in);
}

void breadth_rule_list_free(breadth_rule_list *list) {
    rule_file *file = (rule_file *)list;
    if (!file) return;
    memory_free(NULL, file->text);
    memory_free(NULL, file->rules);
    memory_free(NULL, file);
}
