/* The Towers of Hanoi, as a space of the program's own. */
#include <breadth/breadth.h>
#include <inttypes.h>
#include <stdio.h>

enum { DISCS = 4, PEGS = 3 };

typedef struct towers {
    uint8_t pegs[DISCS]; /* of each disc, from the smallest */
} towers;

/* Many threads call this at once. */
static breadth_status move_a_disc(const void *state, breadth_emitter *emitter, void *context,
                                  breadth_error *error) {
    (void)context, (void)error;
    const towers *now = state;
    bool has_smaller[PEGS] = {false};
    for (int disc = 0; disc < DISCS; has_smaller[now->pegs[disc++]] = true) {
        if (has_smaller[now->pegs[disc]]) continue;
        for (int peg = 0; peg < PEGS; peg++) {
            towers next = *now;
            next.pegs[disc] = (uint8_t)peg;
            if (!has_smaller[peg] && peg != now->pegs[disc]) breadth_emit(emitter, &next);
        }
    }
    return BREADTH_OK;
}

int main(void) {
    breadth_custom hanoi = breadth_custom_defaults();
    hanoi.state_bytes = sizeof(towers);
    hanoi.successors = move_a_disc;
    hanoi.symmetric = true;

    const towers first = {{0, 0, 0, 0}}, last = {{2, 2, 2, 2}};
    const char *start = (const char *)&first, *goal = (const char *)&last;
    breadth_space_query query = breadth_space_query_defaults();
    query.starts = &start;
    query.goals = &goal;
    query.start_count = query.goal_count = 1;
    query.want = BREADTH_WANT_PATH;

    breadth_error error;
    breadth_space *space;
    breadth_result *result = NULL;
    breadth_status status = breadth_space_from_custom(&hanoi, NULL, &space, &error);
    if (status == BREADTH_OK) status = breadth_space_search(space, &query, NULL, &result, &error);
    if (status != BREADTH_OK) {
        fprintf(stderr, "%s\n", error.message);
    } else {
        printf("%" PRIu64 " steps:", breadth_result_steps(result));
        for (uint64_t i = 0; i <= breadth_result_steps(result); i++) {
            const towers *now = (const towers *)breadth_space_result_path(result)[i];
            putchar(' ');
            for (int disc = 0; disc < DISCS; disc++) putchar('A' + now->pegs[disc]);
        }
        putchar('\n');
    }
    breadth_result_free(result);
    breadth_space_free(space);
    return status != BREADTH_OK;
}
