#include "search/verify/verifier.h"

bool verifier_is_goal(verifier *verifier, const char *state) {
    plain_steps *steps = &verifier->steps;
    if (!query_tests_goals(steps->space, &verifier->query))
        return set_find(&verifier->goals, state) != NOT_THERE;
    bool goal;
    return steps->space->kind->plain_is_goal(steps, state, &goal) && goal;
}
