#include "io/lists/read_json_words.h"

#include "io/input/json.h"

/* The text is held whole, so the words stay where they are. */
typedef struct parser {
    input *in;
    word_file *file;
    bool has_words;
} parser;

static bool take_byte(parser *p, char wanted) {
    return json_peek_past_comments(p->in) == wanted && json_take(p->in, wanted);
}

static bool take_string(parser *p, const char *expected, span *string) {
    return is_one_of(json_peek_past_comments(p->in), "\"'") ? json_take_scalar(p->in, string)
                                                            : json_refuse(p->in, expected);
}

static bool take_word(parser *p, const char **word) {
    span text = {0};
    if (!take_string(p, "a word in quotes", &text) || !text.begin) return false;
    if (span_is_empty(text)) return input_fail(p->in, "a word must not be empty");
    *word = span_terminate(text);
    if (strpbrk(*word, "\t\r\n"))
        return input_fail(p->in, "the word \"%s\" holds a tab or a line end",
                          span_excerpt(text).text);
    return (*text.begin != ' ' && text.end[-1] != ' ') ||
           input_doubt(
               p->in,
               "\"%s\" is padded; remove its spaces, or give {format} json if they are letters",
               span_excerpt(text).text);
}

/* After an item: a comma, which may be the last thing before `close`, or `close` itself. */
static bool end_item(parser *p, char close) {
    return take_byte(p, ',') || json_peek(p->in) == close ||
           json_refuse(p->in, close == ']' ? "a comma or ]" : "a comma or }");
}

static bool read_array(parser *p) {
    if (p->has_words) return input_fail(p->in, "the words are given twice");
    if (!take_byte(p, '[')) return json_refuse(p->in, "an array of words");
    p->has_words = true;
    for (const char *word; !take_byte(p, ']');)
        if (!take_word(p, &word) || !word_file_add(p->in, p->file, word) || !end_item(p, ']'))
            return false;
    return true;
}

static bool read_end(parser *p, const char *which, const char **end) {
    return *end ? input_fail(p->in, "the %s is given twice", which) : take_word(p, end);
}

static bool read_member(parser *p) {
    span key = {0};
    if (!take_string(p, "a key in quotes", &key)) return false;
    if (!take_byte(p, ':')) return json_refuse(p->in, "a colon");
    if (span_is(key, "words") || span_is(key, "wordlist")) return read_array(p);
    if (span_is(key, "begin") || span_is(key, "beginword"))
        return read_end(p, "start", &p->file->list.start);
    if (span_is(key, "target") || span_is(key, "endword"))
        return read_end(p, "goal", &p->file->list.goal);
    return json_skip_value(p->in);
}

static bool read_object(parser *p) {
    while (!take_byte(p, '}'))
        if (!read_member(p) || !end_item(p, '}')) return false;
    return p->has_words || input_fail(p->in, "the JSON has no \"words\" or \"wordList\"");
}

/* Passes over what may lead up to a value of a test case, as in `, endWord = `. */
static char *skip_label(char *at) {
    at += strspn(at, SPACES ",");
    char *after = at;
    while (is_letter(*after) || is_one_of(*after, ": ")) after++;
    return *after == '=' ? after + 1 + strspn(after + 1, SPACES) : at;
}

bool is_test_case(span text) {
    char *at = text.begin;
    for (unsigned end = 0; end < 2; end++) {
        at = skip_label(at);
        if (*at != '"' || !(at = strchr(at + 1, '"'))) return false;
        at++;
    }
    return *skip_label(at) == '[';
}

static bool read_test_case(parser *p) {
    const char **ends[] = {&p->file->list.start, &p->file->list.goal};
    for (unsigned part = 0;; part++) {
        stream *stream = p->in->stream;
        char *value = skip_label(stream->at);
        p->in->line += span_count_line_ends((span){stream->at, value});
        stream->at = value;
        if (part == 2) return read_array(p);
        if (!take_word(p, ends[part])) return false;
    }
}

bool read_json_words(input *in, span text, word_file *file) {
    parser p = {.in = in, .file = file};
    in->line = 1;
    if (!(is_test_case(text)   ? read_test_case(&p)
          : take_byte(&p, '{') ? read_object(&p)
                               : read_array(&p)))
        return false;
    return json_peek_past_comments(in) < 0 || json_refuse(in, "nothing more");
}
