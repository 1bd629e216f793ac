#include "strings/ends.h"

bool ends_read(run *run, const breadth_space *space, const breadth_space_query *query, graph *graph,
               string_ends *ends) {
    if (!query_normal_ends(run, space, query, &ends->text)) return false;
    const char *string = ends->text.bytes;
    ends->text.length = 0;
    for (size_t i = 0; i < query->start_count + query->goal_count; i++) {
        direction way = i < query->start_count ? FORWARD : BACKWARD;
        size_t size = strlen(string) + 1;
        if (text_letters(string) <= query->max_length) {
            memmove(ends->text.bytes + ends->text.length, string, size);
            ends->text.length += size;
            ends->counts[way]++;
        } else {
            run_warn(run, "the %s \"%s\" is longer than {max_length}, and is ignored",
                     way == FORWARD ? "start" : "goal", string_excerpt(string).text);
            /* Either side would otherwise prove too much by running out. */
            graph->ends_pruned[FORWARD] = graph->ends_pruned[BACKWARD] = true;
        }
        string += size;
    }
    return run_ok(run);
}
