/* Picks the reader of a word list. */
#include "io/lists/read_hunspell.h"
#include "io/lists/read_json_words.h"
#include "io/lists/split_words.h"
#include "io/lists/word_counts.h"

static void blank_comments(span text) {
    if (!span_has(text, '#') && !span_has(text, '*')) return;
    for (span line; span_take_line(&text, &line);) {
        line = span_trim(line, SPACES);
        if (!span_is_empty(line) && is_one_of(*line.begin, "#*"))
            memset(line.begin, ' ', span_length(line));
    }
}

static bool read_plain(input *in, span text, word_file *file) {
    text_plain_spaces(&text);
    span rest = text, first;
    if (span_take_line(&rest, &first) && text_is_separator_hint(first))
        memset(first.begin, ' ', span_length(first));
    if (!input_format_is(in, "words")) {
        blank_comments(text);
        blank_graphbase_notes(text);
    }
    const bool named = in->how.format,
               counts = named ? input_format_is(in, "counts") : has_word_counts(text);
    const bool hunspell = named ? input_format_is(in, "hunspell") : is_hunspell(in, text);
    in->line = 0;
    if (counts && !hunspell && !blank_word_counts(in, text)) return false;
    in->line = 0;
    if (!(hunspell ? read_hunspell(in, text, file) : split_words(in, text, file))) return false;
    in->line = 0;
    return file->list.count ? run_ok(&in->run) : input_fail(in, "the input is empty");
}

static bool read_any(input *in, word_file *file) {
    span text;
    if (!input_check_format(in, "word list", "words, json, hunspell, counts") ||
        !text_read_whole(in, &file->text, &text))
        return false;
    /* JSON under a comment is still JSON, to be read or refused, and never a list of odd words. */
    span inside = span_trim(text, SPACES);
    bool json = in->how.format ? input_format_is(in, "json")
                               : is_one_of(*inside.begin, "[{") ||
                                     span_starts_with(inside, "// ") || is_test_case(inside);
    if (!(json ? read_json_words(in, text, file) : read_plain(in, text, file))) return false;
    file->list.words = file->words;
    return true;
}

breadth_status breadth_read_words(const char *path, const breadth_read_options *how,
                                  const breadth_options *options, breadth_word_list **list,
                                  breadth_error *error) {
    input in;
    word_file *file = NULL;
    if (input_open(&in, path, how, options, error)) file = memory_zeroed(&in.run, 1, sizeof *file);
    *list = file ? &file->list : NULL;
    if (file && !read_any(&in, file)) {
        breadth_word_list_free(*list);
        *list = NULL;
    }
    return input_close(&in);
}

void breadth_word_list_free(breadth_word_list *list) {
    word_file *file = (word_file *)list;
    if (!file) return;
    memory_free(NULL, file->text);
    memory_free(NULL, file->words);
    memory_free(NULL, file);
}
