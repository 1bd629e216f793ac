/* This walks the JSON itself, so that a million words need no tree and every message has its line.
 * jansson decodes the strings that have escapes. */
#include "io/lists/read_json_words.h"

#include <jansson.h>

enum { MOST_VALUE_BYTES = 1 << 20 }; /* bounds jansson's memory, which the run cannot count */

typedef struct parser {
    input *in;
    word_file *file;
    span rest;
    bool has_words;
} parser;

/* Passes over white space and // comments, and gives the next byte, or NUL at the end. */
static char next_byte(parser *p) {
    for (char *at = p->rest.begin;; at++) {
        if (at[0] == '/' && at[1] == '/') at += strcspn(at, "\r\n");
        if (at[0] == '\xc2' && at[1] == '\xa0') {
            at++; /* a no-break space, as in JSON copied from a web page */
        } else if (!is_space(*at)) {
            p->rest.begin = at;
            return *at;
        }
        p->in->line += at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
    }
}

static bool take_byte(parser *p, char wanted) {
    if (next_byte(p) != wanted) return false;
    p->rest.begin++;
    return true;
}

static bool refuse(parser *p, const char *expected) {
    span rest = p->rest, found;
    if (!span_take_line(&rest, &found))
        return input_fail(p->in, "the JSON is cut short: expected %s", expected);
    return input_fail(p->in, "expected %s in the JSON, at: %s (see {format})", expected,
                      span_excerpt(found).text);
}

/* jansson quotes the text up to the fault, which may be in the middle of a character. */
static const char *without_broken_quote(char *message) {
    char *quote = strstr(message, " near '");
    if (quote && (unsigned char)quote[strlen(quote) - 2] > INT8_MAX) *quote = '\0';
    return message;
}

/* The string that is next, which the caller releases, or NULL. */
static json_t *decode_string(parser *p) {
    next_byte(p);
    size_t length = span_length(p->rest);
    bool clipped = length > MOST_VALUE_BYTES;
    json_error_t error;
    json_t *value = json_loadb(p->rest.begin, clipped ? MOST_VALUE_BYTES : length,
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &error);
    span used = {p->rest.begin, p->rest.begin + error.position};
    p->in->line += span_count_line_ends(used);
    p->rest.begin = used.end;
    if (value) return value;
    if (clipped && error.position > MOST_VALUE_BYTES - 4)
        input_record_fault(p->in, "this string is past the limit of %d bytes", MOST_VALUE_BYTES);
    else
        input_record_fault(p->in, "bad JSON: %s", without_broken_quote(error.text));
    return NULL;
}

/* Leaves the string where its JSON was, which is never shorter. */
static bool take_string(parser *p, const char *expected, span *string) {
    if (next_byte(p) != '"') return refuse(p, expected);
    char *open = p->rest.begin, *at = open + 1;
    while ((unsigned char)*at >= ' ' && *at != '"' && *at != '\\') at++;
    if (*at == '"') {
        *string = (span){open + 1, at};
        p->rest.begin = at + 1;
        return true;
    }
    json_t *value = decode_string(p);
    if (!value) return false;
    *string = (span){open, open + json_string_length(value)};
    memcpy(open, json_string_value(value), span_length(*string));
    json_decref(value);
    return true;
}

static bool take_word(parser *p, const char **word) {
    span text;
    if (!take_string(p, "a word in double quotes", &text)) return false;
    if (span_is_empty(text)) return input_fail(p->in, "a word must not be empty");
    if (span_has(text, '\0')) return input_fail(p->in, "a word must not hold \\u0000");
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
    return take_byte(p, ',') || next_byte(p) == close ||
           refuse(p, close == ']' ? "a comma or ]" : "a comma or }");
}

static bool read_array(parser *p) {
    if (p->has_words) return input_fail(p->in, "the words are given twice");
    if (!take_byte(p, '[')) return refuse(p, "an array of words");
    p->has_words = true;
    for (const char *word; !take_byte(p, ']');)
        if (!take_word(p, &word) || !word_file_add(p->in, p->file, word) || !end_item(p, ']'))
            return false;
    return true;
}

static bool read_end(parser *p, const char *which, const char **end) {
    return *end ? input_fail(p->in, "the %s is given twice", which) : take_word(p, end);
}

/* Passes over the value of an ignored key. Only its extent matters, so its numbers and escapes need
 * not be ones that jansson could hold. */
static bool skip_value(parser *p) {
    enum { MOST_DEPTH = 2048 };
    char closers[MOST_DEPTH];
    size_t depth = 0;
    do {
        const char first = next_byte(p);
        char *at = p->rest.begin;
        if (first == '[' || first == '{') {
            if (depth == MOST_DEPTH)
                return input_fail(p->in, "this value is past the depth limit of %d", MOST_DEPTH);
            closers[depth++] = first == '[' ? ']' : '}';
        } else if (depth && first == closers[depth - 1]) {
            depth--;
        } else if (first == '"') {
            for (at++; *at != '"'; at += at[0] == '\\' && (unsigned char)at[1] >= ' ' ? 2 : 1)
                if ((unsigned char)*at < ' ') return refuse(p, "a string that closes on its line");
        } else if (!depth || !is_one_of(first, ",:")) {
            const size_t length = strcspn(at, SPACES ",:[]{}\"");
            if (length == 0) return refuse(p, "a value");
            at += length - 1;
        }
        p->rest.begin = at + 1;
    } while (depth && input_poll(p->in, 1));
    return input_poll(p->in, 1);
}

static bool read_member(parser *p) {
    span key;
    if (!take_string(p, "a key in double quotes", &key)) return false;
    if (!take_byte(p, ':')) return refuse(p, "a colon");
    if (span_is(key, "words") || span_is(key, "wordlist")) return read_array(p);
    if (span_is(key, "begin") || span_is(key, "beginword"))
        return read_end(p, "start", &p->file->list.start);
    if (span_is(key, "target") || span_is(key, "endword"))
        return read_end(p, "goal", &p->file->list.goal);
    return skip_value(p);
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
        char *value = skip_label(p->rest.begin);
        p->in->line += span_count_line_ends((span){p->rest.begin, value});
        p->rest.begin = value;
        if (part == 2) return read_array(p);
        if (!take_word(p, ends[part])) return false;
    }
}

bool read_json_words(input *in, span text, word_file *file) {
    parser p = {.in = in, .file = file, .rest = text};
    in->line = 1;
    if (!(is_test_case(text)   ? read_test_case(&p)
          : take_byte(&p, '{') ? read_object(&p)
                               : read_array(&p)))
        return false;
    return next_byte(&p) == '\0' || refuse(&p, "nothing more");
}
