#include "cli/args/options.h"

#include <stdio.h>

#define FIELD(name) offsetof(request, name)

const char SUMMARY[] = "exact shortest paths through mazes, rule sets, word ladders and puzzles";

const char EXIT_STATUSES[] =
    "0 answered, \"no path\" included; 1 a failed read, write, --verify or --check; 2 bad usage or "
    "bad "
    "input; 3 stopped by memory or time; 130 interrupted. A batch exits with the highest status "
    "of its inputs.";

const command_row COMMANDS[] = {
    {"maze", "[OPTIONS] [FILE...]", "shortest or cheapest route through a grid or a volume",
     "Reads rows of 1 (open) and 0 (wall), a drawing with # for walls, JSON rows, a Moving AI map, "
     "a picture, a TIFF stack, a ROS map, an ESRI grid or a NumPy array. Prints the cells on a "
     "shortest path, both ends counted, or with lengths or costs its cost, or -1 if there is none. "
     "A cell is ROW,COL or LAYER,ROW,COL, from 0 at the top left. Unless the file marks its ends, "
     "they are the first cell and the last.",
     "breadth maze maze.txt --path\n"
     "breadth maze maze.png --image solved.png\n"
     "breadth maze city.map --queries city.scen --check\n"
     "breadth maze terrain.asc --costs --diagonal --euclidean --image route.png\n"
     "breadth maze floor.yaml --world --radius 0.3 --from 1.5,2 --to 9,-4 --path\n"
     "breadth maze rock.tif --phase 0 --connectivity 26 --tortuosity 0\n"
     "breadth maze --gen noise:1001x1001 --seed 1-1000 --json -o sweep.jsonl\n",
     MAZE,
     "digits csv json drawn map 3dmap asc png jpeg jpg gif bmp pnm pbm pgm ppm tiff tif ros npy "
     "raw",
     "open: noise: sites: rooms: backtracker: kruskal: eller: braid: snake:"},
    {"rewrite", "[OPTIONS] [FILE...]", "fewest rule applications from one string to another",
     "Reads START GOAL, then one rule a line as LEFT RIGHT or LEFT -> RIGHT. A step replaces one "
     "occurrence of a LEFT by its RIGHT. Prints the fewest steps, or NO ANSWER! if there is no "
     "way. A file of pairs that is asked for its own START and GOAL is searched 10 steps deep, as "
     "its judge does, unless given --max-steps.",
     "breadth rewrite rules.txt --path\n"
     "breadth rewrite rules.txt --levels --max-memory 4G\n",
     REWRITE, "pairs rules arrows thue wolfram tpdb", ""},
    {"ladder", "[OPTIONS] [FILE...]", "fewest one-letter changes through a word list",
     "Reads words separated by white space or commas, a JSON array, or a JSON object with begin, "
     "target and words. A step changes one letter and gives a listed word. Prints the fewest "
     "steps, or 0 if there is no way.",
     "breadth ladder words.txt --from cold --to warm --all-paths\n", LADDER,
     "words json hunspell counts", ""},
    {"puzzle", "[OPTIONS] [FILE...]", "fewest moves in a permutation puzzle",
     "Reads generators in cycle notation, one a line, as in L = (1,2,3)(4,5), or a KSolve or "
     "twsearch definition. --gen makes pancake:N, burnt:N or sliding:ROWSxCOLS. A state lists the "
     "pieces in their places, as in 3,1,2; a twisted piece is PIECE:TWIST, and / parts the sets. "
     "Prints the fewest moves, or -1 if there is no way. The goal, and the start when exploring, "
     "is the solved state unless told.",
     "breadth puzzle cube.tws --scramble \"R U2 F'\" --moves\n"
     "breadth puzzle --gen sliding:3x3 --from 8,6,7,2,5,4,3,0,1 --path\n"
     "breadth puzzle --gen pancake:12 --levels --checkpoint saved\n",
     PUZZLE, "cycles tws", "pancake: burnt: sliding:"},
    {"gen", "SPEC [OPTIONS]", "generate a grid",
     "SPEC is KIND:ROWSxCOLS[:DENSITY]. The kinds are open, noise, sites, rooms, backtracker, "
     "kruskal, eller, braid and snake; DENSITY is the share of walls in noise and sites. open, "
     "sites and kruskal also take LAYERSxROWSxCOLS. Writes rows of digits, or PBM, PNG, TIFF, "
     "NumPy or a Moving AI map if the name given to -o ends in .pbm, .png, .tif, .npy or .map. A "
     "further .gz compresses.",
     "breadth gen kruskal:201x201 --seed 7 -o maze.png\n", GEN, "", ""},
    {"scale", "[maze|rewrite|ladder|puzzle ARGS...] [OPTIONS]", "time, speedup and efficiency",
     "Runs a search or a batch at each thread count, after a warm-up, and fails if the answers "
     "differ. With no search named, it runs a standard set, for comparing machines.",
     "breadth scale --plot speedup.svg\n"
     "breadth scale maze --gen rooms:8193x8193 --explore --threads 1,2,4\n",
     SCALE, "", ""},
    {0}};

