/* A build tool: writes the man page and the bash completion from the tables of options. */
#include "cli/args/options.h"
#include "cli/output/keys.h"

#include <stdio.h>

static const char MAN_OUTPUT[] =
    ".SH OUTPUT\n"
    "Answers go to standard output, and all else to standard error. With several inputs, each\n"
    "line starts with its input's name and a tab, and a failed input reads\n"
    ".B error\nor\n.BR stopped .\n"
    "Answers and paths are the same at every thread count and on every CPU.\n"
    ".PP\nWith\n.BR \\-\\-json ,\neach answer is one line with these keys:\n";

static const char MAN_ENVIRONMENT[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B OMP_NUM_THREADS\nThe number of threads, unless \\-t is given.\n"
    ".TP\n.B BREADTH_KERNEL\nportable, avx2 or avx512: forces a kernel that the CPU has.\n";

static void put_roff(const char *words) {
    fputs("\\&", stdout);
    for (; *words; words++) {
        if (*words == '-') putchar('\\');
        putchar(*words);
    }
    putchar('\n');
}

static void put_man_option(const option_row *option) {
    char label[LABEL_SIZE];
    option_label(option, label);
    fputs(".TP\n.B\n", stdout);
    put_roff(label);
    put_roff(option->help);
    if ((option->commands & SEARCHES) == SEARCHES) return;
    const char *separator = "Only for ";
    for (const command_row *command = COMMANDS; command->name; command++) {
        if (!(command->bit & option->commands)) continue;
        printf("%s%s", separator, command->name);
        separator = " and ";
    }
    puts(".");
}

static void put_man_page(void) {
    printf(".TH BREADTH 1 \"\" \"breadth %s\" \"User Commands\"\n.SH NAME\nbreadth \\- %s\n"
           ".SH SYNOPSIS\n",
           BREADTH_VERSION, SUMMARY);
    for (const command_row *command = COMMANDS; command->name; command++)
        printf(".B breadth %s\n%s\n.br\n", command->name, command->arguments);
    puts(".SH DESCRIPTION\nNo FILE, or \\-, is standard input. Any input may be gzipped.\n"
         ".B breadth\\-mpi\ntakes the same commands and options, and spreads the work over ranks.");
    for (const command_row *command = COMMANDS; command->name; command++) {
        printf(".SS %s: %s\n", command->name, command->summary);
        put_roff(command->details);
        if (*command->formats) printf("Names for \\-\\-format: %s.\n", command->formats);
        puts(".PP\n.EX");
        put_roff(command->examples);
        puts(".EE");
    }
    puts(".SH OPTIONS");
    for (const option_row *option = OPTIONS; option->name; option++) put_man_option(option);
    fputs(MAN_OUTPUT, stdout);
    for (size_t key = 0; key < KEY_COUNT; key++) {
        printf(".TP\n.B %s\n", KEYS[key].name);
        put_roff(KEYS[key].meaning);
    }
    printf("%s.SH EXIT STATUS\n", MAN_ENVIRONMENT);
    put_roff(EXIT_STATUSES);
}

static void put_command_case(const command_row *command) {
    printf("        %s) command=%s formats='%s' specs='%s' options+='", command->name,
           command->name, command->formats, command->specs);
    for (const option_row *option = OPTIONS; option->name; option++)
        if (option->commands & command->bit) printf(" --%s", option->name);
    printf("'%s ;;\n", command->bit == SCALE ? "" : "; break");
}

static void put_value_case(const option_row *option) {
    if (!option->value_name || option->fallback) return;
    fputs("    ", stdout);
    if (option->letter) printf("-%c|", option->letter);
    printf("--%s) ", option->name);
    if (option->kind == VALUE_FILE)
        puts("compopt -o default 2>/dev/null; return ;;");
    else if (option->field == offsetof(request, input.how.format))
        puts("words=$formats ;;");
    else if (option->field == offsetof(request, input.specs))
        puts("words=$specs ;;");
    else
        printf("words='%s' ;;\n", option->choices ? option->choices : "");
}

static void put_completion(void) {
    puts("# bash completion for breadth\n_breadth() {\n"
         "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]}\n"
         "    local word words command='' formats='' specs='' options='--help --version'\n"
         "    COMPREPLY=()\n"
         "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}\n"
         "    [[ $current == = ]] && current=\n"
         "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n        case $word in");
    for (const command_row *command = COMMANDS; command->name; command++) put_command_case(command);
    puts("        esac\n    done\n    case $previous in");
    for (const option_row *option = OPTIONS; option->name; option++) put_value_case(option);
    fputs("    *)\n        case $command:$current in\n        *:-*) words=$options ;;\n"
          "        scale:*) words='maze rewrite ladder puzzle' ;;\n        :*) words='",
          stdout);
    for (const command_row *command = COMMANDS; command->name; command++)
        printf("%s ", command->name);
    puts("' ;;\n        *) compopt -o default 2>/dev/null; return ;;\n        esac ;;\n    esac\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
         "    [[ ${COMPREPLY[0]-} != *: ]] || compopt -o nospace 2>/dev/null\n"
         "}\ncomplete -F _breadth breadth breadth-mpi");
}

static bool write_file(const char *path, void (*put)(void)) {
    bool opened = freopen(path, "w", stdout);
    if (opened) put();
    if (opened && fflush(stdout) == 0 && !ferror(stdout)) return true;
    perror(path);
    return false;
}

int main(int argc, char **argv) {
    if (argc == 3)
        return !(write_file(argv[1], put_man_page) && write_file(argv[2], put_completion));
    fprintf(stderr, "usage: %s MAN-PAGE COMPLETION\n", argv[0]);
    return 2;
}
