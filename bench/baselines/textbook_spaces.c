#include "baselines/textbook_spaces.h"

#include <malloc.h>
#include <stdlib.h>

/* The strings in the order added, which makes the set its own queue. */
typedef struct string_set {
    char **strings, **slots;
    size_t count, slot_count;
} string_set;

static char **slot_for(const string_set *set, const char *text) {
    uint64_t hash = 0;
    for (const char *at = text; *at; at++) hash = digest_with(hash, (uint8_t)*at);
    size_t slot = hash * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    for (;; slot++) {
        char **found = &set->slots[slot & (set->slot_count - 1)];
        if (!*found || strcmp(*found, text) == 0) return found;
    }
}

static void add(string_set *set, const char *text) {
    if (2 * set->count == set->slot_count) {
        set->slot_count = set->slot_count ? 2 * set->slot_count : 16;
        free(set->slots);
        set->slots = checked(calloc(set->slot_count, sizeof(char *)));
        set->strings = checked(realloc(set->strings, set->slot_count / 2 * sizeof(char *)));
        for (size_t i = 0; i < set->count; i++) *slot_for(set, set->strings[i]) = set->strings[i];
    }
    char **slot = slot_for(set, text);
    if (!*slot) set->strings[set->count++] = *slot = checked(strdup(text));
}

/* Returns the bytes that it held. */
static uint64_t release(string_set *set) {
    uint64_t bytes = (set->slot_count + set->count) * sizeof(char *);
    for (size_t i = 0; i < set->count; i++) {
        bytes += malloc_usable_size(set->strings[i]) + sizeof(size_t);
        free(set->strings[i]);
    }
    free(set->strings);
    free(set->slots);
    return bytes;
}

static void rewrite(const space_problem *problem, const char *state, string_set *seen) {
    for (const breadth_rule *rule = problem->rules; rule < problem->rules + problem->rule_count;
         rule++)
        for (const char *at = state; (at = strstr(at, rule->left)); at++) {
            char *next = checked(malloc(strlen(state) + strlen(rule->right) + 1));
            char *end = stpcpy(mempcpy(next, state, (size_t)(at - state)), rule->right);
            stpcpy(end, at + strlen(rule->left));
            add(seen, next);
            free(next);
        }
}

static void change_letters(const string_set *words, const char *state, string_set *seen) {
    char *word = checked(strdup(state));
    for (size_t i = 0; word[i]; word[i] = state[i], i++)
        for (word[i] = 'a'; word[i] <= 'z'; word[i]++)
            if (words->count && *slot_for(words, word)) add(seen, word);
    free(word);
}

static void permute(const space_problem *problem, const char *state, string_set *seen) {
    for (size_t move = 0; move < problem->move_count; move++) {
        char next[MOST_PIECES + 1] = "";
        for (size_t i = 0; state[i]; i++) next[i] = state[problem->moves[move][i]];
        add(seen, next);
    }
}

static void slide(size_t cols, const char *state, string_set *seen) {
    const size_t blank = strcspn(state, " "), places = strlen(state);
    const size_t beside[] = {blank - cols, blank + cols, blank % cols ? blank - 1 : places,
                             (blank + 1) % cols ? blank + 1 : places};
    for (size_t i = 0; i < 4; i++) {
        if (beside[i] >= places) continue;
        char next[MOST_PIECES + 1];
        memcpy(next, state, places + 1);
        next[blank] = state[beside[i]];
        next[beside[i]] = ' ';
        add(seen, next);
    }
}

static void expand(const space_problem *problem, const string_set *words, const char *state,
                   string_set *seen) {
    if (problem->rule_count)
        rewrite(problem, state, seen);
    else if (problem->move_count)
        permute(problem, state, seen);
    else if (problem->board_cols)
        slide(problem->board_cols, state, seen);
    else
        change_letters(words, state, seen);
}

trial textbook_space_search(const space_problem *problem) {
    const double began = now();
    string_set seen = {0}, words = {0};
    for (size_t i = 0; i < problem->word_count; i++) add(&words, problem->words[i]);
    add(&seen, problem->start);

    uint64_t level = 0, steps = BREADTH_NO_LIMIT, levels_digest = 0;
    for (size_t head = 0; head < seen.count && steps == BREADTH_NO_LIMIT; level++) {
        levels_digest = digest_with(levels_digest, seen.count - head);
        for (size_t end = seen.count; head < end && steps == BREADTH_NO_LIMIT; head++) {
            const char *state = seen.strings[head];
            if (problem->goal && strcmp(state, problem->goal) == 0)
                steps = level;
            else if (level < problem->max_steps)
                expand(problem, &words, state, &seen);
        }
    }

    trial tried = {.seconds = now() - began, .answer.steps = steps};
    if (!problem->goal) tried.answer = (answer){0, seen.count, level - 1, levels_digest, 0};
    tried.peak_memory = release(&seen) + release(&words);
    return tried;
}
