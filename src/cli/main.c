#include "cli/args/parse.h"
#include "cli/program.h"

int main(int argc, char **argv) {
    request request;
    int status = program_run(&request, argc, argv, NULL);
    request_free(&request);
    return status;
}
