/* The memory of an engine: workers are added when a level first needs them. */
#include "core/team.h"
#include "strings/engine.h"

enum { STATES_WORTH_A_THREAD = 1 << 14 };

bool engine_hire(engine *engine, unsigned count) {
    if (count <= engine->worker_count) return true;
    worker *workers = memory_resize(engine->run, engine->workers, count, sizeof *workers);
    if (!workers) return false;
    engine->workers = workers;
    for (; engine->worker_count < count; engine->worker_count++) {
        worker *hired = &workers[engine->worker_count];
        memset(hired, 0, sizeof *hired);
        hired->outbox.run = engine->run;
    }
    return true;
}

static void free_shards(void *context, unsigned member, unsigned members) {
    engine *engine = context;
    size_t end = team_share(SHARDS, member + 1, members);
    for (size_t i = team_share(SHARDS, member, members); i < end; i++) {
        shard_free(&engine->sides[FORWARD].shards[i]);
        shard_free(&engine->sides[BACKWARD].shards[i]);
    }
}

void engine_free_shards(engine *engine) {
    bool many = engine->run->progress.states >= STATES_WORTH_A_THREAD;
    /* First, so that a search that has run out of memory can still afford a team. */
    for (unsigned i = 0; i < engine->worker_count; i++)
        memory_refund(engine->run, engine->workers[i].stock.charged);
    team_run(engine->run, many ? engine->worker_count : 1, free_shards, engine);
}

static void free_worker(run *run, worker *worker, unsigned ranks) {
    for (direction way = FORWARD; way <= BACKWARD; way++) {
        states_free(run, &worker->frontier[way]);
        memory_free(run, worker->memos[way].bits);
    }
    for (unsigned rank = 0; worker->parcels && rank < ranks; rank++) {
        memory_free(run, worker->parcels[rank].shorts.items);
        memory_free(run, worker->parcels[rank].longs.items);
    }
    memory_free(run, worker->parcels);
    memory_free(run, worker->outbox.shorts.items);
    memory_free(run, worker->outbox.longs.items);
    memory_free(run, worker->shorts.words.items);
    memory_free(run, worker->longs.words.items);
    sieve_free(run, &worker->sieve);
    arena_free(run, worker->stock.arena);
    states_free(run, &worker->next);
    states_free(run, &worker->met);
}

void engine_free(engine *engine) {
    run *run = engine->run;
    unsigned ranks = engine->loop.cluster ? engine->loop.cluster->ranks : 0;
    for (unsigned i = 0; i < engine->worker_count; i++)
        free_worker(run, &engine->workers[i], ranks);
    memory_free(run, engine->workers);
    history_free(run, &engine->sides[FORWARD].history);
    history_free(run, &engine->sides[BACKWARD].history);
    memory_free(run, engine->post.outgoing.items);
    memory_free(run, engine->post.incoming.items);
    memory_free(run, engine->post.outgoing_bytes);
    if (engine->graph) engine->graph->free(engine->graph, run);
}
