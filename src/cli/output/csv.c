#include "cli/output/csv.h"

#include "cli/output/keys.h"

static const answer_key COLUMNS[] = {KEY_INPUT,  KEY_QUERY, KEY_STATUS,       KEY_STEPS,
                                     KEY_STATES, KEY_DEPTH, KEY_LOAD_SECONDS, KEY_SEARCH_SECONDS};

void csv_add_header(text *csv) {
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
        text_add(csv, KEYS[COLUMNS[i]].name);
        text_add(csv, i + 1 < COUNT_OF(COLUMNS) ? "," : "\n");
    }
}

static text *next_field(text *csv) {
    text_add(csv, ",");
    return csv;
}

static void add_optional(text *csv, bool has_value, uint64_t value) {
    next_field(csv);
    if (has_value) text_add_number(csv, value);
}

void csv_add_answer(answer *answer) {
    text *csv = answer->text;
    const bool found = answer_is_found(answer), has_counts = answer_has_counts(answer);
    text_add_csv(csv, answer->input);
    add_optional(csv, answer->query, answer->query);
    text_add(next_field(csv), answer_status_name(answer));
    add_optional(csv, found, found ? breadth_result_steps(answer->result) : 0);
    add_optional(csv, has_counts, answer_states(answer));
    add_optional(csv, has_counts, answer_depth(answer));
    text_add_seconds(next_field(csv), answer->load_seconds);
    text_add_seconds(next_field(csv), answer->search_seconds);
    text_add(csv, "\n");
}
