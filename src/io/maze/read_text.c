/* Finds where a maze starts in a text file, and which form it is in.
 *
 * The risk here is to pass over a damaged first row as if it were a title, and so to solve a
 * different maze. A line that is mostly cells is therefore a row, and its reader reports it. */
#include "io/maze/cell.h"

enum { MOST_TITLES = 20, LOOKAHEAD = 4096 };

typedef enum line_kind { FILLER, TITLE, DIGITS, DRAWN, MAP } line_kind;

static bool is_mostly_values(span line) {
    size_t fields = 0, values = 0;
    bool tabular = span_has(line, ',') || span_has(line, ';') || span_has(line, '\t');
    for (span field; span_take_field(&line, CELL_PUNCTUATION, &field); fields++)
        values += cell_value(field) != NOT_A_CELL;
    return 2 * values + tabular > fields; /* "n/a,1" is a row, but "Maze 1" is not */
}

/* Words have several different letters; a wall drawn as "XX.XX" does not. */
static bool is_wordy(span line) {
    char seen[3] = "";
    for (size_t count = 0; line.begin < line.end; line.begin++) {
        if (!is_letter(*line.begin) || strchr(seen, *line.begin)) continue;
        if (count == 2) return true;
        seen[count++] = *line.begin;
    }
    return false;
}

static line_kind classify(span line) {
    line = span_trim(line, CELL_PUNCTUATION);
    if (span_is_empty(line) || text_is_fence(line) || text_is_separator_hint(line)) return FILLER;
    if (span_starts_with(line, "type octile")) return MAP;
    if (span_length(line) > LOOKAHEAD) line.end = line.begin + LOOKAHEAD;
    size_t marks = 0, bits = 0, drawn = 0, letters = 0;
    for (const char *at = line.begin; at < line.end; at++) {
        if (*at == '0' || *at == '1')
            bits++;
        else if (is_one_of(*at, CELL_PUNCTUATION))
            continue;
        else if (is_one_of(*at, "#.SEG"))
            drawn++;
        marks++;
        letters += is_letter(*at);
    }
    /* "1O11" is a row, but "Maze 100x100" is not. */
    bool mostly_bits = is_wordy(line) ? 4 * bits > 3 * marks : 2 * bits > marks;
    if (mostly_bits || is_mostly_values(line)) return DIGITS;
    if (2 * drawn > marks) return DRAWN;
    return letters ? TITLE : DIGITS;
}

/* JSON may be one endless line, so it has to be spotted before any line is read. */
static bool json_is_next(input *in) {
    stream_want(in->stream, LOOKAHEAD);
    const char *at = in->stream->at;
    for (size_t i = 0; i < LOOKAHEAD && (*at == ' ' || *at == '\t'); i++) at++;
    if (in->how.format) return input_format_is(in, "json") && *at != '`' && !is_space(*at);
    return *at == '{' || (*at == '[' && !is_letter(at[1]));
}

static line_kind kind_to_read(const input *in, span line) {
    line_kind kind = classify(line);
    if (kind == FILLER || !in->how.format) return kind;
    if (input_format_is(in, "drawn")) return is_size_line(line) ? DIGITS : DRAWN;
    if (input_format_is(in, "map")) return MAP;
    return kind == TITLE ? TITLE : DIGITS;
}

typedef struct titles {
    excerpt first;
    uint64_t first_line, count;
    bool doubtful;      /* one of them might be part of a drawing */
    size_t longest_run; /* of 0 and 1 in any of them */
} titles;

static void note_title(const input *in, titles *titles, span line) {
    if (titles->count++ == 0) {
        titles->first = span_excerpt(span_trim(line, SPACES ",;"));
        titles->first_line = in->line;
    }
    titles->doubtful |= !is_wordy(line);
    for (size_t run = 0; line.begin < line.end; line.begin++) {
        run = *line.begin == '0' || *line.begin == '1' ? run + 1 : 0;
        if (run > titles->longest_run) titles->longest_run = run;
    }
}

/* With no size line to count the rows, a title that holds a whole row may well be one. */
static bool check_titles(loader *load, const titles *titles) {
    if (load->promised_rows || load->cols < 3 || titles->longest_run != load->cols) return true;
    load->in.line = titles->first_line;
    return input_fail(&load->in, "a title holds what may be a row of cells; remove the words, or "
                                 "the title, or add a size line");
}

static bool refuse_titles(input *in, const titles *titles) {
    if (titles->count == 0) return input_fail(in, "the input is empty");
    in->line = titles->first_line;
    return input_fail(in,
                      "\"%s\" does not start a maze: expected rows of 0 and 1, or a drawing in "
                      "# . S E (see {format})",
                      titles->first.text);
}

static void warn_of_titles(input *in, const titles *titles) {
    uint64_t line = in->line;
    in->line = titles->first_line;
    if (titles->count == 1) input_warn(in, "skipped the title \"%s\"", titles->first.text);
    if (titles->count > 1)
        input_warn(in, "skipped %" PRIu64 " title lines, from \"%s\"", titles->count,
                   titles->first.text);
    in->line = line;
}

bool read_text_maze(loader *load) {
    input *in = &load->in;
    titles titles = {0};
    for (span line; !json_is_next(in);) {
        if (!text_read_line(in, &line)) return refuse_titles(in, &titles);
        line_kind kind = kind_to_read(in, line);
        if (kind == FILLER) continue;
        if (kind == TITLE) {
            note_title(in, &titles, line);
            if (titles.count <= MOST_TITLES) continue;
        }
        if (kind == TITLE || (kind == DRAWN && titles.doubtful)) return refuse_titles(in, &titles);
        warn_of_titles(in, &titles);
        if (kind == MAP) return read_map(load, line);
        if (kind == DRAWN) return read_drawn(load, line);
        return read_digits(load, line) && check_titles(load, &titles);
    }
    warn_of_titles(in, &titles);
    return read_json_rows(load);
}
