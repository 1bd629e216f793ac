#include "cli/args/help.h"

#include "cli/args/options.h"

enum { WIDTH = 80, HELP_COLUMN = 26 };

/* Continues a line that has reached `indent`, and starts further lines there. */
static void add_wrapped(text *help, const char *words, int indent) {
    for (int column = indent; *words; words += strspn(words, " ")) {
        int length = (int)strcspn(words, " ");
        if (column > indent && column + 1 + length > WIDTH) {
            text_format(help, "\n%*s", indent, "");
            column = indent;
        }
        text_format(help, "%s%.*s", column > indent ? " " : "", length, words);
        column += length + (column > indent);
        words += length;
    }
    text_add(help, "\n");
}

static void add_options(text *help, unsigned commands, bool every) {
    for (const option_row *option = OPTIONS; option->name; option++) {
        unsigned shared = option->commands & commands;
        if (every ? shared != commands : !shared) continue;
        char label[LABEL_SIZE];
        option_label(option, label);
        text_format(help, "  %-*s", HELP_COLUMN - 2, label);
        if (strlen(label) > HELP_COLUMN - 3) text_format(help, "\n%*s", HELP_COLUMN, "");
        add_wrapped(help, option->help, HELP_COLUMN);
    }
}

static void add_examples(text *help, const char *examples, bool only_first) {
    do {
        int length = (int)strcspn(examples, "\n") + 1;
        text_format(help, "  %.*s", length, examples);
        examples += length;
    } while (*examples && !only_first);
}

static void add_command(text *help, const command_row *command) {
    text_format(help, "Usage: breadth %s %s\n\n", command->name, command->arguments);
    add_wrapped(help, command->details, 0);
    text_add(help, "\nOptions:\n");
    add_options(help, command->bit, false);
    if (*command->formats) {
        text_add(help, "\nFormats: ");
        add_wrapped(help, command->formats, (int)strlen("Formats: "));
    }
    text_add(help, "\nExamples:\n");
    add_examples(help, command->examples, false);
}

static void add_overview(text *help) {
    text_format(help, "breadth: %s\n\nUsage: breadth COMMAND [OPTIONS] [FILE...]\n\n", SUMMARY);
    for (const command_row *command = COMMANDS; command->name; command++)
        text_format(help, "  %-10s%s\n", command->name, command->summary);
    text_add(help,
             "\nNo FILE, or -, is standard input. For a command's input and all its options,\n"
             "run breadth COMMAND --help.\n\nOptions of every search:\n");
    add_options(help, SEARCHES, true);
    text_add(help, "\nExamples:\n");
    for (const command_row *command = COMMANDS; command->name; command++)
        add_examples(help, command->examples, true);
    text_add(help, "\nExit status:\n  ");
    add_wrapped(help, EXIT_STATUSES, 2);
}

void help_describe(text *help, const request *request) {
    const command_row *command = COMMANDS;
    while (command->name && command->bit != (request->scale ? SCALE : request->command)) command++;
    if (command->name)
        add_command(help, command);
    else
        add_overview(help);
}
