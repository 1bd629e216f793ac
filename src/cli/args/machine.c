#include "cli/args/machine.h"

#include "cli/args/options.h"
#include "cli/support/status.h"

#include <stdlib.h>

unsigned machine_clamp_threads(const breadth_options *machine, unsigned threads) {
    unsigned most = threads == 1 || machine->stress ? threads : breadth_available_cpus();
    return threads < most ? threads : most;
}

static unsigned default_threads(const machine_share *share) {
    if (!share || getenv("OMP_NUM_THREADS")) return breadth_default_threads();
    const double ROUNDING = 1e-6;
    unsigned threads = (unsigned)(breadth_default_threads() * share->cpus + ROUNDING);
    return threads ? threads : 1;
}

/* Has the library's messages name our options in place of its settings. The flags are spelt out
 * after the pairs, in the same block. */
static const char **name_settings(void) {
    const size_t entries = 2 * (OPTION_COUNT + 1) + 1;
    const char **pairs = calloc(1, entries * sizeof *pairs + OPTION_COUNT * LABEL_SIZE);
    if (!pairs) return NULL;
    const char **pair = pairs;
    *pair++ = "ends_given";
    *pair++ = "--from and --to";
    char *flag = (char *)(pairs + entries);
    for (const option_row *option = OPTIONS; option->name; option++) {
        if (!option->setting) continue;
        *pair++ = option->setting;
        *pair++ = flag;
        flag = stpcpy(stpcpy(flag, "--"), option->name) + 1;
    }
    return pairs;
}

breadth_status machine_resolve(request *request, const machine_share *share, breadth_error *error) {
    breadth_options *machine = &request->machine;
    machine->setting_names = request->setting_names = name_settings();
    if (!machine->setting_names) return no_memory(error);
    const char *stress = getenv("BREADTH_STRESS");
    machine->stress = stress && strcmp(stress, "1") == 0;
    unsigned asked = request->scale ? 0 : request->timing.threads.each[0];
    machine->threads = asked ? machine_clamp_threads(machine, asked) : default_threads(share);
    if (!machine->max_memory)
        machine->max_memory = breadth_default_memory_among(share ? share->processes : 1);
    return breadth_kernel_choose(BREADTH_KERNEL_AUTO, &machine->kernel, error);
}
