#include "cli/batch/ranks.h"

#include "cli/problems/kinds.h"

ranks_use ranks_use_for(const inputs *inputs, const char **why_idle) {
    const request *request = inputs->request;
    const bool many = inputs_have_parts(inputs) || inputs->count > 1;
    const char *why = NULL;
    /* Only the rules of a single search are sent to the others, who otherwise read for themselves.
     */
    if (inputs->has_stream && (many || request->command == PUZZLE))
        why = "only one rank can read a pipe or standard input";
    else if (request->output.distances || request->output.edges)
        why = "--distances and --edges cannot be spread";
    else if (!many && !problem_kind_of(request->command)->can_span_ranks)
        why = "one search of a maze or a word list cannot be spread";
    else if (!many && request->search.all_paths)
        why = "--all-paths cannot be spread";
    if (why_idle) *why_idle = why;
    return why ? RANKS_IDLE : many ? RANKS_SHARE_JOBS : RANKS_SPAN_SEARCH;
}
