#include "cli/options.h"

#include <stdio.h>

#define FIELD(name) offsetof(request, name)

const char SUMMARY[] = "exact shortest paths through mazes, rule sets and word ladders";

const char EXIT_STATUSES[] =
    "0 answered, \"no path\" included; 1 a failed read, write or --verify; 2 bad usage or bad "
    "input; 3 stopped by memory or time; 130 interrupted. A batch exits with the highest status "
    "of its inputs.";

const command_row COMMANDS[] = {
    {"maze", "[OPTIONS] [FILE...]", "shortest route through a grid",
     "Reads rows of 1 (open) and 0 (wall), a drawing with # for walls, JSON rows, a Moving AI "
     "map, a PNG, PBM or PGM picture, or a NumPy array. Prints the cells on a shortest path, both "
     "ends counted, or -1 if there is none. A cell is ROW,COL from 0 at the top left. Unless the "
     "file marks its ends, they are the top left and the bottom right.",
     "breadth maze maze.txt --path\n"
     "breadth maze maze.png --image solved.png\n"
     "breadth maze city.map --queries city.scen\n"
     "breadth maze --gen noise:1001x1001 --seed 1-1000 --json -o sweep.jsonl\n",
     MAZE, "digits json drawn map png pnm pbm pgm npy"},
    {"rewrite", "[OPTIONS] [FILE...]", "fewest rule applications from one string to another",
     "Reads START GOAL, then one rule a line as LEFT RIGHT or LEFT -> RIGHT. A step replaces one "
     "occurrence of a LEFT by its RIGHT. Prints the fewest steps, or NO ANSWER! if there is no "
     "way within --max-steps, which is 10 unless told.",
     "breadth rewrite rules.txt --path\n"
     "breadth rewrite rules.txt --levels --max-steps none --max-memory 4G\n",
     REWRITE, "pairs rules arrows"},
    {"ladder", "[OPTIONS] [FILE...]", "fewest one-letter changes through a word list",
     "Reads words separated by white space or commas, a JSON array, or a JSON object with begin, "
     "target and words. A step changes one letter and gives a listed word. Prints the fewest "
     "steps, or 0 if there is no way.",
     "breadth ladder words.txt --from cold --to warm --all-paths\n", LADDER, "words json"},
    {"gen", "SPEC [OPTIONS]", "generate a grid",
     "SPEC is KIND:ROWSxCOLS[:DENSITY]. The kinds are open, noise, rooms, backtracker, kruskal, "
     "eller, braid and snake; DENSITY is the share of walls in noise. Writes rows of digits, or "
     "PBM, PNG, NumPy or a Moving AI map if the name given to -o ends in .pbm, .png, .npy or "
     ".map. A further .gz compresses.",
     "breadth gen kruskal:201x201 --seed 7 -o maze.png\n", GEN, ""},
    {"scale", "[maze|rewrite|ladder ARGS...] [OPTIONS]", "time, speedup and efficiency",
     "Runs a search or a batch at each thread count, after a warm-up, and fails if the answers "
     "differ. With no search named, it runs a standard set, for comparing machines.",
     "breadth scale --plot speedup.svg\n"
     "breadth scale maze --gen rooms:8193x8193 --explore --threads 1,2,4\n",
     SCALE, ""},
    {0}};

