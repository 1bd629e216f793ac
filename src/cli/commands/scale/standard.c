/* A name gives the size, and what a name stands for must never change. */
#include "cli/commands/scale/standard.h"

#include "cli/args/parse.h"
#include "cli/support/status.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROOMS, BRAID, SWEEP, SHUFFLE, LADDER_OF_WORDS, PANCAKES };
enum { MOST_ARGUMENTS = 8, THREADS_UNDOUBLED = 4, WORDS = 1000000, LETTERS = 5 };

unsigned standard_doublings(unsigned threads) {
    unsigned doublings = 0;
    while ((unsigned)THREADS_UNDOUBLED << doublings < threads) doublings++;
    return doublings;
}

/* Each doubling adds a letter that is `a` or `b`, so the words stay as dense among all strings. */
static bool make_words(breadth_word_list *list, unsigned doublings) {
    const size_t count = (size_t)WORDS << doublings, length = LETTERS + doublings;
    const char **words = calloc(count, sizeof *words + length + 1);
    if (!words) return false;
    char *word = (char *)(words + count);
    uint64_t chance = 1;
    for (size_t i = 0; i < count; i++, word += length + 1) {
        words[i] = word;
        for (size_t at = 0; at < length; at++) {
            chance = chance * UINT64_C(6364136223846793005) + 1;
            word[at] = (char)('a' + (chance >> 32) % (at < LETTERS ? 26 : 2));
        }
    }
    *list = (breadth_word_list){words, count, words[0], NULL};
    return true;
}

static void describe_grid(standard *standard, const char *verb, const char *kind, unsigned side,
                          unsigned doublings) {
    const long grown = 2 * lround(side * sqrt(1U << doublings) / 2) + 1;
    snprintf(standard->spec, sizeof standard->spec, "%s:%ldx%ld", kind, grown, grown);
    snprintf(standard->name, sizeof standard->name, "%s %s", verb, standard->spec);
}

static void describe(standard *standard, size_t index, unsigned doublings) {
    static const breadth_rule SWAP = {"ab", "ba"};
    char *name = standard->name;
    const size_t size = sizeof standard->name;
    if (index == ROOMS) {
        describe_grid(standard, "explore", "rooms", 16384, doublings);
    } else if (index == BRAID) {
        describe_grid(standard, "solve", "braid", 8192, doublings);
    } else if (index == SWEEP) {
        snprintf(standard->seeds, sizeof standard->seeds, "1-%u", 1000U << doublings);
        snprintf(name, size, "sweep %u of kruskal:201x201", 1000U << doublings);
    } else if (index == SHUFFLE) {
        const unsigned a = 13 + (doublings + 1) / 2, b = 13 + doublings / 2;
        memset(standard->start, 'a', a);
        memset(standard->start + a, 'b', b);
        standard->rules = (breadth_rule_list){.rules = &SWAP, .count = 1, .start = standard->start};
        snprintf(name, size, "shuffle %u a's and %u b's", a, b);
    } else if (index == LADDER_OF_WORDS) {
        if (doublings)
            snprintf(name, size, "ladder of %u million words", 1U << doublings);
        else
            snprintf(name, size, "ladder of a million words");
    } else {
        /* One more pancake is more than three doublings. */
        snprintf(standard->spec, sizeof standard->spec, "pancake:%u", 11 + doublings / 3);
        snprintf(name, size, "explore %s", standard->spec);
    }
}

breadth_status standard_init(standard *standard, size_t index, unsigned doublings,
                             const request *asked, breadth_error *error) {
    memset(standard, 0, sizeof *standard);
    describe(standard, index, doublings);
    char *commands[STANDARD_WORKLOADS][MOST_ARGUMENTS] = {
        [ROOMS] = {"breadth", "maze", "--gen", standard->spec, "--explore"},
        [BRAID] = {"breadth", "maze", "--gen", standard->spec},
        [SWEEP] = {"breadth", "maze", "--gen", "kruskal:201x201", "--seed", standard->seeds},
        [SHUFFLE] = {"breadth", "rewrite", "--explore", "--max-steps", "none"},
        [LADDER_OF_WORDS] = {"breadth", "ladder", "--explore"},
        [PANCAKES] = {"breadth", "puzzle", "--gen", standard->spec, "--explore"}};
    int count = 0;
    while (commands[index][count]) count++;
    request *request = &standard->request;
    breadth_status status = request_parse(request, count, commands[index], error);
    request->machine = asked->machine;
    request->timing = asked->timing;
    request->output.quiet = asked->output.quiet;
    if (!status) status = inputs_gather(&standard->inputs, request, error);
    if (!status && index == LADDER_OF_WORDS && !make_words(&standard->words, doublings))
        return no_memory(error);
    return status;
}

void standard_free(standard *standard) {
    inputs_free(&standard->inputs);
    request_free(&standard->request);
    free((void *)standard->words.words);
}

void standard_lend(const standard *standard, workload *workload) {
    if (standard->request.input.specs.count) return;
    workload->problem.rules = &standard->rules;
    workload->problem.words = &standard->words;
    workload->is_loaded = true;
}
