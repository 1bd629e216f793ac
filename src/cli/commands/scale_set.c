/* The standard workloads. Machines are compared by them, so they must not change. */
#include "cli/args/parse.h"
#include "cli/commands/scale.h"
#include "cli/support/status.h"

#include <stdlib.h>

enum { MOST_ARGUMENTS = 8, WORDS = 1000000, LETTERS = 5 };

static const struct {
    const char *name;
    char *arguments[MOST_ARGUMENTS];
} STANDARD[STANDARD_WORKLOADS] = {
    {"explore rooms:16385x16385", {"breadth", "maze", "--gen", "rooms:16385x16385", "--explore"}},
    {"solve braid:8193x8193", {"breadth", "maze", "--gen", "braid:8193x8193"}},
    {"sweep 1000 of kruskal:201x201",
     {"breadth", "maze", "--gen", "kruskal:201x201", "--seed", "1-1000"}},
    {"shuffle 13 a's and 13 b's", {"breadth", "rewrite", "--explore", "--max-steps", "none"}},
    {"ladder of a million words", {"breadth", "ladder", "--explore"}},
};

static const breadth_rule SWAP = {"ab", "ba"};
static const breadth_rule_list SHUFFLE = {&SWAP, 1, "aaaaaaaaaaaaabbbbbbbbbbbbb", NULL};

static bool make_words(scale_workload *workload) {
    const char **words = workload->storage = calloc(WORDS, sizeof *words + LETTERS + 1);
    if (!words) return false;
    char *word = (char *)(words + WORDS);
    uint64_t chance = 1;
    for (size_t i = 0; i < WORDS; i++, word += LETTERS + 1) {
        words[i] = word;
        for (size_t at = 0; at < LETTERS; at++) {
            chance = chance * UINT64_C(6364136223846793005) + 1;
            word[at] = (char)('a' + (chance >> 32) % 26);
        }
    }
    workload->words = (breadth_word_list){words, WORDS, words[0], NULL};
    return true;
}

breadth_status scale_workload_init(scale_workload *workload, size_t index, breadth_error *error) {
    *workload = (scale_workload){.name = STANDARD[index].name};
    char *arguments[MOST_ARGUMENTS];
    memcpy(arguments, STANDARD[index].arguments, sizeof arguments);
    int count = 0;
    while (arguments[count]) count++;
    breadth_status status = request_parse(&workload->request, count, arguments, error);
    if (workload->request.command == REWRITE) workload->rules = &SHUFFLE;
    if (workload->request.command == LADDER && !make_words(workload)) return no_memory(error);
    return status;
}

void scale_workload_free(scale_workload *workload) {
    request_free(&workload->request);
    free(workload->storage);
}
