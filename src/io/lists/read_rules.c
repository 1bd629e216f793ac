/* Picks the reader of a rule file. */
#include "io/lists/read_arrows.h"
#include "io/lists/read_pairs.h"
#include "io/lists/read_thue.h"
#include "io/lists/read_tpdb.h"
#include "io/lists/read_wolfram.h"

/* The first form that fits is taken. Any text is a stream of pairs. */
static const struct rule_form {
    const char *names;
    bool (*fits)(input *in, span text);
    bool (*read)(input *in, span text, rule_file *file);
} FORMS[] = {
    {"wolfram", is_wolfram, read_wolfram}, {"tpdb", is_tpdb, read_tpdb},
    {"thue", is_thue, read_thue},          {"arrows", has_arrow_rule, read_arrows},
    {"pairs, rules", NULL, read_pairs},
};

/* A comment starts with a word that starts with two slashes. */
static void blank_comments(span text) {
    for (char *at = text.begin; (at = memmem(at, (size_t)(text.end - at), "//", 2));) {
        const bool starts_word = at == text.begin || is_space(at[-1]);
        const size_t length =
            starts_word ? least_of(strcspn(at, "\r\n"), (size_t)(text.end - at)) : 2;
        if (starts_word) memset(at, ' ', length);
        at += length;
    }
}

static bool read_any(input *in, rule_file *file) {
    span text;
    if (!input_check_format(in, "rules", "pairs, rules, arrows, thue, wolfram, tpdb") ||
        !text_read_whole(in, &file->text, &text))
        return false;
    text_plain_spaces(&text);
    if (in->how.format ? input_format_is(in, "arrows, rules, tpdb")
                       : !is_thue(in, text) && !is_wolfram(in, text))
        blank_comments(text);
    const struct rule_form *form = FORMS;
    while (form->fits &&
           !(in->how.format ? input_format_is(in, form->names) : form->fits(in, text)))
        form++;
    in->line = 0;
    if (!form->read(in, text, file) || !rule_file_settle(in, file)) return false;
    in->line = 0;
    return file->list.count || file->list.start ||
           input_fail(in, "%s",
                      span_is_empty(span_trim(text, SPACES)) ? "the input is empty"
                                                             : "there are no rules");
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
    memory_free(NULL, file->signs);
    memory_free(NULL, file);
}
