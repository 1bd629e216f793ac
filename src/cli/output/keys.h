/* The keys of an answer, for JSON, CSV, --resume and the man page. */
#ifndef BREADTH_CLI_OUTPUT_KEYS_H
#define BREADTH_CLI_OUTPUT_KEYS_H

typedef enum answer_key {
    KEY_INPUT,
    KEY_JOB,
    KEY_DIGEST,
    KEY_QUERY,
    KEY_STATUS,
    KEY_STEPS,
    KEY_COST,
    KEY_BLOCKED,
    KEY_FROM,
    KEY_TO,
    KEY_PATH,
    KEY_MOVES,
    KEY_PATHS,
    KEY_STATES,
    KEY_DEPTH,
    KEY_COMPLETE,
    KEY_LEVELS,
    KEY_POROSITY,
    KEY_SPANNING_POROSITY,
    KEY_TORTUOSITY,
    KEY_LEAST_TORTUOSITY,
    KEY_CLASSES,
    KEY_SYMMETRIES,
    KEY_ERROR,
    KEY_RESUMED_AT,
    KEY_THREADS,
    KEY_STORE,
    KEY_LOAD_SECONDS,
    KEY_SEARCH_SECONDS,
    KEY_COUNT
} answer_key;

typedef struct key_row {
    const char *name;
    const char *quoted; /* as JSON has it, with its colon */
    const char *meaning;
} key_row;

extern const key_row KEYS[KEY_COUNT];

#endif
