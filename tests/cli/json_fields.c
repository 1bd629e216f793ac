/* Parses each line of standard input as strict JSON, and prints the values of the keys named, with
 * "-" for a key that is absent. */
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    char *line = NULL;
    size_t capacity = 0;
    int status = 0;
    for (ssize_t length; !status && (length = getline(&line, &capacity, stdin)) > 0;) {
        json_t *object = json_loadb(line, (size_t)length, JSON_REJECT_DUPLICATES, NULL);
        status = !json_is_object(object) || line[length - 1] != '\n';
        if (status) printf("not a line of JSON: %s\n", line);
        for (int i = 1; !status && i < argc; i++) {
            const json_t *value = json_object_get(object, argv[i]);
            if (json_is_string(value))
                fputs(json_string_value(value), stdout);
            else if (json_dumpf(value, stdout, JSON_COMPACT | JSON_ENCODE_ANY) != 0)
                putchar('-');
            putchar(i + 1 < argc ? ' ' : '\n');
        }
        json_decref(object);
    }
    free(line);
    return status;
}
