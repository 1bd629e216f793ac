#include "io/lists/split_words.h"

/* Spreadsheets put semicolons on every line or on none. Anywhere else, one is a letter. */
static bool semicolons_separate(span text) {
    if (!span_has(text, ';')) return false;
    for (span line; span_take_line(&text, &line);)
        if (!span_has(line, ';') && !span_is_empty(span_trim(line, SPACES)) &&
            !span_is_empty(span_trim(text, SPACES)))
            return false;
    return true;
}

/* Where the quotation that opens here closes, or NULL if the mark is only a letter. */
static char *closing_quote(char *open, const bool ends_word[256]) {
    const char stops[] = {*open, '\t', '\r', '\n', '\0'};
    char *close = open + 1 + strcspn(open + 1, stops);
    return *close == *open && ends_word[(unsigned char)close[1]] ? close : NULL;
}

bool split_words(input *in, span text, word_file *file) {
    bool ends_word[256] = {['\0'] = true, [','] = true, [';'] = semicolons_separate(text)};
    /* Such words would lose their neighbours, and the ladder would be longer or missing. */
    if (!ends_word[';'] && span_has(text, ';') &&
        !input_doubt(in, "only some lines have semicolons; part words with spaces or commas, or "
                         "give {format} words if they are letters"))
        return false;
    for (const char *space = SPACES; *space; space++) ends_word[(int)*space] = true;
    /* Words such as 'tis are not quotations, unless the list opens with one. */
    const char quote = *span_trim(text, SPACES).begin == '\'' ? '\'' : '"';

    for (char *at = text.begin; at < text.end; at++) {
        if (ends_word[(unsigned char)*at]) continue;
        span word = {at, at};
        char *close = *at == quote ? closing_quote(at, ends_word) : NULL;
        if (close) {
            word = span_trim((span){at + 1, close}, SPACES);
            at = close;
        } else {
            while (!ends_word[(unsigned char)*at]) at++;
            word.end = at;
        }
        if (!span_is_empty(word) && !word_file_add(in, file, span_terminate(word))) return false;
    }
    return true;
}
