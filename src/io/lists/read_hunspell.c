#include "io/lists/read_hunspell.h"

#include "io/input/number.h"

/* Takes the first line if it is a number, perhaps with a comment after it. */
static bool take_count(input *in, span *text, uint64_t *count) {
    span rest = *text, line, fields[2];
    size_t found = 0;
    uint64_t lines = 0;
    for (; !found && span_take_line(&rest, &line); lines++)
        found = span_split(line, SPACES, fields, 2);
    if (!found || (found > 1 && *fields[1].begin != '#') || !number_from_digits(fields[0], count))
        return false;
    *text = rest;
    in->line += lines;
    return true;
}

/* The slash that starts a line's flags, or NULL. A stem may hold one as \/. */
static char *find_flags(span line) {
    for (char *at = line.begin + 1; at < line.end && *at != '\t'; at++)
        if (*at == '/' && at[-1] != '\\') return at;
    return NULL;
}

/* The letters of "and/or" and "km/h" are lower case, and a date has none before its slash. */
static bool looks_like_flags(span line, const char *slash) {
    if (!is_letter(slash[-1]) && !is_letter(*line.begin)) return false;
    for (const char *at = slash + 1; at < line.end && !is_space(*at); at++)
        if (*at < 'a' || *at > 'z') return true;
    return false;
}

bool is_hunspell(input *in, span text) {
    uint64_t count, lines = 0, slashed = 0, flagged = 0, numbers = 0, first_flagged = 0;
    const bool counted = take_count(in, &text, &count);
    if (!counted && !span_has(text, '/')) return false;
    for (span line; text_take_line(in, &text, &line);) {
        line = span_trim(line, SPACES);
        if (span_is_empty(line)) continue;
        const char *slash = find_flags(line);
        lines++;
        numbers += is_digit(*line.begin);
        /* A list with several words on a line is not a dictionary, whatever they hold. */
        if (!slash || span_has((span){line.begin, (char *)slash}, ',')) continue;
        slashed += !is_digit(*line.begin);
        if (looks_like_flags(line, slash) && flagged++ == 0) first_flagged = in->line;
    }
    if (counted ? slashed || (count == lines && 2 * numbers < lines)
                : 5 * flagged >= lines || 2 * slashed > lines)
        return true;
    in->line = first_flagged;
    if (flagged)
        input_record_fault(in, "a Hunspell flag may follow this slash; give {format} hunspell if "
                               "so, or {format} words if the slash is a letter");
    return false;
}

/* After a stem may come fields such as "po:noun", following a tab or a space. */
static span stem_of(span line) {
    const char *flags = find_flags(line);
    char *to = line.begin;
    for (const char *at = to; at < line.end && at != flags && *at != '\t'; *to++ = *at++) {
        if (*at == ' ' && line.end - at > 3 && (at[3] == ':' || at[1] == '#')) break;
        at += at[0] == '\\' && at[1] == '/';
    }
    return span_trim((span){line.begin, to}, SPACES);
}

bool read_hunspell(input *in, span text, word_file *file) {
    uint64_t count;
    take_count(in, &text, &count);
    for (span line; text_take_line(in, &text, &line);) {
        /* Dictionaries hide their licences in lines that no word could start. */
        if (is_one_of(*line.begin, "\t#/")) continue;
        const span stem = stem_of(span_trim(line, SPACES));
        if (!span_is_empty(stem) && !word_file_add(in, file, span_terminate(stem))) return false;
    }
    return true;
}