const option_row OPTIONS[] = {
    {"from", "X", SEARCHES, VALUE_LIST, FIELD(from),
     .help = "Start here. Repeat it to start from the nearest of several."},
    {"to", "X", SEARCHES, VALUE_LIST, FIELD(to),
     .help = "End here. Repeat it to end at the nearest of several."},
    {"max-steps", "N|none", SEARCHES, VALUE_LIMIT, FIELD(max_steps),
     .help = "Look no deeper than N steps.", .choices = "none"},
    {"max-length", "N", REWRITE, VALUE_LIMIT, FIELD(max_length),
     .help = "Ignore strings of more than N letters."},
    {"both-ways", NULL, REWRITE, VALUE_NONE, FIELD(both_ways),
     .help = "Apply every rule from right to left as well."},
    {"ignore-case", NULL, LADDER, VALUE_NONE, FIELD(ignore_case),
     .help = "Fold case in the list and the ends."},
    {"diagonal", "cut", MAZE, VALUE_CHOICE, FIELD(diagonal),
     .help = "Also move diagonally, where both cells beside the move are open or, with =cut, "
             "whatever they are.",
     .choices = "cut", .fallback = ""},
    {"count", "steps|states", SEARCHES, VALUE_CHOICE, FIELD(count),
     .help = "What the plain answer counts; states is steps + 1.", .choices = "steps states"},
    {"path", NULL, SEARCHES, VALUE_NONE, FIELD(path),
     .help = "After the answer, print one shortest path, a state a line."},
    {"all-paths", "N", REWRITE | LADDER, VALUE_COUNT, FIELD(all_paths),
     .help = "After the answer, print every shortest path, or the first N, one a line.",
     .fallback = "18446744073709551615"},
    {"explore", NULL, SEARCHES, VALUE_NONE, FIELD(explore),
     .help = "Have no goal: count all the states within reach."},
    {"levels", NULL, SEARCHES, VALUE_NONE, FIELD(levels),
     .help = "Explore, and print how many states each level has."},
    {"distances", "FILE", SEARCHES, VALUE_FILE, FIELD(distances),
     .help = "Explore, and write every distance: a NumPy array for a maze, lines for strings."},
    {"image", "FILE.png", MAZE, VALUE_FILE, FIELD(image),
     .help = "Draw the maze with its path or, when exploring, its distances."},
    {"queries", "FILE", SEARCHES, VALUE_FILE, FIELD(queries),
     .help = "Load once, and answer each FROM TO line of FILE. Mazes also take a Moving AI "
             "scenario."},
    {"files-from", "LIST", SEARCHES, VALUE_FILE, FIELD(files_from),
     .help = "Solve the files named in LIST, one a line."},
    {"gen", "SPEC", MAZE, VALUE_TEXT, FIELD(spec),
     .help = "Solve generated grids, one a seed. See breadth gen --help.",
     .choices = "open: noise: rooms: backtracker: kruskal: eller: braid: snake:"},
    {"seed", "N|A-B", MAZE | GEN, VALUE_SEEDS, FIELD(seeds),
     .help = "The generator's seed, 1 unless told. With --gen, it may be a range."},
    {"format", "NAME", SEARCHES, VALUE_TEXT, FIELD(format),
     .help = "Read the input in this format, whatever it looks like."},
    {"encoding", "NAME", SEARCHES, VALUE_TEXT, FIELD(encoding),
     .help = "Read text in this encoding instead of UTF-8.",
     .choices = "utf-8 utf-16 latin1 cp1252 cp949 gb18030 shift_jis"},
    {"invert", NULL, MAZE, VALUE_NONE, FIELD(invert), .help = "Swap open and wall."},
    {"wall", "SYMBOLS", MAZE, VALUE_TEXT, FIELD(wall_symbols),
     .help = "In a text maze, these are walls. Without --open, all else is floor."},
    {"open", "SYMBOLS", MAZE, VALUE_TEXT, FIELD(open_symbols),
     .help = "In a text maze, these are floor. Without --wall, all else is wall."},
    {"start", "SYMBOLS", MAZE, VALUE_TEXT, FIELD(start_symbols),
     .help = "In a text maze, these mark starts."},
    {"goal", "SYMBOLS", MAZE, VALUE_TEXT, FIELD(goal_symbols),
     .help = "In a text maze, these mark goals."},
    {"collapse", NULL, MAZE, VALUE_NONE, FIELD(collapse),
     .help = "Merge runs of identical rows, then of columns, so that thick walls are one cell."},
    {"ignore-marks", NULL, MAZE, VALUE_NONE, FIELD(ignore_marks),
     .help = "In a picture, strongly coloured pixels are floor."},
    {"threshold", "N", MAZE, VALUE_GREY, FIELD(threshold),
     .help = "In a picture, grey N (0 to 255; 128 unless told) and lighter is open."},
    {"json", NULL, SEARCHES | SCALE, VALUE_NONE, FIELD(json),
     .help = "Print one JSON object a line."},
    {"output", "FILE", ALL_COMMANDS, VALUE_FILE, FIELD(output),
     .help = "Write to FILE instead of standard output.", .letter = 'o'},
    {"resume", NULL, SEARCHES, VALUE_NONE, FIELD(resume),
     .help = "With --json and -o: keep the answers that the file has, and run the rest."},
    {"verify", NULL, SEARCHES, VALUE_NONE, FIELD(verify),
     .help = "Check each answer with an independent plain search."},
    {"repeats", "N", SCALE, VALUE_COUNT, FIELD(repeats),
     .help = "Time each thread count N times; 5 unless told."},
    {"plot", "FILE.svg", SCALE, VALUE_FILE, FIELD(plot),
     .help = "Draw the speedups against the ideal line."},
    {"threads", "N", ALL_COMMANDS, VALUE_THREADS, FIELD(thread_counts),
     .help = "Use at most N threads; unless told, OMP_NUM_THREADS or every CPU. For scale, a list "
             "such as 1,2,4.",
     .letter = 't'},
    {"max-memory", "SIZE", ALL_COMMANDS, VALUE_SIZE, FIELD(machine.max_memory),
     .help = "Stop cleanly at SIZE, such as 512M or 4G; unless told, a little under what the "
             "machine allows."},
    {"timeout", "SECONDS", SEARCHES, VALUE_SECONDS, FIELD(machine.timeout_seconds),
     .help = "Stop cleanly after this long on any one input."},
    {"stats", NULL, SEARCHES, VALUE_NONE, FIELD(stats),
     .help = "Print times, rate, peak memory, threads and kernel on standard error."},
    {"quiet", NULL, ALL_COMMANDS, VALUE_NONE, FIELD(quiet),
     .help = "Show no progress line and no warnings.", .letter = 'q'},
    {"help", NULL, ALL_COMMANDS, VALUE_NONE, FIELD(help), .help = "Print help.", .letter = 'h'},
    {"version", NULL, ALL_COMMANDS, VALUE_NONE, FIELD(version), .help = "Print the version."},
    {0}};

_Static_assert(sizeof OPTIONS / sizeof *OPTIONS <= 64, "request.given has a bit for each option");

void option_label(const option_row *option, char *label) {
    int at = option->letter ? snprintf(label, LABEL_SIZE, "-%c, ", option->letter) : 0;
    snprintf(label + at, LABEL_SIZE - (size_t)at, "--%s%s%s%s", option->name,
             option->fallback     ? "[="
             : option->value_name ? " "
                                  : "",
             option->value_name ? option->value_name : "", option->fallback ? "]" : "");
}
