/* The engine's life: taking up a program, finishing, and freeing. */
#include "sim/engine/calls/calls.h"
#include "sim/engine/calls/contexts.h"
#include "sim/engine/core/faults.h"
#include "sim/engine/hang/hang.h"
#include "sim/engine/stepping.h"

static void adopt_ranks(Engine *engine) {
    while (engine->ranks.count < engine->program->ranks.count) {
        RankState *rank = NEW(RankState);
        program_rank_figures(engine->program, engine->ranks.count, rank->figures);
        rank->op_timeout_ns = rank->figures[FIGURE_OP_TIMEOUT];
        vec_push(&engine->ranks, rank);
    }
}

static void start_thread(Engine *engine, const ProgramThread *source) {
    uint32_t rank = engine->program->objects.items[source->object].rank;
    Thread *thread = thread_create(engine, rank, source->object,
                                   string_copy(object_name(engine->program, source->object)));
    thread->context = source->has_context ? context_default(engine, rank, 0) : NONE;
    host_object_at(engine, source->object)->owner = thread->id;
    thread_enter(thread, source->body, 1, NONE);
    thread_resume(engine, thread);
}

/* Gives state to the ranks, objects and threads that the program has gained. */
static void engine_adopt(Engine *engine) {
    const Program *program = engine->program;
    adopt_ranks(engine);
    calls_adopt(engine);
    while (engine->started_threads < program->threads.count) {
        start_thread(engine, &program->threads.items[engine->started_threads++]);
    }
}

Engine *engine_new(const Program *program, EngineOptions options) {
    Engine *engine = NEW(Engine);
    engine->program = program;
    engine->options = options;
    engine->keeps_use = options.keep_calls;
    engine->options.keep_calls = options.keep_calls || (options.observe && !options.ignores_calls);
    engine->costing.stretches_estimates = options.stretches_estimates;
    agenda_cut(&engine->agenda, 0);
    engine_adopt(engine);
    if (options.stepped) {
        stepping_take_hidden(engine);
    }
    return engine;
}

const Error *engine_failure(const Engine *engine) {
    return engine->failure.kind ? &engine->failure : NULL;
}

void engine_resume(Engine *engine, uint32_t thread) {
    engine_adopt(engine);
    thread_go_on(engine, thread_at(engine, thread));
}

uint32_t engine_thread(Engine *engine, uint32_t program_thread) {
    engine_adopt(engine);
    Ref object = engine->program->threads.items[program_thread].object;
    return host_object_at(engine, object)->owner;
}

BlockId engine_thread_block(const Engine *engine, uint32_t thread) {
    const Thread *state = thread_at(engine, thread);
    return state->frames.count ? vec_last(&state->frames)->block : NONE;
}

const CallRow *engine_thread_call(const Engine *engine, uint32_t thread) {
    return &thread_at(engine, thread)->row;
}

const Schedule *engine_schedule(const Engine *engine) { return &engine->schedule; }

int64_t engine_now_ns(const Engine *engine) { return engine->now_ns; }

bool engine_finish(Engine *engine, Schedule *schedule, Error *error) {
    bool ok = !engine->failure.kind;
    vec_each (i, &engine->threads) {
        thread_keep_row(engine, thread_at(engine, i));
    }
    if (ok) {
        faults_conclude(engine);
        hang_diagnose(engine);
    } else {
        *error = engine->failure;
    }
    engine->schedule.makespan_ns = engine->now_ns;
    slowdowns_sort(&engine->schedule.slowdowns);
    *schedule = engine->schedule;
    engine->schedule = (Schedule){0};
    engine_free(engine);
    return ok;
}

bool simulate(const Program *program, EngineOptions options, Schedule *schedule, Error *error) {
    Engine *engine = engine_new(program, options);
    while (engine_advance(engine) != NONE) {
    }
    return engine_finish(engine, schedule, error);
}

void engine_free(Engine *engine) {
    calls_free(engine);
    vec_each (i, &engine->streams) {
        free(stream_at(engine, i)->ring);
        vec_free(&stream_at(engine, i)->waiting_threads);
        vec_free(&stream_at(engine, i)->implied);
        free(stream_at(engine, i));
    }
    vec_each (i, &engine->threads) {
        vec_free(&thread_at(engine, i)->frames);
        free(thread_at(engine, i));
    }
    vec_each (i, &engine->ranks) {
        vec_free(&engine->ranks.items[i]->devices);
        free(engine->ranks.items[i]);
    }
    vec_each (i, &engine->timeouts) {
        vec_free(&engine->timeouts.items[i].tasks);
    }
    map_free(&engine->device_core_limits);
    vec_free(&engine->streams);
    vec_free(&engine->threads);
    vec_free(&engine->ranks);
    vec_free(&engine->signals);
    vec_free(&engine->free_signals);
    vec_free(&engine->timeouts);
    vec_free(&engine->fault_reports);
    vec_free(&engine->agenda);
    findings_free(&engine->ended_cycles);
    map_free(&engine->findings_seen);
    costing_free(&engine->costing);
    names_free(&engine->phrases);
    schedule_free(&engine->schedule);
    free(engine);
}
