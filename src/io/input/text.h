/* An input as UTF-8 text: streamed a line at a time, or held whole. */
#ifndef BREADTH_IO_INPUT_TEXT_H
#define BREADTH_IO_INPUT_TEXT_H

#include "io/input/input.h"

/* What may stand between and around the fields of a table. */
#define CSV_PUNCTUATION SPACES ",;\""

/* How much of a file or a line is looked at to recognise its form. */
enum { TEXT_HEAD = 4096, MOST_TITLE_LINES = 20 };

/* Applies the caller's encoding and passes over a byte-order mark. Refuses a binary file. */
bool text_begin(input *in);

/* The next TEXT_HEAD bytes or fewer, unread and unchecked. */
span text_head(input *in);

/* Where the text stops being UTF-8 without NULs. */
char *text_valid_end(span text);

/* Fails unless this is UTF-8 without NULs. The text starts on the input's current line. */
bool text_check(input *in, span text);

/* Makes Unicode's other spaces plain, and removes those of no width. The text may get shorter. */
void text_plain_spaces(span *text);

/* The next line, checked and with plain spaces, which lasts until the stream is next used.
 * LF, CRLF and CR all end a line. False at the end or on failure. */
bool text_read_line(input *in, span *line);
bool text_skip_line(input *in);

/* A look at the lines to come, which stay unread. */
typedef struct lookahead {
    input *in;
    size_t offset, lines;
    char copy[TEXT_HEAD + 1];
} lookahead;

static inline void lookahead_begin(lookahead *ahead, input *in) {
    ahead->in = in;
    ahead->offset = ahead->lines = 0;
}

/* The head of the next line, as far as it is valid, and with plain spaces. It lasts until the next
 * call. Uses the stream. */
bool text_peek_line(lookahead *ahead, span *line);

/* The whole line that starts *offset bytes ahead, unchecked, which lasts until the stream is next
 * used. Moves *offset to the next one. */
bool text_peek_whole_line(input *in, size_t *offset, span *line);

/* Overwrites a Markdown code fence round the text with spaces. */
void text_blank_fences(span text);

/* All the text, checked, with a NUL after it and any Markdown code fence round it blanked.
 * The caller frees *block, even on failure. */
bool text_read_whole(input *in, char **block, span *text);

/* span_take_line() for text that is held whole: it also counts lines and heeds the timeout. */
bool text_take_line(input *in, span *rest, span *line);

static inline bool text_is_fence(span line) {
    return span_starts_with(span_trim(line, SPACES), "```");
}

/* A line such as "sep=;", with which a CSV file names its separator. */
static inline bool text_is_separator_hint(span line) {
    line = span_trim(line, SPACES "\",;");
    return span_length(line) <= 5 && span_starts_with(line, "sep=");
}

#endif