const option_row OPTIONS[] = {
    {"from", "X", SEARCHES, VALUE_LIST, FIELD(search.from), .setting = "starts",
     .help = "Start here. Repeat it to start from the nearest of several. In a maze, X may also be "
             "top, bottom, left, right, front, back, border, or ranges as in R1-R2,C1-C2."},
    {"to", "X", SEARCHES, VALUE_LIST, FIELD(search.to), .setting = "goals",
     .help = "End here. Repeat it to end at the nearest of several."},
    {"scramble", "MOVES", PUZZLE, VALUE_TEXT, FIELD(search.scramble), .in_fingerprint = true,
     .help = "Start where these moves lead from the solved state."},
    {"metric", "NAME", PUZZLE, VALUE_CHOICE, FIELD(input.metric), .setting = "metric",
     .in_fingerprint = true, .choices = "powers quarter given",
     .help = "What a step is: with powers, any power of a move; with quarter, a move or its "
             "inverse; with given, a move only as written."},
    {"only", "MOVES", PUZZLE, VALUE_TEXT, FIELD(input.only), .setting = "breadth_puzzle_only",
     .in_fingerprint = true, .help = "Keep just these moves, as in R,U."},
    {"symmetry", "on|off", PUZZLE, VALUE_CHOICE, FIELD(search.symmetry),
     .setting = "ignore_symmetry", .choices = "on off",
     .help = "A puzzle's symmetries are used where they save work, unless this is off. They change "
             "no answer."},
    {"max-steps", "N|none", SEARCHES, VALUE_LIMIT, FIELD(search.max_steps), .setting = "max_steps",
     .help = "Look no deeper than N steps.", .choices = "none"},
    {"max-length", "N", REWRITE, VALUE_LIMIT, FIELD(search.max_length), .setting = "max_length",
     .help = "Ignore strings of more than N letters."},
    {"both-ways", NULL, REWRITE, VALUE_NONE, FIELD(input.both_ways),
     .setting = "BREADTH_RULES_BOTH_WAYS", .help = "Apply every rule from right to left as well."},
    {"variables", "LETTERS", REWRITE, VALUE_LETTERS, FIELD(input.variables), .setting = "variables",
     .in_fingerprint = true,
     .help = "Each of these letters stands for any string, and a rule that has one matches the "
             "whole string, as in Mx -> Mxx."},
    {"ignore-case", NULL, LADDER, VALUE_NONE, FIELD(input.ignore_case),
     .setting = "BREADTH_WORDS_IGNORE_CASE", .help = "Fold case in the list and the ends."},
    {"diagonal", "cut", MAZE, VALUE_CHOICE, FIELD(search.diagonal),
     .help = "Also move diagonally, where both cells beside the move are open or, with =cut, "
             "whatever they are.",
     .choices = "cut", .fallback = ""},
    {"connectivity", "N", MAZE, VALUE_CHOICE, FIELD(search.connectivity), .choices = "4 8 6 18 26",
     .help =
         "Step to 4 or 8 neighbours or, in a volume, to 6, 18 or 26, whatever is beside the move."},
    {"euclidean", NULL, MAZE, VALUE_NONE, FIELD(search.euclidean), .setting = "euclidean",
     .in_fingerprint = true,
     .help = "Find the least true length: a step is as long as the distance between its cells' "
             "centres."},
    {"spacing", "A,B[,C]", MAZE, VALUE_LENGTHS, FIELD(search.spacing), .setting = "spacing",
     .in_fingerprint = true,
     .help = "The size of a cell along each axis, in the order of a cell's numbers. Implies "
             "--euclidean."},
    {"costs", "enter|mean", MAZE, VALUE_CHOICE, FIELD(input.costs), .setting = "costs",
     .in_fingerprint = true, .choices = "enter mean", .fallback = "enter",
     .help = "The values are costs, and a step costs its length times that of the cell it enters, "
             "or the mean of its two. Negative, infinite, NaN and no-data values are walls."},
    {"zero", "wall|free", MAZE, VALUE_CHOICE, FIELD(input.zero), .setting = "zero",
     .in_fingerprint = true, .choices = "wall free", .help = "What a cost of 0 means."},
    {"max-cost", "X", MAZE, VALUE_LENGTH, FIELD(search.max_cost), .setting = "max_cost",
     .in_fingerprint = true, .help = "Look no farther than this length or cost."},
    {"radius", "R", MAZE, VALUE_LENGTH, FIELD(search.radius), .setting = "radius",
     .in_fingerprint = true,
     .help = "Close each cell whose centre is within R of a wall's, in the units of a length."},
    {"world", NULL, MAZE, VALUE_NONE, FIELD(search.world), .setting = "frame",
     .in_fingerprint = true,
     .help = "With a ROS map: ends and paths are X,Y in the map's frame, and lengths are metres."},
    {"tortuosity", "AXIS", MAZE, VALUE_CHOICE, FIELD(search.tortuosity), .setting = "axis",
     .in_fingerprint = true, .choices = "0 1 2",
     .help = "Measure porosity, and geodesic tortuosity between the two faces along this axis, "
             "from 0."},
    {"count", "steps|states", SEARCHES, VALUE_CHOICE, FIELD(output.count),
     .help = "What the plain answer counts; states is steps + 1.", .choices = "steps states"},
    {"path", NULL, SEARCHES, VALUE_NONE, FIELD(search.path),
     .help = "After the answer, print one shortest path, a state a line."},
    {"moves", NULL, SEARCHES, VALUE_NONE, FIELD(search.moves), .in_fingerprint = true,
     .help = "After the answer and the path, print that path's moves on one line."},
    {"all-paths", "N", SPACES, VALUE_COUNT, FIELD(search.all_paths),
     .help = "After the answer, print every shortest path, or the first N, one a line.",
     .fallback = "18446744073709551615"},
    {"explore", NULL, SEARCHES, VALUE_NONE, FIELD(search.explore),
     .help = "Have no goal: count all the states within reach."},
    {"levels", NULL, SEARCHES, VALUE_NONE, FIELD(search.levels),
     .help = "Explore, and print how many states each level has."},
    {"classes", NULL, PUZZLE, VALUE_NONE, FIELD(search.classes), .setting = "BREADTH_WANT_CLASSES",
     .in_fingerprint = true,
     .help = "With --levels: also print each level's classes under the puzzle's symmetries."},
    {"distances", "FILE", SEARCHES, VALUE_FILE, FIELD(output.distances),
     .help = "Explore, and write every distance: for a maze a NumPy array, or by FILE's ending "
             ".csv or .tif; otherwise a line for each state."},
    {"dtype", "TYPE", MAZE, VALUE_CHOICE, FIELD(output.dtype), .setting = "distance_bytes",
     .help = "Write steps as int16, int32 or int64, and costs as float32 or float64. One that does "
             "not fit is an error.",
     .choices = "int16 int32 int64 float32 float64"},
    {"edges", "FILE", SPACES, VALUE_FILE, FIELD(output.edges),
     .help = "Explore, and write each step between the states reached: FROM<TAB>TO lines, or "
             "Graphviz if FILE ends in .dot."},
    {"image", "FILE.png", MAZE, VALUE_FILE, FIELD(output.image),
     .help = "Draw the maze with its path or, when exploring, its distances."},
    {"queries", "FILE", SEARCHES, VALUE_FILE, FIELD(search.queries),
     .help = "Load once, and answer each FROM TO line of FILE. Mazes also take a Moving AI "
             "scenario."},
    {"check", NULL, MAZE, VALUE_NONE, FIELD(search.check), .in_fingerprint = true,
     .help = "Solve a Moving AI scenario by its own rules, and say how many of its lengths match."},
    {"reverse", NULL, SEARCHES, VALUE_NONE, FIELD(search.reverse), .in_fingerprint = true,
     .help = "Swap the ends of each query."},
    {"files-from", "LIST", SEARCHES, VALUE_FILE, FIELD(input.files_from),
     .help = "Solve the files named in LIST, one a line."},
    {"cases", NULL, MAZE, VALUE_NONE, FIELD(input.cases), .setting = "breadth_read_maze_cases",
     .in_fingerprint = true,
     .help = "A file holds several mazes, under size lines or parted by blank lines."},
    {"layers", NULL, MAZE, VALUE_NONE, FIELD(input.how.layers), .setting = "layers",
     .in_fingerprint = true,
     .help = "Blocks of text, parted by blank lines, are the layers of a volume."},
    {"shape", "LxRxC", MAZE, VALUE_SHAPE, FIELD(input.how.shape), .setting = "shape",
     .in_fingerprint = true,
     .help = "The input is raw, a byte for each cell, in so many layers, rows and columns."},
    {"phase", "VALUE", MAZE, VALUE_PHASES, FIELD(input.phases), .setting = "phases",
     .help = "The cells with this value are open. Repeat it for several."},
    {"gen", "SPEC", MAZE | PUZZLE, VALUE_LIST, FIELD(input.specs),
     .help = "Solve a generated problem, and repeat it for several. For grids, one a seed, see "
             "breadth gen --help."},
    {"seed", "N|A-B", MAZE | GEN, VALUE_SEEDS, FIELD(input.seeds),
     .help = "The generator's seed, 1 unless told. With --gen, it may be a range, and repeated."},
    {"format", "NAME", SEARCHES, VALUE_TEXT, FIELD(input.how.format), .setting = "format",
     .help = "Read the input in this format, whatever it looks like."},
    {"encoding", "NAME", SEARCHES, VALUE_TEXT, FIELD(input.how.encoding), .setting = "encoding",
     .help = "Read text in this encoding instead of UTF-8.",
     .choices = "utf-8 utf-16 latin1 cp1252 cp949 gb18030 shift_jis"},
    {"invert", NULL, MAZE, VALUE_NONE, FIELD(input.how.invert), .setting = "invert",
     .help = "Swap open and wall."},
    {"wall", "SYMBOLS", MAZE, VALUE_TEXT, FIELD(input.how.wall_symbols), .setting = "wall_symbols",
     .in_fingerprint = true,
     .help = "In a text maze, these are walls. Without --open, all else is floor."},
    {"open", "SYMBOLS", MAZE, VALUE_TEXT, FIELD(input.how.open_symbols), .setting = "open_symbols",
     .in_fingerprint = true,
     .help = "In a text maze, these are floor. Without --wall, all else is wall."},
    {"start", "SYMBOLS", MAZE, VALUE_TEXT, FIELD(input.how.start_symbols),
     .setting = "start_symbols", .in_fingerprint = true,
     .help = "In a text maze, these mark starts."},
    {"goal", "SYMBOLS", MAZE, VALUE_TEXT, FIELD(input.how.goal_symbols), .setting = "goal_symbols",
     .in_fingerprint = true, .help = "In a text maze, these mark goals."},
    {"collapse", NULL, MAZE, VALUE_NONE, FIELD(input.how.collapse), .setting = "collapse",
     .in_fingerprint = true,
     .help = "Merge runs of identical rows, then of columns, so that thick walls are one cell."},
    {"ignore-marks", NULL, MAZE, VALUE_NONE, FIELD(input.how.ignore_marks),
     .setting = "ignore_marks", .in_fingerprint = true,
     .help = "In a picture, strongly coloured pixels are floor."},
    {"threshold", "N", MAZE, VALUE_GREY, FIELD(input.how.threshold), .setting = "threshold",
     .help = "In a picture, grey N (0 to 255; 128 unless told) and lighter is open."},
    {"unknown", "wall|open", MAZE, VALUE_CHOICE, FIELD(input.unknown), .setting = "unknown_is_open",
     .in_fingerprint = true, .choices = "wall open",
     .help = "What the unknown cells of a ROS map are; walls unless told."},
    {"json", NULL, SEARCHES | SCALE, VALUE_NONE, FIELD(output.json),
     .help = "Print one JSON object a line."},
    {"csv", NULL, SEARCHES | SCALE, VALUE_NONE, FIELD(output.csv),
     .help = "Print a header, and then comma-separated rows."},
    {"summary", NULL, SEARCHES, VALUE_NONE, FIELD(output.summary),
     .help = "In place of the answers, print the share found and the mean steps for each spec, or "
             "for all the files."},
    {"output", "FILE", ALL_COMMANDS, VALUE_FILE, FIELD(output.path),
     .help = "Write to FILE instead of standard output.", .letter = 'o'},
    {"resume", NULL, SEARCHES, VALUE_NONE, FIELD(output.resume),
     .help = "With --json and -o: keep the answers that the file has, and run the rest."},
    {"checkpoint", "FOLDER", REWRITE | PUZZLE, VALUE_FILE, FIELD(search.checkpoint),
     .setting = "checkpoint",
     .help = "Save the search there as it goes and when it is stopped. The same command carries on "
             "from it."},
    {"checkpoint-every", "SECONDS", REWRITE | PUZZLE, VALUE_INTERVAL,
     FIELD(search.checkpoint_seconds), .setting = "checkpoint_seconds",
     .help =
         "Save after the first level that ends this long after the last save; 600 unless told."},
    {"spill", "FOLDER", REWRITE | PUZZLE, VALUE_FILE, FIELD(search.spill), .setting = "spill",
     .help =
         "Keep the states that do not fit in --max-memory in files there, until the search ends."},
    {"verify", NULL, SEARCHES, VALUE_NONE, FIELD(search.verify),
     .help = "Check each answer with an independent plain search."},
    {"repeats", "N", SCALE, VALUE_COUNT, FIELD(timing.repeats),
     .help = "Time each thread count N times; 5 unless told."},
    {"weak", NULL, SCALE, VALUE_NONE, FIELD(timing.weak),
     .help = "Grow a generated grid's area with the threads."},
    {"plot", "FILE.svg", MAZE | SCALE, VALUE_FILE, FIELD(output.plot),
     .help = "Draw a --summary or, for scale, the speedups against the ideal line."},
    {"threads", "N", ALL_COMMANDS, VALUE_THREADS, FIELD(timing.threads), .setting = "threads",
     .help = "Use at most N threads; unless told, OMP_NUM_THREADS or every CPU. For scale, a list "
             "such as 1,2,4.",
     .letter = 't'},
    {"max-memory", "SIZE", ALL_COMMANDS, VALUE_SIZE, FIELD(machine.max_memory),
     .setting = "max_memory",
     .help = "Stop cleanly at SIZE, such as 512M or 4G; unless told, a little under what the "
             "machine allows."},
    {"timeout", "SECONDS", SEARCHES | SCALE, VALUE_SECONDS, FIELD(machine.timeout_seconds),
     .setting = "timeout_seconds", .help = "Stop cleanly after this long on any one input."},
    {"stats", NULL, SEARCHES, VALUE_NONE, FIELD(output.stats),
     .help = "Print times, rate, peak memory, threads and kernel on standard error."},
    {"quiet", NULL, ALL_COMMANDS, VALUE_NONE, FIELD(output.quiet),
     .help = "Show no progress line and no warnings.", .letter = 'q'},
    {"help", NULL, ALL_COMMANDS, VALUE_NONE, FIELD(help), .help = "Print help.", .letter = 'h'},
    {"version", NULL, ALL_COMMANDS, VALUE_NONE, FIELD(version), .help = "Print the version."},
    {0}};

const size_t OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS - 1;

bool option_given(const request *request, const char *name) {
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (request->given[i] && strcmp(OPTIONS[i].name, name) == 0) return true;
    return false;
}

bool is_listed(const char *word, const char *words) {
    while (*words) {
        size_t length = strcspn(words, " ");
        if (strlen(word) == length && strncmp(word, words, length) == 0) return true;
        words += length + (words[length] == ' ');
    }
    return false;
}

void option_label(const option_row *option, char *label) {
    int at = option->letter ? snprintf(label, LABEL_SIZE, "-%c, ", option->letter) : 0;
    snprintf(label + at, LABEL_SIZE - (size_t)at, "--%s%s%s%s", option->name,
             option->fallback     ? "[="
             : option->value_name ? " "
                                  : "",
             option->value_name ? option->value_name : "", option->fallback ? "]" : "");
}
