#include "cli/output/keys.h"

#define NAMED(name) name, "\"" name "\":"

const key_row KEYS[KEY_COUNT] = {
    [KEY_INPUT] = {NAMED("input"), "The file's name, -, FILE#CASE, a puzzle's SPEC, or SPEC@SEED."},
    [KEY_JOB] = {NAMED("job"), "With -o: a fingerprint of the options that decide the answer."},
    [KEY_DIGEST] = {NAMED("digest"), "With -o: a digest of the input's file."},
    [KEY_QUERY] = {NAMED("query"), "With --queries: the query's number, from 1."},
    [KEY_STATUS] = {NAMED("status"), "found; unreachable; limit (no path within --max-steps and "
                                     "--max-length, unknown beyond); explored; stopped; or error."},
    [KEY_STEPS] = {NAMED("steps"), "The steps on a shortest path, or null."},
    [KEY_COST] = {NAMED("cost"), "With lengths or costs: that path's, or null. When exploring, the "
                                 "greatest of any cell reached."},
    [KEY_BLOCKED] = {NAMED("blocked"), "With --summary: true if the start is on a wall."},
    [KEY_FROM] = {NAMED("from"), "Where that path starts. A cell is [row, col], [layer, row, col] "
                                 "or, with --world, [x, y]."},
    [KEY_TO] = {NAMED("to"), "Where it ends."},
    [KEY_PATH] = {NAMED("path"), "With --path: its states."},
    [KEY_MOVES] = {NAMED("moves"), "With --moves: its moves."},
    [KEY_PATHS] = {NAMED("paths"), "With --all-paths: an array of paths."},
    [KEY_STATES] = {NAMED("states"),
                    "When explored or stopped: the states in the completed levels."},
    [KEY_DEPTH] = {NAMED("depth"), "The last of those levels."},
    [KEY_COMPLETE] = {NAMED("complete"),
                      "When exploring: false if a limit may have hidden more states."},
    [KEY_LEVELS] = {NAMED("levels"), "With --levels: the states in each."},
    [KEY_POROSITY] = {NAMED("porosity"), "With --tortuosity: the share of cells that are open."},
    [KEY_SPANNING_POROSITY] = {NAMED("spanning_porosity"), "The share joined to both faces."},
    [KEY_TORTUOSITY] =
        {NAMED("tortuosity"),
         "The mean length to the far face's reached cells, over the straight distance, or null."},
    [KEY_LEAST_TORTUOSITY] = {NAMED("least_tortuosity"), "The least such length, likewise."},
    [KEY_CLASSES] = {NAMED("classes"), "With --classes: the classes in each."},
    [KEY_SYMMETRIES] = {NAMED("symmetries"), "With --classes: how many symmetries the puzzle has."},
    [KEY_ERROR] = {NAMED("error"), "The message, when the status is error or stopped."},
    [KEY_RESUMED_AT] = {NAMED("resumed_at"), "The level from which a --checkpoint was carried on."},
    [KEY_STORE] = {NAMED("store"), "Except in a maze: set or table, whichever held the states."},
    [KEY_THREADS] = {NAMED("threads"), "The most threads that worked on the answer at once."},
    [KEY_LOAD_SECONDS] = {NAMED("load_seconds"), "The time to read or generate the input."},
    [KEY_SEARCH_SECONDS] = {NAMED("search_seconds"), "The time from there to the result."},
};
