/* The tables of commands and options, which feed the parser, the help, the man page and the
 * completions. */
#ifndef BREADTH_CLI_ARGS_OPTIONS_H
#define BREADTH_CLI_ARGS_OPTIONS_H

#include "cli/args/request.h"

typedef enum value_kind {
    VALUE_NONE,     /* bool */
    VALUE_TEXT,     /* const char * */
    VALUE_LETTERS,  /* const char *, which may be empty */
    VALUE_FILE,     /* const char * */
    VALUE_CHOICE,   /* const char *, one of the option's choices */
    VALUE_LIST,     /* word_list */
    VALUE_GREY,     /* unsigned */
    VALUE_COUNT,    /* uint64_t, from 1 */
    VALUE_LIMIT,    /* uint64_t, or "none" */
    VALUE_SIZE,     /* uint64_t */
    VALUE_SECONDS,  /* double, above 0 */
    VALUE_INTERVAL, /* double, from 0 */
    VALUE_LENGTH,   /* double, from 0 */
    VALUE_LENGTHS,  /* lengths, above 0 */
    VALUE_PHASES,   /* phase_list */
    VALUE_SHAPE,    /* breadth_shape */
    VALUE_SEEDS,    /* number_list */
    VALUE_THREADS   /* thread_counts */
} value_kind;

typedef struct option_row {
    const char *name, *value_name;
    unsigned commands;
    value_kind kind;
    size_t field; /* its offset in a request */
    const char *help;
    const char *choices;  /* separated by spaces */
    const char *fallback; /* makes the value optional */
    const char *setting;  /* what the library's messages call it, in braces */
    /* It changes the answers and is newer than the first release: see fingerprint.c. */
    bool in_fingerprint;
    char letter;
} option_row;

typedef struct command_row {
    const char *name, *arguments, *summary, *details, *examples;
    unsigned bit;
    const char *formats, *specs; /* the values of --format, and how those of --gen begin */
} command_row;

/* Each ends with a row that has no name. */
extern const option_row OPTIONS[];
extern const size_t OPTION_COUNT;
extern const command_row COMMANDS[];

extern const char SUMMARY[], EXIT_STATUSES[];

bool option_given(const request *request, const char *name);

/* Whether the word is among these, which are separated by spaces. */
bool is_listed(const char *word, const char *words);

/* As "-t, --threads N", in a buffer of LABEL_SIZE. */
enum { LABEL_SIZE = 64 };
void option_label(const option_row *option, char *label);

#endif
