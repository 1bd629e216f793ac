/* When a search is saved. What is saved is in save.c, and the way back in resume.c. */
#include "search/checkpoint/checkpoint.h"

#include "search/checkpoint/resume.h"
#include "search/checkpoint/save.h"

#include "search/store/stages.h"
#include <inttypes.h>

/* Holds from the start all that saving needs, so that a search can be saved when memory is gone. */
struct checkpoint {
    folder folder;
    fingerprints fingerprints;
    uint64_t generation; /* the latest that has been used, whether or not it was completed */
    uint64_t proved;     /* by the checkpoint in the folder */
    double due;
    bool failing; /* the last attempt failed, and has been reported */
    key_writer writer;
    stream out;
};

static bool is_first_rank(const search_view *search) {
    return !search->loop->cluster || search->loop->cluster->rank == 0;
}

static bool allocate(checkpoint **opened, const search_view *search) {
    if (!(search->query->checkpoint_seconds >= 0))
        return run_fail(search->loop->run, BREADTH_INVALID,
                        "{checkpoint_seconds} must not be negative");
    checkpoint *made = *opened = memory_zeroed(search->loop->run, 1, sizeof *made);
    if (!made) return false;
    made->folder = (folder){search->query->checkpoint, -1, -1};
    made->fingerprints = fingerprints_of(search);
    made->writer = (key_writer){
        .run = search->loop->run, .key_bits = search->graph->key_bits, .out = &made->out};
    return key_writer_reserve(&made->writer);
}

bool checkpoint_open(checkpoint **opened, const search_view *search) {
    if (!search->query->checkpoint) return true;
    run *run = search->loop->run;
    const bool first = is_first_rank(search);
    if (allocate(opened, search) && first) folder_lock(run, &(*opened)->folder);
    checkpoint *checkpoint = *opened;
    if (!levels_agree(search->loop) || !checkpoint) return false;
    if (!first) folder_join(run, &checkpoint->folder);
    if (!levels_agree(search->loop) ||
        !resume_search(search, &checkpoint->folder, checkpoint->fingerprints,
                       &checkpoint->generation))
        return false;
    checkpoint->proved = search->loop->proved;
    checkpoint->due = clock_seconds() + search->query->checkpoint_seconds;
    return levels_agree(search->loop);
}

/* Whether the states are at a level that has been counted, that a search could go on from, and that
 * the folder lacks. The last level that max_steps allows is never made in full. */
static bool has_news(const checkpoint *checkpoint, const search_view *search) {
    const level_loop *loop = search->loop;
    return !loop->ended && levels_left(loop) > 0 && loop->proved > checkpoint->proved &&
           loop->proved == search->sides[FORWARD].depth + search->sides[BACKWARD].depth + 1 &&
           stages_can_save(search->store);
}

/* An interval that the caller chose is kept. The default grows with a search so large that saving
 * it would take more than a few per cent of the time. */
static double seconds_between_saves(const search_view *search, double seconds_a_save) {
    const double asked = search->query->checkpoint_seconds, stretched = 25 * seconds_a_save;
    const bool by_default = asked == breadth_space_query_defaults().checkpoint_seconds;
    return by_default && stretched > asked ? stretched : asked;
}

/* Collective. */
static void save(checkpoint *checkpoint, const search_view *search) {
    const double began = clock_seconds();
    const int error = save_search(search, &checkpoint->folder, &checkpoint->writer,
                                  checkpoint->fingerprints, &checkpoint->generation);
    if (!error) checkpoint->proved = search->loop->proved;
    if (error && !checkpoint->failing)
        run_warn(search->loop->run, "%s: cannot save level %" PRIu64 ": %s%s",
                 checkpoint->folder.path, search->loop->proved - 1, strerror(error),
                 checkpoint->proved ? "; the last checkpoint is kept" : "");
    checkpoint->failing = error;
    const double now = clock_seconds();
    checkpoint->due = now + seconds_between_saves(search, now - began);
}

/* Collective: true if it is so on every rank. Unlike ranks_sum(), it works after a failure. */
static bool on_all_ranks(const search_view *search, bool so) {
    const breadth_cluster *cluster = search->loop->cluster;
    uint64_t dissent = !so;
    return (!cluster || cluster->sum(cluster->context, &dissent, 1)) && dissent == 0;
}

void checkpoint_after_level(checkpoint *checkpoint, const search_view *search) {
    if (!checkpoint) return;
    /* The first rank's clock decides, and a rank that has failed holds all back. */
    const bool due = !is_first_rank(search) || clock_seconds() >= checkpoint->due;
    if (!on_all_ranks(search, run_ok(search->loop->run) && due && has_news(checkpoint, search)))
        return;
    save(checkpoint, search);
    search->loop->work = 0; /* the round's time says nothing of its threads */
}

void checkpoint_now(checkpoint *checkpoint, const search_view *search) {
    if (checkpoint && on_all_ranks(search, has_news(checkpoint, search))) save(checkpoint, search);
}

void checkpoint_after_stop(checkpoint *checkpoint, const search_view *search) {
    const breadth_status status = run_status(search->loop->run);
    const bool stopped = status == BREADTH_OUT_OF_MEMORY || status == BREADTH_TIMED_OUT ||
                         status == BREADTH_CANCELLED;
    if (!checkpoint || !stopped || !on_all_ranks(search, has_news(checkpoint, search))) return;
    checkpoint->failing = false;
    save(checkpoint, search);
}

void checkpoint_restart(checkpoint *checkpoint) {
    if (checkpoint) checkpoint->proved = 0;
}

void checkpoint_close(checkpoint *checkpoint) {
    if (!checkpoint) return;
    folder_close(&checkpoint->folder);
    key_writer_free(&checkpoint->writer);
    memory_free(checkpoint->writer.run, checkpoint);
}

bool breadth_space_result_resumed_at(const breadth_result *result, uint64_t *level) {
    const bool resumed = result && result->resumed_levels;
    if (level) *level = resumed ? result->resumed_levels - 1 : 0;
    return resumed;
}
