/* The tables of commands and options, which feed the parser, the help, the man page and the
 * completions. */
#ifndef BREADTH_CLI_OPTIONS_H
#define BREADTH_CLI_OPTIONS_H

#include "cli/request.h"

typedef enum value_kind {
    VALUE_NONE,    /* bool */
    VALUE_TEXT,    /* const char * */
    VALUE_FILE,    /* const char * */
    VALUE_CHOICE,  /* const char *, one of the option's choices */
    VALUE_LIST,    /* word_list */
    VALUE_GREY,    /* uint64_t */
    VALUE_COUNT,   /* uint64_t, from 1 */
    VALUE_LIMIT,   /* uint64_t, or "none" */
    VALUE_SIZE,    /* uint64_t */
    VALUE_SECONDS, /* double */
    VALUE_SEEDS,   /* seed_range */
    VALUE_THREADS  /* thread_counts */
} value_kind;

typedef struct option_row {
    const char *name, *value_name;
    unsigned commands;
    value_kind kind;
    size_t field; /* its offset in a request */
    const char *help;
    char letter;
    const char *choices;  /* separated by spaces */
    const char *fallback; /* makes the value optional */
} option_row;

typedef struct command_row {
    const char *name, *arguments, *summary, *details, *examples;
    unsigned bit;
    const char *formats;
} command_row;

/* Each ends with a row that has no name. */
extern const option_row OPTIONS[];
extern const command_row COMMANDS[];

extern const char SUMMARY[], EXIT_STATUSES[];

/* As "-t, --threads N", in a buffer of LABEL_SIZE. */
enum { LABEL_SIZE = 64 };
void option_label(const option_row *option, char *label);

#endif
