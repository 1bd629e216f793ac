/* The tokens of JSON, straight from the stream: a tree of one node a value would be hundreds of
 * times the size of a grid. It also takes what programs print and source code holds: single quotes,
 * bare words, other brackets and comments. */
#ifndef BREADTH_IO_INPUT_JSON_H
#define BREADTH_IO_INPUT_JSON_H

#include "io/input/input.h"

#define JSON_OPENERS "[{("
#define JSON_CLOSERS "]})"

static inline int json_closer_of(int opener) {
    return JSON_CLOSERS[strchr(JSON_OPENERS, opener) - JSON_OPENERS];
}

/* Passes over white space, and gives the next byte or -1. The second passes over comments too. */
int json_peek(input *in);
int json_peek_past_comments(input *in);

bool json_take(input *in, int wanted);

/* How far ahead the first of these bytes is, from `length` on, or else the end. */
size_t json_length_before(input *in, size_t length, const char *stops);

/* The string or bare word that is next, which may be empty. It is left, without its quotes and
 * escapes, where it was, and lasts until the stream is next used. */
bool json_take_scalar(input *in, span *value);

/* Passes over a value of any kind. Only its extent is checked. */
bool json_skip_value(input *in);

/* Fails, and shows what is next in place of this. */
bool json_refuse(input *in, const char *expected);

#endif
